"""Checks by geometry: that the parts fit a case, and who can see what."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold

from facedown_host.making.kit.case import SEATINGS, Case, Points, box, triangles
from facedown_host.making.kit.size import (
    BREADBOARD,
    HAND,
    JUMPER_HEIGHT,
    USB_HEIGHT,
    USB_PLUG,
    Span,
    around,
)

PENCIL = 7
WIRE_BUNDLE = (24, 6)
TOUCHING = 20  # cubic millimetres of overlap that count as surfaces resting on each other


@dataclass(frozen=True)
class Eyes:
    """Where a player's eyes may be, in millimetres from the middle of the base."""

    sideways: Span  # positive is the way that the display faces when side-on
    back: Span  # towards their own chair; negative is leaning past the middle
    up: Span

    def grid(self, seat: str, steps: int) -> Points:
        axes = (np.linspace(*span, steps) for span in (self.sideways, self.back, self.up))
        chair = -1 if seat == "A" else 1
        return np.array([(x, chair * back, z) for x, back, z in itertools.product(*axes)])


# An opponent who stands, slouches or leans right over the device.
PRYING = {
    "face to face": Eyes((-400, 400), (-100, 800), (150, 800)),
    "side-on": Eyes((0, 700), (-150, 800), (150, 800)),
}
# An opponent who has promised to look away, and stays in their chair.
SEATED = {
    "face to face": Eyes((-300, 300), (200, 800), (250, 600)),
    "side-on": Eyes((0, 500), (200, 800), (250, 600)),
}
# A player sitting at their own pad.
PLAYING = {
    "face to face": Eyes((-40, 40), (450, 550), (330, 420)),
    "side-on": Eyes((40, 100), (450, 550), (330, 420)),
}
# A player who bends to look under the shield.
PEEKING = {
    "face to face": Eyes((0, 0), (400, 400), (400, 400)),
    "side-on": Eyes((250, 250), (300, 300), (250, 250)),
}


def faults(case: Case) -> list[str]:
    """What is wrong with a case, each with the dimension that would put it right."""
    found = list(_misfits(case))
    for seating in SEATINGS:
        for seat, other in ("AB", "BA"):
            found += _sight_faults(case, seating, seat, other)
    return list(dict.fromkeys(found))


def _misfits(case: Case) -> Iterator[str]:
    size = case.size
    usb_end = -size.base_length / 2
    keys = size.pad_height
    hand = box(around(HAND[0]), (-400, size.pad_outline[1][1]), (keys, keys + HAND[1]))
    board = (usb_end, usb_end + BREADBOARD[0]), around(BREADBOARD[1])
    wired_board = box(*board, (0, BREADBOARD[2] + JUMPER_HEIGHT))
    plug = box((-400, usb_end), around(USB_PLUG[0]), around(USB_PLUG[1], USB_HEIGHT))
    pencil = box(around(PENCIL, size.bootsel[0]), around(PENCIL, size.bootsel[1]), (0.1, 400))
    reach = size.base_width / 2 + 20
    wires = box(around(WIRE_BUNDLE[0]), (-reach, reach), (0, WIRE_BUNDLE[1]))
    needs = [
        (case.at_seat(case.pad, "A"), "the pad does not fit its hood. Raise hood_width."),
        (
            case.at_seat(hand, "A"),
            "an adult's hand does not fit. Raise hood_width, hood_height or hood_back.",
        ),
        (wired_board, "the breadboard and its wires do not fit the base. Raise base_height."),
        (plug, "the USB plug is blocked. Raise base_height."),
        (pencil, "a pencil cannot reach BOOTSEL. Lower display_height."),
        (wires, "the pads' wires have no way into the base. Lower wall."),
    ]
    if size.private:
        needs.append(
            (
                case.private_display("A").board,
                "the private display does not fit its hood. Raise hood_depth or hood_back.",
            )
        )
    for seating in SEATINGS:
        whole = case.assembled(seating)
        display = (
            case.shared_display(seating).board,
            "the display does not fit. Raise base_height.",
        )
        for room, fault in [*needs, display]:
            if (whole ^ room).volume() > TOUCHING:
                yield fault


def _sight_faults(case: Case, seating: str, seat: str, other: str) -> Iterator[str]:
    whole = case.assembled(seating)
    playing, prying = PLAYING[seating].grid(seat, 2), PRYING[seating].grid(other, 6)
    hooded = {"keys": case.at_seat(case.pad, seat)}
    if case.size.private:
        hooded["private display"] = case.private_display(seat).screen
    for name, solid in hooded.items():
        points = _spread_over(solid)
        if any(_in_sight(whole, prying, points)):
            yield f"seated {seating}, an opponent can see the {name}. Raise hood_depth."
        if not all(_in_sight(whole, playing, points)):
            yield (
                f"seated {seating}, a player cannot see their own {name}. "
                "Raise hood_height or hood_width, or lower hood_depth."
            )

    # Makers put the screen in different places on its board, so all of the board must show.
    board, screen = map(_spread_over, case.shared_display(seating))
    if not all(_in_sight(whole, playing, board)):
        yield f"seated {seating}, a hood hides the display. Lower hood_height or raise base_height."
    if not case.size.private:
        cupped = whole + case.shield_for(seat, seating)
        if any(_in_sight(cupped, SEATED[seating].grid(other, 4), screen)):
            yield f"seated {seating}, an opponent can see under the shield. Check display_width."
        if not all(_in_sight(cupped, PEEKING[seating].grid(seat, 1), screen)):
            yield f"seated {seating}, the shield hides the display. Check display_height."


def _spread_over(solid: Manifold) -> Points:
    """Points a quarter of the way apart over the upper face of a box, its corners included."""
    corners, normals = triangles(solid)
    sides = corners[:, 1:] - corners[:, :1]
    upper = np.argsort(np.cross(sides[:, 0], sides[:, 1])[:, 2])[-2:]  # largest seen from above
    weights = np.array([(i, j, 4 - i - j) for i in range(5) for j in range(5 - i)]) / 4
    points = (weights @ corners[upper]).reshape(-1, 3) + 0.01 * normals[upper[0]]
    return np.unique(points.round(4), axis=0)


def _in_sight(obstacle: Manifold, eyes: Points, points: Points) -> Iterator[bool]:
    for eye, point in itertools.product(eyes.tolist(), points.tolist()):
        yield not obstacle.ray_cast(eye, point)
