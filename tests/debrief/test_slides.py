"""Each expected figure is worked out by hand, from the plays and the game's rules."""

import csv
import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.study.debrief.compare import side_by_side
from facedown_host.study.debrief.debrief import Debrief
from support.classes import logged, random_class
from support.solving import grid_game

OFFERS = ["2 reject"] * 3 + ["2 accept"] + ["5 accept"] * 5 + ["4 accept", "4 accept", "4 reject"]


def debrief(name, plays, players=(), **changes):
    game = load_game(name, changes or None)
    return Debrief(game, logged(game, plays, players))


def figures(words):
    return re.findall(r"\d+(?:\.\d+)?%?", words)


def slide(found, word):
    (own,) = [own for own in found.slides if word in own.topic + own.headline]
    return own


def test_ultimatum_has_acceptance_by_offer():
    found = debrief("ultimatum", OFFERS)
    offers, answers, by_offer, earnings, reply = found.slides
    assert figures(offers.headline) == ["3.75", "5"]  # 45 / 12, and the commonest
    assert figures(offers.basis) == ["12", "12"]
    assert figures(answers.headline) == ["67%"] and "Accept" in answers.headline
    assert figures(by_offer.headline) == ["1", "4", "2", "5", "5", "5"]
    assert by_offer.charts[0].labels == ["2", "3", "4", "5"]
    accepted, rejected = (own.values for own in by_offer.charts[0].series)
    assert (accepted, rejected) == ([1 / 4, None, 2 / 3, 1], [3 / 4, None, 1 / 3, 0])
    assert by_offer.charts[0].notes[::2] == ["1 of 4", "2 of 3"]
    # The proposers kept 8 + 5 * 5 + 2 * 6, and the responders got 2 + 5 * 5 + 2 * 4.
    assert earnings.charts[0].series[0].values == pytest.approx([45 / 12, 35 / 12, 80 / 12, 10])
    assert figures(earnings.basis) == ["12", "24"]
    # 8 a quarter of the time, 6 two thirds of the time, and 5 always. No other offer was met.
    assert reply.charts[0].series[0].values == [None, None, 2, None, 4, 5, *[None] * 5]
    assert figures(reply.headline) == ["5", "5"]


def test_behaviour_has_an_entry_for_each_thing_seen():
    entries = debrief("ultimatum", OFFERS).behaviour()
    assert [(e["step"], e["role"], e["given"], e["counts"]) for e in entries] == [
        ("offer", "proposer", {}, {"2": 4, "4": 3, "5": 5}),
        ("answer", "responder", {"offer": "2"}, {"accept": 1, "reject": 3}),
        ("answer", "responder", {"offer": "4"}, {"accept": 2, "reject": 1}),
        ("answer", "responder", {"offer": "5"}, {"accept": 5}),
    ]
    assert [entry["theory"] for entry in entries[1:]] == [{"accept": "1"}] * 3


def test_a_private_card_is_given_only_to_its_holder():
    entries = debrief("beer-quiche", ["@weak beer leave", "@strong beer duel"]).behaviour()
    assert [entry["given"] for entry in entries] == [
        {"nature": "weak"},
        {"nature": "strong"},
        {"meal": "beer"},
    ]


def test_bids_are_split_by_value_and_the_best_bid_knows_no_other_value():
    found = debrief("second-price", ["@2/10 1/9", "@10/2 7/3"] * 2, rounds=1)
    by_value = found.slides[1]
    assert figures(by_value.headline) == ["2", "2", "8", "10"]
    assert by_value.charts[0].series[0].values == [2, 8]
    # Those worth 10 met bids of 1 and 3. Any bid over both earns 10 - 2 on average.
    grid = found.slides[-1].charts[0]
    assert grid.rows == ["2", "10"]
    assert grid.values[1] == [0, 0, 4.5, 4.5, 8, 8, 8, 8, 8, 8, 8]


def test_a_repeated_dilemma():
    found = debrief("fake", ["blue/blue; blue/red; red/red; red/red"] * 3)
    assert figures(slide(found, "in round").headline) == ["100%", "1", "0%", "4"]
    assert slide(found, "met").charts[0].values == [[3, 3], [0, 6]]
    assert slide(found, "met").charts[0].theory == {(1, 1)}
    # The class played blue 3 times in 8. Against that, blue earns 2 * 3/8 and red 1 + 2 * 3/8.
    assert slide(found, "best reply").charts[0].series[0].values == [0.75, 1.75]
    earned = slide(found, "earned").charts[0].series[0]
    assert (earned.values, earned.theory) == ([5.5, 11, 16], [4, 8, None])


