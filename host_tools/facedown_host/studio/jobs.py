"""What a worker does with devices and with the log. Each job calls what the commands call."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from facedown_host.common.wording import capitalised, count
from facedown_host.compiler.edition import make_edition
from facedown_host.device import menu
from facedown_host.device.device import Device, screen_name
from facedown_host.device.fleet import Fleet, Outcome, on_each
from facedown_host.formats.load import load_games
from facedown_host.model.text import plain_name
from facedown_host.studio.games import locate
from facedown_host.studio.workers import send_news
from facedown_host.study.log.columns import DEFAULT_LOG
from facedown_host.study.log.pull import pull
from facedown_host.study.report.groups import NoPlays
from facedown_host.study.report.page import page
from facedown_host.study.workshop.folder import read_folder
from facedown_host.study.workshop.loop import match_devices, update_devices
from facedown_host.study.workshop.reports import class_report, team_report


@dataclass
class Progress:
    """How work on one device is going, or how it went."""

    port: str
    text: str
    done: float = 1
    failed: bool = False
    name: str = ""  # the device's own, once it has answered
    workbook: str = ""  # that of the team whose words it was sent


def _ended(outcomes: Iterable[Outcome[Any]]) -> list[Progress]:
    texts = ((outcome, outcome.error or str(outcome.result)) for outcome in outcomes)
    return [
        Progress(outcome.port, capitalised(text), 1, bool(outcome.error), outcome.name)
        for outcome, text in texts
    ]


def flash(ports: Sequence[str], folder: Path, names: list[str], study: bool) -> list[Progress]:
    editions = list(map(make_edition, load_games([locate(folder, name) for name in names])))
    titles = " and ".join(edition.game.title for edition in editions)

    def job(device: Device) -> str:
        def sent(done: int, total: int) -> None:
            send_news(Progress(device.port, "Sending", 0.3 + 0.6 * done / (total or 1)))

        sent(0, 1)
        menu.flash(device, editions, study, sent)
        return f"running a study of {titles}" if study else f"has {titles} at the top of its menu"

    return _ended(on_each(ports, job))


def identify(ports: Sequence[str]) -> list[Progress]:
    return _ended(on_each(ports, lambda device: f"has {count(len(device.entries), 'game')}"))


def rename(ports: Sequence[str], name: str) -> list[Progress]:
    def job(device: Device) -> str:
        device.change_settings({"name": screen_name(name)})
        return "has its new name"

    return _ended(on_each(ports, job))


def collect(ports: Sequence[str], folder: Path) -> list[Progress]:
    with Fleet(ports) as fleet:
        return _ended(pull(fleet, folder / DEFAULT_LOG))


def send_words(ports: Sequence[str], folder: Path) -> list[Progress]:
    """One turn of the workshop: pull, check each team's words, and start their studies."""
    update = update_devices(folder, ports)
    teams = match_devices({own.port: own.name for own in update.flashed}, update.folder.teams)
    ended = {own.port: own for own in _ended(update.pulled) if own.failed}
    for own in _ended(update.flashed):
        if not own.failed:
            path = teams[own.port].path
            own.workbook, own.text = path.name, f"Running {plain_name(path.stem)}’s study"
            if not update.pulled:
                own.text += ". Its plays were not collected, since the log cannot be written"
        ended[own.port] = own
    return list(ended.values())


def report_page(folder: Path, workbook: str) -> str:
    """The whole class's report, or that of the team with this workbook. Empty without plays."""
    found = read_folder(folder)
    try:
        report = class_report(found)
        if workbook:
            (team,) = (team for team in found.teams if team.path.name == workbook)
            report = team_report(report, team)
    except NoPlays:
        return ""
    return page(report)
