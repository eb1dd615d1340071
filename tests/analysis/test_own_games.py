"""Games as teachers write them: with talk, noisy signals, long ranges and amounts below zero."""

import random
import re
from fractions import Fraction

import pytest

from facedown_host.analysis.advice import advice_for
from facedown_host.analysis.theory import bot_edition
from facedown_host.analysis.tournament.matches import reports
from facedown_host.formats.load import load_game
from facedown_testing.course_games import TRUST
from support.authoring import write
from support.commands import facedown_json, run
from support.solving import analysed, grid_game, said

HINT = """rounds = 1
step = [
  { id = "box", deal = [1, 2, 3, 4, 5], to = "a" },
  { id = "hint", mover = "a", choices = %s },
  { id = "pick", mover = "b", choices = [1, 2, 3, 4, 5], pay = "10 if pick == box else 0" },
]"""
# A clue is right three times in four.
CLUE = """rounds = 1
[[step]]
id = "sky"
deal = ["rain", "sun"]
[[step]]
id = "clue"
deal = { damp = "3 if sky == rain else 1", dry = "1 if sky == rain else 3" }
to = "b"
[[step]]
id = "call"
mover = "b"
choices = ["rain", "sun"]
pay = "8 if call == sky else 0"
"""
STAGE = """[[step]]
id = "offer{n}"
mover = "{a}"
choices = "0..{pie}"
[[step]]
id = "answer{n}"
mover = "{b}"
choices = ["yes", "no"]
[[step.case]]
id = "deal{n}"
when = "answer{n} == yes"
pay = "offer{n} if role == '{b}' else {pie} - offer{n}"
then = "next round"
"""


def payouts(text):
    return analysed(write("own.toml", text))["theory"]["payouts"]


@pytest.mark.parametrize(
    ("hints", "each"), [("[1, 2, 3, 4, 5]", "10"), ('["low", "high"]', "4"), ('["hush"]', "2")]
)
def test_players_who_want_the_same_tell_all_that_their_words_can(hints, each):
    assert payouts(HINT % hints) == [each, each]


def test_the_hint_that_leads_is_a_true_one():
    game = load_game(write("own.toml", HINT % "[5, 4, 3, 2, 1]"))
    advice = advice_for(game)
    for box in "12345":
        state = game.start().child((box,))
        assert advice.mix(state, 0) == advice.mix(state.child((box,)), 1) == {box: 1}


def test_an_empty_threat_does_not_lead_though_both_would_gain_by_it():
    # B would gain by grabbing what A invests, and A would only lose by punishing that.
    game = """rounds = 1
    [[step]]
    id = "mood"
    deal = [1, 2]
    to = "a"
    [[step]]
    id = "invest"
    mover = "a"
    choices = ["out", "put"]
    case = [{ id = "none", when = "invest == out", then = "next round" }]
    [[step]]
    id = "take"
    mover = "b"
    choices = ["share", "grab"]
    case = [{ id = "fair", when = "take == share", pay = 2, then = "next round" }]
    [[step]]
    id = "answer"
    mover = "a"
    choices = ["bear", "punish"]
    pay = "-5 if answer == punish else (-1 if role == 'a' else 4)"
    """
    assert payouts(game) == ["0", "0"]


def test_a_table_leads_with_what_is_better_for_both_even_if_they_must_differ():
    advice = advice_for(grid_game([[(0, 0), (5, 5)], [(5, 5), (0, 0)]]))
    assert advice.scores == (5, 5) and advice.several


def test_a_noisy_clue_is_followed_and_is_right_three_times_in_four():
    assert payouts(CLUE) == ["6", "6"]
    game, rng = load_game("own.toml"), random.Random(1)
    edition = bot_edition(game)
    for bot in ("best-response", "equilibrium"):
        won = [list(reports(game, edition, ["random", bot], rng))[-1].chips[1] for _ in range(400)]
        assert won.count(8) / 400 == pytest.approx(3 / 4, abs=0.06)


def test_amounts_below_zero():
    take = 'rounds = 1\nmover = "a"\nchoices = "-30..5"\npay = "5 - a if role == \'a\' else 30 + a"'
    assert payouts(take) == ["35", "0"] and "A plays -30" in said("own.toml")
    totals = facedown_json("tournament", "own.toml", "--both-seats")["totals"]
    assert [name for name in totals if ":" in name] == ["always:-30", "always:-12", "always:5"]
    pair = facedown_json("tournament", "own.toml", "--bots", "always:-7,hard", "--both-seats")
    assert [match["chips"] for match in pair["matches"]] == [[12, 23], [35, 0]]


def test_the_usual_trust_game():
    data = analysed(write("own.toml", TRUST))
    assert (data["theory"]["payouts"], data["best_together"]) == (["100", "0"], 300)


def test_a_bargain_over_a_hundred():
    assert (
        payouts('rounds = 1\nchoices = "0..100"\npay = "mine * (mine + theirs <= 100)"')
        == ["50"] * 2
    )


def test_three_offers_over_a_shrinking_pie():
    # A would take all 64 at the last, so B can keep 80 - 64; each tie may move that by one.
    stages = zip((1, 2, 3), "aba", "bab", (100, 80, 64), strict=True)
    text = "".join(STAGE.format(n=n, a=a, b=b, pie=pie) for n, a, b, pie in stages)
    a, b = map(Fraction, payouts("rounds = 1\n" + text))
    assert a + b == 100 and 15 <= b <= 18


def test_a_hundred_rounds_of_many_cards_have_exact_scores():
    game = """rounds = 100
    step = [{ id = "h", deal = "1..12", to = "each", independent = true },
      { id = "x", choices = "0..5", pay = "h.mine - mine if mine > theirs else 0" }]"""
    data = analysed(write("own.toml", game))
    assert (data["score_range"], data["scores_exact"]) == ([-400, 1100], True)


def test_check_gives_one_verdict_on_a_game_that_is_not_solved():
    game = """rounds = 1
    choices = "0..12"
    pay = "1000 * (mine == theirs) * (1 if role == 'a' else -1)"
    """
    shown = run("check", write("own.toml", game))
    assert "not solved" in shown and "OK on phones" in shown and "can be analysed" not in shown


def test_a_cost_that_is_squared():
    # A fourth unit earns 8 more and costs 16 - 9. A fifth would cost 25 - 16.
    game = 'rounds = 1\nchoices = "0..9"\npay = "8 * mine + theirs - mine ** 2"'
    assert payouts(game) == ["20", "20"]


def test_the_table_of_best_play_is_that_of_the_answer_that_leads():
    # Each wants their own way, and gets it under one card: better for both than always mixing.
    game = """rounds = 1
    step = [{ id = "day", deal = [1, 2], to = "table" },
      { id = "go", choices = [0, 1], pay = "(mine != theirs) * (1 + 2 * mine)" }]"""
    words = said(write("own.toml", game))
    rows = re.findall(r"│ [^│]*: [12] +│[^│]*│ (\S+), (\S+) +│", words)
    average = [str(sum(map(Fraction, own)) / 2) for own in zip(*rows, strict=True)]
    assert len(rows) == 2 and average == payouts(game)
