"""What holding the clear key opens in mid-game."""

from facedown.draw.font import badge
from facedown.draw.wrap import pack, wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.play.choose import LOOK
from facedown.play.rule_pages import rule_pages
from facedown.rules.state import NOBODY, SEAT_NAMES, TABLE
from facedown.store.record import QUIT, VOID
from facedown.ui.console import BACK, Screen
from facedown.ui.lists import Picker, pick
from facedown.ui.reading import Reading, prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.play.game import LoadedGame
    from facedown.rules.state import State
    from facedown.ui.console import Console, Flow


def pause(
    console: "Console", game: "LoadedGame", state: "State", people: "list[int]", may_look: bool
) -> "Flow":
    """Gives None to play on, LOOK, or the status with which to end the play."""
    words, rules, is_over = console.words, game.rules, state.actor == NOBODY
    view = state.view(TABLE)
    story = () if is_over else view.story
    wishes = ["rules", "payouts"] + ["story"] * bool(story) + [LOOK] * may_look + ["end"]
    endings = [(words("void"), VOID)] + [(words("quit"), QUIT)] * (not is_over)
    menu = _Menu(console, wishes)
    while True:
        place = yield menu
        wish = None if place == BACK else wishes[place]
        if wish == "rules":
            pages = rule_pages(words)
            # Rules may say which seat has which role, unless those are dealt.
            if view.roles and view.roles[0] != rules["roles"][0] and not rules["role_draws"]:
                a, b = ["role." + role for role in view.roles]
                pages[:0] = prose_pages([words("roles_now", a=a, b=b)])
            yield Reading(console, pages)
        elif wish == "payouts":
            yield Reading(console, game.payout_pages(state.round, state.step))
        elif wish == "story":
            yield Reading(console, prose_pages([words.say(line) for line in story]))
        elif wish == "end":
            status = yield from pick(console, words("end_how"), endings)
            if status == QUIT or (status == VOID and (yield _BothAgree(console, people)) != BACK):
                return status
        else:
            return wish


class _Menu(Picker):
    """Only for whoever paused: the other's secret choice would open the item of its number."""

    shared = False

    def __init__(self, console: "Console", wishes: "list[str]") -> None:
        self.seat = console.reader
        title = console.words("paused", who=SEAT_NAMES[self.seat])
        super().__init__(console, title, len(wishes), lambda place: console.words(wishes[place]))

    def press(self, seat: int, key: int) -> None:
        if seat == self.seat:
            super().press(seat, key)


class _BothAgree(Screen):
    def __init__(self, console: "Console", people: "list[int]") -> None:
        super().__init__(console)
        self.waiting = people[:]

    def draw(self) -> None:
        self.divide()
        words = self.console.words
        for seat, pane in enumerate(self.console.sides):
            keys = [badge(CLEAR) + words("no"), badge(LOCK) + words("yes")]
            keys = pack(keys if seat in self.waiting else [words("agreed")], pane.columns)[:2]
            pane.lines(0, wrap(words("void_both"), pane.columns)[: pane.rows - len(keys)])
            pane.lines(pane.height - 8 * len(keys), keys)

    def press(self, seat: int, key: int) -> None:
        if key == CLEAR:
            self.console.finish(BACK)
        elif key == LOCK and seat in self.waiting:
            self.waiting.remove(seat)
            if self.waiting:
                self.console.redraw()
            else:
                self.console.finish(None)
