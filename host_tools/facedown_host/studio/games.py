"""The games that the studio offers: the built-in ones, and the files in the workshop folder."""

import hashlib
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file
from facedown_host.common.locks import locked
from facedown_host.formats.labels.read import builtin_label_paths
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.formats.sheets.settings import setting_in
from facedown_host.formats.sheets.sheet import SHEET_SUFFIXES, read_sheets
from facedown_host.formats.sheets.write import has_only_values
from facedown_host.making.starter import starter
from facedown_host.model.game import Game
from facedown_host.model.text import id_from_name
from facedown_host.preview.describe import rules_paragraphs
from facedown_host.studio.folder import users_files
from facedown_host.study.workshop.folder import read_folder

_SAVE_A_COPY = 'Press "Save a copy" to keep what you have typed.'


class Saved(TypedDict):
    file: str
    version: str


@dataclass
class Listed:
    name: str  # a built-in id, or a file in the folder
    title: str
    long_title: str  # for a label set, this names its game too
    about: str
    own: bool
    hint: str = ""  # the word or two beside it on a device's menu
    labels: bool = False
    broken: bool = False


def _shipped() -> list[str]:
    return [*builtin_paths(), *library_paths()]


def builtin_list() -> list[Listed]:
    order = _shipped()
    names = [*order, *builtin_label_paths()]
    names.sort(key=lambda name: order.index(name.partition(":")[0]))
    return [_listed(name, name) for name in names]


def folder_list(folder: Path) -> list[Listed]:
    """Its games and label sets. A team's words are sent to a table from the list of teams."""
    found = read_folder(folder)
    others = {*found.paper_logs, *(team.path for team in found.teams)}
    return [_listed(path.name, str(path)) for path in users_files(folder) if path not in others]


def _listed(name: str, source: str) -> Listed:
    is_own = name != source
    try:
        game = load_game(source)
        plain = load_game(source, labels="ignore") if game.labels else game
    except UserError as error:
        return Listed(name, name, name, str(error).replace(source, name), is_own, broken=True)
    long_title = f"{plain.title}, as {game.title}" if game.labels else game.title
    long_title += f" ({name})" * is_own
    about, hint = " ".join(rules_paragraphs(game)), game.text.get("about.hint", "")
    return Listed(name, game.title, long_title, about, is_own, hint, bool(game.labels))


def locate(folder: Path, name: str) -> str:
    """What to give the loader for a name from a page, which may reach nothing outside `folder`."""
    if name in _shipped() or name in builtin_label_paths():
        return name
    if name not in (path.name for path in users_files(folder)):
        raise UserError(f'There is no game called "{name}" in the folder. Pick one under Games.')
    return str(folder / name)


def version_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def save_new(folder: Path, game: Game, source: bytes) -> Saved:
    """The file is named after the title. Nothing that is there is replaced."""
    name = id_from_name(game.title, "The title")
    with locked(folder, shared_in=folder):
        if name in _shipped() or name in (path.stem.lower() for path in folder.iterdir()):
            raise UserError(f'There is already a game called "{name}". Change the title, and save.')
        replace_file(folder / f"{name}.toml", source)
    return Saved(file=f"{name}.toml", version=version_of(source))


def save_over(path: Path, version: str, game: Game, source: bytes) -> Saved:
    """`version` is that of the file when it was opened, so that no newer edit is overwritten."""
    with locked(path.parent, shared_in=path.parent):
        if version_of(path.read_bytes()) != version:
            raise UserError(
                f"{path.name} has been changed elsewhere since you opened it, so it is left as it"
                ' is. To keep both, change the title and press "Save a copy". Or reload the page.'
            )
        data = source if path.suffix.lower() == ".toml" else _as_spreadsheet(path, game, source)
        replace_file(path, data)
    return Saved(file=path.name, version=version_of(data))


def _as_spreadsheet(path: Path, game: Game, source: bytes) -> bytes:
    """A spreadsheet stays one, as long as that loses nothing of it or of the draft."""
    if not _is_bare_table(path):
        raise UserError(f"{path.name} holds more than the studio could write back. {_SAVE_A_COPY}")
    with tempfile.TemporaryDirectory() as scratch:
        draft, copy = Path(scratch) / f"{path.stem}.toml", Path(scratch) / path.name
        draft.write_bytes(source)
        copy.write_bytes(starter(copy, game.title, str(draft), False))
        read_back = load_game(copy)
        if (read_back.rules, read_back.text) != (game.rules, game.text):
            raise UserError(f"A spreadsheet cannot hold all of these changes. {_SAVE_A_COPY}")
        return copy.read_bytes()


def _is_bare_table(path: Path) -> bool:
    """Whether it has nothing but settings and a grid: no notes, formulas or other sheet."""
    if path.suffix.lower() not in SHEET_SUFFIXES:
        return False
    sheet, *more = read_sheets(path)
    rows, columns = next(iter(load_game(path).rules.decisions.values()))
    cells = sum(len(row.filled()) for row in sheet.rows if not setting_in(row))
    is_all_grid = not more and cells < (len(rows) + 1) * (len(columns) + 1)
    return is_all_grid and has_only_values(path)
