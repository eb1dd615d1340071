"""A case as solids, and how it goes together with the bought parts."""

from dataclasses import dataclass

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

    @property
    def module(self) -> Manifold:
        """A display lying on the origin, its long side along y and its pins towards -x."""
        size = self.size
        return box(around(size.display_height), around(size.display_width), (0, MODULE_THICKNESS))

    @property
    def screen(self) -> Manifold:
        """The lit part of `module`: 22 by 11 mm on the usual one."""
        width = self.size.display_width * 0.8
        return box(around(width / 2), around(width), (MODULE_THICKNESS, MODULE_THICKNESS + 0.1))

    def on_perch(self, solid: Manifold) -> Manifold:
        """Move a solid from the frame of `module` to a hood's."""
        return solid.rotate((0, 0, -90)).translate((*self.size.perch_centre, PERCH_HEIGHT))
