"""`facedown analyse`, as a student and a designer use it."""

import os
import subprocess
from pathlib import Path

import pytest
import tomlkit

from facedown_host.common.errors import UserError
from facedown_host.formats.load import builtin_paths
from support.authoring import write
from support.commands import PROGRAM, run
from support.solving import analysed, edited_text, grid_file, said


def grid(name, rows, **keys):
    return write(name, tomlkit.dumps(grid_file(rows, **keys)))


@pytest.mark.parametrize("name", builtin_paths())
def test_every_game_is_explained(name):
    low, high = analysed(name, "--plays", 20)["score_range"]
    assert f"Final scores run from {low} to {high}" in said(name, "--full", "--plays", 20)


def test_both_senses_of_the_best_strategy_in_fake():
    words = said("fake", "--full")
    assert "Red is strictly dominant" in words and "3*, 0 │ 1*, 1*" in words
    assert "together is 16 chips" in words
    assert "dilemma: each does better than in the equilibrium if both play Blue" in words


def test_less_is_better():
    words = said("prisoners-dilemma", "--full")
    assert "0*, 12 │ 10*, 10*" in words and "no more than 10 by playing Betray" in words
    assert analysed("prisoners-dilemma")["guarantee"] == ["10", "10"]


def test_limits_are_owned_up_to_only_where_they_can_matter():
    assert "Theory ignores the floor" in said("high-player-bonus")
    assert "the cap" in said("odd-pot") and "net of what each choice costs" in said("odd-pot")
    assert "ignores" not in said("fake")  # it has a floor, but no loss


def test_json_is_of_round_1_s_own_table_whatever_follows():
    # Waiting pays nothing in round 1 itself, though with this prize it is the better plan.
    patient = write("p.toml", edited_text("now-or-later", ("patience = 8", "patience = 13")))
    data = analysed(patient)
    assert data["equilibria"] == [{"a": ["1", "0"], "b": ["1", "0"]}]
    assert data["theory"]["payouts"] == ["13", "13"]


def test_a_spreadsheet_with_fractions_and_unequal_sides():
    sheet = write("t.csv", ',l,m,r\nup,"1.5, 0","0, 1","0, -1"\ndown,"0, 1","0.5, 0","0, -1"\n')
    data = analysed(sheet)
    assert data["equilibria"] == [{"a": ["1/2", "1/2"], "b": ["1/4", "3/4", "0"]}]
    assert data["score_range"] == [-4, 6] and data["edge"] == "B"
    assert not data["symmetric"] and not data["zero_sum"]
    assert analysed("oneill")["zero_sum"]


def test_what_an_edit_changed():
    stag = write("stag.toml", edited_text("fake", ("[[2, 2]", "[[4, 4]")))
    words = said("fake", stag)
    assert "Blue against Blue paid 2, 2; now 4, 4." in words
    assert "A new extreme equilibrium: both play Blue, for 4 each." in words
    assert "Before: Blue (strictly). After: none." in words
    assert "No longer" not in words and "No longer" in said(stag, "fake")
    data = analysed("fake", stag)
    assert (data["before"]["best_together"], data["after"]["best_together"]) == (16, 32)


def test_new_labels_change_nothing():
    assert analysed("fake", "fake:harbour")["effects"] == ["Nothing that this analysis measures."]


@pytest.mark.slow
def test_trilemma_is_labelled_an_estimate_and_finds_the_printed_edge():
    assert "an estimate, by simulation" in said("trilemma", "--full", "--plays", 20)
    printed = edited_text("trilemma", ("steal_as_printed = false", "steal_as_printed = true"))
    data = analysed(write("printed.toml", printed), "--plays", 150)
    lead = data["simulation"]["random"]["lead"]
    assert (
        0 < lead["mean"] - lead["margin"] < 0.9 < lead["mean"] + lead["margin"]
    )  # as in the rules
    assert len(data["first_phase"]["equilibria"]) == 4 and not data["symmetric"]


