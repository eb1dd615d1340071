"""Both choices at once, each payout with its reason, and the new totals."""

from facedown.draw.font import LARGE, badge
from facedown.draw.pane import CENTRE
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.drivers.signals import TICK
from facedown.play.game import LoadedGame
from facedown.play.pause import PAUSE
from facedown.play.results import Outcome, face_to_face_pages, side_on_pages
from facedown.rules.state import BOTH, CHANCE, A, B, Report
from facedown.ui.console import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.console import Console


def is_revealed(report: Report) -> bool:
    """An open move with no effect gets no reveal: it just appears on the next screen."""
    if any(report.paid) or any(report.reasons):
        return True
    has_news = bool(report.notes) or report.actor == BOTH or report.round_over
    return report.actor != CHANCE and has_news


class Reveal(Screen):
    """Each page stays until every person has pressed lock. Finishes with PAUSE, or None."""

    guard_ms = 500

    def __init__(
        self,
        console: "Console",
        game: LoadedGame,
        people: "list[int]",
        report: Report,
        notes: "list[str]",
    ) -> None:
        super().__init__(console)
        self.people = people
        self.outcomes = [Outcome(game, report, seat) for seat in (A, B)]
        self.sides = [self.side(A), self.side(B)]
        if console.face_to_face:
            self.pages = face_to_face_pages(self.sides, self.outcomes, notes)
            self.sides = [side.part(side.width - 30, 30) for side in self.sides]
        else:
            self.pages = side_on_pages(self.whole(A), self.sides, self.outcomes, notes)
        for page in self.pages:
            for pane, _, text, _, font in page:
                pane.prepare(text, font)
        self.page = 0
        self.waiting = self.people[:]

    def draw(self) -> None:
        first_note = 8
        for pane, row, text, align, font in self.pages[self.page]:
            pane.write(row, text, align, font)
            if pane is self.console.wholes[A]:
                first_note = min(first_note, row)
        self.divide(first_note)
        for seat in self.people:
            self._draw_status(seat)

    def press(self, seat: int, key: int) -> None:
        if key == HOLD:
            self.console.finish(PAUSE)
        elif key == CLEAR and self.page:
            self._turn_to(self.page - 1)
        elif key == LOCK and seat in self.waiting:
            self.waiting.remove(seat)
            if self.waiting:
                self._draw_status(seat)
                self.console.board.display.changed()
            elif self.page + 1 < len(self.pages):
                self._turn_to(self.page + 1)
            else:
                self.console.finish(None)

    def _turn_to(self, page: int) -> None:
        self.page, self.waiting = page, self.people[:]
        self.console.guard.screen_changed(self.console.time.ticks_ms())
        self.console.redraw()

    def _draw_status(self, seat: int) -> None:
        pane = self.sides[seat]
        if seat in self.waiting:
            word = "more" if self.page + 1 < len(self.pages) else "next"
            pane.write(pane.rows - 1, badge(LOCK) + word, CENTRE)
        else:
            pane.bar(pane.rows - 1, "ready")


class Count(Screen):
    """One beat of the countdown. No key does anything, so it is the time to write to flash."""

    def __init__(self, console: "Console", number: int, ms: int = 300) -> None:
        super().__init__(console)
        self.number = number
        self.ms = ms

    def draw(self) -> None:
        for pane in self.for_both():
            pane.write(pane.rows // 2 - 1, str(self.number), CENTRE, LARGE)
        self.console.sound(TICK)
        self.console.after(self.ms)

    def passing(self) -> bool:
        return True

    def timeout(self) -> None:
        self.console.finish(None)
