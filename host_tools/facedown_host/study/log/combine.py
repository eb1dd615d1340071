"""Reading several logs as one, so that a play counts once however many files have it."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

from facedown_host.common.wording import count
from facedown_host.study.log.columns import PAPER_COLUMNS, base_id
from facedown_host.study.log.file import log_sheets
from facedown_host.study.log.left_out import mark_left_out
from facedown_host.study.log.plays import Play, sheet_plays

# Paper logs all number their plays from 1, so two may have plays in common by chance, and a copy
# may have been corrected. So a copy is a sheet with this share of the shorter one's plays in both,
COPIED = 0.8
_BY_CHANCE = 0.001  # where other pairs would match them less often than this


def read_plays(paths: Sequence[Path]) -> tuple[list[Play], list[str], list[str]]:
    """The plays in order; rows that belong to none; and notes on sheets that may be copies."""
    advice = f"A log needs {', '.join(PAPER_COLUMNS)}, with a row for each player's decision."
    plays: list[Play] = []
    strays: list[str] = []
    notes: list[str] = []
    typed: dict[str, dict[Hashable, Play]] = {}  # what each sheet has that came from no device
    for path in {path.resolve(): path for path in paths}.values():
        for log in log_sheets(path, PAPER_COLUMNS, advice):
            own, source = list(sheet_plays(path, log, strays)), log.sheet.source
            typed[source] = {as_typed(play): play for play in own if not play.device_log}
            copied = _copied(source, typed, notes)
            plays += [play for play in own if not copied or as_typed(play) not in copied]
    plays = _each_once(plays)
    # Dates put several logs in order, unless a spreadsheet has saved them in its own way.
    if all(re.match(r"\d{4}-\d\d-\d\d", play.pulled) for play in plays):
        plays.sort(key=lambda play: play.pulled)
    met: set[tuple[Path, str, str]] = set()
    for place, play in enumerate(plays):
        play.place = place
        people = {(play.path, play.game, player) for player in play.players if player}
        play.first_time &= not people & met
        met |= people
    mark_left_out(plays, paths)
    return plays, strays, notes


def _copied(source: str, typed: dict[str, dict[Hashable, Play]], notes: list[str]) -> set[Hashable]:
    """The plays of this sheet that were copied from another. Adds a note on each close match."""
    own, copied = typed[source], set[Hashable]()
    for name, other in typed.items():
        shared, fewest = own.keys() & other.keys(), min(len(own), len(other))
        if name == source or len(shared) < max(1, COPIED * fewest):
            continue
        chances = _chances(max(own, other, key=len))
        luck = math.log(math.comb(fewest, len(shared))) + sum(chances[key] for key in shared)
        said = f"{source} repeats {count(len(shared), 'play')} of {name}, move for move"
        if luck < math.log(_BY_CHANCE):
            copied |= shared
            notes.append(
                f"{said}, so each counts once. If other pairs played them, give them other numbers."
            )
        else:
            notes.append(f"{said}. Two classes could well have played so, and both count.")
    return copied


def _chances(plays: dict[Hashable, Play]) -> dict[Hashable, float]:
    """For each play, the logarithm of a generous guess at the chance that another pair plays so.

    That is how common its moves are here, or else a half for each different choice of a seat.
    """
    common = Counter(_moves(play) for play in plays.values())
    chances = {}
    for key, play in plays.items():
        fresh = len({(row.seat, row.choice.casefold()) for row in play.decisions})
        alike = common[_moves(play)]
        chances[key] = math.log(max(0.5**fresh, alike / len(plays) if alike > 1 else 0))
    return chances


def _moves(play: Play) -> Hashable:
    return tuple((row.round, row.seat, row.choice.casefold(), row.dealt) for row in play.decisions)


def as_typed(play: Play) -> Hashable:
    """All that a copy of a play on paper has in common with the original."""
    version = play.game, play.table, play.labels.casefold(), play.labels_rev
    return play.id, play.device, play.lesson, version, _moves(play)


def _each_once(plays: Iterable[Play]) -> list[Play]:
    """Plays that name their device are the same wherever they are, if their moves are too."""
    kept: list[Play] = []
    by_id: dict[Hashable, list[Play]] = {}
    for play in plays:
        name = base_id(play.id) if play.device_log else (play.pair, as_typed(play))
        namesakes = by_id.setdefault(name, [])
        if first := next((other for other in namesakes if _is_same_record(other, play)), None):
            if play.void:  # it was voided after the first log was pulled
                first.void, first.finished = True, False
        else:
            if namesakes and play.pair[1] == play.id:  # so that it is not taken for a rematch
                play.pair = play.source, play.id
            namesakes.append(play)
            kept.append(play)
    return kept


def _is_same_record(x: Play, y: Play) -> bool:
    """Either may have lost its last rows, or its column of times."""
    choices = ([row.choice.casefold() for row in play.decisions] for play in (x, y))
    return (
        x.table == y.table
        and x.labels_rev == y.labels_rev
        and all(a == b for a, b in zip(*choices, strict=False))
        and (len(x.think_ms) != len(y.think_ms) or sorted(x.think_ms) == sorted(y.think_ms))
    )
