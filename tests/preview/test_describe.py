"""What `show` and `check` print of a game's payouts, and how `check` ends."""

from unittest.mock import Mock

import pytest

from facedown_host.analysis import theory
from facedown_host.common.errors import UserError
from facedown_host.compiler import device_limits, edition
from facedown_host.formats.load import load_game
from support.authoring import write
from support.commands import run


def test_a_symmetric_table_is_printed_once():
    assert run("show", "limbo").count("your choice down the side") == 1
    assert run("show", "normal-form").count("your choice down the side") == 2


def test_a_huge_table_gives_way_to_its_rule_or_its_size():
    printed = run("show", "travellers-dilemma")
    assert "Both get the lower claim" in printed and len(printed.splitlines()) < 20
    formula = write("g.toml", 'rounds = 1\nchoices = "1..30"\npay = "mine"')
    assert run("show", formula).count("You get your choice") == 1
    rows = [["", *range(30)], *([n, *["1, 2"] * 30] for n in range(30))]
    assert "export --to csv" in run("show", write("g.xlsx", rows))


def test_a_choice_that_is_never_allowed_has_no_cell():
    game = write("g.toml", 'rounds = 1\nchoices = "0..4"\nallow = "mine != 3"\npay = "11 * mine"')
    for command in ("show", "analyse"):
        printed = run(command, game)
        assert "22, 44" in printed and "33" not in printed


def test_round_1_of_a_game_with_memory_is_not_passed_off_as_every_round():
    assert "0, 0" not in run("show", "nim")
    stock = 'rounds = 3\nchoices = [0, 1]\npay = "mine * fish"\nset = { fish = "fish - a - b" }\n'
    printed = run("show", write("g.toml", stock + "memory = { fish = 9 }"))
    assert "in round 1" in printed and "9, 9" in printed
    assert printed.count("choose in secret") == 1


def test_choices_are_listed_by_step_and_player_only_where_they_differ():
    trust = run("show", "trust")
    assert 'Choices for the Sender at "Send how many?": 0 to 10\n' in trust
    assert 'Choices for the Trustee at "Return how many?": 0 to 30\n' in trust
    assert 'Choices at "See the card?": pay, wait\n' in run("show", "guess")
    assert "Choices: cooperate, defect, compromise\n" in run("show", "trilemma")


def test_check_solves_a_game_once(monkeypatch):
    solved = Mock(wraps=theory.Solution)
    monkeypatch.setattr(theory, "Solution", solved)
    assert "fake: OK" in run("check", "fake")
    assert solved.call_count == 1


def test_rules_too_large_for_a_device_are_refused_without_being_solved(monkeypatch):
    monkeypatch.setattr(theory, "Solution", Mock(side_effect=AssertionError))
    monkeypatch.setattr(device_limits, "MAX_EDITION_BYTES", 5_000)
    with pytest.raises(UserError, match="a device takes 5,000"):
        edition.make_edition(load_game("first-price"))


def test_check_does_not_say_ok_of_a_game_that_nobody_can_play():
    halves = write("halves.csv", ',l,r\nup,"0.5, 0","0, 1"\ndown,"0, 1","1, 0"\n')
    verdict = run("check", halves).strip().splitlines()[-1]
    assert "cannot be played" in verdict and "OK" not in verdict
