"""Saving, renaming, copying and deleting the teacher's games.

A game's id is its file's name, and logs, lessons and workbooks know it by that. So renaming changes
only its title, and the name of a deleted game is never given to another.
"""

import contextlib
import itertools
import re
from pathlib import Path

import tomlkit

from facedown_host.common.errors import UserError
from facedown_host.common.files import decode, replace_file
from facedown_host.common.locks import locked
from facedown_host.common.wording import listed
from facedown_host.formats.contents import read_contents
from facedown_host.formats.load import load_game
from facedown_host.model.text import id_from_name
from facedown_host.studio import games
from facedown_host.studio.editor.draft import Draft, base_of, build, load
from facedown_host.studio.editor.opening import open_game
from facedown_host.studio.editor.spreadsheet import DoesNotFit, as_spreadsheet
from facedown_host.studio.folder import users_files
from facedown_host.studio.forms import Mistakes
from facedown_host.study.log.columns import DEFAULT_LOG
from facedown_host.study.log.file import keep_words

DELETED = "deleted-games"
_KEPT_BY_WINDOWS = ("con", "prn", "aux", "nul")  # no file can be called con.toml there


def save(folder: Path, draft: Draft, as_copy: bool = False) -> str:
    """Returns the name of its file."""
    source, game = build(folder, draft)
    with locked(folder, shared_in=folder):
        path = None if as_copy or not draft.file else _unchanged(folder, draft)
        title = games.free_title(folder, game.title, but=path.name if path else "")
        if title != game.title and not as_copy and not (path and _has_title(path, game.title)):
            raise Mistakes({"": "Another game has this title. Change it."})
        if not path:
            document = tomlkit.parse(source)
            document.pop("id", None)  # it takes its file's name, and so replaces no other game
            document["title"] = title
            path, source = folder / f"{_free_name(folder, title)}.toml", document.as_string()
        is_toml = path.suffix.lower() == ".toml"
        replace_file(path, source.encode() if is_toml else as_spreadsheet(path, draft))
    return path.name


def _unchanged(folder: Path, draft: Draft) -> Path:
    """The draft's file, if that is still as it was opened."""
    path = folder / draft.file
    if path not in users_files(folder) or games.version_of(path.read_bytes()) != draft.version:
        raise UserError(
            f"{draft.file} has been changed or deleted since you opened it, so nothing was saved."
            ' To keep what is on this page, press "Save a copy". To drop it, reload the page.'
        )
    return path


def _has_title(path: Path, title: str) -> bool:
    return games.listing(path.name, str(path)).title == title


def _free_name(folder: Path, title: str) -> str:
    """A file's name in the title's own script, whose id no game has or had."""
    paths = [*folder.iterdir(), *folder.glob(f"{DELETED}/*")]
    taken = {*games.shipped(), *_KEPT_BY_WINDOWS, *(id_from_name(path.stem, "") for path in paths)}
    stem = id_from_name(title, "The title")
    if not re.search("[a-z]", title.casefold()):
        stem = re.sub(r"[\W_]+", "-", title).strip("-") or stem
    names = (stem[:30].strip("-") + f"-{number}" * (number > 1) for number in itertools.count(1))
    return next(name for name in names if id_from_name(name, "") not in taken)


def rename(folder: Path, name: str, title: str) -> None:
    draft = open_game(folder, _own(folder, name).name)[0]
    draft.edits["title"] = title
    try:
        save(folder, draft)
    except Mistakes as mistakes:
        raise UserError(" ".join(mistakes.problems.values())) from None
    except DoesNotFit:
        raise UserError(
            f"{name} has no place for a title. In the spreadsheet, add a row above the table: the"
            " word title, and in the next cell the new name."
        ) from None


def copy(folder: Path, name: str) -> str:
    """Returns the copy's title."""
    return load_game(folder / save(folder, open_game(folder, name)[0], as_copy=True)).title


def _own(folder: Path, name: str) -> Path:
    if name not in (own.name for own in games.folder_list(folder)):
        raise UserError(f'There is no game called "{name}" in the folder. Reload the page.')
    return folder / name


def delete(folder: Path, name: str) -> None:
    with locked(folder, shared_in=folder):
        path = _own(folder, name)
        if users := [other.name for other in users_files(folder) if _tells(other) == name]:
            raise UserError(f"This is the game of {listed(users)}. Delete or change that first.")
        with contextlib.suppress(UserError):  # plays on paper cite it by nothing but its id
            keep_words(folder / DEFAULT_LOG, [load_game(path, labels="ignore"), load_game(path)])
        (bin := folder / DELETED).mkdir(exist_ok=True)
        if (bin / name).exists():
            (bin / name).rename(bin / f"{_free_name(folder, path.stem)}{path.suffix}")
        path.rename(bin / name)


def _tells(path: Path) -> str:
    """The game that a label set or a team's workbook has words for."""
    try:
        labels = read_contents(path, path.name).labels
    except UserError:
        return ""
    return base_of(path.parent, labels.game) if labels and labels.game else ""


def deleted(folder: Path) -> list[dict[str, str]]:
    """Each one's `name`, `title` and `id`. One that cannot be read has no id."""

    def entry(path: Path) -> dict[str, str]:
        try:
            is_toml = path.suffix.lower() == ".toml"  # a label set's game is not beside it now
            source = decode(path.read_bytes(), path) if is_toml else ""
            game = load(folder, source, path.name) if is_toml else load_game(path)
        except UserError:
            return {"name": path.name, "title": path.name, "id": ""}
        return {"name": path.name, "title": game.title, "id": game.full_id}

    return list(map(entry, users_files(folder / DELETED))) if (folder / DELETED).is_dir() else []


def restore(folder: Path, name: str) -> None:
    with locked(folder, shared_in=folder):
        titles = {own["name"]: own["title"] for own in deleted(folder)}
        if not (title := titles.get(name)):
            raise UserError(f"{name} is not among the deleted games. Reload the page.")
        if (folder / name).exists():
            raise UserError(f"The folder has another {name} now. Move that away first.")
        if any(own.title.casefold() == title.casefold() for own in games.folder_list(folder)):
            raise UserError(f"Another game is called {title} now. Rename that first.")
        (folder / DELETED / name).rename(folder / name)
