"""The pause menu, reached by holding the clear key."""

from facedown.draw.font import badge
from facedown.draw.wrap import wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.rules.state import NOBODY, SEAT_NAMES
from facedown.store.record import QUIT, VOID
from facedown.ui.console import BACK, Screen
from facedown.ui.lists import Picker, pick
from facedown.ui.reading import Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.play.game import LoadedGame
    from facedown.rules.state import State
    from facedown.ui.console import Console, Flow

PAUSE, LOOK = "pause", "look"


def pause(
    console: "Console",
    game: "LoadedGame",
    state: "State",
    people: "list[int]",
    story: "list[str]",
    may_look: bool,
) -> "Flow":
    """Gives None to play on, LOOK, or the status with which to end the play."""
    options = [("Rules", "rules"), ("Payout table", "table")]
    if story and state.actor != NOBODY:
        options.append(("This round", "story"))
    if may_look:
        options.append(("Look in private", LOOK))
    options.append(("End this game", "end"))
    endings = [("Void it: we slipped", VOID)] + [("Quit", QUIT)] * (state.actor != NOBODY)
    menu = _Menu(console, options)
    while True:
        place = yield menu
        wish = None if place == BACK else options[place][1]
        if wish == "rules":
            yield game.rules_pages(console, state.round)
        elif wish == "table":
            yield game.payout_pages(console, state.round)
        elif wish == "story":
            yield Reading(console, story, last="done")
        elif wish == "end":
            status = yield from pick(console, "End this game?", endings)
            if status == QUIT or (status == VOID and (yield _BothAgree(console, people)) != BACK):
                return status
        else:
            return wish


class _Menu(Picker):
    """Only for whoever paused: the other's secret choice would open the item of its number."""

    shared = False

    def __init__(self, console: "Console", options: "list[tuple[str, str]]") -> None:
        self.seat = console.reader
        title = "Paused by " + SEAT_NAMES[self.seat]
        super().__init__(console, title, len(options), lambda place: options[place][0])

    def press(self, seat: int, key: int) -> None:
        if seat == self.seat:
            super().press(seat, key)


class _BothAgree(Screen):
    def __init__(self, console: "Console", people: "list[int]") -> None:
        super().__init__(console)
        self.waiting = people[:]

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
            self.console.finish(BACK)
        elif key == LOCK and seat in self.waiting:
            self.waiting.remove(seat)
            if self.waiting:
                self.console.redraw()
            else:
                self.console.finish(None)
