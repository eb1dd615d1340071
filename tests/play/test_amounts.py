"""Choices that are typed as numbers. The chips expected are worked out from each game's rules."""

import pytest

from facedown.play.choose import Choose
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import compile_game
from facedown_testing.random_keys import totals
from facedown_testing.simulators import A, B, hold, in_game, play_round, press


def chips(sim):
    return totals(sim.frame())


@pytest.mark.parametrize(
    ("board", "a", "b"),
    [("keypad", "080", "095"), ("private", "080", "095"), ("buttons", "5300", "4550")],
)
def test_claims_of_80_and_95_pay_82_and_78(board, a, b, tmp_path):
    sim = in_game(tmp_path, "travellers-dilemma", board=board)
    press(sim, A, a + "#")
    press(sim, B, b + "#")
    sim.wait(4000)
    assert sim.shows("+82") and sim.shows("+78")


def test_two_keys_make_a_ten_on_buttons(tmp_path):
    sim = in_game(tmp_path, "travellers-dilemma", board="buttons")
    press(sim, A, "5500#")
    press(sim, B, "5500#")
    sim.wait(4000)
    assert sim.shows("+100")


def test_the_buttons_board_explains_its_digits(tmp_path):
    sim = in_game(tmp_path, "cournot", board="buttons")
    assert sim.shows("Add two keys")
    press(sim, A, "*")
    assert sim.shows("7 is [5][2]")


@pytest.mark.parametrize("keys", ["3", "03"])
def test_an_open_amount_needs_no_leading_zero(keys, tmp_path):
    sim = in_game(tmp_path, "dictator")
    press(sim, A, keys + "#")
    sim.wait(4000)
    assert sim.shows("+7") and sim.shows("+3")


@pytest.mark.parametrize("keys", ["101", "001", "80"], ids=["too high", "too low", "too short"])
def test_an_unfit_amount_is_refused_only_at_the_lock(keys, tmp_path):
    sim = in_game(tmp_path, "travellers-dilemma")
    press(sim, A, keys)
    assert not sim.shows("try again")
    press(sim, A, "#")
    assert sim.shows("try again") and not sim.shows("LOCKED")
    press(sim, A, "080#")
    assert sim.shows("LOCKED")


def test_a_slip_is_cleared(tmp_path):
    sim = in_game(tmp_path, "travellers-dilemma")
    press(sim, A, "09")
    assert sim.shows("2 of 3")
    press(sim, A, "*080#")
    press(sim, B, "095#")
    sim.wait(4000)
    assert sim.shows("+82")


def test_an_entry_can_be_looked_at(tmp_path):
    sim = in_game(tmp_path, "travellers-dilemma")
    press(sim, A, "087")
    assert not sim.shows("87")
    hold(sim, A)
    sim.settle()
    look = next(key for key in "12345" if sim.shows(f"[{key}]Look in private"))
    press(sim, A, look)
    press(sim, B, "0")
    assert sim.shows("87")


def sent(folder, amount):
    sim = in_game(folder, "trust")
    for seat, keys in ((A, amount + "#"), (A, "#"), (B, "#")):
        press(sim, seat, keys)
    sim.wait(1000)
    assert isinstance(sim.app.screen, Choose)
    return sim


def test_a_trustee_cannot_return_more_than_arrived(tmp_path):
    sim = sent(tmp_path, "5")
    assert sim.shows("0 to 15")
    press(sim, B, "16#")
    assert sim.shows("try again")
    press(sim, B, "7#")
    press(sim, A, "#")
    press(sim, B, "#")
    assert chips(sim) == "12 18"


def test_the_only_amount_is_already_chosen(tmp_path):
    sim = sent(tmp_path, "0")
    press(sim, B, "##")
    press(sim, A, "#")
    assert chips(sim) == "10 10"


def test_amounts_that_are_used_up_are_no_longer_offered(tmp_path):
    file = {
        "rounds": 2,
        "step": [{"id": "bid", "choices": "0..8 by 2", "once": True, "pay": "mine"}],
    }
    sim = in_game(tmp_path, make_edition(compile_game(file, "bids", "bids")))
    assert sim.shows("0-8 by 2")
    play_round(sim, "4", "4")
    assert sim.shows("0 2 6 8")


@pytest.mark.parametrize(("game", "keys"), [("dictator", "100"), ("second-price", "100")])
def test_a_digit_too_many_leaves_nothing_to_lock(game, keys, tmp_path):
    sim = in_game(tmp_path, game, board="private")
    press(sim, A, keys)
    assert sim.shows("too long")
    press(sim, A, "#")
    assert sim.shows("try again")
    press(sim, A, "10")
    assert sim.shows("to lock")


@pytest.mark.parametrize(("late_ms", "counts"), [(100, False), (700, False), (2000, True)])
def test_a_late_press_of_again_is_no_digit(late_ms, counts, tmp_path):
    sim = in_game(tmp_path, "travellers-dilemma")
    while not sim.shows("Again"):
        play_round(sim, "050", "050")
    sim.schedule(A, "1", 0, 40)
    sim.schedule(B, "1", late_ms, 40)
    sim.wait(2500)
    assert sim.shows("1 of 3") == counts
