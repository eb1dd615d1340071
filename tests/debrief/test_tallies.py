"""`report --json` beside a tally of the log's rows, and beside what `analyse` says."""

import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from facedown_host.compiler.edition import phone_edition
from facedown_host.formats.load import load_game
from facedown_testing.logs import at_random, write_log
from support.commands import facedown_json
from support.logs import read_csv


def behaviour_and_rows(name, plays=40):
    chance, edition = random.Random(2), phone_edition(load_game(name))
    log = write_log(Path("log.csv"), [(edition, at_random(chance))] * plays, chance)
    return facedown_json("report", log)["behaviour"], read_csv(log)


def own_card(row, _):
    return row["dealt"]


def first_move(row, first):
    return first["choice"] if row["step"] == "2" else None


def card_or_first_move(row, first):
    return first_move(row, first) or row["dealt"]


@pytest.mark.parametrize(
    ("name", "seen"),
    [
        ("ultimatum", first_move),
        ("trust", first_move),
        ("accept-or-reject", first_move),  # its roles change seats
        ("second-price", own_card),
        ("goofspiel", own_card),
        ("beer-quiche", card_or_first_move),
    ],
)
def test_choices_are_counted_by_what_the_mover_had_seen(name, seen):
    behaviour, rows = behaviour_and_rows(name)
    firsts = {(row["play"], row["round"]): row for row in rows if row["step"] == "1"}
    tally = Counter(
        (row["role"] or row["seat"], seen(row, firsts[row["play"], row["round"]]), row["choice"])
        for row in rows
    )
    counted = Counter()
    for entry in behaviour:
        (given,) = entry["given"].values() or [None]
        counted.update({(entry["role"], given, c): n for c, n in entry["counts"].items()})
    assert counted == tally


@pytest.mark.parametrize(
    "name", ["fake", "oneill", "high-player-bonus", "normal-form", "cournot", "ultimatum", "trust"]
)
def test_theory_at_a_first_move_is_the_answer_that_analyse_leads_with(name):
    analysed = {
        (own["step"], own["role"]): {c: n for c, n in own["choices"].items() if Fraction(n)}
        for own in facedown_json("analyse", name)["theory"]["shares"]
    }
    firsts = [entry for entry in behaviour_and_rows(name, 3)[0] if not entry["given"]]
    assert firsts
    for entry in firsts:
        assert entry["theory"] == analysed[entry["step"], entry["role"]]


def test_theory_bids_each_value_at_the_second_price():
    behaviour, _ = behaviour_and_rows("second-price")
    assert len(behaviour) == 10  # five values for each seat
    for entry in behaviour:
        assert entry["theory"] == dict.fromkeys(entry["given"].values(), "1")
