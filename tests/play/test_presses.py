"""The shortcuts that keep a round to few presses."""

import pytest

from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import compile_game
from facedown_testing.simulators import A, B, edition, in_game, logged, press


def moves_logged(sim, game):
    return [event[1] for event in logged(sim)[0].replay(edition(game).game.start())]


def test_a_simple_round_is_four_presses(tmp_path):
    sim = in_game(tmp_path)
    for a, b in ("12", "21", "22", "11"):
        press(sim, A, a + "#")
        press(sim, B, b + "#")
    played = [("blue", "red"), ("red", "blue"), ("red", "red"), ("blue", "blue")]
    assert moves_logged(sim, "fake") == played


@pytest.mark.parametrize("seating", ["side", "face"])
def test_the_result_stays_in_view_until_the_other_presses(tmp_path, seating):
    sim = in_game(tmp_path, seating=seating)
    press(sim, A, "2#")
    press(sim, B, "1#")
    press(sim, A, "1#")
    sim.wait(20_000)
    assert sim.shows("Blue met Red") and sim.app.screen.following.hands[A].locked
    press(sim, B, "#")
    assert sim.shows("2/4") and sim.shows("LOCKED") and sim.shows("choose")


@pytest.mark.parametrize("after_ms", range(560, 1500, 130))
def test_a_press_during_the_animation_counts_at_once(tmp_path, after_ms):
    sim = in_game(tmp_path)
    press(sim, A, "2#")
    press(sim, B, "1")
    sim.schedule(B, "#", 0, 40)
    sim.wait(after_ms)
    assert sim.app.screen.moving()
    sim.schedule(A, "1", 0, 30)
    sim.wait(60)
    assert sim.shows("Red met Blue") and sim.shows("[#]to lock")


def test_where_a_deal_comes_first_a_number_only_moves_on(tmp_path):
    sim = in_game(tmp_path, "chance")
    for seat in (A, B):
        press(sim, seat, "1#")
    for seat in (A, B):
        press(sim, seat, "2")
    assert sim.shows("2/4") and sim.shows("A choose B choose")


def test_a_forced_move_needs_only_the_lock(tmp_path):
    data = {"rounds": 2, "floor": 0, "start": [0, 1], "choices": [1, 0], "cost": "mine"}
    sim = in_game(tmp_path, make_edition(compile_game(data, "broke", "broke")))
    assert sim.shows("A [#]to lock B choose")
    press(sim, A, "#")
    press(sim, B, "1#")
    assert sim.shows("+0 gain -1")


def test_an_open_move_shows_before_it_is_locked_and_can_be_taken_back(tmp_path):
    sim = in_game(tmp_path, "chain-store")
    press(sim, A, "2")
    assert sim.shows("Enter") and not sim.shows("Out")
    press(sim, A, "*")
    assert sim.shows("[1]Out [2]Enter")
    press(sim, A, "1#")
    assert sim.shows("No contest")


def test_a_look_warns_before_it_closes_and_a_key_keeps_it_open(tmp_path):
    sim = in_game(tmp_path, "boost-or-pass")
    press(sim, A, "##")
    press(sim, B, "0")
    sim.wait(5000)
    assert sim.shows("Hiding in 3") and sim.shows("Your card")
    press(sim, A, "5")
    sim.wait(4000)
    assert sim.shows("[#]hide")


def test_a_table_too_large_for_the_screen_is_one_press_away_and_loses_no_press(tmp_path):
    sim = in_game(tmp_path, "limbo", seating="face")
    assert sim.shows("[*]payouts")
    press(sim, B, "1")
    press(sim, A, "*")
    assert sim.shows("You get, if they play")
    press(sim, B, "#")
    assert sim.shows("LOCKED")
    press(sim, A, "*3#")
    assert sim.shows("+3") and sim.shows("+1")  # the lower card earns 1 + 2, and the higher 1


def test_a_turn_that_pays_nothing_is_two_presses(tmp_path):
    sim = in_game(tmp_path, "nim")
    press(sim, A, "2#")
    press(sim, B, "3")
    assert sim.shows("Round 2") and sim.shows("to lock"), "B's open move shows before its lock"
    press(sim, B, "#")
    for seat in (A, B, A, B, A):
        press(sim, seat, "3#")
    press(sim, B, "1#")
    assert moves_logged(sim, "nim") == [(take,) for take in "23333331"]


def test_a_turn_that_pays_stays_in_view_for_whoever_made_it(tmp_path):
    sim = in_game(tmp_path, "trust")
    press(sim, A, "2#")
    press(sim, B, "3")
    assert sim.shows("+6")
