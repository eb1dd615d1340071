"""A team's page and its line in the teacher's list. Both work on the team's own workbook."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from facedown_host.common.errors import UserError
from facedown_host.common.locks import locked
from facedown_host.compiler.device_limits import why_not_on_device
from facedown_host.formats.labels.apply import apply_labels, full_key
from facedown_host.formats.labels.blank import keys_to_ask
from facedown_host.formats.load import load_game
from facedown_host.model.game import Game
from facedown_host.model.text import id_from_name, plain_name
from facedown_host.studio.course.version import Version, make_version
from facedown_host.studio.folder import encoding_notes, users_files, without_folder
from facedown_host.studio.forms import Mistakes, Preview, blame, preview_game, word_sections
from facedown_host.studio.games import locate
from facedown_host.studio.workbook import Workbook
from facedown_host.study.workshop.folder import REMOVED_TEAMS, Team, read_folder
from facedown_host.study.workshop.workbook import SETTINGS, write_workbooks


class Words(BaseModel):
    edits: dict[str, str]
    was: dict[str, str] = {}  # each field's text when the page read it


@dataclass
class TeamLine:
    file: str
    name: str
    title: str  # of its story, once it has one
    settings: dict[str, str]
    problems: list[str]
    notes: list[str]


@dataclass
class Roster:
    """The teams, and what there is to say of the folder that is no one team's concern."""

    teams: list[TeamLine]
    problems: list[str]
    notes: list[str]

    @property
    def files(self) -> list[str]:
        return [team.file for team in self.teams]


def read_roster(folder: Path) -> Roster:
    found = read_folder(folder)
    errors = [without_folder(error, folder) for error in found.errors]
    lines = [_line(team, errors) for team in found.teams]
    others = [error for error in errors if not any(error in line.problems for line in lines)]
    return Roster(lines, others, encoding_notes(*users_files(folder)))


def _line(team: Team, errors: list[str]) -> TeamLine:
    """Of the folder's `errors`, the team's own are those that start with its workbook's name."""
    file, folder = team.path.name, team.path.parent
    settings = dict.fromkeys(SETTINGS, "")
    with contextlib.suppress(UserError):  # a bare payout table has no settings
        workbook = Workbook(team.path)
        settings = {key: workbook.text(key) for key in SETTINGS}
    problems = [error for error in errors if error.startswith(file)]
    title = next((game.title for game in team.games if game.labels), "")
    notes = [without_folder(note, folder) for note in team.warnings]
    return TeamLine(file, plain_name(team.path.stem), title, settings, problems, notes)


def add_team(folder: Path, after: int) -> str:
    """Its number is above `after`, since a team's link and its results go by its number."""
    with locked(folder, shared_in=folder):
        present = {path.stem for path in folder.iterdir()}
        present |= {f"team-{number}" for number in range(after + 1)}
        while not (written := write_workbooks(folder, after + 1, "", present)):
            after += 1
    return plain_name(written[0].stem)


def remove_team(path: Path) -> None:
    """Its workbook is put aside, and the log keeps the words that its plays had."""
    with locked(path.parent, shared_in=path.parent):
        (aside := path.parent / REMOVED_TEAMS).mkdir(exist_ok=True)
        if (aside / path.name).exists():
            raise UserError(
                f"{REMOVED_TEAMS} has another {path.name} already. Move that away first."
            )
        path.rename(aside / path.name)


def change_setting(path: Path, key: str, value: str, was: str) -> None:
    with locked(path.parent, shared_in=path.parent):
        workbook = Workbook(path)
        if _is_newer(workbook.text(key), was, value):
            raise UserError(f'Somebody else has just changed {key} to "{workbook.text(key)}".')
        if key == "game":
            game = load_game(locate(path.parent, value), labels="refuse")
            try:
                _labelled(game, path, workbook.words)
            except UserError:
                raise UserError(
                    f"{plain_name(path.stem)} has written words that do not fit {game.title}."
                    " Empty them on its page first, or add another team."
                ) from None
        workbook.write({key: value})


def _is_newer(stored: str, was: str, typed: str) -> bool:
    return stored.split() not in (was.split(), typed.split())


def _labelled(game: Game, path: Path, words: Mapping[str, str]) -> Game:
    """As in a cell, a line break starts a paragraph. With no words, it is the plain game."""
    typed = {key: re.sub(r"\n+", "\n\n", text) for key, text in words.items() if text.strip()}
    return apply_labels(game, typed, id_from_name(path.stem, path.name), "") if typed else game


class _TeamWords:
    """A workbook's words by their full keys, though it may have `blue` for `choice.blue`."""

    def __init__(self, path: Path) -> None:
        self.path, self.workbook = path, Workbook(path)
        self.game = load_game(path, labels="ignore")
        self.rows = dict(self._rows())
        self.words = {key: self.workbook.text(typed) for key, typed in self.rows.items()}

    def _rows(self) -> Iterator[tuple[str, str]]:
        words = self.workbook.words
        for typed in words:
            yield full_key(self.game, typed, words, f"{self.path}: {typed}"), typed

    def edited(self, edits: Mapping[str, str]) -> Game:
        """Only words can be changed from a team's page: not its game, and not its table."""
        if strays := edits.keys() - {"title", *keys_to_ask(self.game)}:
            raise UserError(f"This team's game has no {min(strays)[:40]}. Reload the page.")
        return _labelled(self.game, self.path, self.words | dict(edits))


def read_words(path: Path) -> dict[str, Any]:
    stored = _TeamWords(path)
    sections = word_sections(
        stored.game, lambda own: replace(own, value=stored.words.get(own.key, ""), hint=own.value)
    )
    return {"game": stored.game.title, "sections": list(map(asdict, sections))}


def preview_words(path: Path, words: Words) -> dict[str, Any]:
    stored = _TeamWords(path)
    try:
        game = stored.edited(words.edits)
        if why_not_on_device(game):
            return asdict(Preview(facts=["No device can show this. Phones can: press Try it."]))
        return asdict(preview_game(game))
    except UserError as error:
        return asdict(Preview(blame(error, "", words.edits)))


def playable(path: Path, words: Words) -> Version:
    try:
        return make_version(_TeamWords(path).edited(words.edits))
    except UserError as error:
        raise Mistakes(blame(error, "", words.edits)) from None


def save_words(path: Path, words: Words) -> dict[str, str]:
    """Saves every field but those that a teammate has changed meanwhile, and gives their text."""
    with locked(path.parent, shared_in=path.parent):
        stored = _TeamWords(path)
        theirs = {key: stored.words.get(key, "") for key in words.edits}
        clashes = {
            key: text
            for key, text in theirs.items()
            if _is_newer(text, words.was.get(key, ""), words.edits[key])
        }
        edits = {key: text.strip() for key, text in words.edits.items() if key not in clashes}
        try:
            _ = stored.edited(edits).text  # which finds any bad blank
        except UserError as error:
            raise Mistakes(blame(error, "", edits)) from None
        if edits:
            stored.workbook.write({stored.rows.get(key, key): text for key, text in edits.items()})
    return clashes
