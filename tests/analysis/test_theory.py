"""What other commands take from the analysis: warnings, the debrief, the bot and the baseline."""

import json
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest

from facedown.bots.roster import make_bot, offered
from facedown_host.analysis.theory import design_warnings, prediction, stored_theory, theory_of
from facedown_host.analysis.tournament.matches import reports
from facedown_host.compiler import edition as editions
from facedown_host.formats.load import builtin_paths, compile_game, load_game
from facedown_host.model.editions import read_edition
from support.micropython import run_micropython
from support.solving import edited, grid_game

PENNIES = [[(1, -1), (-1, 1)], [(-1, 1), (1, -1)]]
# It has no pure equilibrium, and is too large for the mixed one to be sought.
HIDE_AND_SEEK = [[(1, -1) if a == b else (0, 0) for b in range(13)] for a in range(13)]


def warnings_of(game):
    return design_warnings(theory_of(game))


def edition_of(game):
    edition = editions.make_edition(game)
    return read_edition(edition.name, edition.data)


def test_a_sound_game_has_no_warning():
    for name in ("ro-sham-bo", "blue-red", "chance", "boost-or-pass", "trilemma"):
        assert warnings_of(load_game(name)) == []


@pytest.mark.parametrize(
    ("game", "warning"),
    [
        (load_game("fake"), "Blue is never worth playing: Red always does better."),
        (load_game("prisoners-dilemma"), "Cooperate is never worth playing: Betray always"),
        (load_game("guess"), "Pay is hardly worth playing"),
        (load_game("oneill"), "Seat B has an edge: in theory it does better by 4 over"),  # 10 x 2/5
        (grid_game([[(1, 2)]], less_is_better=True), "Seat A has an edge"),
        (grid_game(PENNIES, start=[0, 2]), "Seat B has a head start"),
        (edited("accept-or-reject", ('"random"', '"a"'), ("= true", "= false")), "by 4 to 12"),
        (edited("chance", ("all_blue = 3", "all_blue = 4")), "A score of 16 can be reached"),
        (
            edited("trilemma", ("steal_as_printed = false", "steal_as_printed = true")),
            "differently",
        ),
        (grid_game(HIDE_AND_SEEK), "was not solved"),
        (grid_game([[(0, 0)] * 2] * 2), "Nothing ever pays"),
        (grid_game([[(2, 1)]], start=[0, 3]), "by 2 over the game, counting the uneven start"),
    ],
)
def test_warnings(game, warning):
    assert warning in " ".join(warnings_of(game))


@pytest.mark.parametrize(
    ("name", "is_dilemma"),
    [("fake", True), ("prisoners-dilemma", True), ("now-or-later", True), ("normal-form", False)],
)
def test_a_dilemma_is_not_passed_off_as_a_mistake(name, is_dilemma):
    assert ("may be the point" in warnings_of(load_game(name))[0]) == is_dilemma


def test_all_useless_choices_make_one_warning():
    (warning,) = warnings_of(load_game("public-goods"))
    assert warning.startswith("1 to 5 are never worth playing: 0 always does better.")
    (warning,) = warnings_of(load_game("trust"))
    assert "1 to 10 are never worth playing for the Sender" in warning and "Trustee" in warning


def test_taking_turns_at_the_better_role_is_fair_only_over_an_even_number_of_rounds():
    roles = {"names": ["x", "y"], "alternate": True}
    assert warnings_of(grid_game([[(2, 1)]], roles=roles, rounds=4)) == []
    assert "Seat A" in warnings_of(grid_game([[(2, 1)]], roles=roles, rounds=3))[0]


@pytest.mark.parametrize("name", builtin_paths())
def test_every_game_stores_theory_that_its_bot_can_play(name):
    game = load_game(name)
    edition = edition_of(game)
    assert "Best possible together" in edition["theory"]["debrief"]
    assert "equilibrium" in offered(edition)
    for seats in (["equilibrium", "random"], ["random", "equilibrium"]):
        *_, last = reports(game, edition, seats, random.Random(1))
        assert last.round_over


