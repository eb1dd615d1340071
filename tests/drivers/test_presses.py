"""Debouncing, by tables of timed contacts."""

import pytest

from facedown.drivers.pads import CLEAR, LOCK, Pad
from facedown.drivers.presses import HOLD, NOTHING, Presses
from facedown_sim.hardware.clock import Clock

# (key, closed from, until) in milliseconds, and the (time, key) that should come of them.
CASES = {
    "a clean press": ([(1, 10, 60)], [(13, 1)]),
    "a spike": ([(1, 10, 13)], []),
    "bounce on closing": ([(1, 10, 11), (1, 13, 15), (1, 17, 60)], [(20, 1)]),
    "bounce on opening": ([(1, 10, 60), (1, 62, 69), (1, 72, 79)], [(13, 1)]),
    "two real presses": ([(LOCK, 10, 50), (LOCK, 90, 130)], [(13, LOCK), (93, LOCK)]),
    "no repeat when held": ([(1, 10, 2900)], [(13, 1)]),
    "two at once": ([(1, 10, 60), (LOCK, 12, 80)], []),
    "a second key while one is down": ([(1, 10, 200), (LOCK, 100, 300)], [(13, 1)]),
    "one key after another": ([(1, 10, 60), (LOCK, 62, 99)], [(13, 1), (65, LOCK)]),
    "past a stuck key": ([(1, 10, 2900), (2, 2500, 2560)], [(13, 1), (2503, 2)]),
    "down at power-on": ([(1, 0, 500), (2, 100, 150), (1, 600, 650)], [(103, 2), (603, 1)]),
    "clear counts on release": ([(CLEAR, 10, 100)], [(115, CLEAR)]),
    "a held clear is only a hold": ([(CLEAR, 10, 1500)], [(710, HOLD)]),
    "clear under a palm": ([(CLEAR, 10, 900), (7, 50, 900)], []),
}


@pytest.mark.parametrize("start_ms", [0, (1 << 30) - 12], ids=["", "as the clock wraps"])
@pytest.mark.parametrize("case", CASES)
def test_presses(case, start_ms):
    contacts, expected = CASES[case]
    clock, pad = Clock(start_ms), Pad()
    pad.read = lambda: sum({1 << key for key, on, off in contacts if on <= clock.us // 1000 < off})
    presses, found = Presses(pad, clock), []
    for ms in range(3000):
        if (key := presses.poll(clock.ticks_ms())) != NOTHING:
            found.append((ms, key))
        clock.sleep_ms(1)
    assert found == expected
