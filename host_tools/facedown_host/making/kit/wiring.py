"""Every wire of a build, worked out from its profile. The pin list and the picture use this."""

from dataclasses import dataclass
from typing import Literal

from facedown_host.common.profiles import DisplayWiring, Profile, pads

# The Pico's header from position 1: down the left side, then up the right, with USB at the top.
HEADER = """
    GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS
""".split()  # noqa: SIM905
BUTTON_KEYS = "012345*#"


@dataclass(frozen=True)
class Wire:
    terminal: str  # its name at the part's end
    position: int  # on the Pico's header, 1 to 40

    @property
    def pin(self) -> str:
        return HEADER[self.position - 1]


@dataclass(frozen=True)
class Part:
    name: str
    kind: Literal["display", "keypad", "buttons", "piezo"]
    wires: list[Wire]


def on_left(position: int) -> bool:
    return position <= 20


def row(position: int) -> int:
    """A pin's row from the USB end, which is its breadboard row if position 1 is in row 1."""
    return position if on_left(position) else 41 - position


def wired_parts(profile: Profile) -> list[Part]:
    grounds = [place for place, pin in enumerate(HEADER, 1) if pin == "GND"]

    def grounded(terminal: str, wires: list[Wire]) -> list[Wire]:
        """Add a wire to the nearest ground that no other part has, to keep wires apart."""
        middle = sum(wire.position for wire in wires) / len(wires)
        nearest = min(grounds, key=lambda place: abs(place - middle))
        grounds.remove(nearest)
        return [*wires, Wire(terminal, nearest)]

    def display(name: str, settings: DisplayWiring) -> Part:
        signals = [_to_gp("SDA", settings["sda"]), _to_gp("SCL", settings["scl"])]
        if "reset" in settings:
            signals.append(_to_gp("RES", settings["reset"]))
        power = Wire("VCC", HEADER.index("3V3") + 1)
        return Part(name, "display", [power, *grounded("GND", signals)])

    parts = [display("Shared display", profile["display"])]
    for seat, pad in sorted(pads(profile).items()):
        name = f"Pad {seat.upper()}"
        if "buttons" in pad:
            keys = zip(BUTTON_KEYS, pad["buttons"], strict=True)
            wires = [_to_gp(f"button {key}", pin) for key, pin in keys]
            parts.append(Part(name, "buttons", grounded("common ground", wires)))
        else:
            lines = [f"row {n}" for n in "1234"] + [f"column {n}" for n in "123"]
            pins = zip(lines, pad["rows"] + pad["columns"], strict=True)
            wires = [_to_gp(f"{n} ({line})", pin) for n, (line, pin) in enumerate(pins, 1)]
            parts.append(Part(name, "keypad", wires))
    if own := profile.get("private"):
        parts += [display("Private display A", own["a"]), display("Private display B", own["b"])]
    if "piezo" in profile:
        signal = _to_gp("+, through 330 Ω", profile["piezo"])
        parts.append(Part("Piezo", "piezo", grounded("−", [signal])))
    return parts


def _to_gp(terminal: str, gp: int) -> Wire:
    return Wire(terminal, HEADER.index(f"GP{gp}") + 1)
