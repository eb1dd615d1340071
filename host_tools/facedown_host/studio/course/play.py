"""One play: the firmware's rules, record and bots, with no board or pixels."""

import secrets
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Self

from pydantic import BaseModel

from facedown.bots.roster import make_bot
from facedown.bots.strategies import RandomBot
from facedown.rules.state import CHANCE, NOBODY, A, B, Report, State, draw
from facedown.rules.words import say
from facedown.store.record import FINISHED, NOT_ASKED, QUIT, UNFINISHED, Record
from facedown_host.common.errors import UserError
from facedown_host.studio.course.store import Store
from facedown_host.studio.course.version import Version
from facedown_host.study.log.columns import hex_cell, play_id

if TYPE_CHECKING:
    from facedown.rules.state import Below, Move


class Event(NamedTuple):
    """A deal or a move. It holds both seats' secrets."""

    before: State
    move: "Move"
    report: Report
    after: State


class SavedPlay(BaseModel):
    """All that there is to know of a play. Each list is in seat order."""

    activity: str
    serial: int = 1
    pair: int = 1  # the serial of these two players' first play in the activity
    turn: int = 1  # which of the activity's plays it is
    version: int = 0  # its place among the activity's versions
    students: list[int] = [0, 0]  # their numbers, and 0 where a bot was dealt
    answers: list[int] = [NOT_ASKED, NOT_ASKED]  # whether each is new to the game
    bots: list[str] = ["", ""]
    taken_over: list[int | None] = [None, None]  # a person's moves before a bot took their seat
    events: str = ""  # the record's, in hex
    status: int = UNFINISHED
    locked: list[str | None] = [None, None]
    think_ms: list[int] = [0, 0]
    left: list[bool] = [False, False]  # whether each has seen the end, and gone on

    @property
    def id(self) -> str:
        return play_id(self.activity, self.serial)

    def record(self, edition: str) -> Record:
        record = Record(self.activity, self.serial, self.pair, edition)
        record.events, record.status = bytes.fromhex(self.events), self.status
        record.bots = self.bots[A], self.bots[B]
        record.answers = self.answers[A], self.answers[B]
        return record


def plays_of(store: Store, activity_id: str) -> list[SavedPlay]:
    return store.all(SavedPlay, prefix=f"{hex_cell(activity_id)}-")


class Play:
    """Catches up with `saved`, and from then on keeps it true of the play."""

    def __init__(
        self,
        version: Version,
        saved: SavedPlay,
        below: "Below" = secrets.randbelow,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.version, self.saved, self.below, self.clock = version, saved, below, clock
        self.id, self.bots, self.locked = saved.id, saved.bots, saved.locked
        self.record = saved.record(version.name)
        self.state = version.game.start()
        self.events: list[Event] = []
        self._players: dict[int, RandomBot] = {}
        for before, move, _, report, after in self.record.replay(self.state):
            self.events.append(Event(before, move, report, after))
            self.state = after
        self.asked_at = clock()  # when the decision that is due was put
        self._carry_on()

    @classmethod
    def against(cls, version: Version, bot: str = "", seat: int = A) -> Self:
        """A play of one person, in `seat`, that is kept nowhere."""
        saved = SavedPlay(activity=secrets.token_hex(4))
        saved.bots[1 - seat] = bot or version.stand_in(1 - seat)
        return cls(version, saved)

    @property
    def over(self) -> bool:
        return self.saved.status != UNFINISHED

    @property
    def finished(self) -> bool:
        return self.saved.status == FINISHED

    @property
    def stood_in(self) -> list[bool]:
        """For each seat, whether a bot took it over from a student."""
        return [moves is not None for moves in self.saved.taken_over]

    @property
    def decision(self) -> str:
        """Names the decision that is due, so that a late or repeated tap can be told from it."""
        return f"{self.id}/{len(self.events)}"

    def has_locked(self, seat: int) -> bool:
        return seat in self.state.movers() and seat not in self.awaited()

    def awaited(self) -> list[int]:
        movers = () if self.over else self.state.movers()
        return [seat for seat in movers if not self.bots[seat] and self.locked[seat] is None]

    def moves_of(self, seat: int) -> str:
        """As they were shown to both players."""
        shown = (event.report.played[seat] for event in self.events if event.report.chosen[seat])
        return ", ".join(say(self.version.game.text, line) for line in shown if line)

    def choose(self, seat: int, decision: str, choice: str) -> bool:
        """Locks a choice. False if that decision is not the one that awaits this seat."""
        if decision != self.decision or seat not in self.awaited():
            return False
        if choice not in self.state.legal_actions(seat):
            raise UserError("That cannot be played now.")
        self.locked[seat] = choice
        self.saved.think_ms[seat] = round(1000 * (self.clock() - self.asked_at))
        self._carry_on()
        return True

    def hand_to_bot(self, seat: int) -> None:
        """For a seat that is awaited."""
        self.bots[seat] = self.version.stand_in(seat)
        self.saved.taken_over[seat] = sum(seat in event.before.movers() for event in self.events)
        self.saved.left[seat] = True
        self._carry_on()

    def end(self) -> None:
        """Before its time. The moves made so far are kept, and a lone lock is not one."""
        if not self.over:
            self.saved.status = QUIT

    def _carry_on(self) -> None:
        """Makes every deal and move that waits for no person."""
        while not self.over and not self.awaited():
            if self.state.actor == NOBODY:
                self.saved.status = FINISHED
            elif self.state.actor == CHANCE:
                self._commit(self._deal(), ())
            else:
                seats = self.state.movers()
                move = tuple(self.locked[seat] or self._bots_choice(seat) for seat in seats)
                self._commit(move, tuple(self.saved.think_ms[seat] for seat in seats))

    def _deal(self) -> "Move":
        """Seats are shared out evenly, so roles go by seat where a device would draw for them."""
        if not self.events and self.version.edition["rules"].get("role_draws"):
            return self.state.chance_outcomes()[0][0]
        return draw(self.state, self.below)

    def _bots_choice(self, seat: int) -> str:
        if seat not in self._players:
            self._players[seat] = make_bot(self.bots[seat], self.version.edition, seat, self.below)
            for event in self.events:
                self._players[seat].observe(event.report)
        return self._players[seat].choose(self.state.view(seat), self.state.legal_actions(seat))

    def _commit(self, move: "Move", think_ms: tuple[int, ...]) -> None:
        after, report = self.state.apply(move)
        self.record.add(self.state, move, think_ms, report)
        self.events.append(Event(self.state, move, report, after))
        self.state, self.saved.events = after, self.record.events.hex()
        self.locked[:], self.saved.think_ms = [None, None], [0, 0]
        self.asked_at = self.clock()
        for bot in self._players.values():
            bot.observe(report)
