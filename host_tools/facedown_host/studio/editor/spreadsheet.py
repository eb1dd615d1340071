"""Saving a game that came from a spreadsheet, which stays one as long as that loses nothing."""

import contextlib
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from facedown.rules.state import A, B
from facedown_host.common.errors import UserError
from facedown_host.common.wording import capitalised
from facedown_host.formats.load import load_game
from facedown_host.formats.sheets.cells import read_number, read_pair, read_payouts
from facedown_host.formats.sheets.grid import find_grid
from facedown_host.formats.sheets.guard import no_formula
from facedown_host.formats.sheets.long_form import find_long_form, holds_long_form, rows_below
from facedown_host.formats.sheets.read import sheet_with_table
from facedown_host.formats.sheets.settings import find_settings
from facedown_host.formats.sheets.sheet import SHEET_SUFFIXES, Row, Sheet, read_sheets
from facedown_host.formats.sheets.values import Amendment, Value
from facedown_host.formats.sheets.write import amended, has_only_values, sheet_bytes
from facedown_host.model.formula import as_typed
from facedown_host.studio.editor.draft import Draft, build, layout_of
from facedown_host.studio.editor.fields import SETTINGS
from facedown_host.studio.editor.table import Table

Place = tuple[Row, int, str]  # a cell of the spreadsheet, and what it should hold


class DoesNotFit(UserError):
    """The spreadsheet has no place for a change."""


def as_spreadsheet(path: Path, draft: Draft) -> bytes:
    """The file with the draft in it, once that has been seen to read back as the same game."""
    source = build(path.parent, draft)[0]
    layout = layout_of(path.parent, Draft(source=source, file=draft.file))
    if (table := draft.table or layout.table) and path.suffix.lower() in SHEET_SUFFIXES:
        table = Table.of(table.cells, table.zero_sum)  # here, a choice's id is from its name
        game = build(path.parent, Draft(source=source, table=table, file=draft.file))[1]
        settings = {key: layout.fields()[key].value for key in ("title", *SETTINGS)}
        typed = {key: text for key, text in settings.items() if key in draft.edits}
        for attempt, values in ((_in_place, typed), (_afresh, settings)):
            with tempfile.TemporaryDirectory() as scratch, contextlib.suppress(UserError):
                (trial := Path(scratch) / path.name).write_bytes(attempt(path, table, values))
                found = load_game(trial)
                if (found.rules, found.text) == (game.rules, game.text):
                    return trial.read_bytes()
    raise DoesNotFit(
        f"{path.name} has no place for some of these changes, so it is left as it is."
        ' Press "Save a copy" to keep them in a game file.'
    )


def _in_place(path: Path, table: Table, settings: dict[str, str]) -> bytes:
    """With only the cells that differ changed. It has no way to add a row or a column."""
    sheet = sheet_with_table(read_sheets(path))
    places = list((_long_places if holds_long_form(sheet) else _grid_places)(sheet, table))
    above = [row for row in sheet.rows if row.number < places[0][0].number]
    for own in find_settings(above)[0]:
        if own.name in settings and own.row[own.column] == own.text:
            places.append((own.row, own.column, settings[own.name]))
    cells: dict[int, dict[int, Value]] = defaultdict(dict)
    for row, column, text in places:
        if _meaning(text) != _meaning(row[column]):
            cells[row.number][column] = int(text) if re.fullmatch(r"-?[1-9]\d*|0", text) else text
    return amended(path.read_bytes(), sheet, Amendment([], cells), no_formula)


def _meaning(text: str) -> object:
    for reader in (read_number, read_pair):
        with contextlib.suppress(ValueError):
            return reader(text)
    return capitalised(text).split()  # as a name is shown


def _grid_places(sheet: Sheet, table: Table) -> Iterator[Place]:
    grid = find_grid(sheet)
    _check_shape(table, len(grid.body), len(grid.columns))
    for row, texts in zip([grid.header, *grid.body], table.cells, strict=True):
        for column, text in zip([grid.side, *grid.columns], texts, strict=True):
            if text:  # all but the corner
                yield row, column, text


def _long_places(sheet: Sheet, table: Table) -> Iterator[Place]:
    header, columns, _ = find_long_form(sheet)
    rows = rows_below(sheet, header)
    sides = [list(dict.fromkeys(row[columns[s]].casefold() for row in rows)) for s in (A, B)]
    _check_shape(table, *map(len, sides))
    for row in rows:
        down, across = (sides[s].index(row[columns[s]].casefold()) + 1 for s in (A, B))
        payouts = read_payouts(table.cells[down][across], table.zero_sum)
        texts = [table.cells[down][0], table.cells[0][across], *map(as_typed, payouts)]
        yield from ((row, column, text) for column, text in zip(columns, texts, strict=True))


def _check_shape(table: Table, rows: int, columns: int) -> None:
    if (rows, columns) != (len(table.ids[A]), len(table.ids[B])):
        raise DoesNotFit


def _afresh(path: Path, table: Table, settings: dict[str, str]) -> bytes:
    """A new file, if the old one holds nothing but a grid and its settings."""
    sheet, *others = read_sheets(path)
    if others or holds_long_form(sheet) or not has_only_values(path):
        raise DoesNotFit
    grid = find_grid(sheet)
    own, captions = find_settings(grid.above)
    held = sum(len(row.filled()) for row in sheet.rows if row not in grid.above)
    if captions or held >= (len(grid.body) + 1) * (len(grid.columns) + 1):
        raise DoesNotFit
    kept = {each.name: each.text for each in own if each.name == "cooperative"}
    kept |= settings | {"zero sum": "yes" if table.zero_sum else ""}
    above = [[name.replace("_", " "), text] for name, text in kept.items() if text]
    return sheet_bytes([*above, *table.cells], path.suffix.lower(), sheet.name or "table")
