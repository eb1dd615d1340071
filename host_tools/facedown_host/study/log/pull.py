"""`facedown pull`: from devices into the log, and, if asked, off the devices afterwards."""

import datetime
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.wording import count
from facedown_host.device.device import Device
from facedown_host.device.fleet import Outcome, on_each
from facedown_host.device.transfer import drop_unused
from facedown_host.formats.sheets.sheet import SHEET_SUFFIXES
from facedown_host.study.log.columns import CORE_COLUMNS, Row
from facedown_host.study.log.file import LogSheet, add_rows, keep_editions, log_sheets
from facedown_host.study.log.records import DeviceLog, read_device_log

# The columns that must read back before a play is cleared. The others may have changed since
# it was pulled, or may not survive a spreadsheet's save.
_VERIFIED = [name for name in CORE_COLUMNS if name not in ("device", "pulled", "label")]


@dataclass
class Pulled:
    found: DeviceLog
    new: int = 0
    cleared: int | None = None

    @property
    def plays(self) -> int:
        """A play that was given up before its first move has no rows, and does not count."""
        return sum(map(bool, self.found.plays.values()))

    def __str__(self) -> str:
        said = count(self.new, "new play")
        if self.plays > self.new:
            said += f", {self.plays - self.new:,} already in the log"
        return said if self.cleared is None else f"{said}; cleared {count(self.cleared, 'play')}"


def pull(ports: Sequence[str], log: Path) -> list[Outcome[Pulled]]:
    """Add what is new on these devices to `log`. A device that fails does not stop the others."""
    if log.suffix.lower() not in SHEET_SUFFIXES:
        raise UserError(f"{log}: a log's name ends in .csv, .tsv or .xlsx. Change --out.")
    sheets = _sheets(log)
    now = datetime.datetime.now().strftime("%Y-%m-%d %H:%M:%S")

    def read(device: Device) -> Pulled:
        _ = device.manifest  # a Pico without Facedown, or with a newer one, is refused
        return Pulled(read_device_log(device, now))

    outcomes = on_each(ports, read)
    known = {cells["play"] for sheet in sheets for _, cells in sheet.rows()}
    rows: list[Row] = []
    editions: dict[str, bytes] = {}
    for pulled in (outcome.result for outcome in outcomes if outcome.result):
        editions |= pulled.found.editions
        for play, own in pulled.found.plays.items():
            if own and play not in known:
                known.add(play)
                rows += own
                pulled.new += 1
    keep_editions(log, editions)
    if rows or (not sheets and any(outcome.result for outcome in outcomes)):
        add_rows(log, sheets[0] if sheets else None, rows)
    return outcomes


def _sheets(log: Path) -> list[LogSheet]:
    if not log.exists() or not log.stat().st_size:
        return []
    advice = "So it is not a log that `pull` can add to. Name another file with --out."
    return log_sheets(log, CORE_COLUMNS, advice)


def clear(outcomes: Sequence[Outcome[Pulled]], log: Path) -> None:
    """Delete each segment of each device's log whose every play reads back from `log`."""
    on_disk: dict[str, set[tuple[str, ...]]] = {}
    for sheet in _sheets(log):
        for _, cells in sheet.rows():
            on_disk.setdefault(cells["play"], set()).add(tuple(cells[name] for name in _VERIFIED))
    by_port = {outcome.port: outcome.result for outcome in outcomes if outcome.result}

    def reads_back(play: str, rows: list[Row]) -> bool:
        wanted = {tuple(str(row[name]) for name in _VERIFIED) for row in rows}
        return wanted <= on_disk.get(play, set())

    def job(device: Device) -> None:
        pulled = by_port[device.port]
        plays, segments = pulled.found.plays, pulled.found.segments
        now = device.storage.sha256([segment.path for segment in segments])
        verified = []
        for segment in segments:
            changed = [play for play in segment.plays if not reads_back(play, plays[play])]
            if not segment.whole:
                reason = "part of it could not be read"
            elif changed:
                reason = f"the rows of play {changed[0]} in {log} differ from it"
            elif now[segment.path] != segment.sha256:
                reason = "it has a play that ended just now. Pull again"
            else:
                verified.append(segment)
                continue
            pulled.found.warnings.append(f"{segment.path} stays on the device: {reason}.")
        device.storage.remove([segment.path for segment in verified])
        pulled.cleared = len({play for gone in verified for play in gone.plays if plays[play]})
        drop_unused(device)

    errors = {second.port: second.error for second in on_each(list(by_port), job)}
    for outcome in outcomes:
        outcome.error = outcome.error or errors[outcome.port]


def print_pulled(outcomes: Sequence[Outcome[Pulled]]) -> None:
    for outcome in outcomes:
        if outcome.result:
            print(f"{outcome.title}: {outcome.result}", flush=True)
            for warning in outcome.result.found.warnings:
                print(f"warning: {outcome.title}: {warning}", file=sys.stderr)
