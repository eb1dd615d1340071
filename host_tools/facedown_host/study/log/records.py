"""Reading a device's log, and turning its records into rows."""

import itertools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from facedown.rules.state import SEAT_NAMES
from facedown.rules.words import say
from facedown.store.log import LOG
from facedown.store.record import (
    FINISHED,
    FIRST_TIME,
    NOT_ASKED,
    QUIT,
    VOID,
    Record,
    read_records,
)
from facedown_host.device.device import Device
from facedown_host.device.storage import digest
from facedown_host.device.transfer import edition_path
from facedown_host.model.editions import read_edition
from facedown_host.model.game import Game
from facedown_host.study.log.columns import LOG_FORMAT, LogRow, hex_cell, play_id
from facedown_host.study.log.decisions import decisions

if TYPE_CHECKING:
    from facedown.rules.state import Line

_ENDINGS = {FINISHED: "finished", QUIT: "quit", VOID: "void"}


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


def read_device_log(device: Device, pulled: str) -> DeviceLog:
    """`pulled` is the date to write in the rows. Nothing on the device is changed."""
    found = DeviceLog()
    editions: dict[str, bytes] = {}
    serials: dict[str, set[int]] = {}
    name = device.name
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
            if record.edition not in editions:
                editions[record.edition] = device.storage.read(edition_path(record.edition)) or b""
            try:
                rows = record_rows(record, editions[record.edition], name, pulled)
            except ValueError as reason:
                found.warnings.append(f"{path}: play {play} is skipped: {reason}.")
                segment.whole = False
                continue
            found.editions[record.edition] = editions[record.edition]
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


def record_rows(record: Record, edition_data: bytes, device: str, pulled: str) -> list[LogRow]:
    """Raises ValueError, with a reason for the user, if the record cannot be replayed."""
    try:
        game = Game.from_edition(read_edition(record.edition, edition_data), record.edition)
    except ValueError as reason:
        raise ValueError(f"its game, {edition_path(record.edition)}, is {reason}") from None
    try:
        events = list(record.replay(game.start()))
    except ValueError as reason:
        raise ValueError(f"it has {reason}") from None
    made = decisions(((state, move, told) for state, move, _, told, _ in events), game.rules)
    moments = [
        (state.view(seat).legend[seat], ms)
        for state, _, think_ms, _, _ in events
        for seat, ms in zip(state.movers(), think_ms, strict=True)
    ]
    return [
        {
            "device": device or hex_cell(record.log),
            "play": play_id(record.log, record.serial),
            "pair": play_id(record.log, record.pair),
            "game": game.id,
            "table": hex_cell(game.rules_hash),
            "labels": game.labels,
            "labels_rev": hex_cell(game.labels_rev),
            "round": decision.round,
            "step": decision.step,
            "seat": SEAT_NAMES[decision.seat],
            "role": decision.role,
            "bot": record.bots[decision.seat],
            "first_time": _first_time(record, decision.seat),
            "dealt": decision.dealt,
            "choice": decision.choice,
            "label": _label(game, dict(legend), decision.choice),
            "think_ms": ms,
            "payout": int(decision.payout or 0),
            "chips": int(decision.chips or 0),
            "finished": int(record.status == FINISHED),
            "pulled": pulled,
            "card": decision.card,
            "ending": _ENDINGS.get(record.status, ""),
            "format": LOG_FORMAT,
        }
        for decision, (legend, ms) in zip(made, moments, strict=True)
    ]


def _label(game: Game, legend: "dict[str, Line]", choice: str) -> str:
    """An amount that is typed as digits is on no legend."""
    if choice in legend:
        return say(game.text, legend[choice])
    return game.text.get(f"choice.{choice}", choice)


def _first_time(record: Record, seat: int) -> int | str:
    """The `first_time` cell: 0 in a rematch, and empty if the player was not asked."""
    if record.serial != record.pair:
        return 0
    return "" if record.answers[seat] == NOT_ASKED else int(record.answers[seat] == FIRST_TIME)
