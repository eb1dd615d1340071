"""The log's columns, each declared once, and the ids in them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from facedown.rules.state import SEAT_NAMES
from facedown.store.record import FINISHED, FIRST_TIME, NOT_ASKED, QUIT, UNNAMED_STUDY, VOID, Record
from facedown_host.model.game import Game
from facedown_host.study.log.decisions import Decision

LOG_FORMAT = 1
DEFAULT_LOG = "facedown-log.csv"
PAPER_COLUMNS = ("play", "game", "labels", "round", "seat", "choice")
A_BOT = "bot"  # as a `partner`
REHEARSAL = "Rehearsal"  # as a `device`
SOME_STUDY = "unnamed"  # as a `study`: older firmware did not record which
# The id of a device's log, and the play's serial number. If another play in the file had these
# already, a further number follows.
DEVICE_PLAY = re.compile(r"(x[0-9a-f]{8}-\d+)(?:-\d+)?")
_ENDINGS = {FINISHED: "finished", QUIT: "quit", VOID: "void"}

LogRow = dict[str, str | int]  # a row's cells, by their headings
VOIDED: LogRow = {"finished": 0, "ending": "void"}


class Occasion(NamedTuple):
    """What is known of a play besides its record."""

    pulled: str  # the date and time, from `now`
    device: str = ""
    lesson: str = ""
    activity: str = ""  # tells it from the lesson's other activities
    players: tuple[str, str] = ("", "")  # their pseudonyms
    # Where the record's bot took a person's seat: how many decisions the person had made.
    taken_over: tuple[int | None, int | None] = (None, None)


class Moment(NamedTuple):
    """One decision, with all that its row is made from."""

    record: Record
    game: Game
    occasion: Occasion
    decision: Decision
    think_ms: int
    earlier: int  # how many decisions this seat had made before

    @property
    def bot(self) -> str:
        own = self.occasion.taken_over[self.decision.seat] or 0
        return self.record.bots[self.decision.seat] if self.earlier >= own else ""

    @property
    def player(self) -> str:
        has_left = self.bot and self.occasion.taken_over[self.decision.seat] is not None
        return "" if has_left else self.occasion.players[self.decision.seat]

    @property
    def partner(self) -> str:
        """A seat that never chooses has no rows, so only this says who sat there."""
        other = 1 - self.decision.seat
        stayed = self.occasion.players[other] if self.occasion.taken_over[other] is None else ""
        return stayed or (A_BOT if self.record.bots[other] else "")

    @property
    def first_time(self) -> int | str:
        if self.record.serial != self.record.pair:
            return 0
        answer = self.record.answers[self.decision.seat]
        return "" if answer == NOT_ASKED else int(answer == FIRST_TIME)

    @property
    def study(self) -> str:
        name = self.record.study
        return SOME_STUDY if name == UNNAMED_STUDY else name and hex_cell(name)


_Cells = dict[str, Callable[[Moment], str | int]]
# Every log that is added to has these.
CORE_COLUMNS: _Cells = {
    "device": lambda m: m.occasion.device or hex_cell(m.record.log),
    "play": lambda m: play_id(m.record.log, m.record.serial),
    "pair": lambda m: play_id(m.record.log, m.record.pair),
    "game": lambda m: m.game.id,
    "table": lambda m: hex_cell(m.game.rules_hash),
    "labels": lambda m: m.game.labels,
    "labels_rev": lambda m: hex_cell(m.game.labels_rev),
    "round": lambda m: m.decision.round,
    "step": lambda m: m.decision.step,
    "seat": lambda m: SEAT_NAMES[m.decision.seat],
    "role": lambda m: m.decision.role,
    "bot": lambda m: m.bot,
    "first_time": lambda m: m.first_time,
    "dealt": lambda m: amount_cell(m.decision.dealt),
    "choice": lambda m: amount_cell(m.decision.choice),
    "label": lambda m: amount_cell(m.decision.label),
    "think_ms": lambda m: m.think_ms,
    "payout": lambda m: int(m.decision.payout or 0),
    "chips": lambda m: int(m.decision.chips or 0),
    "finished": lambda m: int(m.record.status == FINISHED),
    "pulled": lambda m: m.occasion.pulled,
}
# These stay away if they are deleted.
_OPTIONAL: _Cells = {
    "card": lambda m: m.decision.card,
    "ending": lambda m: _ENDINGS.get(m.record.status, ""),
    "format": lambda m: LOG_FORMAT,
}
# A log that lacks these gains them with the first play that fills one. A new column goes here.
LATER_COLUMNS: _Cells = {
    "lesson": lambda m: m.occasion.lesson,
    "activity": lambda m: amount_cell(m.occasion.activity),
    "player": lambda m: m.player,
    "partner": lambda m: m.partner,
    "study": lambda m: m.study,
    "match": lambda m: play_id(m.record.log, m.record.match) if m.record.match else "",
}
COLUMNS = CORE_COLUMNS | _OPTIONAL | LATER_COLUMNS


def amount_cell(text: str) -> str | int:
    """As text, -3 would need an apostrophe in front, and no amount could be summed."""
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,9}", text) else text


def hex_cell(digits: str) -> str:
    """With a letter in front, since Excel reads 00123456 and 1234e567 as numbers."""
    return "x" + digits


def play_id(log: str, serial: int) -> str:
    return f"{hex_cell(log)}-{serial}"


def base_id(play: str) -> str:
    """The id that the play had on its device."""
    return found[1] if (found := DEVICE_PLAY.fullmatch(play)) else play
