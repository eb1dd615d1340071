"""The screen of the wizard and the self-test, which waits for bare contacts rather than keys."""

from facedown.draw.font import LARGE
from facedown.draw.pane import CENTRE, HEIGHT, WIDTH
from facedown.draw.wrap import wrap
from facedown.drivers.signals import CLICK
from facedown.service.contacts import Probe
from facedown.ui.console import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.service.contacts import Contact
    from facedown.ui.console import Console

_PROBE_MS = 10
_LONGEST_PRESS_MS = 2000  # a key that is down when the wait ends gets this long to come up
_HOLD_MS = 700
HELD = "held"


class Prompt(Screen):
    """Finishes with (seat, contact) once a key has gone down and up, or with None after `wait_ms`.

    If it `may_leave`, a key that is held finishes it with HELD.
    It has a frame along the very edge. The wrong driver cuts that or leaves noise beside it.
    """

    def __init__(
        self,
        console: "Console",
        probes: "list[Probe]",
        large: str,
        text: str,
        wait_ms: int = 0,
        may_leave: bool = False,
    ) -> None:
        super().__init__(console)
        self.probes = probes
        self.large = large
        self.text = text
        self.wait_ms = wait_ms
        self.may_leave = may_leave
        self.started = self.pressed_at = console.time.ticks_ms()
        self.last = self.stuck = self._closed()  # what is down already is not an answer
        self.answer: tuple[int, Contact] | None = None

    def draw(self) -> None:
        whole = self.console.wholes[0]
        whole.text(WIDTH // 2, 7, self.large, CENTRE, LARGE)
        inside = whole.part(4, 0, WIDTH - 8, HEIGHT)
        lines = wrap(self.text, inside.columns)
        inside.lines(23, lines, CENTRE)
        if self.may_leave and len(lines) < 4:
            inside.lines(54, ["Hold any key to leave"], CENTRE)
        for seat, pane in enumerate(self.console.private):
            pane.text(WIDTH // 2, 25, "AB"[seat] + "'s display", CENTRE, LARGE)
        for pane in [whole] + self.console.private:
            for edge in (0, 1):
                pane.fill(0, edge * (HEIGHT - 1), WIDTH, 1)
                pane.fill(edge * (WIDTH - 1), 0, 1, HEIGHT)
        self.console.after(_PROBE_MS)

    def timeout(self) -> None:
        console, closed = self.console, self._closed()
        steady, self.last = closed == self.last, closed
        console.after(_PROBE_MS)
        if not steady:
            return
        self.stuck = [contact for contact in self.stuck if contact in closed]
        new = [contact for contact in closed if contact not in self.stuck]
        if len(new) == 1 and not self.answer:
            self.answer, self.pressed_at = new[0], console.time.ticks_ms()
        elif self.answer and new and self.may_leave and self._since(self.pressed_at) >= _HOLD_MS:
            console.finish(HELD)
        elif self.answer and not new:
            was_seen = not console.wake() and console.board.display.address
            if was_seen:
                console.finish(self.answer, CLICK)
            self.answer = None
        elif 0 < self.wait_ms <= self._since(self.started) - (_LONGEST_PRESS_MS if new else 0):
            console.finish(None)

    def _since(self, then: int) -> int:
        elapsed: int = self.console.time.ticks_diff(self.console.time.ticks_ms(), then)
        return elapsed

    def _closed(self) -> "list[tuple[int, Contact]]":
        return [(seat, pins) for seat in (0, 1) for pins in self.probes[seat].closed()]


def take_pins(console: "Console") -> "list[Probe]":
    board = console.board
    return [Probe(board.machine.Pin, board.time, wiring) for wiring in board.release_pads()]
