from fractions import Fraction

import pyspiel
import pytest

from facedown_host.common.errors import UserError
from facedown_host.formats.load import load_game
from support.authoring import payouts, write
from support.commands import run

PAYOFF_FORM = 'NFG 1 R "Mine" { "Row" "Col" } { 3 2 }\n\n1 2 3 4 5 6 7 8 9 10 1/2 -0.25\n'
OUTCOME_FORM = """NFG 1 R "A \\"quoted\\" {title}" { "Row" "Col" }
{ { "Top" "Low" } { "L" "M" "R" } }
"a comment"
{ { "win" 1, 2 } { "" 3 4 } }
1 2 0 1 2 2
"""


def test_the_first_players_strategy_changes_fastest():
    assert payouts(load_game(write("g.nfg", PAYOFF_FORM))) == {
        "1/1": (1, 2),
        "2/1": (3, 4),
        "3/1": (5, 6),
        "1/2": (7, 8),
        "2/2": (9, 10),
        "3/2": (Fraction(1, 2), Fraction(-1, 4)),
    }


def test_outcomes_are_shared_and_number_zero_pays_nothing():
    game = load_game(write("g.nfg", OUTCOME_FORM))
    assert game.title == 'A "quoted" (title)'
    assert list(payouts(game).values()) == [(1, 2), (0, 0), (3, 4), (3, 4), (1, 2), (3, 4)]


def test_repeated_names_become_numbers():
    game = load_game(write("g.nfg", OUTCOME_FORM.replace("Low", "Top")))
    assert game.start().legal_actions(0) == ("1", "2")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (PAYOFF_FORM.replace('"Col"', '"Col" "Third"'), "has 3 players"),
        (PAYOFF_FORM.replace(" -0.25", ""), "line 3: the file ends where a payoff"),
        (PAYOFF_FORM + "7", "line 4: found 7 where the end"),
        (PAYOFF_FORM.replace("9 10", "9 x"), 'line 3: "x" is not a number'),
        (PAYOFF_FORM.replace("{ 3", "{ 999999"), "from 1 to 200"),
        (PAYOFF_FORM.replace("NFG 1", "EFG 2"), "trees are not imported"),
        (OUTCOME_FORM.replace("0 1", "0 3"), "line 5: .*from 0 to 2, not 3"),
    ],
)
def test_a_bad_file_is_refused_by_line(text, complaint):
    with pytest.raises(UserError, match=complaint):
        load_game(write("g.nfg", text))


@pytest.mark.parametrize("text", [PAYOFF_FORM, OUTCOME_FORM], ids=["payoffs", "outcomes"])
def test_a_file_survives_a_trip_through_csv(text):
    run("export", write("g.nfg", text), "--to", "csv", "--out", "copy.csv")
    assert payouts(load_game("copy.csv")) == payouts(load_game("g.nfg"))


@pytest.mark.parametrize("name", ["matrix_pd", "matrix_bos", "matrix_brps", "matrix_rpsw"])
def test_a_file_that_open_spiel_wrote_has_open_spiels_payouts(name):
    theirs = pyspiel.load_matrix_game(name)
    ours = load_game(write("g.nfg", pyspiel.game_to_nfg_string(theirs)))
    cells = zip(theirs.row_utilities().flat, theirs.col_utilities().flat, strict=True)
    assert list(payouts(ours).values()) == list(cells)
