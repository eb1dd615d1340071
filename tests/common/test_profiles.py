import tomllib

import pytest

from facedown_host.common.errors import UserError
from facedown_host.common.paths import BOARDS
from facedown_host.common.profiles import built_in_boards, load_profile


def edited(tmp_path, board, old, new):
    text = (BOARDS / f"{board}.toml").read_text("utf-8")
    assert old in text
    path = tmp_path / "mine.toml"
    path.write_text(text.replace(old, new, 1), "utf-8")
    return str(path)


def test_built_in_boards_load_as_written():
    assert built_in_boards() == ["buttons", "keypad", "private"]
    for board in built_in_boards():
        assert load_profile(board) == tomllib.loads((BOARDS / f"{board}.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("board", "old", "new", "message"),
    [
        ("keypad", "piezo = 15", "piezo = 4", "piezo: GP4 is already used by display.sda"),
        ("keypad", "[20, 21, 22]", "[20, 21, 6]", "GP6 is already used by pad.a.rows"),
        ("buttons", "22, 26]", "22, 22]", "GP22 is already used by pad.b.buttons"),
        ("private", "sda = 26", "sda = 15", "GP15 is already used by private.b.sda"),
        *[("keypad", "piezo = 15", f"piezo = {pin}", "radio") for pin in (23, 24, 25, 29)],
        ("keypad", "piezo = 15", "piezo = 34", "not header positions"),
        ("keypad", "piezo = 15", "piezo = -1", "has no GP-1"),
        ("keypad", "piezo = 15", "piezo = true", "piezo: should be a whole number"),
        ("keypad", "sda = 4", "sda = 4\nreset = 6", "GP6 is already used by display.reset"),
        ("keypad", "bus = 0", "bus = 1", "GP4 cannot be SDA of I2C bus 1"),
        ("keypad", "sda = 4\nscl = 5", "sda = 5\nscl = 4", "GP4 cannot be SCL of I2C bus 0"),
        ("keypad", "bus = 0", "bus = 2", 'should be 0, 1 or "soft"'),
        ("keypad", "bus = 0", "bus = false", "display.bus"),
        ("private", 'bus = "soft"', "bus = 1", "bus 1 already carries private.a"),
        ("keypad", "[6, 7, 8, 9]", "[6, 7, 8]", "pad.a.rows: list 4 pins"),
        ("keypad", "columns = [10, 11, 12]", "", "either rows and columns"),
        ("keypad", "rotation = 0", "rotation = 90", "0 or 180"),
        ("keypad", '"ssd1306"', '"st7789"', "display.driver"),
        ("keypad", "piezo", "peizo", "Did you mean piezo?"),
        ("keypad", "format = 1", "format = 2\nlamp = 3", "Update Facedown"),
        ("keypad", 'id = "keypad"', 'id = "My board"', "id: "),
        (
            "keypad",
            "rows = [6, 7, 8, 9]\ncolumns = [10, 11, 12]",
            "buttons = [6, 7, 8, 9, 10, 11, 12, 13]",
            "both pads keypads or both buttons",
        ),
    ],
)
def test_a_fault_is_named(tmp_path, board, old, new, message):
    with pytest.raises(UserError) as error:
        load_profile(edited(tmp_path, board, old, new))
    assert message in str(error.value)
    assert "mine.toml" in str(error.value)


@pytest.mark.parametrize(
    ("bus", "sda", "scl"), [("0", 0, 1), ("0", 28, 13), ("1", 26, 27), ('"soft"', 3, 2)]
)
def test_other_display_pins_are_accepted(tmp_path, bus, sda, scl):
    path = edited(tmp_path, "keypad", "sda = 4\nscl = 5", f"sda = {sda}\nscl = {scl}")
    file = tmp_path / "mine.toml"
    file.write_text(file.read_text("utf-8").replace("bus = 0", f"bus = {bus}"), "utf-8")
    assert load_profile(path)["display"]["sda"] == sda


def test_the_piezo_is_optional(tmp_path):
    assert "piezo" not in load_profile(edited(tmp_path, "keypad", "piezo = 15", ""))


def test_an_unknown_board_lists_the_known_ones():
    with pytest.raises(UserError, match="Did you mean keypad.*buttons, keypad, private"):
        load_profile("keypads")
