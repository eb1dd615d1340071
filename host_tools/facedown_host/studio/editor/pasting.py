"""Cells from a spreadsheet, by the clipboard or in a file, as the editor's table.

Nothing is refused for what a cell holds. The table takes it as it is, and marks it in place.
"""

import contextlib
import csv
import io
import re
from dataclasses import dataclass, field

from facedown.rules.state import A, B
from facedown_host.common.errors import UserError
from facedown_host.formats.sheets.cells import YES_OR_NO, is_date, is_number, is_pair
from facedown_host.formats.sheets.grid import check_seats, find_grid, holds_grid
from facedown_host.formats.sheets.long_form import find_long_form, holds_long_form, rows_below
from facedown_host.formats.sheets.settings import find_settings
from facedown_host.formats.sheets.sheet import Row, Sheet, sheet_of_text
from facedown_host.formats.sheets.values import clean
from facedown_host.studio.editor.fields import SETTINGS
from facedown_host.studio.editor.table import Table, check_size
from facedown_host.studio.forms import as_sentence

Block = list[list[str]]
_PASTED = "What you pasted"


@dataclass
class Pasted:
    """Either a whole `table` with its settings, or a `block` of cells to go at `top` and `left`."""

    table: Table | None = None
    edits: dict[str, str] = field(default_factory=dict)
    block: Block = field(default_factory=list)
    top: int = 0
    left: int = 0
    notes: list[str] = field(default_factory=list)


def paste(text: str, row: int, column: int) -> Pasted:
    """`row` and `column` are where the cursor is, with 0 for the headings."""
    block = _trimmed(_with_corner(_cut(text)))
    rows = [Row(number, tuple(cells)) for number, cells in enumerate(block, 1) if any(cells)]
    pasted = _whole(Sheet(_PASTED, "", rows)) or _placed(block, row, column)
    cells = (cell for line in block for cell in line)
    if bare := next((cell for cell in cells if re.fullmatch(r"-?\d+,\d+", cell)), ""):
        is_one = pasted.table and pasted.table.zero_sum
        pasted.notes += [] if is_one else [f"{bare} is read as two payouts, not as one number."]
    pasted.notes = [
        as_sentence(re.sub(rf"^{_PASTED}: (cell \w+: )?", "", note), "A caption")
        for note in pasted.notes
    ]
    return pasted


def _cut(text: str) -> Block:
    """Spreadsheets copy cells with tabs between. Text from elsewhere may use bars or commas."""
    lines = text.strip("\r\n").splitlines() or [""]
    if "\t" in text:
        try:
            return list(csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True))
        except csv.Error:  # they quote only a cell of several lines, so this quote is a cell's own
            return [line.split("\t") for line in lines]
    if all(map(is_pair, lines)) or len(lines) < 2 and "|" not in text:
        return [[line] for line in lines]
    if "|" in text:
        return [line.split("|") for line in lines if line.strip("|-: ")] or [[""]]
    with contextlib.suppress(UserError):
        sheet = sheet_of_text("\n".join(lines), _PASTED)
        if holds_grid(sheet) and max(len(row.cells) for row in sheet.rows) > 2:
            return [list(row.cells) for row in sheet.rows]
    return [[line] for line in lines]


def _with_corner(block: Block) -> Block:
    """A table from a web page or a message has often lost the empty cell before its headings."""
    top, *rest = block
    is_short = {len(row) for row in rest if any(row)} == {len(top) + 1}
    lacks_corner = is_short and len(top) > 1 and top[0] and not any(map(_is_payout, top))
    return [["", *top], *rest] if lacks_corner else block


def _trimmed(block: Block) -> Block:
    """A rectangle, without the empty rows and columns that were selected around it."""
    block = [[" ".join(clean(cell).split()) for cell in row] for row in block]
    rows = [number for number, row in enumerate(block) if any(row)] or [0]
    columns = [column for row in block for column, cell in enumerate(row) if cell] or [0]
    width = max(columns) + 1
    return [(row + [""] * width)[min(columns) : width] for row in block[rows[0] : rows[-1] + 1]]


def _is_payout(text: str) -> bool:
    """Or was meant for one, as `5, o` was."""
    return is_pair(text) or is_date(text) or bool(re.search(r"\d ?[,;/]|[,;/] ?-?\d", text))


def _are_names(cells: list[str]) -> bool:
    return 2 * sum(map(_is_payout, cells)) < len(cells)


