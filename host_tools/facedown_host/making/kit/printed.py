"""The case for a 3D printer."""

import struct

import numpy as np
from manifold3d import Manifold

from facedown_host.making.kit.case import Case, box, triangles
from facedown_host.making.kit.size import (
    CABLE_SLOT,
    PERCH_HEIGHT,
    USB_SLOT,
    Size,
    around,
)

THROUGH = (-500, 500)
PLAY = 0.3  # between printed pieces that fit together
RIBBON_CHANNEL = (24, 3.2)


def printed_case(size: Size) -> Case:
    hood = _hood(size)
    if size.keypad:
        hood += _deck(size)
    if size.private:
        hood += _perch(size).translate((*size.perch_centre, 0))
    base = _tray(size) + _lid(size)
    return Case("printed", size, size.wall, hood, base, _stand(size), _shield(size))


def printed_pieces(size: Size) -> dict[str, tuple[int, Manifold]]:
    """How many of each piece to print, and the piece lying so that it needs no supports."""
    on_its_back = (-90, 0, 0)
    pieces = {
        "hood": (2, _hood(size).rotate(on_its_back)),
        "tray": (1, _tray(size)),
        "lid": (1, _lid(size)),
        "stand": (1, _stand(size).rotate(on_its_back)),
    }
    if size.keypad:
        pieces["deck"] = (2, _deck(size).rotate((180, 0, 0)))
    if size.private:
        pieces["perch"] = (2, _perch(size).rotate((180, 0, 0)))
    else:
        pieces["shield"] = (1, _shield(size).rotate(on_its_back))
    return {
        name: (count, solid.translate([-low for low in solid.bounding_box()[:3]]))
        for name, (count, solid) in pieces.items()
    }


def stl(solid: Manifold) -> bytes:
    corners, normals = triangles(solid)
    facets = np.zeros(len(corners), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("", "<u2")])
    facets["normal"], facets["corners"] = normals, corners
    return struct.pack("<80sI", b"Facedown case, in millimetres", len(facets)) + facets.tobytes()


def _hood(size: Size) -> Manifold:
    slope = (size.hood_height - size.hood_back) / size.hood_depth

    def wedge(grown: float, mouth: float) -> Manifold:
        roof = size.hood_back + grown * float(np.hypot(1, slope))
        return Manifold.hull_points(
            [
                (x, y, z)
                for x in (-size.hood_width / 2 - grown, size.hood_right + grown)
                for y in (mouth, grown)
                for z in (-grown, roof - slope * y)
            ]
        )

    slot = box(around(CABLE_SLOT[0]), (-1, 10), (0, CABLE_SLOT[1]))
    return wedge(size.wall, -size.hood_depth) - wedge(0, -size.hood_depth - 1) - slot


def _deck(size: Size) -> Manifold:
    slab = box(*size.pad_outline, (0, size.pad_height - 1))
    return slab - box(around(RIBBON_CHANNEL[0]), THROUGH, (-1, RIBBON_CHANNEL[1]))


def _perch(size: Size) -> Manifold:
    width, length = size.perch_width, size.perch_length
    block = box(around(width), around(length), (0, PERCH_HEIGHT))
    tunnel = box(around(width - 2 * size.wall), THROUGH, (-1, PERCH_HEIGHT - size.wall))
    return block - tunnel - box(*size.perch_slot, THROUGH)


def _tray(size: Size) -> Manifold:
    length, width, wall = size.base_length, size.base_width, size.wall
    top = size.base_height
    tray = box(around(length + 2 * wall), around(width + 2 * wall), (-wall, top + wall))
    tray -= box(around(length), around(width), (0, THROUGH[1]))
    tray -= box(around(CABLE_SLOT[0]), THROUGH, (0, CABLE_SLOT[1]))
    tray -= box((THROUGH[0], 0), around(USB_SLOT[0]), (0, USB_SLOT[1]))
    for x in (-1, 1):  # the lid rests on a post in each corner
        for y in (-1, 1):
            post = around(6, x * (length / 2 - 2)), around(6, y * (width / 2 - 2))
            tray += box(*post, (-wall, top))
    return tray


def _lid(size: Size) -> Manifold:
    top = size.base_height + size.wall
    outline = around(size.base_length - 2 * PLAY), around(size.base_width - 2 * PLAY)
    cradle = box(around(size.stand_side + 16), around(size.stand_length), (top - 1, top + 8))
    seat = _hexagon(size.stand_height + 2 * PLAY, 1000)
    cradle -= seat.translate((0, 0, top + size.stand_height / 2))
    lid = box(*outline, (size.base_height, top)) + cradle
    lid -= box(*size.wire_hole, THROUGH)
    return lid - box(*size.bootsel_hole, THROUGH)


def _stand(size: Size) -> Manifold:
    tube = _hexagon(size.stand_height, size.stand_length)
    tube -= _hexagon(size.stand_height - 2 * size.wall, 1000)
    for slot in size.stand_slots:
        tube -= box(*slot, (0, THROUGH[1]))
    return tube


def _hexagon(across_flats: float, length: float) -> Manifold:
    radius = across_flats / np.sqrt(3)
    return Manifold.cylinder(length, radius, radius, 6, center=True).rotate((90, 0, 0))


def _shield(size: Size) -> Manifold:
    across, deep, high = size.shield
    outside = box(
        around(across + 2 * size.wall), (-deep / 2, deep / 2 + size.wall), (0, high + size.wall)
    )
    return outside - box(around(across), (THROUGH[0], deep / 2), (-1, high))
