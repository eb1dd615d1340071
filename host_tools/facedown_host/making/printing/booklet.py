"""The PDF: a rules sheet, pad overlays, cards and a log sheet, each starting a page."""

import io
from collections.abc import Iterator

from reportlab.lib.colors import Color, black
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import (
    Flowable,
    KeepTogether,
    PageBreak,
    Preformatted,
    SimpleDocTemplate,
    Spacer,
    Table,
)

from facedown.rules.state import SEAT_NAMES, A, B
from facedown_host.making.printing import styles
from facedown_host.making.printing.cutouts import (
    CARD,
    ButtonOverlay,
    CardFace,
    KeypadOverlay,
    ScaleBar,
)
from facedown_host.making.printing.log_sheet import log_columns, log_rows
from facedown_host.making.printing.pieces import cards, key_labels
from facedown_host.making.printing.styles import paragraph
from facedown_host.model.game import Game
from facedown_host.preview.describe import (
    SeatGrid,
    payout_pages,
    rules_paragraphs,
    seat_grids,
    summary,
)

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 14 * mm
WIDTH = 176 * mm  # fits either paper
LOG_ROWS, LOG_ROW_HEIGHT = 32, 6.4 * mm
GRID_COLUMNS = 7  # a wider grid is cut into parts
_SHADE = Color(0.92, 0.92, 0.92)
_PADS = (
    (KeypadOverlay, 10, "Keypads", "Cut round each, tape it on its keypad, and press through it."),
    (ButtonOverlay, 6, "Buttons", "Cut out the crossed holes, and set the switches to match."),
)


def booklet(game: Game, paper: str) -> bytes:
    styles.load_fonts()
    out = io.BytesIO()
    margins = {f"{side}Margin": MARGIN for side in ("left", "right", "top", "bottom")}
    document = SimpleDocTemplate(
        out, pagesize=PAPERS[paper], title=game.title, invariant=True, **margins
    )
    parts = [*_rules(game), PageBreak(), *_overlays(game), PageBreak()]
    parts += [_cards(game), PageBreak(), *_log(game)]
    document.build(
        parts, onFirstPage=lambda canvas, _: canvas.setViewerPreference("PrintScaling", "None")
    )
    return out.getvalue()


def _rules(game: Game) -> Iterator[Flowable]:
    yield paragraph(game.title, styles.TITLE)
    yield from map(paragraph, rules_paragraphs(game))
    yield paragraph(summary(game), styles.SMALL)
    tables = seat_grids(game)
    alike = bool(tables) and tables[A].rows == tables[B].rows
    for table in tables[: 1 if alike else 2]:
        yield paragraph("What you get" if alike else f"{table.seat}: what you get", styles.HEADING)
        yield from _grid(table)
    if pages := payout_pages(game):
        yield paragraph("What you get", styles.HEADING)
        fixed = ParagraphStyle("fixed", styles.BODY, fontName=styles.MONO, fontSize=10, leading=13)
        yield from (KeepTogether(Preformatted(p, fixed, maxLineLength=80)) for p in pages)
    yield paragraph("At the device", styles.HEADING)
    yield paragraph(
        "Under your hood, press the key of your choice, then # to lock it in."
        " Until both have locked, the * key takes it back."
    )
    yield from _scenarios(game)


def _grid(table: SeatGrid) -> Iterator[Flowable]:
    for first in range(1, len(table.rows[0]), GRID_COLUMNS):
        rows = [[row[0], *row[first : first + GRID_COLUMNS]] for row in table.rows]
        cells = [
            [paragraph(t, styles.CELL if r and c else styles.HEAD_CELL) for c, t in enumerate(row)]
            for r, row in enumerate(rows)
        ]
        style = [("GRID", (0, 0), (-1, -1), 0.5, black), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
        shading = [("BACKGROUND", (0, 0), end, _SHADE) for end in ((-1, 0), (0, -1))]
        width = min(36 * mm, WIDTH / len(rows[0]))
        yield Table(cells, width, style=style + shading, hAlign="LEFT", repeatRows=1, splitInRow=1)
        yield Spacer(0, 2 * mm)
    yield paragraph(
        "Your choice is down the side and theirs along the top. You get the first number.",
        styles.SMALL,
    )


def _scenarios(game: Game) -> Iterator[Flowable]:
    text = game.text
    for number in range(1, game.rules.scenarios + 1):
        key = f"scenario.{number}"
        meanings = [f"{text[f'choice.{c}']}: {text[f'{key}.{c}']}" for c in game.rules.offers(A)[0]]
        yield paragraph(f"{number}. {text[f'{key}.title']}", styles.HEADING)
        yield paragraph("\n".join([text[f"{key}.story"], *meanings]), styles.SMALL)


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


def _cards(game: Game) -> Flowable:
    faces = [CardFace(card, game.title) for card in cards(game)]
    across = round(WIDTH / mm) // CARD[0]
    rows = [
        (faces[at : at + across] + [""] * across)[:across] for at in range(0, len(faces), across)
    ]
    sides = ("LEFT", "RIGHT", "TOP", "BOTTOM")
    edge_to_edge = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in sides]
    return Table(rows, CARD[0] * mm, CARD[1] * mm, style=edge_to_edge)


def _log(game: Game) -> Iterator[Flowable]:
    yield paragraph(f"Log: {game.title}", styles.HEADING)
    yield paragraph(
        "One row for each player's choice. Give each pair of players its own play number."
        " Type it into a spreadsheet under these headings, for facedown report."
        " Keep it from the players: it names the game.",
        styles.SMALL,
    )
    columns, rows = log_columns(game), log_rows(game, LOG_ROWS)
    longest = {name: max(len(name), len(rows[0].get(name, ""))) + 3 for name in columns}
    shares = [14 if name in ("choice", "role") else longest[name] for name in columns]
    size = min(9, WIDTH / sum(shares) / 0.62)
    style = [
        ("GRID", (0, 0), (-1, -1), 0.4, black),
        ("FONT", (0, 0), (-1, -1), styles.PLAIN, size),
        ("FONT", (0, 0), (-1, 0), styles.BOLD, size),
        ("BACKGROUND", (0, 0), (-1, 0), _SHADE),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    starts = [n for n, row in enumerate(rows, 1) if row == rows[0] and "round" in row]
    cells = [columns, *([row.get(name, "") for name in columns] for row in rows)]
    yield Table(
        cells,
        [WIDTH * share / sum(shares) for share in shares],
        LOG_ROW_HEIGHT,
        style=style + [("LINEABOVE", (0, n), (-1, n), 1.4, black) for n in starts],
        repeatRows=1,
    )
