"""Saving a game that came from a spreadsheet, which stays one as long as that loses nothing."""

import contextlib
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.formats.load import load_game
from facedown_host.formats.sheets.cells import read_payouts
from facedown_host.formats.sheets.grid import Grid, find_grid
from facedown_host.formats.sheets.guard import no_formula
from facedown_host.formats.sheets.long_form import holds_long_form
from facedown_host.formats.sheets.read import sheet_with_table
from facedown_host.formats.sheets.settings import find_settings
from facedown_host.formats.sheets.sheet import SHEET_SUFFIXES, read_sheets
from facedown_host.formats.sheets.values import Amendment
from facedown_host.formats.sheets.write import amended, has_only_values, sheet_bytes
from facedown_host.studio.editor.draft import Draft, build, layout_of
from facedown_host.studio.editor.fields import SETTINGS
from facedown_host.studio.editor.table import Table


class DoesNotFit(UserError):
    """The spreadsheet has no place for a change."""


def as_spreadsheet(path: Path, draft: Draft) -> bytes:
    """The file with the draft in it, once that has been seen to read back as the same game."""
    source = build(path.parent, draft)[0]
    layout = layout_of(path.parent, Draft(source=source, file=draft.file))
    if (table := draft.table or layout.table) and path.suffix.lower() in SHEET_SUFFIXES:
        table = Table.of(table.cells, table.zero_sum)  # here, a choice's id is from its name
        source, game = build(path.parent, Draft(source=source, table=table, file=draft.file))
        settings = {key: layout.fields()[key].value for key in ("title", *SETTINGS)}
        with tempfile.TemporaryDirectory() as scratch, contextlib.suppress(UserError):
            trial = Path(scratch) / path.name
            for data in _attempts(path, table, settings, draft):
                trial.write_bytes(data)
                with contextlib.suppress(UserError):
                    found = load_game(trial)
                    if (found.rules, found.text) == (game.rules, game.text):
                        return data
    raise DoesNotFit(
        f"{path.name} cannot take all of these changes without losing something."
        ' Press "Save a copy" to keep them in a game file.'
    )


def _attempts(path: Path, table: Table, settings: dict[str, str], draft: Draft) -> Iterator[bytes]:
    """First the changed cells alone. Then, if it holds nothing but the game, a new file."""
    sheets = read_sheets(path)
    sheet = sheet_with_table(sheets)
    if holds_long_form(sheet):
        return
    grid = find_grid(sheet)
    own, captions = find_settings(grid.above)
    if (len(grid.body), len(grid.columns)) == tuple(map(len, table.ids)):
        cells = _changed_cells(grid, table)
        for setting in own:
            if setting.name in draft.edits and setting.row[setting.column] == setting.text:
                cells[setting.row.number][setting.column] = settings[setting.name]
        yield amended(path.read_bytes(), sheet, Amendment([], cells), no_formula)
    held = sum(len(row.filled()) for row in sheet.rows if row not in grid.above)
    is_all_grid = held < (len(grid.body) + 1) * (len(grid.columns) + 1) and not captions
    if len(sheets) == 1 and is_all_grid and has_only_values(path):
        kept = {each.name: each.text for each in own if each.name == "cooperative"}
        kept |= settings | {"zero sum": "yes" * table.zero_sum}
        above = [[name.replace("_", " "), text] for name, text in kept.items() if text]
        yield sheet_bytes([*above, *table.cells], path.suffix.lower(), sheet.name or "table")


def _changed_cells(grid: Grid, table: Table) -> dict[int, dict[int, str]]:
    def read(text: str) -> object:
        try:
            return read_payouts(text, table.zero_sum)
        except ValueError:
            return text

    cells: dict[int, dict[int, str]] = defaultdict(dict)
    for row, texts in zip([grid.header, *grid.body], table.cells, strict=True):
        for column, text in zip([grid.side, *grid.columns], texts, strict=True):
            if text and read(text) != read(row[column]):
                cells[row.number][column] = text
    return cells
