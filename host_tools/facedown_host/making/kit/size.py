"""The dimensions of a case, in millimetres, and where its pieces stand.

In the whole case, y runs from A to B, z is up, and the base is centred on the origin with its USB
opening towards -x. A hood has its own frame: the middle of its back wall is the origin, and its
mouth is towards -y.
"""

import dataclasses
import math
from dataclasses import dataclass

from facedown_host.common.errors import UserError
from facedown_host.common.profiles import Profile
from facedown_host.common.wording import suggestion
from facedown_host.making.kit.displays import DISPLAYS, LARGE, SMALL, Display, nearest_display

Span = tuple[float, float]

# Parts that do not vary, as (x, y, z) extents.
BREADBOARD = (83, 55, 10)
HAND = (100, 45)  # across the knuckles, and thick with the fingers bent
USB_PLUG = (12, 8)  # wide and thick
USB_HEIGHT = 15  # of the Pico's socket above the underside of the breadboard
BOOTSEL = (16, -3.5)  # from the middle of the breadboard's USB end
JUMPER_HEIGHT = 24  # a jumper's housing and the bend of its wire

# Openings and clearances, shared by the card and printed cases.
CABLE_SLOT = (30, 12)
USB_SLOT = (18, 24)
BOOTSEL_HOLE = 14
WIRE_HOLE = (20, 12)
PIN_SLOT = (16, 6)  # for a display's four or five pins with jumpers on them
PAD_GAP = 24  # behind the pad, for its connector
DECK_HEIGHT = 5  # what a keypad lies on, with its ribbon folded underneath
PERCH_HEIGHT = 26  # what a private display lies on, with its jumpers underneath
SIDE_ON_TILT = 60  # the stand is a hexagon, rolled by one face


def around(width: float, centre: float = 0) -> Span:
    return centre - width / 2, centre + width / 2


def _at_edge(edge: float) -> Span:
    """Across a slot for the pins that stand 2 mm in from a display's edge."""
    return around(PIN_SLOT[1], edge - math.copysign(2, edge))


@dataclass(frozen=True)
class Size:
    hood_width: float = 110
    hood_depth: float = 112
    hood_height: float = 110
    hood_back: float = 62
    pad_width: float = 70
    pad_length: float = 77
    pad_height: float = DECK_HEIGHT + 1
    display_width: float = LARGE.width
    display_height: float = LARGE.height
    base_height: float = 42
    wall: float = 2
    keypad: bool = True
    private: bool = False

    @property
    def display(self) -> Display:
        """The usual display that is nearest to this one in size."""
        return nearest_display(self.display_width, self.display_height)

    @property
    def private_display(self) -> tuple[float, float]:
        """Width and height. It is like the shared one, unless that is too large for a hood."""
        if self.display is LARGE:
            return SMALL.width, SMALL.height
        return self.display_width, self.display_height

    @property
    def hood_right(self) -> float:
        """A hood is centred on its pad, with an annexe on the right for a private display."""
        return self.hood_width / 2 + (self.perch_width + 4 if self.private else 0)

    @property
    def perch_centre(self) -> tuple[float, float]:
        return (
            self.hood_right - self.perch_width / 2 - 2,
            self.perch_length / 2 + 24 - self.hood_depth,
        )

    @property
    def perch_width(self) -> float:
        return self.private_display[0]

    @property
    def perch_length(self) -> float:
        return self.private_display[1] + 8

    @property
    def perch_slot(self) -> tuple[Span, Span]:
        return around(PIN_SLOT[0]), _at_edge(self.private_display[1] / 2)

    @property
    def pad_outline(self) -> tuple[Span, Span]:
        return around(self.pad_width), (-PAD_GAP - self.pad_length, -PAD_GAP)

    @property
    def stand_side(self) -> float:
        return self.display_height + 8

    @property
    def stand_length(self) -> float:
        return self.display_width + 12

    @property
    def stand_height(self) -> float:
        return self.stand_side * math.sqrt(3)

    @property
    def base_length(self) -> float:
        """Long enough that the stand leaves the BOOTSEL hole clear."""
        return max(120, 2 * (self.stand_side + BOOTSEL[0] + BOOTSEL_HOLE))

    @property
    def base_width(self) -> float:
        return max(BREADBOARD[1] + 20, self.stand_length + 2 * WIRE_HOLE[1] + 10)

    @property
    def bootsel(self) -> tuple[float, float]:
        return BOOTSEL[0] - self.base_length / 2, BOOTSEL[1]

    @property
    def bootsel_hole(self) -> tuple[Span, Span]:
        x, y = self.bootsel
        return around(BOOTSEL_HOLE, x), around(BOOTSEL_HOLE, y)

    @property
    def wire_hole(self) -> tuple[Span, Span]:
        """In the lid, just past one open end of the stand."""
        end = self.stand_length / 2 + 1
        return around(WIRE_HOLE[0]), (end, end + WIRE_HOLE[1])

    @property
    def stand_slots(self) -> list[tuple[Span, Span]]:
        """Pins run along a display's top edge, or on most large ones along one end."""
        slots = [(_at_edge(-self.display_height / 2), around(PIN_SLOT[0]))]
        if self.display is LARGE:
            slots.append((around(PIN_SLOT[0]), _at_edge(self.display_width / 2)))
        return slots

    @property
    def shield(self) -> tuple[float, float, float]:
        """Inside: across, deep and high. It stands round the module."""
        return self.display_height + 6, self.display_width + 4, self.display_width * 1.4


ADJUSTABLE = [field.name for field in dataclasses.fields(Size) if field.type is float]
LIMITS = {"wall": (1.2, 4), "pad_height": (DECK_HEIGHT + 1, 60), "hood_depth": (70, 300)}


def size_for(profile: Profile, changes: list[str], inches: str | None = None) -> Size:
    """The board's usual size for a display, with changes written as `hood_depth=120`."""
    measured = _measurements(changes)
    width, height = measured.get("display_width"), measured.get("display_height")
    display = DISPLAYS[inches] if inches else nearest_display(width, height)
    size = Size(
        display_width=display.width, display_height=display.height, private="private" in profile
    )
    if "buttons" in profile["pad"]["a"]:
        width, length, height = BREADBOARD
        size = dataclasses.replace(
            size,
            hood_width=124,
            hood_height=115,
            pad_width=width,
            pad_length=length,
            pad_height=height + 5,
            keypad=False,
        )
    return dataclasses.replace(size, **measured)  # type: ignore[arg-type]


def _measurements(changes: list[str]) -> dict[str, float]:
    measured = {}
    for change in changes:
        name, _, text = (part.strip() for part in change.partition("="))
        name = name.lower().replace("-", "_")
        if name not in ADJUSTABLE:
            raise UserError(
                f"--size {change}: there is no such dimension.{suggestion(name, ADJUSTABLE)} "
                f"Write NAME=MILLIMETRES, with one of {', '.join(ADJUSTABLE)}."
            )
        least, most = LIMITS.get(name, (20, 300))
        try:
            value = float(text.removesuffix("mm"))
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            raise UserError(
                f"--size {change}: give millimetres from {least} to {most}, "
                f"such as {name}={getattr(Size(), name):g}."
            )
        measured[name] = value
    return measured
