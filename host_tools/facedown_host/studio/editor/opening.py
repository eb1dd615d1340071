"""The draft that the editor starts from: an empty table, a file of the teacher's, or a copy."""

from pathlib import Path

import tomlkit

from facedown_host.common.errors import UserError
from facedown_host.common.files import decode, read_bytes
from facedown_host.formats.contents import read_contents
from facedown_host.formats.load import game_path, load_game
from facedown_host.formats.sheets.read import sheet_with_table
from facedown_host.formats.sheets.sheet import MAX_SHEET_BYTES, SHEET_SUFFIXES, read_sheets
from facedown_host.making.starter import grid_toml, starter
from facedown_host.model.text import plain_name
from facedown_host.studio.editor.draft import BLANK, Draft, edited
from facedown_host.studio.editor.pasting import Pasted, table_of
from facedown_host.studio.editor.table import Table
from facedown_host.studio.folder import encoding_notes, without_folder
from facedown_host.studio.games import free_title, locate, version_of


def new_game(folder: Path) -> Draft:
    empty = Table.of([["", "", ""] for _ in range(3)])
    return Draft(source=BLANK, edits={"title": free_title(folder, "New game")}, table=empty)


def new_words(folder: Path, name: str) -> Draft:
    """A label set for that game, whose title it does not give away."""
    locate(folder, name)
    words = {"format": 1, "game": name, "title": free_title(folder, "New words")}
    return Draft(source=tomlkit.dumps(words))


def open_game(folder: Path, name: str) -> tuple[Draft, list[str]]:
    """A file of the folder's as it is, or a copy of a built-in; and what was assumed about it."""
    if (origin := locate(folder, name)) == name:
        return _copy(folder, name), []
    path = Path(origin)
    data, notes = read_bytes(path, MAX_SHEET_BYTES), encoding_notes(path)
    if path.suffix.lower() == ".toml":
        draft = Draft(source=decode(data, path))
    else:
        draft, more = _from_table(path)
        notes += [without_folder(note, folder) for note in more]
    draft.file, draft.version = name, version_of(data)
    return draft, notes


def _copy(folder: Path, name: str) -> Draft:
    game = load_game(name)
    title = free_title(folder, f"My {game.title}")
    if not game.labels:
        return Draft(source=starter(Path("copy.toml"), title, name, False).decode(), inherited=True)
    words = tomlkit.parse(game_path(name).read_text("utf-8"))
    words.pop("id", None)
    return Draft(source=words.as_string(), edits={"title": title})


def _from_table(path: Path) -> tuple[Draft, list[str]]:
    """A spreadsheet is edited as TOML. One that cannot be read opens with its cells as they are."""
    is_sheet = path.suffix.lower() in SHEET_SUFFIXES
    found = table_of(sheet_with_table(read_sheets(path))) if is_sheet else Pasted()
    try:
        game = load_game(path, labels="refuse")
    except UserError as error:
        if not found.table:
            raise
        edits = {"title": plain_name(path.stem)} | found.edits
        draft = Draft(source=BLANK, edits=edits, table=found.table)
        is_marked = bool(edited(draft)[1])  # and so needs no address of a cell in the file
        return draft, found.notes if is_marked else [str(error), *found.notes]
    data = {"title": game.title} | (read_contents(path, path.name).game or {})
    # TOML has only pairs, and a zero-sum spreadsheet should keep its one number a cell.
    table = found.table if found.table and found.table.zero_sum else None
    return Draft(source=grid_toml(data), table=table), list(game.notes)
