"""The wizard and the self-test, used as a maker would: by doing what the display says."""

import random

import pytest

from facedown_host.common.profiles import load_profile
from facedown_testing.simulators import BOARDS, A, B, play_round, press
from support.makers import asked, boot_holding, built, has_frame, press_as_asked, read_pages


def scrambled(board, seed):
    dice, pads = random.Random(seed), {}
    for seat, wiring in load_profile(board)["pad"].items():
        pins = [pin for part in wiring.values() for pin in part]
        dice.shuffle(pins)
        pads[seat] = (
            {"buttons": pins} if len(pins) == 8 else {"rows": pins[:4], "columns": pins[4:]}
        )
    return pads


def at_first_key(folder, **how):
    sim = built(folder, confirmed="", **how).boot()
    sim.press(A, "5", 80)
    assert asked(sim) == (A, "1")
    return sim


def self_test(sim, dead=(), keys="0#1"):
    press(sim, B, keys)
    for _ in ("display", "piezo"):
        sim.press(B, "1", 80)
    press_as_asked(sim, dead)
    return read_pages(sim)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("panel", ["ssd1306", "sh1106"])
def test_the_wizard_learns_any_panel_and_any_order_of_pins(tmp_path, board, panel):
    pads = scrambled(board, panel)
    sim = built(tmp_path, board, panel, pads, confirmed="").boot()
    if not has_frame(sim.frame()):
        sim.press(B, "5", 80)
    assert has_frame(sim.frame())
    sim.press(A, "5", 80)
    press_as_asked(sim)
    assert sim.shows("are set up")
    sim.boot()
    assert (sim.app.settings["driver"], sim.app.settings["pads"]) == (panel, pads)
    press(sim, A, "12")
    play_round(sim, "1", "2")
    assert sim.shows("2/4")


@pytest.mark.parametrize("panel", ["ssd1306", "ssd1309", "sh1106"])
def test_a_driver_that_looks_right_in_the_wizard_is_right_after_a_restart(tmp_path, panel):
    sim, looks_right = built(tmp_path / "wizard", panel=panel, confirmed="").boot(), []
    for _ in range(4):
        looks_right += [sim.app.board.display.driver] * has_frame(sim.frame())
        sim.press(B, "5", 80)
    assert panel in looks_right
    for driver in looks_right:
        cold = built(tmp_path / driver, panel=panel, confirmed="", driver=driver).boot()
        assert has_frame(cold.frame()), driver


def test_a_wizard_that_starts_dark_lights_up_by_itself(tmp_path):
    sim = built(tmp_path, confirmed="", driver="ssd1309").boot()
    assert not any(sim.frame())
    sim.wait(8500)
    assert has_frame(sim.frame())


def test_the_wizard_takes_no_answer_without_a_display(tmp_path):
    sim = built(tmp_path, confirmed="")
    plugged = sim.circuit.plugged.copy()
    sim.circuit.plugged.clear()
    sim.boot().press(A, "5", 80)
    sim.circuit.plugged.update(plugged)
    sim.wait(1200)
    assert sim.shows("SSD1306")


@pytest.mark.parametrize("slip", ["222", "213456789*0#"])
def test_after_a_slip_the_pad_starts_again(tmp_path, slip):
    sim = at_first_key(tmp_path)
    for key in slip:
        sim.press(A, key, 80)
    assert sim.shows("Those were not its keys in order.")
    sim.press(A, "1", 80)
    press_as_asked(sim)
    assert sim.app.settings["pads"] == load_profile("keypad")["pad"]


def test_the_wizard_names_the_wrong_pad_a_loose_wire_and_a_stuck_key(tmp_path):
    sim = at_first_key(tmp_path)
    sim.press(B, "1", 80)
    assert sim.shows("That was pad B.")
    sim.press(A, "1", 80)
    sim.wait(10_200)
    assert sim.shows("most likely GP11.")
    sim.circuit.set_key(A, "9", True)
    sim.wait(12_500)
    assert sim.shows("GP8 and GP12 are joined")


def test_a_wizard_opened_by_mistake_gives_up_and_changes_nothing(tmp_path):
    sim = built(tmp_path).boot()
    saved = sim.files.read("settings")
    press(sim, A, "0#3")
    sim.press(B, "1", 80)  # a wrong driver, and then even a yes to it
    sim.press(A, "1", 80)
    sim.wait(31_000)
    assert sim.shows("Nothing has changed")
    press(sim, A, "#")
    assert sim.shows("Settings") and sim.files.read("settings") == saved


def test_a_wrong_driver_is_put_right_without_reading_the_display(tmp_path):
    """As docs/troubleshooting.md has it."""
    sim = built(tmp_path, driver="sh1106").boot()
    assert not any(sim.frame())
    press(boot_holding(sim), A, "2")
    for _ in range(2):
        assert not any(sim.frame())
        sim.press(B, "1", 80)
    assert has_frame(sim.frame())
    sim.press(A, "1", 80)
    press_as_asked(sim)
    assert sim.boot().shows("Pick a game")


