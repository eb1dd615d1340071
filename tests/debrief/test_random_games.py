"""The debrief is of any game: here, of games that nobody designed."""

import random
from pathlib import Path

import pytest

from facedown_host.common.errors import UserError
from facedown_host.compiler.edition import phone_edition
from facedown_host.formats.load import compile_game
from facedown_host.study.debrief.compare import side_by_side
from facedown_host.study.report.debriefs import debrief_of
from facedown_host.study.report.report import make_report
from facedown_testing.logs import at_random, write_log
from facedown_testing.random_games import random_game
from support.logs import read_csv


@pytest.mark.slow
def test_every_logged_decision_is_counted_and_no_id_is_shown():
    debriefed = 0
    for seed in range(80):
        try:
            game, chance = compile_game(random_game(seed), "own", "own"), random.Random(seed)
            plays = [(phone_edition(game), at_random(chance))] * 6
        except UserError:
            continue
        if not (rows := read_csv(log := write_log(Path("log.csv"), plays, chance))):
            continue
        report = make_report([log], [game])
        assert report.problems == [], seed
        debrief = debrief_of(*report.groups)
        assert sum(sum(entry["counts"].values()) for entry in debrief.behaviour()) == len(rows)
        for slide in [*debrief.slides, *side_by_side(("one", debrief), ("two", debrief))]:
            assert "zq" not in slide.theory + slide.svg(), seed
        debriefed += 1
    assert debriefed > 30
