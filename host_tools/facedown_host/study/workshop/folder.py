"""What a workshop's folder holds: a workbook for each team, and logs."""

from dataclasses import dataclass, field
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.device.device import screen_name
from facedown_host.formats.contents import read_contents
from facedown_host.formats.labels.read import holds_labels
from facedown_host.formats.load import load_game
from facedown_host.formats.sheets.sheet import SHEET_SUFFIXES, Sheet, read_sheets
from facedown_host.formats.sheets.table import ANSWERS
from facedown_host.model.game import Game
from facedown_host.model.text import id_from_name
from facedown_host.study.log.columns import DEFAULT_LOG, PAPER_COLUMNS
from facedown_host.study.workshop.workbook import read_settings, typed_over_the_original


@dataclass(eq=False)
class Team:
    path: Path
    device: str
    sheet: Sheet | None = None  # the one with its labels
    labels: str = ""  # its label set's id, as logs have it
    games: list[Game] = field(default_factory=list)  # the plain game, then the team's own, if any
    arms: list[Game] = field(default_factory=list)  # for testers; none if it needs fixing
    warnings: list[str] = field(default_factory=list)


@dataclass
class Folder:
    path: Path
    teams: list[Team] = field(default_factory=list)
    paper_logs: list[Path] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    @property
    def log(self) -> Path:
        return self.path / DEFAULT_LOG


def read_folder(folder: Path) -> Folder:
    """Spreadsheets that hold neither labels nor a log, such as tables, are passed over."""
    found = Folder(folder)
    for path in sorted(folder.iterdir(), key=lambda path: (len(path.name), path.name)):
        if path.suffix.lower() not in SHEET_SUFFIXES or path.name[0] in "~." or path == found.log:
            continue
        try:
            sheets = read_sheets(path)
            if logs := [s for s in sheets if s.find_header(PAPER_COLUMNS)]:
                found.paper_logs.append(path)
            if worded := next((s for s in sheets if s not in logs and holds_labels(s)), None):
                settings = read_settings(worded)
                found.teams.append(Team(path, settings["device"] or path.stem, worded))
                _load(found.teams[-1], worded, settings)
        except UserError as error:
            found.errors.append(str(error))
    by_device: dict[str, Team] = {}
    for team in found.teams:
        if (first := by_device.setdefault(team.device.casefold(), team)) is not team:
            found.errors.append(
                f"{team.path}: device: {first.path.name} names {team.device} too. Change one,"
                " or keep older copies in another folder."
            )
            first.arms, team.arms = [], []
    return found


def _load(team: Team, sheet: Sheet, settings: dict[str, str]) -> None:
    path = team.path
    labels = read_contents(path, str(path)).labels
    team.labels = labels.id if labels else id_from_name(path.stem, str(path))
    try:
        team.device = screen_name(team.device)
    except UserError as error:
        raise UserError(f"{path}: device: {error}") from None
    if (plain_too := ANSWERS.get(settings["plain too"].casefold() or "yes")) is None:
        raise UserError(f"{path}: plain too: should be yes or no.")
    team.games = [load_game(path, labels="ignore")]
    team.warnings = typed_over_the_original(sheet, team.games[0])
    if labels and labels.words:
        team.games.append(load_game(path))
    team.warnings += team.games[-1].notes
    team.arms = team.games[:] if plain_too else team.games[-1:]