def test_the_debrief_is_in_the_label_set_s_words():
    debrief = stored_theory(theory_of(load_game("fake:harbour")))["debrief"]
    assert "both play Grab" in debrief and "16 baskets" in debrief
    assert not {"red", "blue", "chips"} & set(debrief.lower().replace(".", " ").split())


def test_theory_never_keeps_a_game_off_a_device():
    assert set(stored_theory(theory_of(grid_game(HIDE_AND_SEEK)))) == {"cooperation"}


def test_flashing_loads_no_numerical_library():
    script = (
        "import sys\nfrom facedown_host.compiler import edition\n"
        "from facedown_host.formats import load\n"
        "edition.make_edition(load.load_game('boost-or-pass'))\n"
        "sys.exit(bool({'numpy', 'scipy', 'matplotlib'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_bot_mixes_in_the_equilibrium_s_exact_shares():
    game = load_game("high-player-bonus")
    edition, state = edition_of(game), game.start()
    bots = [make_bot("equilibrium", edition, 0, lambda n, k=k: k % n) for k in range(8)]
    played = Counter(bot.choose(state.view(0), state.legal_actions(0)) for bot in bots)
    assert played == {"1": 4, "2": 1, "3": 3}


def test_the_bot_reads_what_it_has_seen_from_either_seat_and_role():
    # One player points at 0 or 1 in secret; the other then earns a chip by naming it.
    point = {"id": "point", "choices": {"a": [0, 1], "b": [2]}}
    name = {"id": "name", "mover": "y", "choices": [0, 1]}
    name["pay"] = "1 if role == y and name == point.theirs else 0"
    roles = {"names": ["x", "y"], "alternate": True}
    game = compile_game({"rounds": 20, "roles": roles, "step": [point, name]}, "g", "g")
    for seat in (0, 1):
        bots = ["equilibrium", "random"][:: 1 - 2 * seat]
        *_, last = reports(game, edition_of(game), bots, random.Random(0))
        assert last.chips[seat] == 10


def test_the_bot_plays_alike_on_micropython(tmp_path):
    script = """
import json, sys
from facedown.bots.roster import make_bot
from facedown.app.start import start
from facedown.rules.state import CHANCE, NOBODY, draw
count = [0]
def below(n):
    count[0] += 7
    return count[0] // 3 % n
for edition in json.load(open(sys.argv[1])):
    bots = [make_bot("equilibrium", edition, seat, below) for seat in (0, 1)]
    state = start(edition["rules"])
    while state.actor != NOBODY:
        move = tuple(bots[s].choose(state.view(s), state.legal_actions(s)) for s in state.movers())
        state = state.apply(draw(state, below) if state.actor == CHANCE else move)[0]
        print(*move)
"""
    names = ("oneill", "guess", "boost-or-pass", "accept-or-reject", "trilemma")
    program, data = tmp_path / "play.py", tmp_path / "editions.json"
    program.write_text(script, encoding="utf-8")
    data.write_text(json.dumps([edition_of(load_game(name)) for name in names]), encoding="utf-8")
    here = subprocess.run(
        [sys.executable, program, data], capture_output=True, text=True, check=True
    )
    assert "joker" in here.stdout
    assert run_micropython(program, data) == here.stdout


def test_the_baseline_for_a_report():
    found = prediction(theory_of(load_game("oneill")))
    assert found.shares["choose", "B"]["joker"] == Fraction(2, 5) and not found.several
    found = prediction(theory_of(load_game("accept-or-reject")))
    assert found.shares["answer", "responder"] == {"accept": 1, "reject": 0}
    assert found.several and "several answers" in found.sentence
    assert prediction(theory_of(grid_game(HIDE_AND_SEEK))) is None
