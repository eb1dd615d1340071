"""A team's workbook: a label set in a spreadsheet, under a few rows for its game and device."""

from collections.abc import Collection, Sequence
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file
from facedown_host.formats.labels.blank import label_rows
from facedown_host.formats.labels.read import COLUMNS, key_and_text_columns
from facedown_host.formats.load import load_game
from facedown_host.formats.sheets.sheet import Row, Sheet, heading
from facedown_host.formats.sheets.write import fill_in, sheet_bytes
from facedown_host.model.game import Game

# Teams start on different games, so that each is fresh to the others. Quick ones come first.
STARTING_GAMES = (
    *("fake", "chance", "now-or-later", "limbo", "accept-or-reject", "high-for-low"),
    *("blue-red", "high-player-bonus", "ro-sham-bo", "odd-pot", "guess", "boost-or-pass"),
)
SETTINGS = {
    "game": "One that `facedown games` lists, or a file of your own in this folder.",
    "device": "The name of your team's device, or sim for the simulator.",
    "plain too": "yes: half of the testers get the plain game, to compare with. no: none do.",
}
_ORIGINAL = "in_the_original"  # the heading of the column that shows the game's own words


def write_workbooks(
    folder: Path, teams: int, first_device: str = "", present: Collection[str] = ()
) -> list[Path]:
    """Write team-1.xlsx, team-2.xlsx and so on, but none whose name is `present`. Returns those."""
    written = []
    for number in range(1, teams + 1):
        path = folder / f"team-{number}.xlsx"
        if not path.exists() and path.stem not in present:
            name = STARTING_GAMES[(number - 1) % len(STARTING_GAMES)]
            values = name, (number == 1 and first_device) or f"Team {number}", "yes"
            top = [[key, value, SETTINGS[key]] for key, value in zip(SETTINGS, values, strict=True)]
            header, _, *words = label_rows(load_game(name), name, "")
            replace_file(path, sheet_bytes([*top, [""], header, *words], ".xlsx", "labels"))
            written.append(path)
    return written


def setting_cells(sheet: Sheet) -> dict[str, tuple[Row, int]]:
    """Each value is in the text column, wherever that was moved to, or else beside its name."""
    key_column, text_column = key_and_text_columns(sheet)
    cells = {}
    for row in sheet.rows:
        column = key_column if row[key_column] else row.filled()[0]
        if (name := heading(row[column]).removesuffix("_name").replace("_", " ")) in SETTINGS:
            cells[name] = row, text_column if column == key_column else column + 1
    return cells


def read_settings(sheet: Sheet) -> dict[str, str]:
    typed = {name: row[column] for name, (row, column) in setting_cells(sheet).items()}
    return dict.fromkeys(SETTINGS, "") | typed


def _word_rows(sheet: Sheet) -> tuple[list[Row], int, int, int] | None:
    """The rows under the headings, and the columns of their key, text and original."""
    if not (found := sheet.find_header((*COLUMNS, _ORIGINAL))):
        return None
    place, columns = found
    return sheet.rows[place + 1 :], columns["key"], columns["text"], columns[_ORIGINAL]


def typed_over_the_original(sheet: Sheet, game: Game) -> list[str]:
    """Warn of labels typed in the column of the game's own words, where they are not read."""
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
    cells = {row.number: dict.fromkeys(row.filled(), "") for row in rows}
    for number, texts in enumerate(new_rows, first):
        cells[number] = dict(enumerate(texts))
    try:
        fill_in(path, sheet, cells)
    except UserError as error:
        return [f"its rows cannot list the words of {game.title} yet. {error}"]
    return [f"its rows now list the words of {game.title}."]
