"""Finding the payout table in a spreadsheet: a grid, or a row for each pair of choices."""

import itertools
import re

from facedown.rules.state import A, B
from facedown_host.common.errors import UserError
from facedown_host.formats.sheets.cells import read_number, refuse_thousands_point
from facedown_host.formats.sheets.grid import holds_grid, read_grid
from facedown_host.formats.sheets.settings import one_setting_a_row, read_settings, setting_in
from facedown_host.formats.sheets.sheet import Row, Sheet
from facedown_host.formats.sheets.table import TableDraft
from facedown_host.model.formula import Number

# The headings of the long form, which has a row for each pair of choices.
COLUMNS = ("a", "b", "pay_a", "pay_b")


def holds_table(sheet: Sheet) -> bool:
    return _holds_long_form(sheet) or holds_grid(sheet)


def read_table(sheets: list[Sheet]) -> TableDraft:
    """A workbook may have other sheets, but only one with a table."""
    sheet, *more = [sheet for sheet in sheets if holds_table(sheet)] or sheets[:1]
    if more:
        raise UserError(
            f"{sheet.source}: the sheet {more[0].name} holds a table too."
            " Hide one of them, or give each a file of its own."
        )
    table = _read_long_form(sheet) if _holds_long_form(sheet) else read_grid(sheet)
    for other in (other for other in sheets if other is not sheet):
        for row in one_setting_a_row(other.rows[:20]):
            if (found := setting_in(row)) and found[1]:
                where = other.where(row, row.filled()[0])
                table.notes.append(
                    f"{where}: is ignored. To set {found[0]}, put it above the table."
                )
    return table


def _holds_long_form(sheet: Sheet) -> bool:
    return any(sheet.find_header([name]) for name in COLUMNS[2:])


def _read_long_form(sheet: Sheet) -> TableDraft:
    if not (found := sheet.find_header(COLUMNS)):
        raise UserError(f"{sheet.source}: a column is missing. Head four {', '.join(COLUMNS)}.")
    place, columns = found
    header = sheet.rows[place]
    table = TableDraft()
    table.settings, table.notes = read_settings(sheet, one_setting_a_row(sheet.rows[:place]))
    payouts = (row[columns[name]] for row in sheet.rows[place + 1 :] for name in COLUMNS[2:])
    decimal_commas = sheet.delimiter == ";" or any(re.search(r"\d,\d", text) for text in payouts)
    seen: dict[tuple[str, str], int] = {}
    for row in sheet.rows[place + 1 :]:
        is_comment = row[row.filled()[0]].startswith("# ") and not row[columns["pay_a"]]
        if is_comment or row.cells == header.cells:
            continue
        if len(row.filled()) == 1 and row.number > max(seen.values(), default=row.number) + 1:
            continue  # a footnote; were it half a row, its pair would be missed below
        if stray := [column for column in row.filled() if not header[column]]:
            # An unquoted 1,5 would otherwise be read as two payouts.
            raise sheet.error(row, stray[0], "has no heading above it. Add one, or clear the cell.")
        a, b = (
            table.choice(seat, row[column], sheet.where(row, column), repeats=True)
            for seat, column in ((A, columns["a"]), (B, columns["b"]))
        )
        if (a, b) in seen:
            raise sheet.error(row, columns["a"], f"{a} against {b} is also in row {seen[a, b]}.")
        seen[a, b] = row.number
        pay_a, pay_b = (_payout(sheet, row, columns[name], decimal_commas) for name in COLUMNS[2:])
        table.payouts[a, b] = pay_a, pay_b
    if not seen:
        raise sheet.error(header, columns["a"], "has no rows below it. Add one for each pair.")
    for a, b in itertools.product(*table.choices):
        if (a, b) not in seen:
            raise UserError(f"{sheet.source}: the row for A's {a} against B's {b} is missing.")
    return table


def _payout(sheet: Sheet, row: Row, column: int, decimal_commas: bool) -> Number:
    try:
        refuse_thousands_point(row[column], decimal_commas)
        return read_number(row[column])
    except ValueError as problem:
        raise sheet.error(row, column, str(problem)) from None
