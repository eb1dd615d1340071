"""A table as a grid: A's choices down the side, B's along the top, and payouts in each cell."""

import re
from dataclasses import dataclass

from facedown.rules.state import A, B
from facedown_host.common.errors import UserError
from facedown_host.formats.sheets.cells import (
    THOUSANDS_POINT,
    YES_OR_NO,
    is_number,
    is_pair,
    read_payouts,
    refuse_thousands_point,
)
from facedown_host.formats.sheets.settings import (
    find_settings,
    passed_over,
    read_settings,
    setting_in,
)
from facedown_host.formats.sheets.sheet import Row, Sheet, heading
from facedown_host.formats.sheets.table import TableDraft

_NOTE_HEADINGS = ("note", "notes", "comment", "comments")
_OPENS = re.compile(r"\([^()]+|[\[{][^()\[\]{}]*\d")
_CLOSES = re.compile(r"[^()]+\)|[^()\[\]{}]*\d\s*[\]}]")
_OTHER_FORMS = (
    " If each cell is A's payout alone, and B gets minus that, add a row above the table: zero sum,"
    " yes. With a row for each pair of choices, head the columns a, b, pay_a, pay_b."
)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[, ]\d{3}")


@dataclass(frozen=True)
class Grid:
    """Where a grid is in its sheet. Its cells may still be wrong."""

    above: list[Row]
    header: Row
    body: list[Row]
    side: int  # the column of A's choices
    columns: list[int]  # those of B's
    notes: list[str]


def holds_grid(sheet: Sheet) -> bool:
    return _is_zero_sum(sheet.rows) or any(_has_payouts(rejoined(row)) for row in sheet.rows)


def find_grid(sheet: Sheet) -> Grid:
    rows = [rejoined(row) for row in sheet.rows if not _is_comment(row)]
    place = _header_place(sheet, rows)
    header, body = rows[place], _without_footnotes(rows[place + 1 :])
    side, notes = _side_column(header, body), passed_over(sheet, rows[place + 1 + len(body) :])
    columns = [c for c in header.filled() if c > side and not _is_notes(header, body, c)]
    while len(columns) > 2 and _holds_only_words(body, columns[-1]):
        where = sheet.where(header, columns.pop())
        notes.append(f"{where}: this column holds no payouts, so it is taken for notes.")
    return Grid(rows[:place], header, body, side, columns, notes)


def read_grid(sheet: Sheet) -> TableDraft:
    grid, table = find_grid(sheet), TableDraft()
    header, side = grid.header, grid.side
    table.settings, table.notes = read_settings(sheet, grid.above)
    zero_sum = table.settings.get("zero_sum", False)
    check_seats(sheet, grid)
    names = {c: table.choice(B, header[c], sheet.where(header, c)) for c in grid.columns}
    for row in grid.body:
        _check_shape(sheet, row, header, side)
        a = table.choice(A, row[side], sheet.where(row, side))
        for column, b in names.items():
            try:
                refuse_thousands_point(row[column], zero_sum and sheet.delimiter == ";")
                table.payouts[a, b] = read_payouts(row[column], zero_sum)
            except ValueError as problem:
                advice = "" if holds_grid(sheet) else _OTHER_FORMS
                raise sheet.error(row, column, f"{problem}{advice}") from None
    if not table.payouts:
        raise _no_table(sheet)
    if zero_sum:
        _refuse_margins(sheet, grid, table)
    if zero_sum and header[side] and all(is_number(header[column]) for column in names):
        where = sheet.where(header, side)
        table.notes.append(f"{where}: this row's numbers are taken for the names of B's choices.")
    table.notes += grid.notes
    if not zero_sum:
        table.notes += _doubts(sheet, [(row, column) for row in grid.body for column in names])
    return table


