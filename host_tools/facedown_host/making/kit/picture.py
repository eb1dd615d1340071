"""Shaded pictures of a case, drawn from the same solids that are checked and printed."""

import numpy as np
from manifold3d import Manifold
from PIL import Image, ImageDraw, ImageFont

from facedown_host.making.kit.case import Case, Points, box, triangles
from facedown_host.making.kit.size import around

Colour = tuple[int, int, int]
Scene = list[tuple[Manifold, Colour]]
MATERIALS = {"card": (222, 190, 140), "printed": (150, 185, 215)}
TILE = (560, 380)
FINE = 2  # drawn this much larger and scaled down, for smooth edges
LIGHT = np.array([0.45, -0.35, 0.82])


def case_picture(case: Case) -> Image.Image:
    face, side = _scene(case, "face to face"), _scene(case, "side-on")
    views = [
        ("Face to face: the display lies flat", face, (52, 32)),
        ("Side-on: the stand is rolled by one face", side, (78, 22)),
        ("From A's chair", face, (4, 38)),
    ]
    if case.size.private:
        views.append(("From behind: USB, and BOOTSEL in the lid", face, (-75, 40)))
    else:
        shield = case.shield_for("A", "face to face"), (235, 120, 90)
        views.append(("From behind: USB, BOOTSEL and A's shield", [*face, shield], (-62, 36)))
    sheet = Image.new("RGB", (2 * TILE[0], 2 * TILE[1]), "white")
    for index, (caption, scene, angles) in enumerate(views):
        x, y = TILE[0] * (index % 2), TILE[1] * (index // 2)
        sheet.paste(_render(scene, *angles), (x, y))
        place = (x + TILE[0] / 2, y + TILE[1] - 18)
        ImageDraw.Draw(sheet).text(place, caption, "black", ImageFont.load_default(18), "mm")
    return sheet.quantize(128)


def _scene(case: Case, seating: str) -> Scene:
    scene = [(case.assembled(seating), MATERIALS[case.material])]
    displays = [case.shared_display(seating)]
    for seat in "AB":
        scene.append((case.at_seat(case.pad, seat), (45, 50, 56)))
        scene.append((case.at_seat(_keys(case), seat), (70, 140, 230)))
        if case.size.private:
            displays.append(case.private_display(seat))
    for board, screen in displays:
        scene += [(board, (31, 78, 156)), (screen, (10, 10, 10))]
    return scene


def _keys(case: Case) -> Manifold:
    size = case.size
    counts = (3, 4) if size.keypad else (4, 2)
    columns, rows = (
        np.linspace(*span, 2 * count + 1)[1::2]
        for span, count in zip(size.pad_outline, counts, strict=True)
    )
    top = (size.pad_height, size.pad_height + 0.5)
    return sum((box(around(13, x), around(13, y), top) for x in columns for y in rows), Manifold())


def _render(scene: Scene, bearing: float, elevation: float) -> Image.Image:
    """A parallel view from `bearing` degrees round from A's chair, using a depth buffer."""
    turn, tilt = np.radians([bearing, elevation])
    towards = np.array([np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)])
    right = np.array([np.cos(turn), np.sin(turn), 0])
    camera = np.array([right, np.cross(right, towards), towards])  # x right, y down, z nearer
    meshes = [(*triangles(solid), colour) for solid, colour in scene]
    seen = np.concatenate([corners.reshape(-1, 3) for corners, _, _ in meshes]) @ camera.T
    low, high = seen.min(axis=0), seen.max(axis=0)
    width, height = FINE * TILE[0], FINE * TILE[1]
    scale = min(0.92 * width / (high - low)[0], 0.82 * height / (high - low)[1])
    origin = np.array([width / 2, 0.46 * height, 0]) - scale * (low + high) / 2

    pixels = np.full((height, width, 3), 255.0)
    depth = np.full((height, width), -1e6)
    for corners, normals, colour in meshes:
        for triangle, normal in zip(corners @ camera.T * scale + origin, normals, strict=True):
            if normal @ towards > 1e-3:
                _fill(pixels, depth, triangle, np.array(colour) * (0.74 + 0.26 * normal @ LIGHT))
    # Depth changes evenly across a flat face, so wherever it does not there is an edge.
    bend = np.abs(np.diff(depth, 2, axis=0))[:, 1:-1] + np.abs(np.diff(depth, 2, axis=1))[1:-1]
    pixels[1:-1, 1:-1][bend > 0.05] *= 0.45
    return Image.fromarray(pixels.astype(np.uint8)).resize(TILE, Image.Resampling.LANCZOS)


def _fill(pixels: Points, depth: Points, triangle: Points, colour: Points) -> None:
    plane = np.column_stack([triangle[:, :2], np.ones(3)])
    if abs(np.linalg.det(plane)) < 1e-6:
        return
    (left, top), (right, bottom) = triangle[:, :2].min(0).astype(int), triangle[:, :2].max(0) + 1
    area = np.s_[top : int(bottom), left : int(right)]
    y, x = np.mgrid[area]
    weights = np.dstack([x, y, np.ones_like(x)]) @ np.linalg.inv(plane)
    near = weights @ triangle[:, 2]
    shown = (weights >= -1e-9).all(axis=2) & (near > depth[area])
    depth[area][shown] = near[shown]
    pixels[area][shown] = colour
