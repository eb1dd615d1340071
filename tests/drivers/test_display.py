"""The display driver, judged by what the modelled panel shows."""

import random

import pytest

from facedown.drivers.board import FALLBACK_PROFILE
from facedown.drivers.display import Display
from facedown_host.common.profiles import load_profile
from facedown_sim.hardware.circuit import Circuit
from facedown_sim.hardware.clock import Clock
from facedown_sim.pictures import bitmap


def connected(**changes):
    profile = load_profile("keypad")
    profile["display"] |= changes
    circuit = Circuit(profile, Clock())
    display = Display(circuit, circuit.clock, profile["display"])
    assert display.connect()
    return display, circuit


def flush(display):
    display.changed()
    while display.pending:
        display.send_page()


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])
def test_the_panel_shows_what_was_drawn(driver, rotation):
    (display, circuit), dice = connected(driver=driver, rotation=rotation), random.Random(1)
    for _ in range(30):
        start = dice.randrange(128)
        end = dice.randrange(start, 129)
        dice.choice(display.pages)[start:end] = dice.randbytes(end - start)
        flush(display)
        assert bitmap(circuit.panels[0].frame()) == bitmap(b"".join(display.pages)).rotate(rotation)


def test_only_what_changed_is_sent():
    (display, circuit), sent = connected(), []
    flush(display)
    circuit.observer = lambda _, data: sent.append(len(data))
    flush(display)
    assert not sent
    display.pages[5][70] = 1
    flush(display)
    assert len(sent) == 1 and sent[0] < 32


def test_the_noise_of_power_on_is_never_shown():
    display, circuit = connected()
    while display.pending:
        display.send_page()
        assert not any(circuit.panels[0].frame())
    assert circuit.panels[0].on


def test_the_fallback_profile_is_the_keypad_board():
    keypad = load_profile("keypad")
    assert all(keypad[part] == wiring for part, wiring in FALLBACK_PROFILE.items())
