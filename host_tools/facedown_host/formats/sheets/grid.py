"""A table as a grid: A's choices down the side, B's along the top, two payouts in each cell."""

import re

from facedown.rules.state import A, B
from facedown_host.common.errors import UserError
from facedown_host.formats.sheets.cells import THOUSANDS_POINT, is_pair, read_pair
from facedown_host.formats.sheets.settings import one_setting_a_row, read_settings, setting_in
from facedown_host.formats.sheets.sheet import Row, Sheet, heading
from facedown_host.formats.sheets.table import TableDraft

_NOTE_HEADINGS = ("note", "notes", "comment", "comments")
_OPENS = re.compile(r"\([^()]+|[\[{][^()\[\]{}]*\d")
_CLOSES = re.compile(r"[^()]+\)|[^()\[\]{}]*\d\s*[\]}]")
_LONG_FORM = " Or, with a row for each pair of choices, head the columns a, b, pay_a, pay_b."


def holds_grid(sheet: Sheet) -> bool:
    return any(_has_payouts(_rejoined(row)) for row in sheet.rows)


def read_grid(sheet: Sheet) -> TableDraft:
    rows = one_setting_a_row([_rejoined(row) for row in sheet.rows if not _is_comment(row)])
    place = _header_place(sheet, rows)
    header, body = rows[place], _without_footnotes(rows[place + 1 :])
    table = TableDraft()
    table.settings, table.notes = read_settings(sheet, rows[:place])
    side = _side_column(header, body)
    _check_seats(sheet, rows[:place], header, body, side)
    headed = [c for c in header.filled() if c > side and not _is_notes(header, body, c)]
    while len(headed) > 2 and _holds_only_words(body, headed[-1]):
        where = sheet.where(header, headed.pop())
        table.notes.append(f"{where}: this column holds no payouts, so it is taken for notes.")
    columns = {c: table.choice(B, header[c], sheet.where(header, c)) for c in headed}
    for row in body:
        _check_shape(sheet, row, header, [c for c in row.filled() if c > side], side)
        a = table.choice(A, row[side], sheet.where(row, side))
        for column, b in columns.items():
            try:
                table.payouts[a, b] = read_pair(row[column])
            except ValueError as problem:
                may_be_long = len(header.filled()) == 4 and not holds_grid(sheet)
                raise sheet.error(row, column, f"{problem}{_LONG_FORM * may_be_long}") from None
    if not table.payouts:
        raise _no_table(sheet)
    cells = [(row, column) for row in body for column in columns]
    table.notes += _decimal_notes(sheet, cells) + _thousands_notes(sheet, cells)
    return table


def _decimal_notes(sheet: Sheet, cells: list[tuple[Row, int]]) -> list[str]:
    """Warn of a cell such as 3,1 in a text file, which may be a pair saved as a decimal."""
    bare = [(row, column) for row, column in cells if re.fullmatch(r"-?\d+,\d+", row[column])]
    doubtful = [(row, column) for row, column in bare if not row[column].endswith("0")]
    # A last 0 that survived shows that these were text, unless semicolons say otherwise.
    were_text = sheet.delimiter != ";" and len(doubtful) < len(bare)
    if not sheet.delimiter or not doubtful or were_text:
        return []
    row, column = doubtful[0]
    return [
        f"{sheet.where(row, column)}: {row[column]} is read as two payouts. But a spreadsheet with"
        " decimal commas saves 3,10 as 3,1 and (3,2) as -3,2, so check each cell like it."
        " Typed as 3; 10 it is safe."
    ]


def _thousands_notes(sheet: Sheet, cells: list[tuple[Row, int]]) -> list[str]:
    """A file with semicolons comes from where 1.500 is fifteen hundred."""
    for row, column in cells if sheet.delimiter == ";" else ():
        if found := THOUSANDS_POINT.search(row[column]):
            where = sheet.where(row, column)
            return [f"{where}: {found[0]} is read as a decimal. For thousands, drop the point."]
    return []


def _check_seats(sheet: Sheet, above: list[Row], header: Row, body: list[Row], side: int) -> None:
    """Some books put A along the top, and then there is no telling whose payout comes first."""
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


def _rejoined(row: Row) -> Row:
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


def _header_place(sheet: Sheet, rows: list[Row]) -> int:
    """Find the row of B's choices. Titles and settings may stand above it."""
    wide = [p for p, row in enumerate(rows) if len(row.filled()) > 1 and not setting_in(row)]
    if not wide:
        raise _no_table(sheet)
    first = next((place for place in wide if _has_payouts(rows[place])), None)
    if first is None:
        return wide[0]
    if first == 0:
        raise sheet.error(rows[0], rows[0].filled()[1], "add a row above with B's choices.")
    # A row whose payouts are all spoilt must not pass for the headings, and A may have a
    # choice called Start: so go up for as long as the row above spans the table too.
    side, place = rows[first].filled()[0], first - 1
    columns = [column for column in rows[first].filled()[1:] if is_pair(rows[first][column])]
    while place > 0 and rows[place][side]:
        above = {rows[place - 1][column] for column in columns}
        is_setting = setting_in(rows[place - 1]) and not setting_in(rows[place])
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


def _check_shape(sheet: Sheet, row: Row, header: Row, filled: list[int], side: int) -> None:
    if (found := setting_in(row)) and not _has_payouts(row):
        raise sheet.error(row, side, f"if this sets {found[0]}, move the row above the table.")
    if header[side] and is_pair(row[side]):
        raise sheet.error(
            row,
            side,
            "should name A's choice, but reads as payouts. Add a column for the names;"
            f" or if that is its name, clear {header.address(side)}.",
        )
    if stray := [column for column in filled if not header[column]]:
        advice = "Name B's choice there, or clear the cell."
        if not _has_payouts(row):
            advice = "Each cell needs both payouts, in brackets such as (3, 2)."
        where = header.address(stray[0])
        raise sheet.error(row, stray[0], f"has no heading above it, in {where}. {advice}")
