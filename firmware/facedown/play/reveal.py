"""Both choices at once, each payout with its reason, and the new totals."""

from facedown.draw.font import badge
from facedown.draw.pane import CENTRE
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.play.pause import PAUSE
from facedown.play.results import Outcome, face_to_face_pages, side_on_pages
from facedown.rules.state import A, B, Report
from facedown.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.app.app import App
    from facedown.play.match import Match


class Reveal(Screen):
    """Each page stays until every person has pressed lock. Finishes with PAUSE, or None."""

    guard_ms = 500

    def __init__(self, app: "App", match: "Match", report: Report, notes: "list[str]") -> None:
        super().__init__(app)
        self.people = match.people
        self.outcomes = [Outcome(match.table, report, seat) for seat in (A, B)]
        self.sides = [self.side(A), self.side(B)]
        if app.face_to_face:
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
            if pane is self.app.wholes[A]:
                first_note = min(first_note, row)
        self.divide(first_note)
        for seat in self.people:
            self._draw_status(seat)

    def press(self, seat: int, key: int) -> None:
        if key == HOLD:
            self.app.finish(PAUSE)
        elif key == CLEAR and self.page:
            self._turn_to(self.page - 1)
        elif key == LOCK and seat in self.waiting:
            self.waiting.remove(seat)
            if self.waiting:
                self._draw_status(seat)
                self.app.board.display.changed()
            elif self.page + 1 < len(self.pages):
                self._turn_to(self.page + 1)
            else:
                self.app.finish(None)

    def _turn_to(self, page: int) -> None:
        self.page, self.waiting = page, self.people[:]
        self.app.intent.screen_changed(self.app.time.ticks_ms())
        self.app.redraw()

    def _draw_status(self, seat: int) -> None:
        pane = self.sides[seat]
        if seat in self.waiting:
            word = "more" if self.page + 1 < len(self.pages) else "next"
            pane.write(pane.rows - 1, badge(LOCK) + word, CENTRE)
        else:
            pane.bar(pane.rows - 1, "ready")
