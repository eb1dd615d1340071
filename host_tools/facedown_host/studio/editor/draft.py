"""A game that is being edited, and what it comes to: a game, or problems beside their fields."""

import re
from pathlib import Path

import tomlkit
from pydantic import BaseModel

from facedown_host.common.errors import UserError
from facedown_host.common.tomlfile import MAX_FILE_BYTES, parse_toml
from facedown_host.formats.contents import GAME_SUFFIXES
from facedown_host.formats.labels.apply import apply_labels
from facedown_host.formats.labels.read import labels_from_toml
from facedown_host.formats.load import builtin_paths, compile_game, load_game
from facedown_host.formats.sheets.table import DEFAULT_ROUNDS
from facedown_host.model.game import Game
from facedown_host.studio.editor.fields import Layout, apply_edits, lay_out
from facedown_host.studio.editor.table import Table, read_cells, write_table
from facedown_host.studio.folder import users_files
from facedown_host.studio.forms import Mistakes, Problems, as_sentence
from facedown_host.studio.games import locate

# The least that is a game. A draft's table takes the place of its grid.
BLANK = f"""format = 1
title = "New game"
rounds = {DEFAULT_ROUNDS}
choices = ["x"]

# A's choices. Each cell is [A's payout, B's payout].
[grid]
x = [[0, 0]]
"""
_SOURCE = "The game file"
_KEY = re.compile(r"(?:text: )?([a-z_][\w.\[\]-]*): (.*)", re.DOTALL)
# The loader speaks of a file. This is how a form would say the same.
_ON_THE_PAGE = {
    r"(?<=\w)\[(\d+)\]\.(?=\w)": r" \1, ",  # step[2].choices
    r"(?<=\w)\[(\d+)\]": r" \1",
    "the floor": "“Never below”",
    "the cap": "“Never above”",
    ", without quotes": "",
    "Add rounds = N, .*": "Fill in Rounds.",
}


class Draft(BaseModel):
    source: str  # TOML, even for a spreadsheet
    edits: dict[str, str] = {}  # by field, with the latest last
    table: Table | None = None
    file: str = ""  # in the folder; empty until it has been saved
    version: str = ""  # of that file, when it was read
    inherited: bool = False  # whether `source` is a built-in game's, and not the teacher's


def edited(draft: Draft) -> tuple[str, Problems]:
    """The file with all that could be read, and what could not."""
    try:
        document = tomlkit.parse(draft.source)
    except (ValueError, RecursionError):  # the loader says what is wrong with it
        return draft.source, {}
    problems: Problems = {}
    if draft.table and isinstance(document.get("grid"), dict):
        read, problems = read_cells(draft.table)
        if not problems:
            write_table(document, read)
    if mistyped := apply_edits(document, draft.edits):
        problems.pop("", None)
    return document.as_string(), problems | mistyped


def as_text(draft: Draft) -> str:
    """The file, to edit as text. Raises `Mistakes` if that would drop anything that was typed."""
    if draft.table and not any(map(any, draft.table.cells)):
        draft = draft.model_copy(update={"table": None})
    source, problems = edited(draft)
    if problems:
        raise Mistakes(problems)
    return source


def load(folder: Path, source: str, file: str) -> Game:
    """As `load_game` would, if `source` were saved in the folder."""
    if len(source.encode()) > MAX_FILE_BYTES:
        raise UserError(f"{_SOURCE}: is over the limit of {MAX_FILE_BYTES:,} bytes.")
    data, name = parse_toml(source, _SOURCE), Path(file).stem or "draft"
    if "game" not in data:
        return compile_game(data, name, _SOURCE)
    labels = labels_from_toml(data, name, _SOURCE)
    game = load_game(locate(folder, base_of(folder, labels.game)), labels="refuse")
    return apply_labels(game, labels.words, labels.id, _SOURCE)


def base_of(folder: Path, name: str) -> str:
    """The game that a label set or a workbook means by `name`, which may lack its ending."""
    files = (path.name for path in users_files(folder) if name not in builtin_paths())
    return next((file for file in files if file.removeprefix(name) in GAME_SUFFIXES), name)


def layout_of(folder: Path, draft: Draft) -> Layout:
    try:
        return lay_out(draft.source, load(folder, draft.source, draft.file))
    except UserError:  # the preview says what is wrong
        return Layout()


def build(folder: Path, draft: Draft) -> tuple[str, Game]:
    """The file and its game. Raises `Mistakes`."""
    source, problems = edited(draft)
    if problems:
        raise Mistakes(problems)
    try:
        return source, load(folder, source, draft.file)
    except UserError as error:
        raise Mistakes(_blame(folder, draft, str(error).removeprefix(f"{_SOURCE}: "))) from None


def _blame(folder: Path, draft: Draft, message: str) -> Problems:
    """A message starts with a key of the file, which means nothing to someone at a form."""
    if not (fields := layout_of(folder, draft).fields()):  # it is being edited as text
        return {"": as_sentence(message, "The game") if ": " not in message else message}
    found = _KEY.fullmatch(message)
    key, problem = found.groups() if found else ("", message)
    for pattern, words in _ON_THE_PAGE.items():
        key, problem = re.sub(pattern, words, key), re.sub(pattern, words, problem)
    problem = as_sentence(problem, "This" if key else "The game")
    named = [own for own in (found[1], f"text.{found[1]}") if own in fields] if found else []
    if at_fault := named or _last_edit_at_fault(folder, draft):
        return {at_fault[0]: problem}
    return {"": f"In the game file, at {key}: {problem}" if key else problem}


def _last_edit_at_fault(folder: Path, draft: Draft) -> list[str]:
    """The field that was typed in most lately, of those without which all is well."""
    for key in list(draft.edits)[:-4:-1]:
        others = {other: text for other, text in draft.edits.items() if other != key}
        try:
            load(folder, edited(draft.model_copy(update={"edits": others}))[0], draft.file)
        except UserError:
            continue
        return [key]
    return []
