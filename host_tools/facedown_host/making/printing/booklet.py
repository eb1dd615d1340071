"""The PDF: a rules sheet, pad overlays, cards and log sheets, each starting a page."""

import io
from collections.abc import Iterator

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, PageBreak, SimpleDocTemplate, Spacer, Table

from facedown.rules.state import SEAT_NAMES, A, B
from facedown_host.making.printing import styles
from facedown_host.making.printing.cutouts import (
    CARD,
    ButtonOverlay,
    CardFace,
    KeypadOverlay,
    ScaleBar,
)
from facedown_host.making.printing.log_sheet import log_pages
from facedown_host.making.printing.pieces import cards, key_labels
from facedown_host.making.printing.rules_sheet import rules_sheet
from facedown_host.making.printing.styles import WIDTH, paragraph
from facedown_host.model.game import Game

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 14 * mm
_PADS = (
    (KeypadOverlay, 10, "Keypads", "Cut round each, tape it on its keypad, and press through it."),
    (ButtonOverlay, 6, "Buttons", "Cut out the crossed holes, and set the switches to match."),
)


def booklet(game: Game, paper: str, pairs: int = 1, with_pads: bool = True) -> bytes:
    """With cards and room in the log for `pairs`."""
    styles.load_fonts()
    out = io.BytesIO()
    margins = {f"{side}Margin": MARGIN for side in ("left", "right", "top", "bottom")}
    document = SimpleDocTemplate(
        out, pagesize=PAPERS[paper], title=game.title, invariant=True, **margins
    )
    parts = list(rules_sheet(game, with_pads))
    if with_pads:
        parts += [PageBreak(), *_overlays(game)]
    parts += [PageBreak(), _cards(game, pairs), *log_pages(game, pairs)]
    document.build(
        parts, onFirstPage=lambda canvas, _: canvas.setViewerPreference("PrintScaling", "None")
    )
    return out.getvalue()


def _overlays(game: Game) -> Iterator[Flowable]:
    for overlay, digits, name, advice in _PADS:
        yield paragraph(name, styles.HEADING)
        labels = [key_labels(game, seat, digits) for seat in (A, B)]
        if labels[A] is None or labels[B] is None:
            yield paragraph(f"This game has more choices than their {digits} keys.", styles.SMALL)
            continue
        yield paragraph(advice, styles.SMALL)
        pair = [overlay(f"{SEAT_NAMES[s]} · {game.title}", labels[s] or {}) for s in (A, B)]
        yield Table([pair], WIDTH / 2, style=[("LEFTPADDING", (0, 0), (-1, -1), 0)], hAlign="LEFT")
    yield Spacer(0, 10 * mm)
    yield ScaleBar()


def _cards(game: Game, pairs: int) -> Flowable:
    names, one_set = [f"Pair {n}" if pairs > 1 else "" for n in range(1, pairs + 1)], cards(game)
    faces = [CardFace(card, game.title, name) for name in names for card in one_set]
    across = round(WIDTH / mm) // CARD[0]
    padded = [*faces, *[""] * (-len(faces) % across)]
    rows = [padded[at : at + across] for at in range(0, len(padded), across)]
    sides = ("LEFT", "RIGHT", "TOP", "BOTTOM")
    edge_to_edge = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in sides]
    return Table(rows, CARD[0] * mm, CARD[1] * mm, style=edge_to_edge)
