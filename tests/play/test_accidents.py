"""Clumsy hands and poor switches never lock, skip or change anything."""

import pytest

from facedown_testing.random_keys import totals
from facedown_testing.simulators import A, B, at_menu, hold, in_game, logged, play_round, press


@pytest.fixture(params=["keypad", "buttons"])
def sim(request, tmp_path):
    return in_game(tmp_path, board=request.param)


def bounce(sim, seat, key):
    """Chatters for 4 ms on closing, and for 8 ms on opening."""
    for start, length in ((0, 0.4), (1, 0.3), (2, 1), (4, 60), (66, 1), (70, 2)):
        sim.schedule(seat, key, start, length)
    sim.wait(450)


def test_a_bouncing_key_presses_once(tmp_path):
    sim = at_menu(tmp_path)
    bounce(sim, A, "1")
    assert sim.shows("Learn, then play")
    bounce(sim, A, "1")
    bounce(sim, A, "#")
    assert sim.shows("back 2/")


def test_both_in_the_same_millisecond_both_count(sim):
    for keys in ("21", "##"):
        for seat in (A, B):
            sim.schedule(seat, keys[seat], 0, 40)
        sim.wait(400)
    sim.settle()
    assert sim.shows("Red Blue") and totals(sim.frame()) == "3 0"


@pytest.mark.parametrize("late_ms", [0, 30, 250])
def test_both_turning_a_page_turn_it_once(late_ms, tmp_path):
    sim = at_menu(tmp_path)
    press(sim, A, "11")
    sim.schedule(A, "#", 0, 40)
    sim.schedule(B, "#", late_ms, 40)
    sim.wait(800)
    assert sim.shows("back 2/")


def test_a_held_lock_does_not_skip_the_reveal(sim):
    press(sim, A, "1#")
    press(sim, B, "1")
    sim.circuit.set_key(B, "#", True)
    sim.wait(5000)
    press(sim, A, "#")
    assert sim.shows("Both Blue")


def test_a_stuck_key_does_nothing_more_and_the_rest_still_work(sim):
    sim.circuit.set_key(A, "5", True)
    sim.wait(2500)
    for _ in range(4):
        play_round(sim, "2", "1")
    assert totals(sim.frame()) == "12 0"


@pytest.mark.parametrize("keys", ["12", "2#", "1*#", "1245", "13*"])
def test_several_keys_at_once_do_nothing(sim, keys):
    press(sim, A, "1")
    before = sim.frame()
    for place, key in enumerate(keys):  # on a keypad, 1 3 and * also close a ghost #
        sim.schedule(A, key, place, 80)
    sim.wait(500)
    assert sim.frame() == before
    press(sim, A, "#")
    press(sim, B, "1#")
    assert sim.shows("Both Blue")


def mash(sim, seats, ms, keys="#1#2*#"):
    for beat in range(ms // 120):
        for seat in seats:
            sim.schedule(seat, keys[beat % len(keys)], 120 * beat, 50)


def test_mashing_does_not_skip_a_reveal(sim):
    press(sim, A, "2#")
    press(sim, B, "1")
    sim.press(B, "#")
    mash(sim, (A, B), 5000)
    sim.wait(5500)
    assert sim.shows("Red met Blue") and not sim.shows("ready")


def test_mashing_on_after_a_reveal_chooses_nothing(sim):
    press(sim, A, "2#")
    press(sim, B, "1#")
    mash(sim, (A,), 4000)
    sim.schedule(B, "#", 1000, 40)
    sim.wait(4500)
    assert sim.shows("2/4") and sim.shows("A choose B choose")


def test_mashing_does_not_leave_the_end_screen(sim):
    for _ in range(3):
        play_round(sim, "1", "1")
    press(sim, A, "1#")
    press(sim, B, "1##")
    mash(sim, (A,), 3000)
    sim.wait(3500)
    assert sim.shows("[1]Again") and len(logged(sim)) == 1


def test_both_asking_to_look_shows_neither_card(tmp_path):
    sim = in_game(tmp_path, "boost-or-pass")
    press(sim, A, "##")
    press(sim, B, "#")
    assert sim.shows("B: look away") and not sim.shows("Your card")


def test_a_choice_pressed_as_the_other_pauses_is_not_given_away(sim):
    hold(sim, A)
    paused = sim.frame()
    for key in "123":
        press(sim, B, key)
        assert sim.frame() == paused


def test_both_pausing_at_once_stay_paused(sim):
    sim.schedule(A, "*", 0, 900)
    sim.schedule(B, "*", 150, 900)
    sim.wait(1500)
    assert sim.shows("Paused by A")
