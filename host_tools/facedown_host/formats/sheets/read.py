"""Finding the payout table in a spreadsheet: a grid, or a row for each pair of choices."""

from facedown_host.common.errors import UserError
from facedown_host.formats.sheets.grid import holds_grid, read_grid
from facedown_host.formats.sheets.long_form import holds_long_form, read_long_form
from facedown_host.formats.sheets.settings import find_settings
from facedown_host.formats.sheets.sheet import Sheet
from facedown_host.formats.sheets.table import TableDraft


def holds_table(sheet: Sheet) -> bool:
    return holds_long_form(sheet) or holds_grid(sheet)


def sheet_with_table(sheets: list[Sheet]) -> Sheet:
    """A workbook may have other sheets, but only one with a table."""
    sheet, *more = [sheet for sheet in sheets if holds_table(sheet)] or sheets[:1]
    if more:
        raise UserError(
            f"{sheet.source}: the sheet {more[0].name} holds a table too."
            " Hide one of them, or give each a file of its own."
        )
    return sheet


def read_table(sheets: list[Sheet]) -> TableDraft:
    sheet = sheet_with_table(sheets)
    sheet.check_saved(sheet.rows)
    table = read_long_form(sheet) if holds_long_form(sheet) else read_grid(sheet)
    for other in (other for other in sheets if other is not sheet):
        for setting in find_settings(other.rows[:20])[0]:
            where = other.where(setting.row, setting.column)
            table.notes.append(
                f"{where}: is ignored. To set {setting.name}, put it above the table."
            )
    return table