def _refuse_margins(sheet: Sheet, grid: Grid, table: TableDraft) -> None:
    """Books put each row's least and each column's most beside a zero-sum table."""
    rows = [[table.payouts[a, b][A] for b in table.choices[B]] for a in table.choices[A]]
    last_row, last_column = (grid.body[-1], grid.side), (grid.header, grid.columns[-1])
    for lines, (row, column) in ((zip(*rows, strict=True), last_row), (rows, last_column)):
        is_named = re.search("min|max|total|sum", row[column], re.IGNORECASE)
        sums_up = (len(own) > 1 and end in (min(own), max(own), sum(own)) for *own, end in lines)
        if is_named and all(sums_up):
            problem = "sums up the other choices, and would be played as one. Remove or rename it."
            raise sheet.error(row, column, f"{row[column]} {problem}")


def may_all_be_thousands(cells: list[str]) -> bool:
    """`1,500` is a pair among other pairs. With none, it may well be one number."""
    return bool(cells) and all(map(_THOUSANDS.fullmatch, cells))


def _doubts(sheet: Sheet, cells: list[tuple[Row, int]]) -> list[str]:
    """Notes on the first cell of each kind that a spreadsheet may have meant otherwise."""
    if may_all_be_thousands([row[column] for row, column in cells]):
        row, column = cells[0]
        pair = re.sub("[, ]", "; ", row[column])
        problem = f"{row[column]} could be one number or two. For two payouts, type {pair}."
        raise sheet.error(row, column, problem + _OTHER_FORMS)
    notes = []
    bare = [(row, column) for row, column in cells if re.fullmatch(r"-?\d+,\d+", row[column])]
    doubtful = [(row, column) for row, column in bare if not row[column].endswith("0")]
    # A last 0 that survived shows that these were text, unless semicolons say otherwise.
    were_text = not sheet.delimiter or (sheet.delimiter != ";" and len(doubtful) < len(bare))
    if may_all_be_thousands([row[column] for row, column in bare]):
        doubtful, were_text = bare, False
    if doubtful and not were_text:
        row, column = doubtful[0]
        notes.append(
            f"{sheet.where(row, column)}: {row[column]} is read as two payouts. But a spreadsheet"
            " may save one number so, and with decimal commas it saves 3,10 as 3,1. Check each cell"
            " like it. Typed as 3; 10 it is safe."
        )
    for row, column in cells:
        if sheet.delimiter == ";" and (found := THOUSANDS_POINT.search(row[column])):
            where = sheet.where(row, column)
            notes.append(
                f"{where}: {found[0]} is read as a decimal. For thousands, drop the point."
            )
            break
    return notes


def check_seats(sheet: Sheet, grid: Grid) -> None:
    """Some books put A along the top, and then there is no telling whose payout comes first."""
    above, header, body, side = grid.above, grid.header, grid.body, grid.side
    a, b = "(a|player_?[a1])", "(b|player_?[b2])"
    captions = [(header, side, f"{b}_{a}")]
    captions += [(row, column, b) for row in body for column in row.filled() if column < side]
    captions += [(row, row.filled()[0], a) for row in above[-1:] if row.filled()[0] > side]
    for row, column, pattern in captions:
        if re.fullmatch(pattern, heading(row[column])):
            raise sheet.error(
                row,
                column,
                "puts A along the top. A's choices go down the side, with A's payout first in each"
                " cell: turn the table round, or correct this caption.",
            )


def _no_table(sheet: Sheet) -> UserError:
    return UserError(
        f"{sheet.source}: no payout table was found. Put B's choices along the first row, A's down"
        " the first column and two payouts in each cell; or use the columns a, b, pay_a, pay_b."
    )


def _is_comment(row: Row) -> bool:
    return row[row.filled()[0]].startswith("# ") and not _has_payouts(row)


def _is_notes(header: Row, body: list[Row], column: int) -> bool:
    is_headed = heading(header[column]) in _NOTE_HEADINGS
    return is_headed and not any(is_pair(row[column]) for row in body)


