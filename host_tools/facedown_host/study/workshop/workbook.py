"""A team's workbook: a label set in a spreadsheet, under a few rows for its game and device."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file
from facedown_host.common.wording import listed
from facedown_host.formats.labels.blank import label_rows
from facedown_host.formats.labels.read import COLUMNS
from facedown_host.formats.load import load_game
from facedown_host.formats.sheets.sheet import Row, Sheet, heading
from facedown_host.formats.sheets.write import sheet_bytes
from facedown_host.model.game import Game

# Teams start on different games, so that each is fresh to the others. Quick ones come first.
STARTING_GAMES = (
    *("fake", "chance", "now-or-later", "limbo", "accept-or-reject", "high-for-low"),
    *("blue-red", "high-player-bonus", "ro-sham-bo", "odd-pot", "guess", "boost-or-pass"),
)
_SETTINGS = {
    "game": "One that `facedown games` lists, or a file of your own in this folder.",
    "device": "The name of your team's device, or sim for the simulator.",
    "plain too": "yes: half of the testers get the plain game, to compare with. no: none do.",
}
_ORIGINAL = "in_the_original"  # the heading of the column that shows the game's own words


def write_workbooks(folder: Path, teams: int, first_device: str = "") -> list[Path]:
    """Those of team-1.xlsx and on that are not there yet."""
    written = []
    for number in range(1, teams + 1):
        if not (path := folder / f"team-{number}.xlsx").exists():
            name = STARTING_GAMES[(number - 1) % len(STARTING_GAMES)]
            values = name, (number == 1 and first_device) or f"Team {number}", "yes"
            top = [
                [key, value, _SETTINGS[key]] for key, value in zip(_SETTINGS, values, strict=True)
            ]
            header, _, *words = label_rows(load_game(name), name, "")
            replace_file(path, sheet_bytes([*top, [""], header, *words], ".xlsx", "labels"))
            written.append(path)
    return written


def read_settings(sheet: Sheet) -> dict[str, str]:
    found = {}
    for row in sheet.rows:
        first = row.filled()[0]
        found[heading(row[first]).removesuffix("_name")] = row[first + 1]
    return {key: found.get(heading(key), "") for key in _SETTINGS}


def _word_rows(sheet: Sheet) -> tuple[list[Row], int, int, int] | None:
    """The rows under the headings, and the columns of their key, text and original."""
    if not (found := sheet.find_header((*COLUMNS, _ORIGINAL))):
        return None
    place, columns = found
    return sheet.rows[place + 1 :], columns["key"], columns["text"], columns[_ORIGINAL]


def typed_over_the_original(sheet: Sheet, game: Game) -> list[str]:
    """It is a natural slip, and would otherwise start a study of the plain game in silence."""
    if not (found := _word_rows(sheet)) or _lists_another_game(found[0], found[1], game):
        return []
    rows, key, text, original = found
    return [
        f'cell {row.address(original)}: "{row[original]}" is not read.'
        " Type labels in the text column."
        for row in rows
        if row[key].startswith("choice.")
        and not row[text]
        and row[original] not in ("", game.text[row[key]])
    ]


def _lists_another_game(rows: Sequence[Row], key: int, game: Game) -> bool:
    keys = {row[key] for row in rows if "." in row[key] and " " not in row[key]}
    choices = {name for name in game.templates if name.startswith("choice.")}
    strangers = {name for name in keys if not name.startswith("word.")} - set(game.templates)
    return bool(strangers or choices - keys)


def follow_game(path: Path, sheet: Sheet, game: Game) -> list[str]:
    """If the sheet lists another game's words, list this one's. Returns what to tell the team.

    Every row that holds something typed stays, and so do the workbook's other sheets.
    """
    if not (found := _word_rows(sheet)) or not _lists_another_game(found[0], found[1], game):
        return []
    rows, key, _, original = found
    typed = [row for row in rows if set(row.filled()) - {key, original} or " " in row[key]]
    width = max(original, *(len(row.cells) for row in sheet.rows)) + 1
    new_rows = []
    for name, _, words in label_rows(game, "", "")[2:]:
        old = next((row for row in typed if row[key] == name), Row(0, ()))
        new_rows.append([{key: name, original: words}.get(n, old[n]) for n in range(width)])
    names = [row[key] for row in new_rows]
    new_rows += [[row[n] for n in range(width)] for row in typed if row[key] not in names]
    if [row[key] for row in new_rows] == [row[key] for row in rows]:
        return []  # all that is left of the other game was typed, and loading it says so
    first = sheet.rows[-len(rows) - 1].number + 1
    cells = {(row.number, column): "" for row in rows for column in row.filled()}
    for number, texts in enumerate(new_rows, first):
        cells |= {(number, column): text for column, text in enumerate(texts)}
    try:
        if data := with_cells(path, sheet, cells):
            replace_file(path, data)
            return [f"its rows now list the words of {game.title}."]
    except UserError:
        return [f"close it and run again, to have it list the words of {game.title}."]
    choices = listed([name for name in names if name.startswith("choice.")])
    return [f"its rows are for another game. In the key column, type {choices}."]


def with_cells(path: Path, sheet: Sheet, cells: Mapping[tuple[int, int], str]) -> bytes | None:
    """The file with these texts, each by its row from 1 and its column from 0.

    None if saving it would lose anything else that it holds.
    """
    suffix = path.suffix.lower()
    if sheet.delimiter:
        texts = {(row.number, n): row[n] for row in sheet.rows for n in row.filled()} | dict(cells)
        height, width = map(max, zip(*texts, strict=True))
        rows = [[texts.get((r + 1, n), "") for n in range(width + 1)] for r in range(height)]
        return sheet_bytes(rows, suffix, "")
    if suffix != ".xlsx":
        return None
    import openpyxl

    book = openpyxl.load_workbook(path, rich_text=True)
    with zipfile.ZipFile(path) as archive:
        has_drawings = any("drawings/" in name for name in archive.namelist())
    # openpyxl drops charts, and the values that a spreadsheet has worked out for its formulas.
    if has_drawings or any(c.data_type == "f" for tab in book for row in tab.rows for c in row):
        return None
    for (number, column), text in cells.items():
        cell = book[sheet.name].cell(number, column + 1)
        cell.value, cell.number_format = text or None, "@"
        cell.data_type = "s" if text else "n"  # so that a label such as =Walk is no formula
        cell.alignment = openpyxl.styles.Alignment(wrap_text=True, vertical="top")
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
