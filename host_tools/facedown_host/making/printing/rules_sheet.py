"""The page that players read: the story, the rules, the payouts and how to make a choice."""

from collections.abc import Iterator, Sequence
from typing import Any

from reportlab.lib.colors import black
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Spacer, Table

from facedown.rules.state import BOTH, CHANCE, A
from facedown_host.making.printing import styles
from facedown_host.making.printing.pieces import GO_ON, STOP, TO_WRITE_ON, cards
from facedown_host.making.printing.styles import WIDTH, paragraph
from facedown_host.model.formula import as_typed
from facedown_host.model.game import Game
from facedown_host.model.payouts import Case, PayoutTable, payout_table
from facedown_host.preview.describe import rules_paragraphs, summary, untold_pages

_MOST_COLUMNS = 13  # a wider table is cut into parts
# A game that also gives its payouts as a rule in words can do without a large table.
_MOST_CELLS, _MOST_CELLS_BESIDE_A_RULE = 2_500, 150


def rules_sheet(game: Game, with_pads: bool) -> Iterator[Flowable]:
    yield paragraph(game.title, styles.TITLE)
    yield from map(paragraph, rules_paragraphs(game))
    yield paragraph(summary(game), styles.SMALL)
    yield from _payouts(game)
    yield paragraph("At the device" if with_pads else "With the cards", styles.HEADING)
    yield paragraph(_AT_THE_DEVICE if with_pads else _with_cards(game))
    yield from _scenarios(game)


def _payouts(game: Game) -> Iterator[Flowable]:
    """A table, or else the device's pages, unless the rules have just given them."""
    rules, text = game.rules, game.text
    most = _MOST_CELLS_BESIDE_A_RULE if text.get("about.pays") else _MOST_CELLS
    table = None if rules.depends_on_earlier_rounds else payout_table(rules, text, most)
    if table and all(table.rows):
        yield paragraph("What you get", styles.HEADING)
        for first in range(0, len(table.columns), _MOST_COLUMNS):
            yield _grid(game, table, table.columns[first : first + _MOST_COLUMNS])
            yield Spacer(0, 2 * mm)
        yield paragraph(_how_to_read(game, table), styles.SMALL)
    elif pages := untold_pages(game):
        yield paragraph("What you get", styles.HEADING)
        yield from map(paragraph, pages)


_AT_THE_DEVICE = (
    "Under your hood, press the key of your choice, or type its number, then # to lock it in."
    " Until both have locked, the * key takes it back."
)


def _with_cards(game: Game) -> str:
    movers, said = game.rules.step_movers, []
    if CHANCE in movers:
        said.append("Make up each deck as the rules say, and shuffle it face down.")
    if BOTH in movers:
        said.append("To choose in secret, lay a card face down. Then turn both over together.")
    if set(movers) - {BOTH, CHANCE}:
        said.append("To choose openly, lay a card face up.")
    faces = {card.face.split("\n")[0] for card in cards(game)}
    if TO_WRITE_ON in faces:
        said.append("On a card with a line, write your number first.")
    if GO_ON in faces:
        said.append(f"After each round, shuffle the {GO_ON} and {STOP} cards, and draw one.")
    return " ".join(said)


def _grid(game: Game, table: PayoutTable, columns: Sequence[str]) -> Table:
    """A row of names, a row of the second player's choices, then the first player's rows."""
    is_roomy = len(columns) <= 6 and len(table.rows) * len(table.cases) <= 12
    size = 10 if len(columns) <= 6 else 8
    plain, head = styles.cell_styles(13 if is_roomy else size)
    names = game.role_titles
    first, second = (
        ("You choose", "They choose") if table.is_symmetric else map("{} chooses".format, names)
    )

    def label(choice: str) -> Paragraph:
        return paragraph(game.text.get(f"choice.{choice}", choice), head)

    def payout(case: Case, row: str, column: str) -> Paragraph | str:
        if not (pays := table.paid.get((case, row, column)) or table.paid.get((case, row, ""))):
            return ""
        return Paragraph(f"<b>{as_typed(pays[0])}</b>, {as_typed(pays[1])}", plain)

    cells: list[list[Paragraph | str]] = [
        ["", paragraph(first, plain), paragraph(second, plain)],
        ["", "", *map(label, columns)],
    ]
    cells[0] += [""] * (len(columns) - 1)
    spans = [((0, 0), (0, 1)), ((1, 0), (1, 1)), ((2, 0), (-1, 0 if any(columns) else 1))]
    lines: list[tuple[Any, ...]] = []
    for case in table.cases:
        top = len(cells)
        for row in table.rows:
            if (case, row, "") in table.paid:
                spans.append(((2, len(cells)), (-1, len(cells))))
            name = paragraph(", ".join(case) if len(cells) == top else "", plain)
            cells.append([name, label(row), *(payout(case, row, column) for column in columns)])
        spans.append(((0, top), (0, len(cells) - 1)))
        lines.append(("LINEABOVE", (0, top), (-1, top), 1.2, black))
    if not any(columns):
        cells[0][2] = paragraph(", ".join(names), plain)

    # With one case there is nothing to say in the first column, which is then left out.
    skip = 0 if len(table.cases) > 1 else 1
    spans = [
        ((a - skip, b), (c - skip if c >= 0 else c, d)) for (a, b), (c, d) in spans if a >= skip
    ]
    padding = (7 if is_roomy else 2.5, 1 if len(columns) > 6 else 4)
    style = [
        ("GRID", (0, 0), (-1, -1), 0.4, styles.RULE),
        ("BOX", (0, 0), (-1, -1), 1.2, black),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        *(("BACKGROUND", (0, 0), end, styles.SHADE) for end in ((-1, 1), (1 - skip, -1))),
        *((f"{side}PADDING", (0, 0), (-1, -1), padding[0]) for side in ("TOP", "BOTTOM")),
        *((f"{side}PADDING", (0, 0), (-1, -1), padding[1]) for side in ("LEFT", "RIGHT")),
        *(("SPAN", *span) for span in spans),
        *lines,
    ]
    longest = max(len(game.text.get(f"choice.{row}", row)) for row in table.rows)
    shares = [1, 1.6 if longest > 10 else 1.2, *[1] * len(columns)][skip:]
    width = min(36 * mm, WIDTH / sum(shares))
    cells = [row[skip:] for row in cells]
    return Table(cells, [width * n for n in shares], style=style, hAlign="LEFT", repeatRows=2)


def _how_to_read(game: Game, table: PayoutTable) -> str:
    first, second = game.role_titles
    if table.is_symmetric:
        return "You choose a row and get the bold number. They choose a column and get the other."
    chooses = "chooses a column and " if any(table.columns) else ""
    return f"{first} chooses a row and gets the bold number. {second} {chooses}gets the other."


def _scenarios(game: Game) -> Iterator[Flowable]:
    text = game.text
    for number in range(1, game.rules.scenarios + 1):
        key = f"scenario.{number}"
        meanings = [f"{text[f'choice.{c}']}: {text[f'{key}.{c}']}" for c in game.rules.offers(A)[0]]
        yield paragraph(f"{number}. {text[f'{key}.title']}", styles.HEADING)
        yield paragraph("\n".join([text[f"{key}.story"], *meanings]), styles.SMALL)