def test_the_short_answer_comes_alone_unless_the_rest_is_asked_for():
    short, full = said("limbo"), said("limbo", "--full")
    assert "both play 0" in short and "0*, 0*" in short and "--full" in short
    for heading in ("Dominance", "Nash equilibria", "Playing safe", "Fairness"):
        assert heading in full and heading not in short


def test_steps_are_named_where_the_choices_alone_would_say_nothing():
    assert 'both play Wait; then when asked "Hand over how many?"' in said("guess")
    step = '[[step]]\nid = "{}"\nchoices = [0, 1]\npay = "-mine"\n'
    bids = write("bids.toml", "rounds = 1\n" + step.format("early") + step.format("late"))
    assert 'at the step "early", both play 0; then at the step "late", both play 0' in said(bids)


def test_a_table_is_symmetric_whatever_its_choices_are_called():
    chicken = write("c.csv", 'rounds,1\n,Hold,Duck\nDare,"0, 0","7, 2"\nYield,"2, 7","6, 6"\n')
    assert analysed(chicken)["symmetric"] and "It is symmetric" in said(chicken, "--full")
    dilemma = write("d.csv", 'rounds,1\n,Left,Right\nUp,"2, 2","0, 3"\nDown,"3, 0","1, 1"\n')
    assert "Down is strictly dominant for A" in said(dilemma)
    assert "Right is strictly dominant for B" in said(dilemma)


def test_every_equilibrium_is_found_in_up_to_144_cells():
    assert len(analysed(grid("most.toml", [[(0, 0)] * 12] * 12))["equilibria"]) == 144


def test_a_larger_table_gets_all_but_its_mixed_equilibria():
    # Meeting pays 1. A's last choice never meets, and costs 1.
    rows = [[(int(a == b) - (a == 13), int(a == b)) for b in range(13)] for a in range(14)]
    data, words = analysed(grid("meet.toml", rows)), said("meet.toml", "--full")
    assert not data["mixed_sought"] and len(data["equilibria"]) == 13
    assert all(found["a"].index("1") == found["b"].index("1") for found in data["equilibria"])
    assert data["elimination"]["strict"] == [{"a": ["13"], "b": []}]
    assert "Mixed equilibria were not sought" in words and "1*, 1*" in words


def test_a_larger_table_with_no_pure_equilibrium_says_that_it_was_not_solved():
    rows = [[(1, -1) if a == b else (0, 0) for b in range(13)] for a in range(13)]
    data, words = analysed(grid("hide.toml", rows)), said("hide.toml", "--full")
    assert (data["solved"], data["equilibria"], data["guarantee"]) == (False, [], ["1/13", "-1/13"])
    assert "was not solved. It has no pure equilibrium" in words and "1*, -1" in words


@pytest.mark.slow
def test_charts():
    run("analyse", "now-or-later", "--chart")
    assert Path("now-or-later-outcomes.png").read_bytes().startswith(b"\x89PNG")
    run("analyse", "chain-store", "boost-or-pass", "--out", "new/two.svg")
    assert "Enter, Share" in Path("new/two.svg").read_text(encoding="utf-8")
    with pytest.raises(UserError, match="--out"):
        run("analyse", "fake", "--out", "chart.txt")


def test_an_unsolved_game_with_no_table_gets_no_empty_chart():
    endless = edited_text("nim", ('title = "Nim"', 'continue = "1/2"'))
    with pytest.raises(UserError, match="was not solved, so there is no chart"):
        run("analyse", write("g.toml", endless), "--chart")
    assert not Path("g-outcomes.png").exists()


@pytest.mark.slow
def test_labels_stay_text_on_a_narrow_old_console():
    text = {"choice": {"0": "[red]$\\x$", "1": "Ω"}}
    rows = [[(1000 + 10 * a + b, 0) for b in range(6)] for a in range(2)]
    command = [*PROGRAM, "analyse", grid("g.toml", rows, text=text)]
    narrow = os.environ | {"PYTHONIOENCODING": "ascii", "COLUMNS": "40"}
    shown = subprocess.run(
        [*command, "--chart"], env=narrow, capture_output=True, check=True
    ).stdout
    assert b"[red]$\\x$" in shown
    assert all(b"%d*, 0*" % (1010 + b) in shown for b in range(6))
