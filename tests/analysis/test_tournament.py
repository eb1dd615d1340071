"""`facedown tournament`."""

import json
import os
import subprocess

import pytest

from facedown_host.common.errors import UserError
from support.commands import PROGRAM, facedown
from support.dilemma import AXELROD

CLASSICS = ["always:cooperate", "always:defect", "tit-for-tat", "grudger", "win-stay-lose-shift"]
# Match((row, column), turns=5).final_score()[0] in the Axelrod library 4.13.1, for Cooperator,
# Defector, TitForTat, Grudger and WinStayLoseShift.
AXELROD_SCORES = [
    [15, 0, 15, 15, 15],
    [25, 5, 9, 9, 17],
    [15, 4, 15, 15, 15],
    [15, 4, 15, 15, 15],
    [15, 2, 15, 15, 15],
]


@pytest.fixture
def dilemma(tmp_path):
    path = tmp_path / "dilemma.toml"
    path.write_text(AXELROD, encoding="utf-8")
    return path


def run(*arguments):
    return facedown("tournament", *arguments).stdout


def results(*arguments):
    return json.loads(run(*arguments, "--json"))


def test_the_axelrod_librarys_five_turn_scores_from_both_seats(dilemma):
    matches = results(dilemma, "--bots", ",".join(CLASSICS * 2))["matches"]
    met = set()
    for match in matches:
        a, b = (CLASSICS.index(match[seat].split("#")[0]) for seat in "ab")
        assert match["chips"] == [AXELROD_SCORES[a][b], AXELROD_SCORES[b][a]]
        met.add((a, b))
    assert len(met) == 25


def test_each_pair_plays_once_and_the_totals_add_up(dilemma):
    found = results(dilemma, "--bots", "tit-for-tat, Always:Defect,grudger", "--rounds", 200)
    assert found["totals"] == {"tit-for-tat": 799, "always:defect": 408, "grudger": 799}
    assert len(found["matches"]) == 3


def test_the_earlier_bot_is_a():
    found = results("normal-form", "--bots", "always:2,always:1", "--plays", 3)
    assert found["totals"] == {"always:2": 18, "always:1": 21}


def test_fractions_are_json_numbers(dilemma):
    dilemma.write_text(AXELROD.replace("[3, 3]", "[2.5, 2.5]"), encoding="utf-8")
    assert results(dilemma, "--bots", "grudger,tit-for-tat")["totals"]["grudger"] == 12.5


def test_a_seed_repeats_a_tournament_and_another_entrant_changes_no_match():
    first = results("trilemma", "--bots", "random,grudger", "--plays", 5)
    again = ["trilemma", "--plays", 5, "--bots", "random,grudger,tit-for-tat", "--seed"]
    assert results(*again, first["seed"])["matches"][:5] == first["matches"]
    assert results(*again, first["seed"] + 1)["matches"][:5] != first["matches"]


def test_the_fewest_years_rank_first():
    shown = run("prisoners-dilemma", "--bots", "always:cooperate,always:betray")
    assert "fewer is better" in shown
    assert shown.index("always:betray") < shown.index("always:cooperate")


@pytest.mark.parametrize("out", ["chart.svg", "folder"])
def test_the_chart_is_saved_with_the_title_as_typed(dilemma, tmp_path, out):
    title = r"[/red] $\oops$"
    dilemma.write_text(f"title = '{title}'\n{AXELROD}", encoding="utf-8")
    assert title in run(dilemma, "--out", tmp_path / out)
    if out == "folder":
        assert (tmp_path / out / "dilemma-tournament.png").read_bytes().startswith(b"\x89PNG")
    else:
        assert title in (tmp_path / out).read_text(encoding="utf-8")


def test_a_narrow_old_console_loses_no_number():
    command = [*PROGRAM, "tournament", "fake", "--rounds", "400"]
    command += [
        "--seed",
        "1",
        "--bots",
        "win-stay-lose-shift,grudger,tit-for-tat,always:red,always:blue",
    ]
    narrow = os.environ | {"PYTHONIOENCODING": "ascii", "COLUMNS": "50"}
    shown = subprocess.run(command, env=narrow, capture_output=True, text=True, check=True).stdout
    assert "####" in shown
    # Four cooperators against one another, and always:red against win-stay-lose-shift.
    assert shown.count("800") == 4 * 3 + 1
    assert max(map(len, shown.splitlines())) <= 50


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fake --bots random", "two or more"),
        ("fake --bots random,tit-for-tot", "Did you mean tit-for-tat"),
        ("fake --bots random,always:green", "names no choice.*always:blue, always:red"),
        ("oneill --bots random,grudger", "cooperating can pay"),
        ("fake --out chart.doc", "end in .png"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(UserError, match=message):
        run(*arguments.split())
