"""The true-size card template, as a PDF."""

import io
from collections.abc import Iterator

import numpy as np
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from facedown_host.making.kit.card import card_shapes
from facedown_host.making.kit.case import Points
from facedown_host.making.kit.size import Size
from facedown_host.making.kit.unfold import Flat, Piece, edges, unfold

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 10
FOOTER = 22
GAP = 6
SCALE_BAR = 100
SOLID: list[float] = []
DASHED = [2.0, 2.0]
DOTTED = [0.4, 1.2]
KEY = [
    "Cut solid lines; remove crossed holes. Score dashed lines and fold them towards you: "
    "the print ends up inside.",
    "Glue each grey tab onto the outside of the edge with its letter. "
    "Dotted outlines show where to stick things.",
]

Placed = tuple[str, Piece, Points, Points]  # a title, the piece, its rotation and its shift


def template_pdf(size: Size, paper: str) -> bytes:
    width, height = (points / mm for points in PAPERS[paper])
    pages = _pages(size, (width - 2 * MARGIN, height - 2 * MARGIN - FOOTER))
    out = io.BytesIO()
    canvas = Canvas(out, pagesize=PAPERS[paper], invariant=True)
    canvas.setTitle("Facedown card case")
    canvas.setViewerPreference("PrintScaling", "None")
    for number, page in enumerate(pages, 1):
        canvas.scale(mm, mm)
        canvas.translate(MARGIN, MARGIN)
        canvas.setLineWidth(0.3)
        _draw_footer(canvas, f"Facedown, page {number} of {len(pages)}", width - 2 * MARGIN)
        canvas.translate(0, FOOTER)
        for placed in page:
            _draw_piece(canvas, *placed)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def _pages(size: Size, room: tuple[float, float]) -> list[list[Placed]]:
    """Stack the pieces down the pages, each on the first that has room for it."""
    pages: list[list[Placed]] = []
    free: list[float] = []
    for title, piece in _pieces(size, room):
        low, high = piece.bounds
        lying = max(high - low) <= room[0]  # a piece takes least room with its long side across
        turned = lying != (high[0] - low[0] >= high[1] - low[1])
        rotation = np.array([(0.0, 1), (-1, 0)]) if turned else np.eye(2)
        low, high = np.sort(np.array([low, high]) @ rotation, axis=0)
        width, height = high - low
        page = next((n for n, left in enumerate(free) if left >= height), len(pages))
        if page == len(pages):
            pages.append([])
            free.append(room[1])
        shift = np.array([(room[0] - width) / 2, free[page] - height]) - low
        pages[page].append((title, piece, rotation, shift))
        free[page] -= height + GAP
    return pages


def _pieces(size: Size, room: tuple[float, float]) -> Iterator[tuple[str, Piece]]:
    for shape in card_shapes(size):
        pieces = unfold(shape, room)
        for seat in "AB" if shape.copies == 2 else [""]:
            yield from ((f"{shape.name} {seat}".strip(), piece) for piece in pieces)


def _draw_piece(canvas: Canvas, title: str, piece: Piece, rotation: Points, shift: Points) -> None:
    def line(ends: Points, dashes: list[float]) -> None:
        canvas.setDash(dashes)
        canvas.line(*(ends @ rotation + shift).ravel())

    def shade(corners: Points) -> None:
        first, *rest = (corners @ rotation + shift).tolist()
        path = canvas.beginPath()
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        canvas.setFillGray(0.88)
        canvas.drawPath(path, stroke=False, fill=True)

    def label(text: str, at: Points, size: float, drop: float = 0) -> None:
        x, y = at @ rotation + shift
        canvas.setFillGray(0)
        canvas.setFont("Helvetica", size)
        canvas.drawCentredString(x, y - size / 3 - drop, text)

    for tab in piece.tabs:
        shade(tab)
    for edge in piece.cuts:
        line(edge, SOLID)
    for fold in piece.folds:
        line(fold, DASHED)
    for flat in piece.flats:
        for hole in map(flat.place, flat.panel.holes):
            for edge in [*edges(hole), hole[::2], hole[1::2]]:
                line(edge, SOLID)
        for name, outline in flat.panel.outlines.items():
            for edge in edges(flat.place(outline)):
                line(edge, DOTTED)
            label(f"{name} goes here", flat.place(outline).mean(axis=0), 3.2, drop=8)
        label(flat.panel.name, _clear_spot(flat), 3.2)
    plainest = min(piece.flats, key=lambda flat: len(flat.panel.holes))
    label(title, _clear_spot(plainest), 4.5, drop=-5)
    for letter, at in piece.letters:
        label(letter, at, 4)


def _clear_spot(flat: Flat) -> Points:
    """The middle of a panel, or part of the way to the corner that is farthest from its holes."""
    middle: Points = flat.corners.mean(axis=0)
    if not flat.panel.holes:
        return middle
    holes = flat.place(np.concatenate(flat.panel.holes)).mean(axis=0)
    corner: Points = flat.corners[np.linalg.norm(flat.corners - holes, axis=1).argmax()]
    return middle + 0.45 * (corner - middle)


def _draw_footer(canvas: Canvas, page: str, width: float) -> None:
    for step in range(0, SCALE_BAR, 10):
        canvas.rect(step, 13, 10, 3, fill=step % 20 == 0)
    canvas.setFont("Helvetica", 3)
    canvas.drawString(
        SCALE_BAR + 3, 13.5, f"This bar must measure {SCALE_BAR} mm. Print at actual size."
    )
    for number, text in enumerate(KEY):
        canvas.drawString(0, 8 - 4 * number, text)
    canvas.drawRightString(width, 0, page)
