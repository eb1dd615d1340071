"""The one loop. It polls the keys between display pages, and allocates nothing while idle.

What runs at each poll, here and in the drivers, is split into functions with few variables. With
more than about six, MicroPython keeps them on the heap, after a search of up to a millisecond.
"""

from facedown.app.home import home
from facedown.app.memory import drop_the_game
from facedown.draw.pane import ROWS
from facedown.drivers.display import DIM, OFF
from facedown.drivers.pads import CLEAR
from facedown.drivers.presses import NOTHING
from facedown.drivers.signals import NO_DISPLAY
from facedown.store.files import Files
from facedown.ui.console import BLANK_AFTER_S, DIM_AFTER_S, Console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from facedown.drivers.display import Display
    from facedown.ui.console import Flow

    Urandom = Callable[[int], bytes]
    Collect = Callable[[bool], None]

_BLANK_POLL_MS = 25
_POLLS_A_STEP = 16
_BEAT_MS = 1000
_SEND_FOR_MS = 20  # with one more page and the debounce, still within a 30 ms press
_SCREENS_A_COLLECTION, _CHANGES_A_COLLECTION = 3, 100
_REPEAT_AFTER_S = 5


class Loop(Console):
    """There is no watchdog: it would outlive Ctrl-C, and reboot the board during a copy."""

    beat_at: "int | None" = None

    def __init__(
        self, machine: "Any", time: "Any", files: Files, urandom: "Urandom", collect: "Collect"
    ) -> None:
        """`collect` is the one in memory.py. The simulator has no need of one."""
        super().__init__(machine, time, files, urandom)
        self.collect = collect
        self.screens_since = self.changes_since = 0  # that were drawn since the last collection

    def redraw(self) -> None:
        self.screens_since += 1
        super().redraw()

    def tidy(self, is_awaited: bool = False) -> None:
        self.collect(is_awaited)
        self.screens_since = self.changes_since = 0

    def tidy_soon(self) -> None:
        self.screens_since = _SCREENS_A_COLLECTION

    def close_game(self) -> None:
        super().close_game()
        drop_the_game()
        self.tidy_soon()

    def run(self) -> None:
        try:
            while True:
                self.step()
        finally:
            self.board.piezo.stop()  # it would go on sounding at the prompt

    def step(self) -> None:
        try:
            self._step()
        except Exception as error:  # not KeyboardInterrupt: Ctrl-C must reach the prompt
            self.flows = []
            self.tidy()
            self.start(self._recover(error))

    def _recover(self, error: Exception) -> "Flow":
        from facedown.service.crash import crashed

        yield from crashed(self, error)
        yield from home(self)

    def _step(self) -> None:
        board, now = self.board, self.time.ticks_ms()
        if self.beat_at is None or self.time.ticks_diff(now, self.beat_at) >= 0:
            self._beat(now)
        if not self.flows:
            self.start(home(self))
        key, other_key = board.presses[0].poll(now), board.presses[1].poll(now)
        if key != NOTHING or other_key != NOTHING:
            self._press(key, other_key, now)
        elif self.due is not None and self.time.ticks_diff(now, self.due) >= 0:
            self.due = None
            self.screen.timeout()
        sent = self._send_pages(now)
        if board.piezo.pattern:
            board.piezo.tick(now)
        if board.led.pattern:
            board.led.tick(now)
        if not sent:
            self._rest(now)

    def _send_pages(self, scanned_at: int) -> bool:
        """As many as the keys can wait for, the shared display's first."""
        for display in self.board.displays:
            if display.pending:
                self._send_some(display, scanned_at)
                return True
        return False

    def _send_some(self, display: "Display", scanned_at: int) -> None:
        display.send_page()
        limit = 0 if self._settling() or self.screen.urgent() else _SEND_FOR_MS
        while display.pending and self.time.ticks_diff(self.time.ticks_ms(), scanned_at) < limit:
            display.send_page()
        self.changes_since += not display.pending

    def _settling(self) -> int:
        """Whether a press is a few milliseconds from counting."""
        first, second = self.board.presses
        return first.contacts & ~first.down or second.contacts & ~second.down

    def _press(self, key: int, other_key: int, now: int) -> None:
        # The waking press does nothing else. Nor does one made while the display is missing.
        if self.wake() or not self.board.display.address:
            return
        screen = self.screen
        for seat, pressed in ((0, key), (1, other_key)):
            target = self.screen  # which A's press may have changed
            if (
                pressed != NOTHING
                and (target is screen or (screen.covers_decision and pressed < CLEAR))
                and self.guard.accepts(seat, now, target.guard_ms, target.shared)
            ):
                self.reader = seat
                target.press(seat, pressed)

    def _beat(self, now: int) -> None:
        """Once a second: look after the displays."""
        self.beat_at = self.time.ticks_add(now, _BEAT_MS)
        for display in self.board.displays:
            display.refresh()
            if not display.address and not display.connect():
                self.board.led.play(NO_DISPLAY)
        if self.screen.may_sleep and self.idle_s < BLANK_AFTER_S:
            self.idle_s += 1
            if _REPEAT_AFTER_S <= self.idle_s < DIM_AFTER_S:
                for display in self.board.displays:
                    display.repeat_page(self.idle_s % ROWS)
            if self.idle_s >= DIM_AFTER_S:
                self.set_light(OFF if self.idle_s == BLANK_AFTER_S else DIM)

    def _rest(self, now: int) -> None:
        """The display is up to date, so do what has been put off, or else sleep."""
        first, second = self.board.presses
        if self._settling():
            self.time.sleep_us(200)
        elif first.down != first.stuck or second.down != second.stuck:
            self.time.sleep_ms(1)
        elif self._may_collect():
            self.tidy(True)
            # A key that went down meanwhile is timed from before, so that it counts at once.
            first.poll(now)
            second.poll(now)
        elif self.screen.urgent() or not self.screen.work():  # a lock must not wait for a bot
            wait = self._poll_ms()
            self._sleep(wait, self._polls(wait, now))

    def _poll_ms(self) -> int:
        if self.idle_s == BLANK_AFTER_S:
            return _BLANK_POLL_MS
        return 1 if self.screen.urgent() else self.board.poll_ms

    def _may_collect(self) -> bool:
        is_due = (
            self.screens_since >= _SCREENS_A_COLLECTION
            or self.changes_since >= _CHANGES_A_COLLECTION
        )
        return is_due and not (self.screen.urgent() or self.screen.moving())

    def _polls(self, wait: int, now: int) -> int:
        """How many sleeps of `wait` milliseconds may pass before there is something to do."""
        polls = 1 if self.board.piezo.pattern else _POLLS_A_STEP
        if self.due is None:
            return polls
        return min(polls, 1 + max(0, self.time.ticks_diff(self.due, now)) // wait)

    def _sleep(self, wait: int, polls: int) -> None:
        """With the cheapest check of the keys between the sleeps."""
        sleep, inputs = self.time.sleep_ms, self.board.inputs
        while polls:
            polls -= 1
            sleep(wait)
            for level in inputs:
                if not level():
                    return