def test_fewer_years_are_better():
    players = [("Ant", "Bee"), ("Cod", "Doe")]
    found = debrief("prisoners-dilemma", ["betray/cooperate", "cooperate/cooperate"], players)
    ranks = [(leader.rank, leader.player, leader.mean) for leader in found.leaders]
    assert ranks == [(1, "Ant", 0), (2, "Cod", 1), (2, "Doe", 1), (4, "Bee", 12)]
    assert slide(found, "best reply").headline.startswith("Betray")


def test_a_person_counts_once_and_is_followed_from_play_to_play():
    players = [("Ant", "Bee"), ("Cod", "Doe"), ("Ant", "Doe"), ("Cod", "Bee")]
    found = debrief("dictator", ["5", "3", "2", "0"], players)
    assert figures(found.slides[0].basis) == ["4", "2"]
    assert figures(slide(found, "in play").headline) == ["4", "1", "1", "2"]
    assert figures(slide(found, "earned").basis) == ["4", "4"]


def test_two_activities_side_by_side():
    once = debrief("prisoners-dilemma", ["betray/betray", "betray/cooperate"])
    twice = debrief("prisoners-dilemma", ["cooperate/cooperate; cooperate/betray"], rounds=2)
    choices, rounds, earnings = side_by_side(("once", once), ("twice", twice))
    assert figures(choices.headline) == ["25%", "75%"]
    assert [own.values for own in rounds.charts[0].series] == [[0.25, None], [1, 0.5]]
    assert figures(earnings.headline) == ["8", "3.5"]
    assert earnings.charts[0].series[0].theory == [10, 10]
    unlike = side_by_side(("once", once), ("offers", debrief("ultimatum", OFFERS)))
    assert [chart.up for chart in unlike[0].charts] == ["Once", "Offers"]
    assert all(own.svg() for own in unlike)


@pytest.mark.parametrize("name", [*builtin_paths(), *library_paths()])
def test_every_game_has_a_debrief_that_counts_every_row(name):
    game = load_game(name)
    found = Debrief(game, random_class(game, students=8))
    with Path("class.csv").open(encoding="utf-8") as file:
        rows = Counter((row["role"] or row["seat"], row["choice"]) for row in csv.DictReader(file))
    counted = Counter()
    for entry in found.behaviour():
        counted.update({(entry["role"], c): times for c, times in entry["counts"].items()})
    assert counted == rows
    for own in [*found.slides, found.leaderboard()]:
        assert own.headline.endswith(".") and "heory" not in own.headline
        assert 1 <= int(figures(own.basis)[-1]) <= 8
        assert "{" not in own.headline + own.topic + own.theory + own.svg()
        ElementTree.fromstring(own.svg())
    assert Debrief(game, found.plays[:1]).slides
    assert Debrief(game, []).slides == []


def test_between_players_alike_an_outcome_counts_either_way_round():
    plays = ["betray/cooperate"] * 2 + ["cooperate/betray"] * 2 + ["betray/betray"] * 3
    met = slide(debrief("prisoners-dilemma", plays), "met")
    assert figures(met.headline) == ["57%"] and "Cooperate against Betray" in met.headline
    assert figures(met.theory) == ["43%"]


def test_theory_is_told_exactly_where_the_cells_are_bands():
    met = slide(debrief("travellers-dilemma", ["80/95", "3/5"]), "met")
    assert figures(met.theory) == ["2", "50%"]


def test_a_best_reply_owns_up_to_resting_on_one_answer():
    lucky, tried = (debrief("ultimatum", OFFERS + ["1 accept"] * n).slides[-1] for n in (1, 3))
    assert figures(lucky.headline) == figures(tried.headline) == ["1", "9"]
    assert "only once" in lucky.headline and "only" not in tried.headline


def test_theory_says_when_it_has_several_answers_or_none_or_is_only_an_average():
    offers, answers, *_ = debrief("ultimatum", ["0 accept", "5 accept"]).slides
    assert "several" in offers.theory
    assert figures(answers.theory) == ["50%", "50%"] and "same situations" in answers.theory
    assert debrief("trust", ["5 7"]).slides[0].theory == "Theory: 0."
    assert "One answer" in debrief("first-price", ["@6/6 3/4"], rounds=1).slides[0].theory
    game = grid_game([[(int(a == b), -int(a == b)) for b in range(13)] for a in range(13)])
    assert "no answer" in Debrief(game, logged(game, ["1/2"])).slides[0].theory
