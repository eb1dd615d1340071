"""Everything that the application touches, built from a board profile."""

from facedown.drivers.display import Display
from facedown.drivers.pads import RISE_US, Pad, make_pad, pad_pins
from facedown.drivers.presses import Presses
from facedown.drivers.signals import make_led, make_piezo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.drivers.interfaces import DisplayWiring, Machine, PadWiring, Profile, Time

# As boards/keypad.toml. With a damaged manifest, this gives most devices a screen to say so on.
FALLBACK_PROFILE: "Profile" = {
    "id": "keypad",
    "display": {"driver": "ssd1306", "bus": 0, "sda": 4, "scl": 5, "khz": 400, "rotation": 0},
    "pad": {
        "a": {"rows": [6, 7, 8, 9], "columns": [10, 11, 12]},
        "b": {"rows": [16, 17, 18, 19], "columns": [20, 21, 22]},
    },
}


class Board:
    def __init__(
        self, machine: "Machine", time: "Time", profile: "Profile", settings: "dict[str, Any]"
    ) -> None:
        self.machine = machine
        self.time = time
        self.profile = profile
        self.displays = [Display(machine, time, wiring) for wiring in display_wirings(profile)]
        self.display, self.private = self.displays[0], self.displays[1:]
        self.display.driver = settings["driver"] or self.display.driver
        if settings["rotation"] is not None:
            self.display.rotation = settings["rotation"]
        self.piezo = make_piezo(machine, time, profile.get("piezo"))
        self.led = make_led(machine, time)
        self.connect_pads(settings["pads"])

    def connect_pads(self, learned: "dict[str, PadWiring] | None") -> None:
        """`learned` is the pin order that the wizard found, if it still fits the profile."""
        self.wiring = [_wiring(self.profile["pad"][seat], learned or {}, seat) for seat in "ab"]
        self.pads = [make_pad(self.machine.Pin, self.time, wiring) for wiring in self.wiring]
        self.time.sleep_us(RISE_US)  # or a pin that is still rising would pass for a held key
        self.presses = [Presses(pad, self.time) for pad in self.pads]
        self.inputs = self.pads[0].inputs + self.pads[1].inputs
        # The quickest polling that leaves the processor asleep for 95% of an idle second.
        self.poll_ms = 3 if len(self.inputs) <= 6 else 5
        self.digits = min(pad.digits for pad in self.pads)

    def release_pads(self) -> "list[PadWiring]":
        """Stop reading keys, so that the pins can be probed. Gives each pad's wiring."""
        self.presses = [Presses(Pad(), self.time) for _ in self.pads]
        self.inputs = []
        return self.wiring


def display_wirings(profile: "Profile") -> "list[DisplayWiring]":
    """The shared display's, and then A's and B's if they have their own."""
    own = profile.get("private")
    return [profile["display"]] + ([own["a"], own["b"]] if own else [])


def _wiring(planned: "PadWiring", learned: "dict[str, PadWiring]", seat: str) -> "PadWiring":
    try:  # the settings file may hold anything
        own = learned[seat]
        same_shape = all(len(own[part]) == len(planned[part]) for part in planned)
        if same_shape and sorted(pad_pins(own)) == sorted(pad_pins(planned)):
            return own
    except (KeyError, TypeError):
        pass
    return planned
