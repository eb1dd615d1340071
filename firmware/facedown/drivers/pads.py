"""The two kinds of pad. `read` gives the closed contacts, a bit for each key.

Inputs are pulled up and switched to ground: a Pico 2's inputs stick with internal pull-downs.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import Pin

    from facedown.drivers.interfaces import PadWiring, Time

# Keys 0 to 9 are the digits.
CLEAR, LOCK = 10, 11
KEYPAD_ROWS = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (CLEAR, 0, LOCK))
BUTTON_KEYS = (0, 1, 2, 3, 4, 5, CLEAR, LOCK)
# A pin's own pull-up is weak, and takes up to this long to raise a wire. QMK waits the same.
RISE_US = 30


class Pad:
    """The base class is a pad with no keys."""

    digits: int
    inputs: "list[Callable[[], int]]"  # these read the pins, which are high until a key is down

    def read(self) -> int:
        return 0


class MatrixPad(Pad):
    """Every row rests low, so that three reads tell whether anything is down."""

    digits = 10

    def __init__(self, pin: "type[Pin]", time: "Time", wiring: "PadWiring") -> None:
        self.sleep_us = time.sleep_us
        # Open drain, since two keys in one column would short two driven rows together.
        self.rows = [pin(number, pin.OPEN_DRAIN, value=0).value for number in wiring["rows"]]
        self.inputs = [pin(number, pin.IN, pin.PULL_UP).value for number in wiring["columns"]]

    def read(self) -> int:
        left, middle, right = self.inputs
        return 0 if left() and middle() and right() else self._scan()

    def _scan(self) -> int:
        self._set_rows(1)
        down = self._read_row(0) | self._read_row(1) | self._read_row(2) | self._read_row(3)
        self._set_rows(0)
        return down

    def _set_rows(self, level: int) -> None:
        for row in self.rows:
            row(level)

    def _read_row(self, place: int) -> int:
        keys, pins = KEYPAD_ROWS[place], self.inputs
        self.rows[place](0)
        self.sleep_us(RISE_US)  # for a column that the last row held low
        down = (1 - pins[0]()) << keys[0] | (1 - pins[1]()) << keys[1] | (1 - pins[2]()) << keys[2]
        self.rows[place](1)
        return down


class ButtonPad(Pad):
    digits = 6

    def __init__(self, pin: "type[Pin]", buttons: "list[int]") -> None:
        self.inputs = [pin(number, pin.IN, pin.PULL_UP).value for number in buttons]

    def read(self) -> int:
        down = 0
        for place in range(8):
            if not self.inputs[place]():
                down |= 1 << BUTTON_KEYS[place]
        return down


def make_pad(pin: "type[Pin]", time: "Time", wiring: "PadWiring") -> Pad:
    if "buttons" in wiring:
        return ButtonPad(pin, wiring["buttons"])
    return MatrixPad(pin, time, wiring)


def pad_pins(wiring: "PadWiring") -> "list[int]":
    return wiring["buttons"] if "buttons" in wiring else wiring["rows"] + wiring["columns"]
