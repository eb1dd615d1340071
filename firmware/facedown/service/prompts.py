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


class Prompt(Screen):
    """Finishes with (seat, contact) once a key has gone down and up, or with None after `wait_ms`.

    It has a frame along the very edge. The wrong driver cuts that or leaves noise beside it.
    """

    def __init__(
        self, console: "Console", probes: "list[Probe]", large: str, text: str, wait_ms: int = 0
    ) -> None:
        super().__init__(console)
        self.probes = probes
        self.large = large
        self.text = text
        self.wait_ms = wait_ms
        self.started = console.time.ticks_ms()
        self.last = self.stuck = self._closed()  # what is down already is not an answer
        self.answer: tuple[int, Contact] | None = None

    def draw(self) -> None:
        whole = self.console.wholes[0]
        whole.text(WIDTH // 2, 7, self.large, CENTRE, LARGE)
        inside = whole.part(4, 0, WIDTH - 8, HEIGHT)
        inside.lines(23, wrap(self.text, inside.columns), CENTRE)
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
            self.answer = new[0]
        elif self.answer and not new:
            if (
                not console.wake() and console.board.display.address
            ):  # else the question was not seen
                console.finish(self.answer, CLICK)
            self.answer = None
        elif self.wait_ms:
            waited = console.time.ticks_diff(console.time.ticks_ms(), self.started)
            if waited >= self.wait_ms + (_LONGEST_PRESS_MS if new else 0):
                console.finish(None)

    def _closed(self) -> "list[tuple[int, Contact]]":
        return [(seat, pins) for seat in (0, 1) for pins in self.probes[seat].closed()]


def take_pins(console: "Console") -> "list[Probe]":
    board = console.board
    return [Probe(board.machine.Pin, board.time, wiring) for wiring in board.release_pads()]
