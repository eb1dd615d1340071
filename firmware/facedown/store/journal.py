"""The play in progress. Every deal and move goes through `commit` before it is shown."""

import binascii

from facedown.rules.state import CHANCE, NOBODY, Report, State, draw
from facedown.store.files import DONE, ENDED, OPEN, PLAY, Files
from facedown.store.log import amend_last_record, append_record
from facedown.store.record import FINISHED, QUIT, UNFINISHED, VOID, Record, read_records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from facedown.rules.state import Below, Move


def last_record(files: Files) -> "Record | None":
    """The current play, or else the last one. None if there is none, or it is damaged."""
    records = read_records(files.read(PLAY)[1:])[0]
    return records[0] if records else None


def new_record(
    files: Files, edition: str, rematch: bool, urandom: "Callable[[int], bytes]"
) -> Record:
    """The last play is the only counter, so losing it starts a new log rather than a repeat."""
    last = last_record(files)
    if last is None:
        return Record(binascii.hexlify(urandom(4)).decode(), 1, 1, edition)
    if files.first_byte(PLAY) != DONE:
        close_play(files, last, QUIT)
    return Record(last.log, last.serial + 1, last.pair if rematch else last.serial + 1, edition)


def close_play(files: Files, record: Record, status: int, letter: bytes = DONE) -> bool:
    """Put a play in the log. False if the log is full. Safe to repeat after a power cut.

    A play keeps the status that it has, except that a finished one can still be voided.
    """
    if record.status == UNFINISHED or (record.status == FINISHED and status == VOID):
        # Settled first, so that after a power cut the very same bytes are appended.
        record.status = status
        files.write(PLAY, OPEN, *record.parts())
    parts = record.parts()
    if record.status == VOID:
        amend_last_record(files, record.encode(FINISHED), record.encode())
    is_logged = files.first_byte(PLAY) == ENDED and files.read(PLAY, len(parts[-1])) == parts[-1]
    kept = is_logged or append_record(files, *parts)
    if kept or letter == DONE:  # otherwise it stays open, so that its end can still be resumed
        files.write(PLAY, letter, *parts)
    return kept


class CurrentPlay:
    def __init__(self, files: Files, record: Record, state: State, below: "Below") -> None:
        self.files = files
        self.record = record
        self.state = state
        self.below = below
        self.kept = True

    def commit(self, move: "Move" = (), think_ms: "tuple[int, ...]" = ()) -> "list[Report]":
        """Make a move, if one is given, and every deal that follows; then save them at once."""
        reports = []
        while move or self.state.actor == CHANCE:
            move = move or draw(self.state, self.below)
            after, report = self.state.apply(move)
            self.record.add(self.state, move, think_ms, report)
            reports.append(report)
            self.state, move = after, ()
        if self.state.actor == NOBODY:
            self.kept = close_play(self.files, self.record, FINISHED, ENDED)
        else:
            self.files.write(PLAY, OPEN, *self.record.parts())
        return reports

    def close(self, status: int) -> None:
        """The players have seen the end, or have quit or voided the play."""
        self.kept = close_play(self.files, self.record, status)
