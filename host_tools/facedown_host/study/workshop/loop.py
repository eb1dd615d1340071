"""`facedown workshop`. One team's mistake, or one bad cable, never holds up the others."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from facedown.store.files import STUDY
from facedown_host.common.errors import UserError
from facedown_host.device import menu
from facedown_host.device.device import Device
from facedown_host.device.fleet import failures, on_each
from facedown_host.device.ports import SIMULATOR, attached_picos, why_none_found
from facedown_host.study.log.columns import DEFAULT_LOG
from facedown_host.study.log.pull import print_pulled, pull
from facedown_host.study.report.output import DEFAULT_PAGE, examine, open_page, write_report
from facedown_host.study.report.study import NoPlays
from facedown_host.study.workshop.launchers import NAME, write_launchers
from facedown_host.study.workshop.teams import Folder, Team, read_folder, write_workbooks


def run_workshop(
    folder: Path, teams: int | None, ports: Sequence[str], repeats: bool, show: bool
) -> None:
    """With no `ports`: every attached Pico, and the simulator if a workbook names it."""
    if folder.is_file():
        raise UserError(f"{folder}: is a file. Give the folder that holds the teams' workbooks.")
    folder.mkdir(parents=True, exist_ok=True)
    write_launchers(folder)
    log = folder / DEFAULT_LOG
    found = read_folder(folder, log)
    if teams or not (found.teams or found.errors):
        alone = list(ports) == [SIMULATOR] and (teams or 1) == 1
        if written := write_workbooks(folder, teams or 1, SIMULATOR if alone else ""):
            print(f"Wrote {', '.join(path.name for path in written)} in {folder}.")
            print("Type labels in the text column, or leave it empty to start with the plain game.")
            print(f'Then save, and run this again or double-click "{NAME}" in the folder.')
            return

    simulated = any(team.device.casefold() == SIMULATOR for team in found.teams)
    ports = ports or [*attached_picos(), *[SIMULATOR] * simulated]
    if not ports:
        print(f"note: {why_none_found()}", file=sys.stderr)
    errors = found.errors
    errors += _flash(_pull(ports, log, errors), found.teams)
    try:
        _report(folder, found, repeats, show)
    except UserError as error:
        errors.append(str(error))
    if errors:
        sys.stdout.flush()
        raise UserError("\nerror: ".join(errors) + "\nAll else is done. Fix that, and run again.")


def _pull(ports: Sequence[str], log: Path, errors: list[str]) -> dict[str, str]:
    """The name of each device that answered, by its port."""
    try:
        outcomes = pull(ports, log)
    except UserError as error:
        # The plays are safe on the devices, so a locked log need not keep new labels off them.
        errors.append(str(error))
        named = on_each(ports, lambda device: device.name)
        errors += failures(named)
        return {outcome.port: outcome.name for outcome in named if not outcome.error}
    print_pulled(outcomes)
    errors += failures(outcomes)
    return {outcome.port: outcome.name for outcome in outcomes if not outcome.error}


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


def _flash(names: dict[str, str], teams: Sequence[Team]) -> list[str]:
    """Says what became of each workbook, and returns what went wrong."""
    matched = match_devices(names, teams)

    def job(device: Device) -> str:
        team, named = matched[device.port], ""
        if not device.name and team.device.casefold() != SIMULATOR:
            device.change_settings({"name": team.device})
            named = "named the device, and "
        if device.study == [arm.name for arm in team.arms] and not _has_left_study(device):
            return named + "nothing changed"
        return named + menu.flash(device, team.arms, study=True)

    outcomes = on_each([port for port, team in matched.items() if team.arms], job)
    for team in teams:
        for outcome in outcomes:
            if matched[outcome.port] is team and outcome.result:
                print(f"{team.path.name} on {outcome.title}: {outcome.result}", flush=True)
        if team.arms and team not in matched.values():
            print(f"{team.path.name}: checked. Its device, {team.device}, is not attached.")
        for warning in team.warnings:
            print(f"  {team.path.name}: {warning}")
    for port in (port for port in names if port not in matched):
        print(
            f"note: no workbook names the device {names[port] or 'on ' + port}. Make it match"
            f' a workbook\'s device cell, as with: facedown config --port {port} --name "Team 1"',
            file=sys.stderr,
        )
    return failures(outcomes)


def _has_left_study(device: Device) -> bool:
    """Whether someone ended the study on the device itself, say to practise."""
    try:
        progress = json.loads(device.storage.read(STUDY) or b"")
        return bool(progress["id"] == device.manifest.header["study"]["id"] and progress["left"])
    except (ValueError, KeyError, TypeError):
        return False


def _report(folder: Path, found: Folder, repeats: bool, show: bool) -> None:
    logs = [log for log in (folder / DEFAULT_LOG, *found.paper_logs) if log.exists()]
    try:
        study, findings = examine(logs, [g for team in found.teams for g in team.games], repeats)
    except NoPlays:
        print("No plays yet, so no report. Find some testers, then run this again.")
        return
    print()
    write_report(study, findings, folder / DEFAULT_PAGE)
    if show:
        open_page(folder / DEFAULT_PAGE)
