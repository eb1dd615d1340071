"""A case as solids, and how it goes together with the bought parts."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from facedown_host.making.kit.size import PERCH_HEIGHT, SIDE_ON_TILT, Size, Span, around

Points = NDArray[np.float64]
MODULE_THICKNESS = 4  # a display on its foam tape
SEATINGS = ("face to face", "side-on")


def box(x: Span, y: Span, z: Span) -> Manifold:
    return Manifold.cube([high - low for low, high in (x, y, z)]).translate((x[0], y[0], z[0]))


def triangles(solid: Manifold) -> tuple[Points, Points]:
    """The corners of each triangle of the surface, and its outward unit normal."""
    mesh = solid.to_mesh64()
    corners = np.asarray(mesh.vert_properties)[:, :3][np.asarray(mesh.tri_verts)]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return corners, normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-12)


class Module(NamedTuple):
    """A display."""

    board: Manifold
    screen: Manifold  # the part that lights


@dataclass(frozen=True)
class Case:
    """Each piece is in its own frame, with its inner floor at z = 0."""

    material: str
    size: Size
    wall: float
    hood: Manifold  # with its deck and perch
    base: Manifold  # with its lid
    stand: Manifold  # centred on the origin, with the display's face on top
    shield: Manifold  # standing on the origin, open towards -y

    def at_seat(self, solid: Manifold, seat: str) -> Manifold:
        """Move a solid from a hood's frame to the case's. B's hood is A's, turned round."""
        behind = self.size.base_width / 2 + 2 * self.wall
        return solid.translate((0, -behind, 0)).rotate((0, 0, 0 if seat == "A" else 180))

    def in_stand(self, solid: Manifold, seating: str) -> Manifold:
        """Move a solid from the stand's frame to the case's."""
        height = self.size.base_height + self.wall + self.stand.bounding_box()[5]
        tilt = SIDE_ON_TILT if seating == "side-on" else 0
        return solid.rotate((0, tilt, 0)).translate((0, 0, height))

    def on_stand(self, solid: Manifold, seating: str) -> Manifold:
        """Move a solid from the middle of the stand's display face to the case's frame."""
        return self.in_stand(solid.translate((0, 0, self.stand.bounding_box()[5])), seating)

    def shield_for(self, seat: str, seating: str) -> Manifold:
        return self.on_stand(self.shield.rotate((0, 0, 0 if seat == "A" else 180)), seating)

    def assembled(self, seating: str) -> Manifold:
        hoods = self.at_seat(self.hood, "A") + self.at_seat(self.hood, "B")
        return hoods + self.base + self.in_stand(self.stand, seating)

    @property
    def pad(self) -> Manifold:
        """The pad in a hood's frame: a thin keypad on the deck, or buttons on the floor."""
        size = self.size
        bottom = size.pad_height - 1 if size.keypad else 0
        return box(*size.pad_outline, (bottom, size.pad_height))

    def shared_display(self, seating: str) -> Module:
        """On the table."""
        module = _module(self.size.display_width, self.size.display_height)
        return Module(*(self.on_stand(solid, seating) for solid in module))

    def private_display(self, seat: str) -> Module:
        """On the table."""
        module, place = _module(*self.size.private_display), (*self.size.perch_centre, PERCH_HEIGHT)
        perched = (solid.rotate((0, 0, -90)).translate(place) for solid in module)
        return Module(*(self.at_seat(solid, seat) for solid in perched))


def _module(width: float, height: float) -> Module:
    """Lying on the origin, with its long side along y and its top edge towards -x."""
    lit = 0.82 * width  # the most of any usual module: 29.4 mm of a 1.3-inch one's 36
    return Module(
        box(around(height), around(width), (0, MODULE_THICKNESS)),
        box(around(lit / 2), around(lit), (MODULE_THICKNESS, MODULE_THICKNESS + 0.1)),
    )
