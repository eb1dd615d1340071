"""Once round the class loop. One team's mistake, or one bad cable, never holds up the others.

Nothing here prints: what happened is returned, for the command or the studio to tell.
"""

import itertools
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from facedown.store.files import STUDY
from facedown_host.common.errors import UserError
from facedown_host.common.locks import locked
from facedown_host.compiler.edition import Edition, make_edition
from facedown_host.device import menu
from facedown_host.device.device import Device
from facedown_host.device.fleet import Fleet, Outcome, failures
from facedown_host.device.ports import SIMULATOR, settled_picos, why_none_found
from facedown_host.preview.fit import spoilt_text
from facedown_host.preview.trial import trial_screens
from facedown_host.study.log.file import keep_words, kept_games
from facedown_host.study.log.pull import Pulled, pull
from facedown_host.study.workshop.folder import REMOVED_TEAMS, Folder, Team, read_folder
from facedown_host.study.workshop.launchers import NAME, STUDIO_NAME, write_launchers
from facedown_host.study.workshop.workbook import follow_game, write_workbooks

ONE_SIMULATOR = (
    "The simulator runs one team's study at a time: that of the workbook whose device cell says"
    " sim. For every team to be tested at once on phones, use `facedown studio`."
)


@dataclass
class Update:
    folder: Folder
    pulled: list[Outcome[Pulled]] = field(default_factory=list)
    # What became of each workbook that has no mistake. Its warnings are with its Team.
    teams: dict[Path, str] = field(default_factory=dict)
    flashed: list[Outcome[str]] = field(default_factory=list)  # "" where nothing changed
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def set_up(folder: Path, teams: int | None, first_device: str = "") -> list[Path]:
    """Make the folder, its launchers, and any workbooks that it lacks. Returns those."""
    if folder.is_file():
        raise UserError(f"{folder}: is a file. Give the folder that holds the teams' workbooks.")
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder, shared_in=folder):
        write_launchers(folder, NAME, "workshop .")
        write_launchers(folder, STUDIO_NAME, "studio .")
        found = read_folder(folder)
        if not teams and (found.teams or found.errors):
            return []
        is_taken = any(team.device.casefold() == first_device for team in found.teams)
        # A team's file may have been saved in another format, or renamed.
        present = {team.path.stem for team in found.teams}
        present |= {team.device.casefold().replace(" ", "-") for team in found.teams}
        # A new team must not inherit the name, and so the results, of one that has gone.
        gone = {path.stem for path in (folder / REMOVED_TEAMS).glob("*")}
        gone = (gone | {game.labels for game in kept_games(found.log)}) - present
        free = (number for number in itertools.count(1) if f"team-{number}" not in gone)
        *_, last = itertools.islice(free, teams or 1)
        return write_workbooks(folder, last, "" if is_taken else first_device, present | gone)


def default_ports(found: Folder) -> list[str]:
    """Every attached Pico, and the simulator if a workbook names it."""
    simulated = any(team.device.casefold() == SIMULATOR for team in found.teams)
    return [*settled_picos(), *[SIMULATOR] * simulated]


def update_devices(folder: Path, ports: Sequence[str] = (), lesson: str = "") -> Update:
    """Pull, check the workbooks, and flash those that changed. The default is `default_ports`."""
    with locked(folder, shared_in=folder):
        found = read_folder(folder)
        update = Update(found, errors=list(found.errors))
        editions = {team: _check(team, update) for team in found.teams}
        if not (ports := ports or default_ports(found)):
            update.notes.append(why_none_found())
        with Fleet(ports) as fleet:
            _flash(fleet, _pull(fleet, update, lesson), editions, update)
    return update


def _check(team: Team, update: Update) -> list[Edition]:
    """The arms of the team's study. There are none if its workbook needs fixing."""
    try:
        if team.sheet and team.games:
            team.warnings += follow_game(team.path, team.sheet, team.games[0])
        # Kept at every run, since plays on paper in these words may be typed in much later.
        keep_words(update.folder.log, team.games)
        editions = [make_edition(game) for game in team.arms]
        for edition in (edition for edition in editions if edition.game.labels):
            team.warnings += spoilt_text(edition.game, trial_screens(edition, "keypad", "side"))
    except UserError as error:
        update.errors.append(str(error))
        return []
    return editions


def _pull(fleet: Fleet, update: Update, lesson: str) -> list[Outcome[Any]]:
    """Pull every device into the folder's log. Returns the devices that answered."""
    outcomes: list[Outcome[Any]]
    try:
        outcomes = update.pulled = pull(fleet, update.folder.log, lesson)
    except UserError as error:
        # The plays are safe on the devices, so a locked log need not keep new labels off them.
        update.errors.append(str(error))
        outcomes = fleet.each(lambda device: device.name)
    update.errors += failures(outcomes)
    return [outcome for outcome in outcomes if not outcome.error]


def match_devices(names: dict[str, str], teams: Sequence[Team]) -> dict[str, Team]:
    """Each port's team. New devices are shared out only if there is one for every team left."""
    by_device = {team.device.casefold(): team for team in teams}
    matched = {
        port: team
        for port, name in names.items()
        if (team := by_device.get(name.casefold()) or by_device.get(port.casefold()))
    }
    unnamed = [port for port, name in names.items() if not name and port not in matched]
    waiting = [team for team in teams if team not in matched.values()]
    waiting = [team for team in waiting if team.device.casefold() != SIMULATOR]
    if len(unnamed) == len(waiting):
        matched |= dict(zip(unnamed, waiting, strict=True))
    return matched


def _flash(
    fleet: Fleet, answered: list[Outcome[Any]], editions: dict[Team, list[Edition]], update: Update
) -> None:
    matched = match_devices({each.port: each.name for each in answered}, list(editions))

    def job(device: Device) -> str:
        team, done = matched[device.port], []
        if not device.name and team.device.casefold() != SIMULATOR:
            device.change_settings({"name": team.device})
            done.append("named the device")
        if device.study != [arm.name for arm in editions[team]] or _has_left_study(device):
            done.append(menu.flash(device, editions[team], study=True))
        return ", and ".join(done)

    for team in (team for team, arms in editions.items() if arms and team not in matched.values()):
        update.teams[team.path] = f"checked. Its device, {team.device}, is not attached"
    update.flashed = fleet.each(job, [port for port, team in matched.items() if editions[team]])
    for outcome in (outcome for outcome in update.flashed if not outcome.error):
        path = matched[outcome.port].path
        update.teams[path] = f"{outcome.result or 'nothing changed'} on {outcome.title}"
    update.errors += failures(update.flashed)
    update.notes += [_unmatched(each) for each in answered if each.port not in matched]


def _unmatched(device: Outcome[Any]) -> str:
    if device.port == SIMULATOR:
        return f"no workbook names the simulator. {ONE_SIMULATOR}"
    return (
        f"no workbook names the device {device.name or 'on ' + device.port}. Make it match a"
        f" workbook's device cell, as with: facedown config --port {device.address}"
        ' --name "Team 1"'
    )


def _has_left_study(device: Device) -> bool:
    """Whether someone ended the study on the device itself, say to practise."""
    try:
        progress = json.loads(device.storage.read(STUDY) or b"")
        return bool(progress["id"] == device.manifest.header["study"]["id"] and progress["left"])
    except (ValueError, KeyError, TypeError):
        return False