def _holds_only_words(body: list[Row], column: int) -> bool:
    words = "".join(row[column] for row in body)
    return bool(re.search(r"[^\W\d]{2}", words)) and not re.search(r"[\d#]", words)  # nor #REF!


def rejoined(row: Row) -> Row:
    """A CSV file typed without quotes has `(3, 2)` cut in two. The brackets show where."""
    cells: list[str] = []
    for text in row.cells:
        if cells and _CLOSES.fullmatch(text) and _OPENS.fullmatch(cells[-1]):
            cells[-1] += f", {text}"
        else:
            cells.append(text)
    return Row(row.number, tuple(cells))


def _has_payouts(row: Row) -> bool:
    return any(is_pair(row[column]) for column in row.filled()[1:])


def _is_zero_sum(rows: list[Row]) -> bool:
    settings = find_settings(rows[:50])[0]
    return any(each.name == "zero_sum" and YES_OR_NO.get(each.text.lower()) for each in settings)


def _header_place(sheet: Sheet, rows: list[Row]) -> int:
    """Find the row of B's choices. Captions and settings may stand above it."""
    others = set(find_settings(rows)[1])
    places = [place for place, row in enumerate(rows) if row in others]
    if not (wide := [place for place in places if len(rows[place].filled()) > 1]):
        raise _no_table(sheet)
    first = next((place for place in wide if _has_payouts(rows[place])), None)
    if first is None or _is_zero_sum(rows):
        # Headings may be numbers too, so take the first row with two of them, or the only one.
        side, *columns = rows[wide[-1]].filled()
        spans = (p for p in places if sum(c > side for c in rows[p].filled()) >= len(columns[:2]))
        return next(spans)
    if first == 0:
        raise sheet.error(rows[0], rows[0].filled()[1], "add a row above with B's choices.")
    # A row whose payouts are all spoilt must not pass for the headings, and A may have a
    # choice called Start: so go up for as long as the row above spans the table too.
    side, place = rows[first].filled()[0], first - 1
    columns = [column for column in rows[first].filled()[1:] if is_pair(rows[first][column])]
    while place > 0 and rows[place][side]:
        above = {rows[place - 1][column] for column in columns}
        is_setting = rows[place - 1] not in others and rows[place] in others
        if "" in above or is_setting or (len(above) == 1 < len(columns) and not is_pair(*above)):
            break
        place -= 1
    return place


def _without_footnotes(body: list[Row]) -> list[Row]:
    """Drop the rows after the table's first gap, if each of them is a lone cell."""
    for place in range(1, len(body)):
        if body[place].number > body[place - 1].number + 1:
            rest = body[place:]
            lone = all(len(row.filled()) == 1 and not setting_in(row) for row in rest)
            return body[:place] if lone and place > 1 else body
    return body


def _side_column(header: Row, body: list[Row]) -> int:
    """Find the column of A's choices. A textbook puts one cell, `Player A`, left of it."""
    used = sorted({column for row in body for column in row.filled()}) or [0]
    has_caption = (
        len(used) > 2
        and not header[used[1]]
        and sum(bool(row[used[0]]) for row in body) == 1
        and not any(is_pair(row[used[1]]) for row in body)
    )
    return used[1] if has_caption else used[0]


def _check_shape(sheet: Sheet, row: Row, header: Row, side: int) -> None:
    if (found := setting_in(row)) and not _has_payouts(row):
        raise sheet.error(row, side, f"if this sets {found}, move the row above the table.")
    if header[side] and is_pair(row[side]):
        raise sheet.error(
            row,
            side,
            "should name A's choice, but reads as payouts. Add a column for the names;"
            f" or if that is its name, clear {header.address(side)}.",
        )
    if stray := [column for column in row.filled() if column > side and not header[column]]:
        advice = "Name B's choice there, or clear the cell."
        if not _has_payouts(row):
            advice = "Each cell needs both payouts, in brackets such as (3, 2)."
        where = header.address(stray[0])
        raise sheet.error(row, stray[0], f"has no heading above it, in {where}. {advice}")
