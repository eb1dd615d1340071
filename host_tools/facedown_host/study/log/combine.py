"""Reading several logs as one, so that a play counts once however many files have it."""

import re
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

from facedown_host.common.wording import count
from facedown_host.study.log.columns import PAPER_COLUMNS, base_id
from facedown_host.study.log.file import log_sheets
from facedown_host.study.log.plays import Play, sheet_plays

# Paper logs all number their plays from 1, so two may have a play in common by chance, and a copy
# may have been corrected. So a copy is a sheet with this share of the shorter one's plays in both.
_COPIED = 0.8


def read_plays(paths: Sequence[Path]) -> tuple[list[Play], list[str], list[str]]:
    """The plays in order; rows that belong to none; and notes on sheets that are copies."""
    advice = f"A log needs {', '.join(PAPER_COLUMNS)}, with a row for each player's decision."
    plays: list[Play] = []
    strays: list[str] = []
    notes: list[str] = []
    typed: dict[str, set[Hashable]] = {}  # what each sheet has that came from no device
    for path in paths:
        for log in log_sheets(path, PAPER_COLUMNS, advice):
            own = list(sheet_plays(path, log, strays))
            copied, original = _copied(own, log.sheet.source, typed)
            plays += [play for play in own if not copied or _as_typed(play) not in copied]
            if copied:
                notes.append(
                    f"{log.sheet.source} repeats {count(len(copied), 'play')} of {original}, move"
                    " for move, and each is counted once. If other pairs played them, give them"
                    " other numbers."
                )
    plays = _each_once(plays)
    # Dates put several logs in order, unless a spreadsheet has saved them in its own way.
    if all(re.match(r"\d{4}-\d\d-\d\d", play.pulled) for play in plays):
        plays.sort(key=lambda play: play.pulled)
    return plays, strays, notes


def _copied(
    plays: list[Play], source: str, earlier: dict[str, set[Hashable]]
) -> tuple[set[Hashable], str]:
    """The plays that repeat `earlier` sheets, and those sheets' names. Adds this sheet to them."""
    own = {_as_typed(play) for play in plays if not play.device_log}
    shared = {
        name: own & other
        for name, other in earlier.items()
        if len(own & other) >= max(1, _COPIED * min(len(own), len(other)))
    }
    earlier[source] = own
    return set().union(*shared.values()), " and ".join(shared)


def _as_typed(play: Play) -> Hashable:
    """All that a copy of a play on paper has in common with the original."""
    moves = tuple((row.round, row.seat, row.choice.casefold(), row.dealt) for row in play.decisions)
    version = play.game, play.table, play.labels.casefold(), play.labels_rev
    return play.id, play.device, version, moves


def _each_once(plays: Iterable[Play]) -> list[Play]:
    """Plays that name their device are the same wherever they are, if their moves are too."""
    kept: list[Play] = []
    by_id: dict[Hashable, list[Play]] = {}
    for play in plays:
        name = base_id(play.id) if play.device_log else (play.pair, _as_typed(play))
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
