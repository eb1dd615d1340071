"""The payout table as pages of text for the device."""

import math

from facedown.draw.font import COLUMNS
from facedown.rules.state import BOTH, A, B, State
from facedown.ui.keys import keys_for
from facedown_host.model.payouts import (
    Paid,
    limit_lines,
    listed_payouts,
    payout_table,
    payout_words,
    role_titles,
    round_starts,
)
from facedown_host.model.rules import Rules

Text = dict[str, str]
Payouts = dict[tuple[str, str], Paid]
_MOST_CELLS = 2_500
_GRID_ROWS = 5  # on a page, under its two lines of headings


def table_pages(rules: Rules, text: Text) -> list[list[str]]:
    """Each round's pages. The last round listed serves all later ones too.

    Nothing here depends on a hidden card, so the table can be read in mid-game.
    """
    limits = ["\n".join(lines)] if (lines := limit_lines(rules, text)) else []
    if rule := text.get("about.pays"):
        return [[rule, *limits]]
    if rules.has_memory:  # round 1's table might be wrong for the others
        return [[text["rules"]]]
    written = [words for key, words in sorted(text.items()) if key.startswith("table.")]
    return [_pages(first, rules, text) + limits for first in round_starts(rules)] or [written]


def _pages(first: State, rules: Rules, text: Text) -> list[str]:
    """A grid for each way that the cards may fall, or else a list of the ways through a round."""
    table = payout_table(rules, text, _MOST_CELLS, [first])
    if not (table and table.is_full):
        return ["\n".join(listed_payouts(rules, text, first)) or text["rules"]]
    names, pages = role_titles(rules, text), []
    for case in table.cases:
        paid = {(a, b): table.paid[case, a, b] for a in table.rows for b in table.columns}
        grid = _grid(paid, names, text, simultaneous=BOTH in rules.step_movers)
        pages += ["\n".join([*case, page]) for page in grid]
    return pages


def _sides(paid: Payouts) -> list[list[str]]:
    """The choices down the side, and along the top."""
    return [list(dict.fromkeys(move[seat] for move in paid)) for seat in (A, B)]


def _grid(paid: Payouts, names: list[str], text: Text, simultaneous: bool) -> list[str]:
    rows, columns = _sides(paid)
    if simultaneous and rows == columns and all(paid[a, b] == paid[b, a][::-1] for a, b in paid):
        cells = {move: str(pair[A]) for move, pair in paid.items()}
        heading = payout_words(text, "yours")
    else:
        cells = {move: f"{pair[A]},{pair[B]}" for move, pair in paid.items()}
        heading = payout_words(text, "sides", names)
        if len(heading) > COLUMNS and len(rows) < _GRID_ROWS:
            heading = heading.replace(", ", ",\n", 1)

    side, top = ([text[f"choice.{name}"] for name in own] for own in (rows, columns))
    side_marks, top_marks = _marks(rows, side), _marks(columns, top)
    layouts = [
        [["", *heads]]
        + [[stub, *(cells[a, b] for b in columns)] for a, stub in zip(rows, stubs, strict=True)]
        for heads, stubs in ((top, side), (top_marks, side), (top_marks, side_marks))
    ]
    whole = (table for table in layouts[:2] if sum(_widths(table)) + len(columns) <= COLUMNS)
    # Labels over several pages are clearer than initials on one.
    labels_fit = max(map(len, side)) + max(map(len, cells.values())) < COLUMNS >= max(map(len, top))
    table = next(whole, layouts[0 if labels_fit and len(columns) <= 4 else 2])
    return [f"{heading}\n{page}" for page in _in_pages(table, _widths(table))]


def _marks(ids: list[str], labels: list[str]) -> list[str]:
    """The shortest initials that differ. An amount stands for itself. Keys are the last resort."""
    words = [label.split() or ["-"] for label in labels]
    for place, length in ((0, 1), (0, 2), (-1, 1), (-1, 2), (0, 3)):
        marks = [own[place][: 4 if own[place].isdigit() else length].upper() for own in words]
        if len(set(marks)) == len(marks):
            return marks
    return [f"({key})" for key in keys_for(ids, 10)]


def _widths(table: list[list[str]]) -> list[int]:
    """Each column's width, allowing a long heading to hang over the empty corner."""
    stub = max(len(row[0]) for row in table)
    return [stub] + [
        max(min(len(head), COLUMNS - stub - 1), *map(len, cells))
        for head, *cells in list(zip(*table, strict=True))[1:]
    ]


def _in_pages(table: list[list[str]], widths: list[int]) -> list[str]:
    """A table too large for the screen is cut both ways, each part with its headings."""
    widest = max(widths[1:])
    if widths[0] + (widest + 1) * (len(widths) - 1) <= COLUMNS:
        widths = [widths[0]] + [widest] * (len(widths) - 1)
    gap = " " * max(1, min(3, (COLUMNS - sum(widths)) // (len(widths) - 1)))
    across: list[list[int]] = [[0]]
    for column in range(1, len(widths)):
        used = sum(widths[c] + len(gap) for c in across[-1])
        if len(across[-1]) > 1 and used + widths[column] > COLUMNS:
            across.append([0])
        across[-1].append(column)
    down = math.ceil((len(table) - 1) / math.ceil((len(table) - 1) / _GRID_ROWS))

    def line(row: list[str], columns: list[int]) -> str:
        parts = (row[c].rjust(widths[c]) if c else row[0].ljust(widths[0]) for c in columns)
        return gap.join(parts)[-COLUMNS:]

    return [
        "\n".join(line(row, columns) for row in [table[0], *table[first : first + down]])
        for first in range(1, len(table), down)
        for columns in across
    ]
