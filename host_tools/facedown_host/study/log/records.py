"""Reading all the plays in a device's log."""

import itertools
from dataclasses import dataclass, field

from facedown.store.log import LOG
from facedown.store.record import Misfit, read_records
from facedown_host.device.device import Device
from facedown_host.device.storage import digest
from facedown_host.device.transfer import edition_path
from facedown_host.model.editions import read_edition
from facedown_host.model.game import Game
from facedown_host.study.log.columns import LogRow, Occasion, play_id
from facedown_host.study.log.rows import play_rows


@dataclass
class Segment:
    """One file of the device's log."""

    path: str
    sha256: str
    plays: list[list[LogRow]] = field(default_factory=list)  # the rows of each that has any
    whole: bool = True  # whether every byte of it became rows


@dataclass
class DeviceLog:
    editions: dict[str, bytes] = field(default_factory=dict)  # those that the plays cite
    segments: list[Segment] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def plays(self) -> list[list[LogRow]]:
        """Oldest first. A record may be there twice, after a power cut or once it was voided."""
        return [rows for segment in self.segments for rows in segment.plays]


def read_device_log(device: Device, occasion: Occasion) -> DeviceLog:
    """Nothing on the device is changed."""
    found = DeviceLog()
    games: dict[str, Game] = {}
    serials: dict[str, set[int]] = {}
    for path in (f"{LOG}/{file}" for file in sorted(device.storage.list(LOG)) if file.isdigit()):
        data = device.storage.read(path) or b""
        records, damaged = read_records(data)
        segment = Segment(path, digest(data), whole=not damaged)
        found.segments.append(segment)
        for begin, end in damaged:
            found.warnings.append(f"{path}: bytes {begin} to {end - 1} are damaged: skipped.")
        for record in records:
            serials.setdefault(record.log, set()).add(record.serial)
            play = play_id(record.log, record.serial)
            try:
                if (name := record.edition) not in games:
                    edition = device.storage.read(edition_path(name)) or b""
                    games[name] = Game.from_edition(read_edition(name, edition), name)
                    found.editions[name] = edition
                rows = play_rows(record, games[name], occasion)
            except ValueError as reason:
                what = (
                    "it has"
                    if isinstance(reason, Misfit)
                    else f"its game, {edition_path(name)}, is"
                )
                found.warnings.append(f"{path}: play {play} is skipped: {what} {reason}.")
                segment.whole = False
                continue
            if rows:  # a play that was given up before its first move has none
                segment.plays.append(rows)
    found.warnings += _gaps(serials)
    return found


def _gaps(serials: dict[str, set[int]]) -> list[str]:
    warnings = []
    for log, numbers in serials.items():
        for before, after in itertools.pairwise(sorted(numbers)):
            if after > before + 1:
                first, last = play_id(log, before + 1), play_id(log, after - 1)
                which = f"play {first} is" if first == last else f"plays {first} to {last} are"
                warnings.append(
                    f"{which} not on the device: damaged, not kept while its log was full,"
                    " or cleared earlier."
                )
    return warnings
