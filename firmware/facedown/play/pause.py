"""The pause menu, reached by holding the clear key."""

from facedown.draw.font import badge
from facedown.draw.wrap import wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.rules.state import NOBODY, SEAT_NAMES
from facedown.store.record import QUIT, VOID
from facedown.ui.lists import Picker, pick
from facedown.ui.reading import Reading
from facedown.ui.screen import BACK, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.app.app import App
    from facedown.play.match import Match
    from facedown.ui.screen import Flow

PAUSE, LOOK = "pause", "look"


def pause(match: "Match", may_look: bool) -> "Flow":
    """Gives None to play on, LOOK, or the status with which to end the play."""
    app, table, state = match.app, match.table, match.current.state
    options = [("Rules", "rules"), ("Payout table", "table")]
    if match.story and state.actor != NOBODY:
        options.append(("This round", "story"))
    if may_look:
        options.append(("Look in private", LOOK))
    options.append(("End this game", "end"))
    endings = [("Void it: we slipped", VOID)] + [("Quit", QUIT)] * (state.actor != NOBODY)
    menu = _Menu(app, options)
    while True:
        place = yield menu
        wish = None if place == BACK else options[place][1]
        if wish == "rules":
            yield table.rules_pages(app, state.round)
        elif wish == "table":
            yield table.payout_pages(app, state.round)
        elif wish == "story":
            yield Reading(app, match.story, last="done")
        elif wish == "end":
            status = yield from pick(app, "End this game?", endings)
            if status == QUIT or (status == VOID and (yield _BothAgree(match)) != BACK):
                return status
        else:
            return wish


class _Menu(Picker):
    """Only for whoever paused: the other's secret choice would open the item of its number."""

    shared = False

    def __init__(self, app: "App", options: "list[tuple[str, str]]") -> None:
        self.seat = app.reader
        title = "Paused by " + SEAT_NAMES[self.seat]
        super().__init__(app, title, len(options), lambda place: options[place][0])

    def press(self, seat: int, key: int) -> None:
        if seat == self.seat:
            super().press(seat, key)


class _BothAgree(Screen):
    def __init__(self, match: "Match") -> None:
        super().__init__(match.app)
        self.waiting = match.people[:]

    def draw(self) -> None:
        self.divide()
        for seat in (0, 1):
            pane = self.side(seat)
            pane.write_lines(0, wrap("Void this game? Both must agree.", pane.columns))
            if seat in self.waiting:
                pane.write(pane.rows - 1, badge(CLEAR) + "no  " + badge(LOCK) + "yes")
            else:
                pane.bar(pane.rows - 1, "AGREED")

    def press(self, seat: int, key: int) -> None:
        if key == CLEAR:
            self.app.finish(BACK)
        elif key == LOCK and seat in self.waiting:
            self.waiting.remove(seat)
            if self.waiting:
                self.app.redraw()
            else:
                self.app.finish(None)
