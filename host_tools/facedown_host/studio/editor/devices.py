"""Putting games on devices and taking them off. Neither ends a study without the teacher's word."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, Field

from facedown_host.common.errors import UserError
from facedown_host.common.wording import listed
from facedown_host.compiler.device_limits import why_not_on_device
from facedown_host.compiler.edition import make_edition
from facedown_host.device import menu
from facedown_host.device.device import Device, entry_id
from facedown_host.device.fleet import on_each
from facedown_host.formats.load import load_games
from facedown_host.studio.games import fingerprint, locate
from facedown_host.studio.jobs import Progress, ended_jobs
from facedown_host.studio.workers import send_news

IN_A_STUDY = "is running a study of"


class Order(BaseModel):
    games: list[str] = Field(min_length=1)  # their names on the shelf, or their ids to take off
    ports: list[str]
    study: bool = False
    end_study: bool = False
    shown: list[str] = []  # the games' fingerprints, as the page has them


def put_on(ports: Sequence[str], folder: Path, order: Order) -> list[Progress]:
    games = load_games([locate(folder, name) for name in order.games])
    if order.shown and order.shown != list(map(fingerprint, games)):
        raise UserError(
            "The game has been changed elsewhere, and is no longer what this page shows."
            " Nothing was sent. Reload the page."
        )
    for game in games:
        if reason := why_not_on_device(game):
            raise UserError(f"{game.title} {reason.removeprefix('deal: ')}")
    editions, titles = list(map(make_edition, games)), listed(game.title for game in games)

    def job(device: Device) -> str:
        def sent(done: int, total: int) -> None:
            send_news(Progress(device.port, "Sending", 0.3 + 0.6 * done / (total or 1)))

        _spare_study(device, order)
        sent(0, 1)
        menu.flash(device, editions, order.study, sent)
        return f"running a study of {titles}" if order.study else f"has {titles} first on its menu"

    return ended_jobs(on_each(ports, job))


def take_off(ports: Sequence[str], order: Order) -> list[Progress]:
    def job(device: Device) -> str:
        if not (entries := [own for own in device.entries if entry_id(own) in order.games]):
            return "does not have it"
        if any(entry.edition in device.study for entry in entries):
            _spare_study(device, order)
            menu.end_study(device)
        menu.remove(device, list(map(entry_id, entries)))
        return f"no longer has {listed(entry.title for entry in entries)}. Its plays are kept"

    return ended_jobs(on_each(ports, job))


def _spare_study(device: Device, order: Order) -> None:
    if device.study and not order.end_study:
        titles = [entry.title for entry in device.entries if entry.edition in device.study]
        raise UserError(f"{IN_A_STUDY} {listed(titles or ['a game'])}, so it was left as it is.")
