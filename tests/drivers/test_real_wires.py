"""What real wires and modules do, and ideal ones do not."""

import itertools

import pytest

from facedown_host.common.paths import BOARDS
from facedown_host.preview.storage import make_storage
from facedown_sim.hardware.circuit import GROUND
from facedown_sim.simulator import Simulator
from facedown_testing.simulators import A, at_menu, edition, in_game

KEYS = {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "0": 0}
KEYS |= {"*": 10, "#": 11}


def switched_off(folder, old="", new=""):
    """The keypad build, with a change to its profile."""
    profile = folder / "board.toml"
    profile.write_text((BOARDS / "keypad.toml").read_text("utf-8").replace(old, new, 1), "utf-8")
    return Simulator(make_storage(folder / "flash", [edition("fake")], str(profile)), 1)


def start_with_the_display_as_it_is(sim):
    """A four-pin module keeps its state when only the Pico restarts."""
    sim.circuit.panels[0].power_on = lambda: None
    return sim.boot()


def longest_blind_ms(sim, ms):
    """The longest time for which the firmware reads no key."""
    times, level = [sim.clock.us], sim.circuit.level
    sim.circuit.level = lambda pin: (pin == 10 and times.append(sim.clock.us)) or level(pin)
    sim.wait(ms)
    return max(later - earlier for earlier, later in itertools.pairwise(times)) / 1000


@pytest.mark.parametrize("key", KEYS)
def test_a_column_that_is_slow_to_rise_is_not_taken_for_another_key(tmp_path, key):
    sim = at_menu(tmp_path)
    sim.circuit.set_key(A, key, True)
    assert sim.app.board.pads[A].read() == 1 << KEYS[key]


@pytest.mark.parametrize("limit", [0, 100], ids=["at once", "on a whole page"])
def test_a_display_that_fails_on_the_hardware_bus_is_driven_in_software(tmp_path, limit):
    sim = switched_off(tmp_path)
    sim.circuit.panels[0].hardware_limit = limit
    sim.boot().wait(2500)
    assert sim.shows("[1]Fake")


def test_a_sound_display_that_is_plugged_in_again_gets_the_hardware_bus_back(tmp_path):
    sim = at_menu(tmp_path)
    plugged, sim.circuit.plugged = sim.circuit.plugged, {}
    sim.wait(2500)
    sim.circuit.plugged = plugged
    sim.wait(1200)
    assert sim.shows("[1]Fake") and not sim.app.board.display.bus.soft


@pytest.mark.parametrize("clocks", [1, 9])
def test_a_display_that_holds_sda_low_is_clocked_until_it_lets_go(tmp_path, clocks):
    sim = switched_off(tmp_path)
    sim.circuit.panels[0].holds_sda_for = clocks
    assert start_with_the_display_as_it_is(sim).shows("[1]Fake")


def test_scrolling_that_another_program_left_running_is_stopped(tmp_path):
    sim = switched_off(tmp_path)
    sim.circuit.panels[0].write(bytes.fromhex("00 26 00 00 00 07 00 ff 2f"))
    usual = at_menu(tmp_path / "usual", ["fake"])
    assert start_with_the_display_as_it_is(sim).frame() == usual.frame()


def test_an_sh1106_s_converter_is_never_switched_while_it_is_lit(tmp_path):
    sim = switched_off(tmp_path, '"ssd1306"', '"sh1106"').boot()
    sim.wait(2500)
    assert start_with_the_display_as_it_is(sim).shows("[1]Fake")
    assert sim.circuit.panels[0].misuses == 0


def test_a_display_with_a_reset_pin_lights_and_does_so_again_after_losing_power(tmp_path):
    sim = switched_off(tmp_path, '"ssd1306"', '"ssd1309"\nreset = 3')
    assert sim.boot().shows("[1]Fake")
    sim.circuit.panels[0].power_on()
    sim.wait(1200)
    assert sim.shows("[1]Fake")


@pytest.mark.parametrize("fault", ["unplugged", "SDA to ground", "SCL to ground"])
@pytest.mark.parametrize("pins", [(2, 3), (26, 27)], ids=["hardware bus", "software bus"])
def test_a_private_display_that_is_gone_does_not_hold_up_the_keys(tmp_path, pins, fault):
    sim = in_game(tmp_path, board="private")
    if fault == "unplugged":
        del sim.circuit.plugged[*pins, 0x3C]
    else:
        sim.circuit.closed.append((pins[fault.startswith("SCL")], GROUND))
        sim.circuit.spread_low()
    sim.wait(1200)
    assert longest_blind_ms(sim, 3000) < 15  # half of the shortest press
