"""`facedown pull`: from devices into the log, and, if asked, off the devices afterwards."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.wording import count, listed
from facedown_host.device.device import Device
from facedown_host.device.fleet import Fleet, Outcome
from facedown_host.device.transfer import drop_unused
from facedown_host.formats.sheets.sheet import SHEET_SUFFIXES
from facedown_host.study.log.columns import CORE_COLUMNS, LogRow, Occasion, base_id
from facedown_host.study.log.file import keep_editions, locked_log
from facedown_host.study.log.merge import Merge, rename
from facedown_host.study.log.records import DeviceLog, read_device_log
from facedown_host.study.log.rows import now

# The columns that must read back before a play is cleared. The others may have changed since
# it was pulled, or may not survive a spreadsheet's save.
_VERIFIED = [name for name in CORE_COLUMNS if name not in ("device", "pulled", "label")]


@dataclass
class Pulled:
    found: DeviceLog
    plays: set[str] = field(default_factory=set)  # their ids in the log
    new: int = 0
    voided: int = 0
    cleared: int | None = None  # None unless clearing was asked for

    def __str__(self) -> str:
        said = count(self.new, "new play")
        if len(self.plays) > self.new:
            said += f", {len(self.plays) - self.new:,} already in the log"
        if self.voided:
            said += f"; marked {count(self.voided, 'play')} as void"
        return said if self.cleared is None else f"{said}; cleared {count(self.cleared, 'play')}"


def pull(fleet: Fleet, log: Path, lesson: str = "") -> list[Outcome[Pulled]]:
    """Add what is new on these devices to `log`. A device that fails does not stop the others."""
    if log.suffix.lower() not in SHEET_SUFFIXES:
        raise UserError(
            f"{log}: a log's name ends in {listed(SHEET_SUFFIXES, 'or')}. Change --out."
        )
    pulled = now()

    def read(device: Device) -> Pulled:
        _ = device.manifest  # a Pico without Facedown, or with a newer one, is refused
        return Pulled(read_device_log(device, Occasion(pulled, device.name, lesson)))

    outcomes = fleet.each(read)
    if pulls := [outcome.result for outcome in outcomes if outcome.result]:
        with locked_log(log):
            _write(pulls, log)
    return outcomes


def _write(pulls: list[Pulled], log: Path) -> None:
    merge = Merge.of(log, _ids(pulls))
    for pulled in pulls:
        keep_editions(log, pulled.found.editions)
        for rows in pulled.found.plays:
            _merge_play(merge, rows, pulled)
    merge.write()


def _merge_play(merge: Merge, rows: list[LogRow], pulled: Pulled) -> None:
    play = rows[0]["play"]
    if logged := merge.find(rows):
        rename(rows, str(logged[0].cells["play"]))
        if rows[0]["ending"] == "void":
            pulled.voided += merge.void(logged)
    else:
        merge.add(rows)
        pulled.new += 1
        if rows[0]["play"] != play:
            pulled.found.warnings.append(
                f"the log has other moves for play {play}, so this one is added as"
                f" {rows[0]['play']}. If you changed that play's rows yourself, delete them."
            )
    pulled.plays.add(str(rows[0]["play"]))


def _ids(pulls: list[Pulled]) -> set[str]:
    return {base_id(str(rows[0]["play"])) for pulled in pulls for rows in pulled.found.plays}


def clear(fleet: Fleet, outcomes: Sequence[Outcome[Pulled]], log: Path) -> None:
    """Delete each segment of each device's log whose every play reads back from `log`."""
    by_port = {outcome.port: outcome.result for outcome in outcomes if outcome.result}
    with locked_log(log):
        on_disk = Merge.of(log, _ids(list(by_port.values())))

    def job(device: Device) -> None:
        pulled = by_port[device.port]
        segments = pulled.found.segments
        hashes = device.storage.sha256([segment.path for segment in segments])
        verified = []
        for segment in segments:
            changed = [rows[0]["play"] for rows in segment.plays if not _reads_back(rows, on_disk)]
            if not segment.whole:
                reason = "part of it could not be read"
            elif changed:
                reason = f"the rows of play {changed[0]} in {log} differ from it"
            elif hashes[segment.path] not in (
                segment.sha256,
                None,
            ):  # None: another pull cleared it
                reason = "it has a play that ended just now. Pull again"
            else:
                verified.append(segment)
                continue
            pulled.found.warnings.append(f"{segment.path} stays on the device: {reason}.")
        device.storage.remove([segment.path for segment in verified])
        pulled.cleared = len({rows[0]["play"] for gone in verified for rows in gone.plays})
        drop_unused(device)

    errors = {second.port: second.error for second in fleet.each(job, list(by_port))}
    for outcome in outcomes:
        outcome.error = outcome.error or errors[outcome.port]


def _reads_back(rows: list[LogRow], log: Merge) -> bool:
    logged = [row.cells for row in log.find(rows)]
    # A play that was voided later has two records, and the log follows the second.
    is_void = any(row["ending"] == "void" for row in logged)
    names = [name for name in _VERIFIED if name != "finished" or not is_void]

    def cells(own: list[LogRow]) -> set[tuple[str, ...]]:
        return {tuple(str(row[name]) for name in names) for row in own}

    return cells(rows) <= cells(logged)


def print_pulled(outcomes: Sequence[Outcome[Pulled]]) -> None:
    for outcome in outcomes:
        if outcome.result:
            print(f"{outcome.title}: {outcome.result}", flush=True)
            for warning in outcome.result.found.warnings:
                print(f"warning: {outcome.title}: {warning}", file=sys.stderr)
