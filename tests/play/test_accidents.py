"""Clumsy hands and poor switches never lock, skip or change anything."""

import pytest

from facedown_testing.benches import A, B, at_menu, hold, in_game, logged, play_round, press


@pytest.fixture(params=["keypad", "buttons"])
def bench(request, tmp_path):
    return in_game(tmp_path, board=request.param)


def bounce(bench, seat, key):
    """Chatters for 4 ms on closing, and for 8 ms on opening."""
    for start, length in ((0, 0.4), (1, 0.3), (2, 1), (4, 60), (66, 1), (70, 2)):
        bench.schedule(seat, key, start, length)
    bench.wait(450)


def test_a_bouncing_key_presses_once(tmp_path):
    bench = at_menu(tmp_path)
    bounce(bench, A, "1")
    assert bench.shows("Learn, then play")
    bounce(bench, A, "1")
    bounce(bench, A, "#")
    assert bench.shows("back 2/")


def test_both_in_the_same_millisecond_both_count(bench):
    for keys in ("21", "##"):
        for seat in (A, B):
            bench.schedule(seat, keys[seat], 0, 40)
        bench.wait(400)
    bench.settle()
    assert bench.shows("Red +3 → 3") and bench.shows("Blue +0 → 0")


@pytest.mark.parametrize("late_ms", [0, 30, 250])
def test_both_turning_a_page_turn_it_once(late_ms, tmp_path):
    bench = at_menu(tmp_path)
    press(bench, A, "11")
    bench.schedule(A, "#", 0, 40)
    bench.schedule(B, "#", late_ms, 40)
    bench.wait(800)
    assert bench.shows("back 2/")


def test_a_held_lock_does_not_skip_the_reveal(bench):
    press(bench, A, "1#")
    press(bench, B, "1")
    bench.circuit.set_key(B, "#", True)
    bench.wait(5000)
    press(bench, A, "#")
    assert bench.shows("Both Blue")


def test_a_stuck_key_does_nothing_more_and_the_rest_still_work(bench):
    bench.circuit.set_key(A, "5", True)
    bench.wait(2500)
    for _ in range(4):
        play_round(bench, "2", "1")
    assert bench.shows("A 12") and bench.shows("Game over")


@pytest.mark.parametrize("keys", ["12", "2#", "1*#", "1245", "13*"])
def test_several_keys_at_once_do_nothing(bench, keys):
    press(bench, A, "1")
    before = bench.frame()
    for place, key in enumerate(keys):  # on a keypad, 1 3 and * also close a ghost #
        bench.schedule(A, key, place, 80)
    bench.wait(500)
    assert bench.frame() == before
    press(bench, A, "#")
    press(bench, B, "1#")
    assert bench.shows("Both Blue")


def mash(bench, seats, ms, keys="#1#2*#"):
    for beat in range(ms // 120):
        for seat in seats:
            bench.schedule(seat, keys[beat % len(keys)], 120 * beat, 50)


def test_mashing_does_not_skip_a_reveal(bench):
    press(bench, A, "2#")
    press(bench, B, "1")
    bench.press(B, "#")
    mash(bench, (A, B), 5000)
    bench.wait(5500)
    assert bench.shows("Red met Blue") and not bench.shows("ready")


def test_mashing_on_after_a_reveal_chooses_nothing(bench):
    press(bench, A, "2#")
    press(bench, B, "1#")
    mash(bench, (A,), 4000)
    bench.schedule(B, "#", 1000, 40)
    bench.wait(4500)
    assert bench.shows("2/4") and bench.shows("choose choose")


def test_mashing_does_not_leave_the_end_screen(bench):
    for _ in range(3):
        play_round(bench, "1", "1")
    press(bench, A, "1#")
    press(bench, B, "1##")
    mash(bench, (A,), 3000)
    bench.wait(3500)
    assert bench.shows("Game over") and len(logged(bench)) == 1


def test_both_asking_to_look_shows_neither_card(tmp_path):
    bench = in_game(tmp_path, "boost-or-pass")
    press(bench, A, "##")
    press(bench, B, "#")
    assert bench.shows("B: look away") and not bench.shows("Your card")


def test_a_choice_pressed_as_the_other_pauses_is_not_given_away(bench):
    hold(bench, A)
    paused = bench.frame()
    for key in "123":
        press(bench, B, key)
        assert bench.frame() == paused


def test_both_pausing_at_once_stay_paused(bench):
    bench.schedule(A, "*", 0, 900)
    bench.schedule(B, "*", 150, 900)
    bench.wait(1500)
    assert bench.shows("Paused by A")
