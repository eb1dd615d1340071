"""What a worker does with devices. Each job calls what the commands call."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from facedown_host.common.wording import capitalised, count, listed
from facedown_host.device.device import Device, screen_name
from facedown_host.device.fleet import Fleet, Outcome, on_each
from facedown_host.model.text import plain_name
from facedown_host.study.log.columns import DEFAULT_LOG
from facedown_host.study.log.pull import pull
from facedown_host.study.workshop.loop import match_devices, update_devices


@dataclass
class Progress:
    """How work on one device is going, or how it went."""

    port: str
    text: str
    done: float = 1
    failed: bool = False
    name: str = ""  # the device's own, once it has answered
    workbook: str = ""  # that of the team whose words it was sent


def ended_jobs(outcomes: Iterable[Outcome[Any]]) -> list[Progress]:
    ended = []
    for outcome in outcomes:
        text = _without_commands(outcome.error) if outcome.error else str(outcome.result)
        ended.append(
            Progress(outcome.port, capitalised(text), 1, bool(outcome.error), outcome.name)
        )
    return ended


def _without_commands(error: str) -> str:
    """A device's error may end in advice for a terminal, which a page has no place for."""
    cause, *advice = error.split(". ")
    kept = [sentence for sentence in advice if "`facedown " not in sentence]
    if kept != advice:
        kept.append("The manual's page on troubleshooting has more.")
    return ". ".join([cause, *kept])


def summary(ended: Sequence[Progress]) -> object:
    """For the page that asked."""
    devices = count(len(ended), "device")
    if failed := sum(own.failed for own in ended):
        return {"said": f"That failed on {failed} of {devices}. Each says why.", "failed": True}
    return {"said": f"Done, on {devices}.", "failed": False}


def identify(ports: Sequence[str]) -> list[Progress]:
    def job(device: Device) -> str:
        if titles := [entry.title for entry in device.entries if entry.edition in device.study]:
            return f"running a study of {listed(titles)}"
        return f"has {count(len(device.entries), 'game')}"

    return ended_jobs(on_each(ports, job))


def rename(ports: Sequence[str], name: str) -> list[Progress]:
    def job(device: Device) -> str:
        device.change_settings({"name": screen_name(name)})
        return "has its new name"

    return ended_jobs(on_each(ports, job))


def collect(ports: Sequence[str], folder: Path, lesson: str) -> list[Progress]:
    with Fleet(ports) as fleet:
        return ended_jobs(pull(fleet, folder / DEFAULT_LOG, lesson))


def send_words(ports: Sequence[str], folder: Path, lesson: str) -> list[Progress]:
    """One turn of the workshop: pull, check each team's words, and start their studies."""
    update = update_devices(folder, ports, lesson)
    teams = match_devices({own.port: own.name for own in update.flashed}, update.folder.teams)
    ended = {own.port: own for own in ended_jobs(update.pulled) if own.failed}
    for own in ended_jobs(update.flashed):
        if not own.failed:
            path = teams[own.port].path
            own.workbook, own.text = path.name, f"Running {plain_name(path.stem)}’s study"
            if not update.pulled:
                own.text += ". Its plays were not collected, since the log cannot be written"
        ended[own.port] = own
    return list(ended.values())
