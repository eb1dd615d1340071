"""Finds the payout table in a spreadsheet, in whichever form it is."""

from facedown_host.common.errors import UserError
from facedown_host.formats.sheets.grid import holds_grid, read_grid
from facedown_host.formats.sheets.long import holds_long_form, read_long_form
from facedown_host.formats.sheets.sheet import Sheet
from facedown_host.formats.sheets.table import Table


def holds_table(sheet: Sheet) -> bool:
    return holds_long_form(sheet) or holds_grid(sheet)


def read_table(sheets: list[Sheet]) -> Table:
    """A workbook may have other sheets, but only one with a table."""
    sheet, *more = [sheet for sheet in sheets if holds_table(sheet)] or sheets[:1]
    if more:
        raise UserError(
            f"{sheet.source}: the sheet {more[0].name} holds a table too."
            " Hide one of them, or give each a file of its own."
        )
    return read_long_form(sheet) if holds_long_form(sheet) else read_grid(sheet)
