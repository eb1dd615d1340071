"""The case in card, as flat panels. The template and the geometry checks both use these."""

import math
from dataclasses import dataclass, field

import numpy as np
from manifold3d import Manifold

from facedown_host.making.kit.case import Case, Points, box
from facedown_host.making.kit.size import (
    CABLE_SLOT,
    PERCH_HEIGHT,
    USB_SLOT,
    Size,
    Span,
    around,
)

THICKNESS = 0.5


@dataclass(eq=False)
class Panel:
    name: str
    corners: Points  # in order round its edge
    holes: list[Points] = field(default_factory=list)
    outlines: dict[str, Points] = field(default_factory=dict)  # where to stick things


@dataclass
class Shape:
    """Panels that fold round a convex space."""

    name: str
    copies: int
    panels: list[Panel]

    def inward(self, panel: Panel) -> Points:
        first, second, third = panel.corners[:3]
        normal = np.cross(second - first, third - second)
        centre = np.concatenate([panel.corners for panel in self.panels]).mean(axis=0)
        unit: Points = normal / np.linalg.norm(normal) * np.sign(normal @ (centre - first))
        return unit

    def solid(self) -> Manifold:
        solid = Manifold()
        for panel in self.panels:
            out = -THICKNESS * self.inward(panel)
            # Grown a hair, so that neighbours overlap and no sight line slips along a fold.
            corners = panel.corners + (panel.corners - panel.corners.mean(axis=0)) * 1e-4
            sheet = Manifold.hull_points(np.concatenate([corners - out * 1e-3, corners + out]))
            for hole in panel.holes:
                sheet -= Manifold.hull_points(np.concatenate([hole - out, hole + 2 * out]))
            solid += sheet
        return solid


def card_shapes(size: Size) -> list[Shape]:
    return [_hood(size), _base(size), _stand(size), _perch(size) if size.private else _shield(size)]


def card_case(size: Size) -> Case:
    hood = _hood(size).solid()
    if size.keypad:  # the deck is cut from corrugated card
        hood += box(*size.pad_outline, (0, size.pad_height - 1))
    if size.private:
        hood += _perch(size).solid().translate((*size.perch_centre, 0))
    base, stand, shield = (shape(size).solid() for shape in (_base, _stand, _shield))
    return Case("card", size, THICKNESS, hood, base, stand, shield)


def _rectangle(x: Span | float, y: Span | float, z: Span | float) -> Points:
    """The corners of a rectangle, given spans on two axes and one place on the third."""
    axes = (x, y, z)
    first, second = (axis for axis in axes if isinstance(axis, tuple))
    corners = []
    for i, j in ((0, 0), (1, 0), (1, 1), (0, 1)):
        ends = iter((first[i], second[j]))
        corners.append([next(ends) if isinstance(axis, tuple) else axis for axis in axes])
    return np.array(corners, float)


def _hood(size: Size) -> Shape:
    across = left, right = -size.hood_width / 2, size.hood_right
    mouth, high, low = -size.hood_depth, size.hood_height, size.hood_back
    outlines = {"pad": _rectangle(*size.pad_outline, 0)}
    if size.private:
        x, y = size.perch_centre
        outlines["perch"] = _rectangle(around(size.perch_width, x), around(size.perch_length, y), 0)
    slot = _rectangle(around(CABLE_SLOT[0]), 0, (0, CABLE_SLOT[1]))
    roof = [(left, mouth, high), (right, mouth, high), (right, 0, low), (left, 0, low)]

    def side(x: float) -> Points:
        return np.array([(x, mouth, 0), (x, 0, 0), (x, 0, low), (x, mouth, high)], float)

    return Shape(
        "Hood",
        2,
        [
            Panel("floor", _rectangle(across, (mouth, 0), 0), outlines=outlines),
            Panel("back", _rectangle(across, 0, (0, low)), [slot]),
            Panel("roof", np.array(roof, float)),
            Panel("left side", side(left)),
            Panel("right side", side(right)),
        ],
    )


def _base(size: Size) -> Shape:
    """A cover with no floor, which drops over the breadboard."""
    x, y, top = around(size.base_length), around(size.base_width), size.base_height
    holes = [
        _rectangle(*size.wire_hole, top),
        _rectangle(*size.bootsel_hole, top),
    ]
    usb = _rectangle(x[0], around(USB_SLOT[0]), (0, USB_SLOT[1]))
    panels = [
        Panel("top", _rectangle(x, y, top), holes),
        Panel("USB end", _rectangle(x[0], y, (0, top)), [usb]),
        Panel("front", _rectangle(x[1], y, (0, top))),
    ]
    for seat, at in zip("AB", y, strict=True):
        slot = _rectangle(around(CABLE_SLOT[0]), at, (0, CABLE_SLOT[1]))
        panels.append(Panel(f"{seat}'s side", _rectangle(x, at, (0, top)), [slot]))
    return Shape("Base", 1, panels)


def _stand(size: Size) -> Shape:
    near, far = around(size.stand_length)
    angles = [math.radians(60 * n) for n in range(1, 8)]
    ring = [(size.stand_side * math.cos(a), size.stand_side * math.sin(a)) for a in angles]
    names = ["display", "", "", "down: face to face", "down: side-on", ""]
    panels = [
        Panel(name, np.array([(x0, near, z0), (x1, near, z1), (x1, far, z1), (x0, far, z0)]))
        for name, (x0, z0), (x1, z1) in zip(names, ring, ring[1:], strict=False)
    ]
    panels[0].holes += [_rectangle(*slot, size.stand_height / 2) for slot in size.stand_slots]
    end = Panel("closed end", np.array([(x, near, z) for x, z in ring[:6]]))  # keeps it rigid
    return Shape("Stand", 1, [end, *panels])


def _perch(size: Size) -> Shape:
    x, y, top = around(size.perch_width), around(size.perch_length), PERCH_HEIGHT - THICKNESS
    slot = _rectangle(*size.perch_slot, top)
    return Shape(
        "Perch",
        2,
        [
            Panel("display", _rectangle(x, y, top), [slot]),
            *(Panel("", _rectangle(at, y, (0, top))) for at in x),
            Panel("front", _rectangle(x, y[0], (0, top))),
            Panel("floor", _rectangle(x, y, 0)),
        ],
    )


def _shield(size: Size) -> Shape:
    across, deep, high = size.shield
    x, y, z = around(across), around(deep), (0, high)
    return Shape(
        "Shield",
        1,
        [
            Panel("roof", _rectangle(x, y, high)),
            Panel("back", _rectangle(x, y[1], z)),
            *(Panel("side", _rectangle(at, y, z)) for at in x),
        ],
    )
