"""Choosing and locking.

Nothing here that reaches the shared display or the piezo may depend on `hand.picked` beyond
whether it is set, or on a private part of a view beyond how many secrets there are.
"""

from facedown.draw.font import badge
from facedown.draw.pane import clear
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.drivers.signals import ATTENTION, CLICK, LOCKED
from facedown.play.decision import decision_pages
from facedown.play.hand import Hand
from facedown.play.look import draw_private
from facedown.play.pause import LOOK, PAUSE
from facedown.play.scoreboard import Scoreboard
from facedown.rules.state import BOTH, A, B
from facedown.ui.console import DIM_AFTER_S, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.play.game import LoadedGame
    from facedown.rules.state import State
    from facedown.ui.console import Console

_LOCKED_SHOWN_MS = 200
_BOT_PAUSE_MS = 700
_TURN_EVERY_S = 3
_LOOK_FIRST, _WAIT_OR_LOOK = badge(LOCK) + "look first", "wait " + badge(LOCK) + "look"


class Choose(Screen):
    """Finishes with (LOOK or PAUSE, seat), to be shown again, or (None, None) once locked."""

    def __init__(
        self,
        console: "Console",
        game: "LoadedGame",
        state: "State",
        people: "list[int]",
        looked_in: "list[tuple[int, int]]",
    ) -> None:
        super().__init__(console)
        self.game = game
        self.state = state
        self.people = people
        self.looked_in = looked_in
        digits, columns = console.board.digits, (self.private() or console.sides)[A].columns
        self.hands = [Hand(game, s, state.view(s), digits, columns) for s in (A, B)]
        self.movers = [self.hands[seat] for seat in state.movers()]
        for hand in self.movers:
            hand.locked = hand.seat not in people
        for hand in self.hands:
            if hand.seat not in people:
                hand.said = []  # nobody guards a bot's private display
        self.public = self.hands[A].view  # only its public parts are read
        self.scoreboard = Scoreboard(self, state.chips)
        self.roles = [game.text["role." + role] for role in self.public.roles]
        self.roles_have_row = self.scoreboard.fit_roles(self.roles)
        self._lay_out()
        console.prepare("".join([line for pages in self.pages for page in pages for line in page]))
        secrets = self.hands[A].secrets() + self.hands[B].secrets()
        console.prepare("".join([line for secret in secrets for line in secret]))
        self.timer_s = console.settings["timer"] if state.actor == BOTH else 0
        self.spent_ms = 0
        self.since: int | None = None  # when the clock was last started
        self.turn = 0

    def may_look(self, seat: int) -> bool:
        hand = self.hands[seat]
        return not self.console.board.private and bool(hand.picked or hand.view.secrets)

    def secrets_now(self, seat: int) -> "tuple[int, int]":
        """Grows when there is something new to see: a new round, or one more secret in it."""
        return self.public.round, len(self.hands[seat].view.secrets)

    def stop_clock(self) -> None:
        self.spent_ms, self.since = self._elapsed_ms(), None

    def draw(self) -> None:
        if self.since is None:
            self.since = self.console.time.ticks_ms()
        for page, kept in zip(self.console.pages, self.backdrop):
            page[:] = kept
        self._draw_turning_text()
        for hand in self.hands:
            self._draw_status(hand)
            self._draw_private(hand)
        self._tick()

    def press(self, seat: int, key: int) -> None:
        console, hand = self.console, self.hands[seat]
        if self.passing() or seat not in self.people:
            return
        if key == HOLD:
            console.finish((PAUSE, seat))
            return
        if key == LOCK and not hand.picked:
            if self.may_look(seat):
                console.finish((LOOK, seat))
            elif console.board.private:
                hand.turns += 1
                self._draw_private(hand)
                console.board.private[seat].changed(whole=True)
            return
        if key == CLEAR and not hand.picked:
            self.scoreboard.draw_status(seat, "hold: pause")
            console.board.display.changed()
            return
        if key == CLEAR:
            hand.picked, hand.locked = None, False
        elif hand.locked:
            return
        elif key == LOCK:
            hand.locked, hand.think_ms = True, self._elapsed_ms()
            if self.passing():
                console.after(_LOCKED_SHOWN_MS)
        elif hand.turns_page(key):
            self._lay_out()
            console.redraw()
        else:
            first_pick = not hand.picked
            hand.pick(key, bool(console.board.private))
            if first_pick and hand.picked:  # changes of mind are silent: no clicks to count
                console.sound(CLICK)
        self._draw_status(hand)
        console.board.display.changed()
        if key == LOCK:
            console.sound(LOCKED)
        elif console.board.private:
            self._draw_private(hand)
            console.board.private[seat].changed(whole=True)

    def timeout(self) -> None:
        if self.passing():
            self.console.finish((None, None))
            return
        was_running = not self.may_sleep
        self._tick()
        if was_running and self.may_sleep:
            self.console.sound(ATTENTION)
        turn = self._elapsed_ms() // (1000 * _TURN_EVERY_S)
        if turn != self.turn and self.console.idle_s < DIM_AFTER_S:
            self.turn = turn
            self._draw_turning_text()
        self.console.board.display.changed()

    def _draw_backdrop(self) -> "list[bytes]":
        """All that stays put, drawn ahead of time on pages that are about to be cleared."""
        scoreboard = self.scoreboard
        clear(self.console.pages)
        scoreboard.draw_chips()
        scoreboard.draw_round(self.public.round, self.game.rules["rounds"])
        if self.roles_have_row:
            scoreboard.draw_roles(self.roles)
        for pane, pages in enumerate(self.pages):
            if len(pages) == 1:
                scoreboard.draw_text(pane, pages[0])
        return [bytes(page) for page in self.console.pages]

    def _draw_turning_text(self) -> None:
        for pane, pages in enumerate(self.pages):
            if len(pages) > 1:
                self.scoreboard.draw_text(pane, pages[self.turn % len(pages)], erase=True)

    def _tick(self) -> None:
        """Draw the timer, and wake when something next changes by itself."""
        elapsed = self._elapsed_ms()
        left = max(0, self.timer_s - elapsed // 1000)
        self.may_sleep = not left
        if self.timer_s:
            self.scoreboard.draw_clock(left)
        if self.passing():
            self.console.after(_BOT_PAUSE_MS)
        elif left or len(self.pages[0]) > 1 or len(self.pages[-1]) > 1:
            self.console.after(1000 - elapsed % 1000)

    def _elapsed_ms(self) -> int:
        time = self.console.time
        running = 0 if self.since is None else time.ticks_diff(time.ticks_ms(), self.since)
        return self.spent_ms + max(0, running)

    def passing(self) -> bool:
        """All who have a move have locked it."""
        return self.movers[0].locked and self.movers[-1].locked

    def urgent(self) -> bool:
        first, last = self.movers[0], self.movers[-1]
        return bool((first.picked and not first.locked) or (last.picked and not last.locked))

    def _draw_status(self, hand: Hand) -> None:
        unseen = self.looked_in[hand.seat] < self.secrets_now(hand.seat)
        can_look = self.may_look(hand.seat)
        if hand.seat not in self.people:
            status = "bot"
        elif hand.locked:
            status = "LOCKED"
        elif hand.picked:
            status = badge(LOCK) + "to lock"
        elif can_look and (unseen or not hand.options):
            status = _LOOK_FIRST if hand.options else _WAIT_OR_LOOK
        else:
            status = "choose" if hand.options else "wait"
        self.scoreboard.draw_status(hand.seat, status, hand.locked)

    def _draw_private(self, hand: Hand) -> None:
        for pane in self.private()[hand.seat : hand.seat + 1]:
            draw_private(pane, hand)

    def _lay_out(self) -> None:
        self.pages = decision_pages(
            self.scoreboard, self.hands, [] if self.roles_have_row else self.roles
        )
        self.backdrop = self._draw_backdrop()