@pytest.mark.parametrize("tool", "23")
@pytest.mark.parametrize("keys", ["", "B1", "B2 A2", "B* A* A*", "B1 B1 A#", "B1 A1 A1 A2 A#"])
def test_keys_pressed_in_the_dark_leave_a_working_device_as_it_was(tmp_path, tool, keys):
    sim = built(tmp_path).boot()
    saved = sim.files.read("settings")
    press(sim, A, "0#" + tool)
    for seat, key in keys.split():
        sim.press("AB".index(seat), key, 80)
    sim.wait(60_000)
    assert any(sim.frame()) and not has_frame(sim.frame())
    assert sim.files.read("settings") == saved and sim.boot().shows("Pick a game")


@pytest.mark.parametrize(("keys", "length_ms"), [("*", 80), ("5", 900), ("5123", 900)])
def test_the_wizard_has_a_way_back(tmp_path, keys, length_ms):
    sim = built(tmp_path).boot()
    press(sim, A, "0#3")
    for key in keys[:-1]:
        sim.press(A, key, 80)
    assert sim.shows("Hold any key to leave")
    sim.press(A, keys[-1], length_ms)
    assert sim.shows("Nothing has changed")
    press(sim, A, "#")
    assert sim.shows("Settings")


@pytest.mark.parametrize("confirms", [False, True])
def test_a_new_order_of_keys_is_kept_only_if_it_is_confirmed(tmp_path, confirms):
    sim = built(tmp_path).boot()
    press(sim, A, "0#3")
    for seat, keys in ((A, "5" + "321654987#0*"), (B, "123456789*0#")):  # A's columns, mirrored
        for key in keys:
            sim.press(seat, key, 80)
    assert asked(sim) == (A, "4")
    sim.press(A, "6" if confirms else "4", 80)
    assert bool(sim.boot().app.settings["pads"]) == confirms


def test_a_new_device_that_was_left_dark_by_a_wrong_yes_lights_up_again(tmp_path):
    sim = built(tmp_path, confirmed="").boot()
    for seat in (B, A):
        sim.press(seat, "5", 80)
    assert not any(sim.frame())
    sim.wait(50_000)
    assert has_frame(sim.frame()) and sim.shows("SSD1306")


@pytest.mark.parametrize("panel", ["ssd1306", "sh1106"])
@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_the_pattern_is_whole_only_on_the_right_driver(tmp_path, panel, driver):
    sim = built(tmp_path, panel=panel, driver=driver)
    press(boot_holding(sim), A, "1")
    assert has_frame(sim.frame()) == (panel == driver)


@pytest.mark.parametrize("board", BOARDS)
def test_the_self_test_passes_a_sound_device_and_sounds_the_piezo(tmp_path, board):
    sim, pitches = built(tmp_path, board, sound=False).boot(), set()
    sim.circuit.observer = lambda source, value: source == "piezo" and pitches.add(value)
    assert self_test(sim) == "Every key works."
    assert len(pitches) > 2
    press(sim, A, "#")
    assert sim.shows("Settings")


@pytest.mark.parametrize(
    ("board", "dead", "verdict"),
    [
        ("keypad", "456", "Pad A: nothing on GP7. Check that wire."),
        ("keypad", "9", "Pad A: key 9 (GP8 and GP12) is dead."),
        ("buttons", "#", "Pad A: nothing on GP13. Check that wire."),
    ],
)
def test_the_self_test_names_the_pin_of_a_dead_key(tmp_path, board, dead, verdict):
    assert self_test(built(tmp_path, board).boot(), [(A, key) for key in dead]) == verdict


@pytest.mark.parametrize(
    ("board", "short", "verdict"),
    [
        ("keypad", (8, 11), "Pad A: GP8 and GP11 are joined: a stuck key? Mend that"),
        ("keypad", (11, -1), "Pad A: GP11 is held to ground. Mend that"),
        ("buttons", (11, -1), "Pad A: GP11 is held to ground."),
    ],
)
def test_the_self_test_names_a_short_and_blames_nothing_else(tmp_path, board, short, verdict):
    sim = built(tmp_path, board).boot()
    press(sim, B, "0#")
    sim.circuit.closed.append(short)
    sim.circuit.spread_low()
    sim.wait(500)
    said = self_test(sim, keys="1")
    assert said.startswith(verdict) and said.count("Pad") == 1


def test_the_self_test_names_swapped_wires_and_a_missing_private_display(tmp_path):
    swapped = {"a": {"rows": [7, 6, 8, 9], "columns": [10, 11, 12]}}
    sim = built(tmp_path, "private", pads=swapped)
    del sim.circuit.plugged[26, 27, 0x3C]
    said = self_test(sim.boot())
    assert "No display answers on GP26 and GP27." in said
    assert "Pad A: key 1 is on GP7 and GP10, not GP6 and GP10." in said
