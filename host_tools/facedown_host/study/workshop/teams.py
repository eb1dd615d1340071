"""A team's workbook: a label set in a spreadsheet, under a few rows for its game and device."""

from dataclasses import dataclass, field
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file
from facedown_host.compiler.edition import Edition, make_edition
from facedown_host.device.device import screen_name
from facedown_host.formats.contents import read_contents
from facedown_host.formats.labels.blank import label_rows
from facedown_host.formats.labels.read import COLUMNS, holds_labels
from facedown_host.formats.load import load_game
from facedown_host.formats.sheets.sheet import SHEET_SUFFIXES, Row, Sheet, heading, read_sheets
from facedown_host.formats.sheets.table import ANSWERS
from facedown_host.formats.sheets.write import sheet_bytes
from facedown_host.model.game import Game
from facedown_host.preview.fit import spoilt_text
from facedown_host.preview.trial import trial_screens
from facedown_host.study.log.columns import PAPER_COLUMNS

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


@dataclass(eq=False)
class Team:
    path: Path
    device: str
    arms: list[Edition] = field(default_factory=list)  # none if the workbook needs fixing
    games: list[Game] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass
class Folder:
    teams: list[Team] = field(default_factory=list)
    paper_logs: list[Path] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def write_workbooks(folder: Path, teams: int, device: str = "") -> list[Path]:
    """Those of team-1.xlsx and on that are not there yet."""
    written = []
    for number in range(1, teams + 1):
        if not (path := folder / f"team-{number}.xlsx").exists():
            name = STARTING_GAMES[(number - 1) % len(STARTING_GAMES)]
            _write(path, load_game(name), [name, device or f"Team {number}", "yes"])
            written.append(path)
    return written


def _write(path: Path, game: Game, settings: list[str]) -> None:
    header, _, *words = label_rows(game, settings[0], "")
    top = [[key, value, why] for (key, why), value in zip(_SETTINGS.items(), settings, strict=True)]
    replace_file(path, sheet_bytes([*top, [""], header, *words], path.suffix.lower(), "labels"))


def read_folder(folder: Path, log: Path) -> Folder:
    """Spreadsheets that hold neither labels nor a log, such as tables, are passed over."""
    found = Folder()
    for path in sorted(folder.iterdir(), key=lambda path: (len(path.name), path.name)):
        if path.suffix.lower() not in SHEET_SUFFIXES or path.name[0] in "~." or path == log:
            continue
        try:
            sheets = read_sheets(path)
            if logs := [s for s in sheets if s.find_header(PAPER_COLUMNS)]:
                found.paper_logs.append(path)
            if worded := next((s for s in sheets if s not in logs and holds_labels(s)), None):
                settings = _settings(worded)
                found.teams.append(Team(path, settings["device"] or path.stem))
                _check(found.teams[-1], settings, sheets)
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


def _settings(sheet: Sheet) -> dict[str, str]:
    found = {}
    for row in sheet.rows:
        first = row.filled()[0]
        found[heading(row[first]).removesuffix("_name")] = row[first + 1]
    return {key: found.get(heading(key), "") for key in _SETTINGS}


def _check(team: Team, settings: dict[str, str], sheets: list[Sheet]) -> None:
    path = team.path
    try:
        team.device = screen_name(team.device)
    except UserError as error:
        raise UserError(f"{path}: device: {error}") from None
    if (plain_too := ANSWERS.get(settings["plain too"].casefold() or "yes")) is None:
        raise UserError(f"{path}: plain too: should be yes or no.")
    plain, labels = load_game(path, labels="ignore"), read_contents(path, str(path)).labels
    team.games, team.warnings = [plain], _typed_over_the_original(sheets, plain)
    if labels and labels.words:
        team.games.append(labelled := load_game(path))
        edition = make_edition(labelled)
        screens = trial_screens(edition, "keypad", "side")
        team.warnings += [*labelled.notes, *spoilt_text(labelled, screens)]
        team.arms = [make_edition(plain), edition] if plain_too else [edition]
        return
    team.arms = [make_edition(plain)]
    team.warnings += plain.notes
    if _is_blank_for_another_game(sheets, plain):
        try:
            _write(path, plain, list(settings.values()))
            team.warnings += [f"its rows now list the words of {plain.id}."]
        except UserError:
            team.warnings += [f"close it and run again, to have it list the words of {plain.id}."]


def _is_blank_for_another_game(sheets: list[Sheet], game: Game) -> bool:
    """Only then is a workbook written again: it holds nothing that anybody typed."""
    if len(sheets) > 1 or not (header := sheets[0].find_header(COLUMNS)):
        return False
    above, rows = sheets[0].rows[: header[0]], sheets[0].rows[header[0] + 1 :]
    only_settings = all(row[0] in _SETTINGS and not any(row.cells[3:]) for row in above)
    only_keys = all(row.filled() in ([0], [0, 2]) and " " not in row[0] for row in rows)
    return only_settings and only_keys and _is_for_another_game(rows, game)


def _is_for_another_game(rows: list[Row], game: Game) -> bool:
    return any("." in row[0] and row[0] not in game.templates for row in rows)


def _typed_over_the_original(sheets: list[Sheet], game: Game) -> list[str]:
    """It is a natural slip, and would otherwise start a study of the plain game in silence."""
    rows = [row for sheet in sheets if holds_labels(sheet) for row in sheet.rows]
    if _is_for_another_game(rows, game):
        return []
    return [
        f'cell {row.address(2)}: "{row[2]}" is not read. Type labels in the text column.'
        for row in rows
        if row[0].startswith("choice.") and row.filled() == [0, 2] and row[2] != game.text[row[0]]
    ]
