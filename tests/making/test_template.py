from collections import Counter

import numpy as np
import pytest
from manifold3d import CrossSection

from facedown_host.common.profiles import built_in_boards, load_profile
from facedown_host.making.kit.card import card_shapes
from facedown_host.making.kit.size import size_for
from facedown_host.making.kit.template import template_pdf
from facedown_host.making.kit.unfold import unfold
from facedown_testing.pdf import page_picture

ROOM = (190, 237)
SHAPES = [shape for b in built_in_boards() for shape in card_shapes(size_for(load_profile(b), []))]
each_shape = pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.name)


def distances(points):
    return np.linalg.norm(points[:, None] - points, axis=2)


@each_shape
def test_every_panel_is_laid_out_once_at_true_size_and_inside_up(shape):
    flats = [flat for piece in unfold(shape, ROOM) for flat in piece.flats]
    assert Counter(flat.panel for flat in flats) == Counter(shape.panels)
    centre = np.concatenate([panel.corners for panel in shape.panels]).mean(axis=0)
    for flat in flats:
        assert np.allclose(distances(flat.corners), distances(flat.panel.corners))
        assert np.cross(*flat.axes) @ (centre - flat.panel.corners[0]) > 0


@each_shape
def test_each_piece_cuts_out_whole_with_no_overlap(shape):
    for piece in unfold(shape, ROOM):
        outlines = [flat.corners for flat in piece.flats] + piece.tabs
        regions = [CrossSection.hull_points(outline) for outline in outlines]
        whole = sum(regions, CrossSection())
        assert whole.area() == pytest.approx(sum(region.area() for region in regions), abs=0.01)
        assert len(whole.offset(0.01).decompose()) == 1
        rim = max(whole.offset(1e-4).to_polygons(), key=len)
        around = np.linalg.norm(rim - np.roll(rim, 1, axis=0), axis=1).sum()
        cut = sum(np.linalg.norm(end - start) for start, end in piece.cuts)
        assert cut == pytest.approx(around, abs=0.1)


@each_shape
def test_every_edge_is_a_fold_or_a_lettered_tab(shape):
    pieces = unfold(shape, ROOM)
    edges = {"Hood": 8, "Base": 8, "Stand": 12, "Perch": 8, "Shield": 5}[shape.name]
    assert sum(len(piece.folds) for piece in pieces) == edges
    letters = Counter(letter for piece in pieces for letter, _ in piece.letters)
    assert list(letters.values()) == [2] * sum(len(piece.tabs) for piece in pieces)


@pytest.mark.parametrize(("paper", "page"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_the_pdf_measures_true(paper, page):
    size = size_for(load_profile("keypad"), ["hood_width=120"])
    ink = np.array(page_picture(template_pdf(size, paper), 1, dpi=254)) < 128  # 10 dots a mm
    assert ink.shape[::-1] == pytest.approx(np.array(page) * 10, abs=1)
    bar = np.flatnonzero(ink[-245, :1120])
    assert bar[-1] - bar[0] == pytest.approx(1000, abs=5)
    # The first piece is the hood's floor and back, with a 9 mm tab along each side.
    rows = np.flatnonzero(ink.any(axis=1))
    first_piece = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)[0]
    assert len(first_piece) == pytest.approx(10 * (120 + 2 * 9), abs=5)
