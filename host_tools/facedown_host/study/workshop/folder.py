"""What a workshop's folder holds: a workbook for each team, and logs."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.wording import listed
from facedown_host.device.device import screen_name
from facedown_host.formats.contents import read_contents
from facedown_host.formats.labels.read import holds_labels
from facedown_host.formats.load import load_game
from facedown_host.formats.sheets.cells import YES_OR_NO
from facedown_host.formats.sheets.read import holds_table
from facedown_host.formats.sheets.sheet import SHEET_SUFFIXES, Sheet, read_sheets
from facedown_host.model.game import Game
from facedown_host.model.text import id_from_name
from facedown_host.study.log.columns import DEFAULT_LOG, PAPER_COLUMNS, REHEARSAL
from facedown_host.study.log.file import MAX_LOG_BYTES
from facedown_host.study.workshop.workbook import read_settings, typed_over_the_original

REMOVED_TEAMS = "removed-teams"  # the folder to which the studio moves their workbooks
# What Facedown itself keeps in the folder, and what systems and spreadsheets hide there.
_EXPECTED = re.compile(
    rf"[~.].*|facedown-report\.html|.*-games|.*\.lesson\.toml|reports|tables|{REMOVED_TEAMS}"
    r"|desktop\.ini|Thumbs\.db"
    r"|(Run workshop|Open studio)\.(bat|command|desktop)"
)


@dataclass(eq=False)
class Team:
    path: Path
    device: str
    sheet: Sheet | None = None  # the one with its labels
    labels: str = ""  # its label set's id, as logs have it
    games: list[Game] = field(default_factory=list)  # the plain game, then the team's own, if any
    # The versions that its study gives to testers. There are none if the workbook needs fixing.
    arms: list[Game] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass
class Folder:
    path: Path
    teams: list[Team] = field(default_factory=list)
    paper_logs: list[Path] = field(default_factory=list)
    other_games: list[Path] = field(default_factory=list)  # that are no team's
    errors: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # notes on the files that are neither

    @property
    def log(self) -> Path:
        return self.path / DEFAULT_LOG


def read_folder(folder: Path) -> Folder:
    found = Folder(folder)
    tables: list[Path] = []
    others: list[Path] = []
    for path in sorted(folder.iterdir(), key=lambda path: (len(path.name), path.name)):
        if _EXPECTED.fullmatch(path.name) or path == found.log:
            continue
        try:
            is_sheet = path.suffix.lower() in SHEET_SUFFIXES and not path.is_dir()
            sheets = read_sheets(path, MAX_LOG_BYTES) if is_sheet else []
            if not _take(found, path, sheets):
                (tables if any(map(holds_table, sheets)) else others).append(path)
        except UserError as error:
            found.errors.append(str(error))
    for path in _unused(found, tables):
        _take_table(found, path)
    games = [*tables, *(path for path in others if path.suffix.lower() == ".toml")]
    found.other_games = _unused(found, games)
    if names := [path.name + "/" * path.is_dir() for path in _unused(found, others)]:
        found.passed_over.append(
            f"passed over {listed(names)}. A team's workbook or a log is read if it is in this very"
            f" folder, has its headings, and ends in {listed(SHEET_SUFFIXES, 'or')}."
        )
    _refuse_shared_devices(found)
    return found


def _take(found: Folder, path: Path, sheets: list[Sheet]) -> bool:
    """Add the file as a log, a team's workbook or both. Returns False if it is neither."""
    logs = [sheet for sheet in sheets if sheet.find_header(PAPER_COLUMNS)]
    if not all(map(_is_rehearsal, logs)):
        found.paper_logs.append(path)
    if worded := next((s for s in sheets if s not in logs and holds_labels(s)), None):
        settings = read_settings(worded)
        found.teams.append(Team(path, settings["device"] or path.stem, worded))
        _load(found.teams[-1], worded, settings)
    return bool(logs or worded)


def _is_rehearsal(log: Sheet) -> bool:
    if not (found := log.find_header(["device"])):
        return False
    place, columns = found
    return {row[columns["device"]] for row in log.rows[place + 1 :]} == {REHEARSAL}


def _unused(found: Folder, paths: list[Path]) -> list[Path]:
    """Those of `paths` that no workbook names as its game."""
    used = {Path(team.games[0].source) for team in found.teams if team.games}
    return [path for path in paths if path not in used]


def _take_table(found: Folder, path: Path) -> None:
    """A team may hand in a bare table under its own name, in place of a workbook."""
    number = re.fullmatch(r"team-(\d+)", path.stem)
    if not number or any(team.path.stem == path.stem for team in found.teams):
        found.passed_over.append(
            f"passed over {path.name}, which holds a table. To have it played, type its name in"
            " the game cell of a team's workbook."
        )
        return
    try:
        games = [load_game(path)]
    except UserError as error:
        found.errors.append(str(error))
    else:
        notes = list(games[0].notes)
        found.teams.append(Team(path, f"Team {number[1]}", None, path.stem, games, games, notes))


def _refuse_shared_devices(found: Folder) -> None:
    by_device: dict[str, Team] = {}
    for team in found.teams:
        if (first := by_device.setdefault(team.device.casefold(), team)) is not team:
            found.errors.append(
                f"{team.path}: device: {first.path.name} names {team.device} too. Change one,"
                " or keep older copies in another folder."
            )
            first.arms, team.arms = [], []


def _load(team: Team, sheet: Sheet, settings: dict[str, str]) -> None:
    path = team.path
    labels = read_contents(path, str(path)).labels
    team.labels = labels.id if labels else id_from_name(path.stem, str(path))
    try:
        team.device = screen_name(team.device)
    except UserError as error:
        raise UserError(f"{path}: device: {error}") from None
    if (plain_too := YES_OR_NO.get(settings["plain too"].casefold() or "yes")) is None:
        raise UserError(f"{path}: plain too: should be yes or no.")
    team.games = [load_game(path, labels="ignore")]
    team.warnings = typed_over_the_original(sheet, team.games[0])
    if labels and labels.words:
        team.games.append(load_game(path))
    team.warnings += team.games[-1].notes
    team.arms = team.games[:] if plain_too else team.games[-1:]
