"""What the game editor asks for. A draft is read by the same loader as any file is."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import BaseModel

from facedown.bots.roster import bot_title, offered
from facedown.rules.state import B
from facedown.ui.words import Words
from facedown_host.analysis.theory import design_warnings, prediction, theory_of
from facedown_host.common.errors import UserError
from facedown_host.common.files import decode
from facedown_host.compiler.edition import Edition, make_edition
from facedown_host.formats.contents import read_contents
from facedown_host.formats.load import load_game
from facedown_host.formats.sheets.read import read_table
from facedown_host.formats.sheets.sheet import read_sheets
from facedown_host.making.export import table_rows
from facedown_host.making.starter import grid_toml, starter
from facedown_host.model.editions import read_edition
from facedown_host.model.game import Game
from facedown_host.studio import games
from facedown_host.studio.draft import Layout, apply_edits, lay_out
from facedown_host.studio.folder import encoding_notes, without_folder
from facedown_host.studio.forms import Mistakes, Preview, blame, preview_game

# What a game keeps when its table is replaced. All else may speak of the old table's choices.
_KEPT_WITH_A_NEW_TABLE = ("title", "rounds", "start", "floor", "cap", "less_is_better", "continue")
_LARGEST_TABLE_SHOWN = 12


class Draft(BaseModel):
    source: str
    edits: dict[str, str] = {}
    file: str = ""  # in the folder; empty until it has been saved
    version: str = ""
    table: str | None = None  # cells from a spreadsheet, to take the place of its payouts
    bot: str = ""


@contextlib.contextmanager
def _as_file(draft: Draft) -> Iterator[Path]:
    """The draft with its edits, in a scratch folder. A UserError inside becomes `Mistakes`."""
    source, problems = apply_edits(draft.source, draft.edits)
    if problems:
        raise Mistakes(problems)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / f"{Path(draft.file).stem or 'draft'}.toml"
        path.write_text(source, encoding="utf-8", newline="\n")
        try:
            yield path
        except UserError as error:
            raise Mistakes(blame(error, path, draft.edits)) from None


def _load(path: Path) -> Game:
    return load_game(path, labels="refuse")


def open_game(folder: Path, name: str) -> dict[str, Any]:
    """A file of the folder's as it is, or a copy of a built-in game."""
    if (origin := games.locate(folder, name)) == name:
        title = f"My {load_game(name, labels='refuse').title}"
        copy = tomlkit.parse(starter(Path("copy.toml"), title, name, False).decode())
        copy.pop("scores", None)  # the original's range, which an edit is free to leave
        return _opened(Draft(source=copy.as_string()), [])
    path = Path(origin)
    data, notes = path.read_bytes(), encoding_notes(path)
    if path.suffix.lower() == ".toml":
        source = decode(data, path)
    else:  # a spreadsheet is edited as TOML, which has no trace of what was assumed in reading it
        game = _load(path)
        source = grid_toml({"title": game.title} | (read_contents(path, name).game or {}))
        notes += [without_folder(note, folder) for note in game.notes]
    return _opened(Draft(source=source, file=name, version=games.version_of(data)), notes)


def _opened(draft: Draft, notes: list[str]) -> dict[str, Any]:
    return {"file": draft.file, "version": draft.version, "notes": notes, "layout": layout(draft)}


def layout(draft: Draft) -> dict[str, Any]:
    if draft.table is not None:
        draft = Draft(source=_with_table(draft, draft.table), file=draft.file)
    with _as_file(draft) as path:
        source = path.read_text(encoding="utf-8")
        try:
            return asdict(lay_out(source, _load(path)))
        except UserError:  # the preview says what is wrong
            return asdict(Layout(source))


def _with_table(draft: Draft, cells: str) -> str:
    old = tomlkit.parse(apply_edits(draft.source, draft.edits)[0]).unwrap()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "table.tsv"
        path.write_text(cells, encoding="utf-8")
        try:
            table = read_table(read_sheets(path))
        except UserError as error:
            raise UserError(str(error).replace(str(path), "The new table")) from None
    data = {key: old[key] for key in _KEPT_WITH_A_NEW_TABLE if key in old} | table.settings
    # Merged on both sides, the settings come first in the file and prevail over the defaults.
    data = data | table.game_data() | data
    words = old.get("text", {})
    data["text"] |= {key: words[key] for key in words if key.startswith(("story", "word"))}
    return grid_toml(data)


def preview(draft: Draft) -> dict[str, Any]:
    """Its `source` is the file with every edit that could be read."""
    edited = {"source": apply_edits(draft.source, draft.edits)[0]}
    try:
        with _as_file(draft) as path:
            game = _load(path)
            found = preview_game(game)
            theory = theory_of(game)
            expected = prediction(theory)
            found.facts.append(expected.sentence if expected else "It is too large to solve.")
            found.warnings += design_warnings(theory)
            return asdict(found) | edited | _worked_out(game)
    except Mistakes as mistakes:
        problems = mistakes.problems
        if "" in problems and (key := _field_at_fault(draft)):
            problems = {key: problems[""]}
        return asdict(Preview(problems)) | edited


def _field_at_fault(draft: Draft) -> str | None:
    """For an error that names no key: the field typed in last, if all is well without it."""
    if not draft.edits:
        return None
    *earlier, last = draft.edits
    try:
        _compiled(Draft(source=draft.source, edits={key: draft.edits[key] for key in earlier}))
    except Mistakes:
        return None
    return last


def _compiled(draft: Draft) -> Edition:
    with _as_file(draft) as path:
        return make_edition(_load(path))


def _worked_out(game: Game) -> dict[str, Any]:
    """The first round's table, and whether a grid of those cells would be the very same game."""
    try:
        rows, lacks = table_rows(game)
    except UserError:
        return {"table": [], "may_be_grid": False}
    rows = rows[[row[0] for row in rows].index("") :]  # past the settings
    is_small = max(len(rows), len(rows[0])) <= _LARGEST_TABLE_SHOWN
    return {"table": rows if is_small else [], "may_be_grid": not lacks}


def trial(draft: Draft) -> tuple[Edition, dict[str, str]]:
    """The draft as a device stores it, and the titles of the bots that can play B, by name."""
    edition = _compiled(draft)
    names = offered(read_edition(edition.name, edition.data), B)
    return edition, {name: bot_title(name, Words(edition.game.text)) for name in names}


def save(folder: Path, draft: Draft) -> games.Saved:
    with _as_file(draft) as path:
        game, source = make_edition(_load(path)).game, path.read_bytes()  # one that a device takes
    if not draft.file:
        copy = tomlkit.parse(source)
        copy.pop("id", None)  # it takes its new file's name, and so does not replace the original
        return games.save_new(folder, game, copy.as_string().encode())
    return games.save_over(Path(games.locate(folder, draft.file)), draft.version, game, source)
