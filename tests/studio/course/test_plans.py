"""A lesson's plan as a file, and `facedown rehearse`."""

from pathlib import Path

import pytest

from facedown_host.common.errors import UserError
from facedown_host.formats.load import builtin_paths, library_paths
from facedown_host.studio.course.logbook import rows_of
from facedown_host.studio.course.plan import Plan, Planned, plan_bytes, prepare, read_plan
from facedown_host.studio.course.rehearsal import rehearse
from facedown_host.studio.records.views import report_of
from support.commands import run
from support.logs import read_csv

WEEK = """format = 1
title = "Week 3"

[[activity]]
game = "ultimatum"
plays = 4

[[activity]]
game = ["fake", "ours.csv"]
partners = "neighbour"
rounds = 2
"""


@pytest.fixture
def week(folder):
    (folder / "ours.csv").write_text("key,text\ngame,fake\nblue,分享\nred,保留\n", "utf-8")
    (folder / "week.lesson.toml").write_text(WEEK)
    return folder / "week.lesson.toml"


def test_a_saved_plan_reads_back_the_same(week):
    plan = read_plan(week)
    week.write_bytes(plan_bytes(plan))
    assert read_plan(week) == plan and 'game = "ultimatum"' in week.read_text()


def test_a_game_may_be_typed_as_its_title_and_a_file_keeps_its_name():
    typed = ["Prisoner’s Dilemma", " Fake:Harbour", "My Game.csv"]
    assert Planned(game=typed).game == ["prisoners-dilemma", "fake:harbour", "My Game.csv"]


def test_a_rehearsal_that_is_left_in_the_class_folder_is_in_no_report(week):
    run("rehearse", week, "--students", 4, "--out", week.with_name("tried.csv"))
    assert not report_of(week.parent)


def test_a_rehearsal_logs_the_plan_and_a_seed_repeats_it(week):
    logs = []
    for seed in (1, 1, 2):
        run("rehearse", week, "--students", 7, "--seed", seed, "--out", "tried.csv")
        logs.append([row | {"pulled": ""} for row in read_csv(Path("tried.csv"))])
    assert logs[0] == logs[1] != logs[2]
    rows = logs[0]
    assert {row["lesson"] for row in rows} == {"Week 3"} and all(row["bot"] for row in rows)
    assert len({row["player"] for row in rows} - {""}) == 7
    assert len({row["play"] for row in rows}) == 4 * 4 + 4
    assert len({row["play"] for row in rows if not row["player"]}) == 4 + 1
    assert {row["round"] for row in rows if row["game"] == "fake"} == {"1", "2"}
    assert {"分享", "保留"} & {row["label"] for row in rows}


@pytest.mark.parametrize("out", ["facedown-log.csv", "real.csv", "notes.csv"])
def test_a_rehearsal_never_goes_where_real_plays_are_or_will_be(week, out):
    kept = {"real.csv": "play,game,labels,round,seat,choice\n1,fake,,1,A,red\n", "notes.csv": "a,b"}
    for name, text in kept.items():
        Path(name).write_text(text)
    with pytest.raises(UserError, match="no place for a rehearsal"):
        run("rehearse", week, "--out", out)
    assert {path.name: path.read_text() for path in Path().glob("*.csv")} == kept


@pytest.mark.parametrize(
    ("typed", "slip", "told"),
    [
        ('"ultimatum"', '"ultimatom"', r"activity\[1\].*Did you mean ultimatum"),
        ("plays = 4", "play = 4", "Did you mean plays"),
        ("plays = 4", "plays = 0", r"activity\[1\].plays"),
        ("plays = 4", "plays = 1000000", "50"),
        ('"neighbour"', '"friends"', "strangers"),
        ("ours.csv", "theirs.csv", r"activity\[2\].*theirs.csv: no such file"),
        ("ours.csv", "teams", "stands alone"),
        ("ours.csv", "fake", "twice"),
        ("format = 1", "format = 2", "Upgrade"),
        ("[[activity]]", "[[activities]]", "Did you mean activity"),
    ],
)
def test_a_slip_in_a_plan_is_named(week, typed, slip, told):
    week.write_text(WEEK.replace(typed, slip))
    with pytest.raises(UserError, match=told):
        run("rehearse", week)
    assert not list(Path().glob("*.csv"))


def test_the_teams_games_need_a_team(folder):
    (folder / "week.lesson.toml").write_text('[[activity]]\ngame = "teams"')
    with pytest.raises(UserError, match="No team"):
        run("rehearse", folder / "week.lesson.toml")


@pytest.mark.slow
@pytest.mark.parametrize("game", [*builtin_paths(), *library_paths()])
def test_every_game_can_be_played_by_an_odd_class(game):
    planned = Planned(game=game, plays=2)
    done = rehearse(Plan(activity=[planned]), [prepare(planned, Path())], 3, seed=1)
    assert [{row["finished"] for row in rows_of(played)} for played in done.plays] == [{1}] * 4