def _whole(sheet: Sheet) -> Pasted | None:
    """None unless it has names both along the top and down the side."""
    try:
        if holds_long_form(sheet):
            return table_of(sheet)
        grid = find_grid(sheet)
    except UserError:
        return None
    top = [grid.header[column] for column in grid.columns]
    side = [row[grid.side] for row in grid.body]
    passed_over = (cell for row in find_settings(grid.above)[1] for cell in row.cells)
    if not (_are_names(top) and _are_names(side)) or any(map(is_pair, passed_over)):
        return None
    # With no pairs to go by, only words or an empty corner tell headings from payouts.
    corner, has_pairs = grid.header[grid.side], any(map(is_pair, grid.body[0].cells))
    in_numbers = all(map(is_number, top)) or all(map(is_number, side))
    return (
        None if _is_payout(corner) or (corner and in_numbers and not has_pairs) else table_of(sheet)
    )


def _placed(block: Block, row: int, column: int) -> Pasted:
    """Payouts go among the payouts, and names that were copied with them go to the headings."""

    def is_name(text: str) -> bool:
        return bool(text) and not (_is_payout(text) or is_number(text))

    # A row or a column with no pair in it, pasted on a heading, names choices such as 10, 20, 30.
    is_strip = 1 in (len(block), len(block[0])) and 0 in (row, column)
    if not is_strip or any(_is_payout(cell) for line in block for cell in line):
        row = 0 if len(block) > 1 and all(map(is_name, block[0])) else row or 1
        has_names = len(block[0]) > 1 and all(is_name(line[0]) for line in block)
        column = 0 if has_names else column or 1
    check_size(row + len(block) - 1, column + len(block[0]) - 1)
    return Pasted(block=block, top=row, left=column)


def table_of(sheet: Sheet) -> Pasted:
    """Raises UserError only if the sheet has nothing like a table."""
    above, cells, notes = _from_long_form(sheet) if holds_long_form(sheet) else _from_grid(sheet)
    check_size(len(cells) - 1, len(cells[0]) - 1)
    if len(cells) < 2 or len(cells[0]) < 2:
        raise UserError(f"{sheet.source}: has headings, but no payouts under them.")
    settings = {setting.name: setting.text for setting in find_settings(above)[0]}
    edits = {name: text for name, text in settings.items() if name in ("title", *SETTINGS)}
    if (answer := YES_OR_NO.get(edits.get("less_is_better", "").lower())) is not None:
        edits["less_is_better"] = str(answer).lower()
    if "continue" in edits:
        edits.setdefault("rounds", "")
    zero_sum = YES_OR_NO.get(settings.get("zero_sum", "").lower(), False)
    cells = [[" ".join(cell.split()) for cell in row] for row in cells]  # an input is one line
    return Pasted(Table.of(cells, zero_sum), edits, notes=notes)


def _from_grid(sheet: Sheet) -> tuple[list[Row], Block, list[str]]:
    grid = find_grid(sheet)
    notes = grid.notes[:]
    try:
        check_seats(sheet, grid)
    except UserError as error:
        notes.append(str(error))
    unheaded = {
        c for row in grid.body for c in row.filled() if c > grid.side and not grid.header[c]
    }
    columns = sorted({*grid.columns, *unheaded})
    cells = [[row[grid.side], *(row[column] for column in columns)] for row in grid.body]
    return grid.above, [["", *(grid.header[column] for column in columns)], *cells], notes


def _from_long_form(sheet: Sheet) -> tuple[list[Row], Block, list[str]]:
    header, (a, b, *payouts), notes = find_long_form(sheet)
    cells: dict[tuple[str, str], str] = {}
    names: tuple[dict[str, str], ...] = {}, {}
    for row in rows_below(sheet, header):
        typed = [row[column] for column in payouts]
        text = ("; " if "," in "".join(typed) else ", ").join(typed)
        pair = (
            names[A].setdefault(row[a].casefold(), row[a]),
            names[B].setdefault(row[b].casefold(), row[b]),
        )
        cells[pair] = f"{cells[pair]} or {text}" if pair in cells else text
    rows, columns = (list(side.values()) for side in names)
    check_size(len(rows), len(columns))
    body = [[row, *(cells.get((row, column), "") for column in columns)] for row in rows]
    return [row for row in sheet.rows if row.number < header.number], [["", *columns], *body], notes
