"""Seeing one's secrets on the shared display, while the other looks away."""

from facedown.draw.font import badge
from facedown.draw.pane import CENTRE, HEIGHT, WIDTH, Pane
from facedown.draw.wrap import wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.signals import ATTENTION, TICK
from facedown.rules.state import SEAT_NAMES
from facedown.ui.console import BACK, Screen
from facedown.ui.reading import draw_footer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.play.decision import Decision
    from facedown.ui.console import Console, Flow
    from facedown.ui.hand import Hand
    from facedown.ui.layout import Layout

_CLOSES_AFTER_S, _WARNING_S = 8, 3
# Not the lock key: a press meant for one's own look or lock would show the other's secret.
_AGREE = 0


def look_away(layout: "Layout", decision: "Decision", seat: int) -> "Flow":
    """Gives None, or the (seat, key) that was meant for the decision and called the look off."""
    console, is_alone = layout.console, len(decision.people) == 1
    look = Look(console, layout, decision.hands[seat])
    answer = seat if is_alone else (yield Consent(console, look))
    while isinstance(answer, int):
        yield look if answer == look.hand.seat else Look(console, layout, decision.hands[answer])
        decision.has_looked(answer)
        console.sound(ATTENTION)  # so that the other knows to look back
        console.board.display.changed(whole=True)
        other = decision.hands[1 - answer]
        if is_alone or other.picked or not decision.has_unseen(other.seat):
            return None
        look = Look(console, layout, other)
        answer = yield Consent(console, look, decision.hands[answer])
    return None if answer == BACK else answer


def _write_in_middle(pane: Pane, text: str) -> None:
    lines = wrap(text, pane.columns - 1)[: pane.rows - 1]
    pane.lines((pane.height - 7 - 8 * len(lines)) // 2, lines, CENTRE)


class Consent(Screen):
    """Finishes with the seat that may look, BACK, or (seat, key) for a choice's key.

    If the `other` has just had a look, nobody need be asked again: the owner opens this one.
    """

    guard_ms = 300
    covers_decision = True

    def __init__(self, console: "Console", look: "Look", other: "Hand | None" = None) -> None:
        super().__init__(console)
        self.look = look
        self.seat = look.hand.seat
        self.other = other
        self.asking = [self.seat]  # if both ask, either may be the one to look away

    def draw(self) -> None:
        sides, words, who = self.console.sides, self.console.words, SEAT_NAMES[1 - self.seat]
        own = sides[self.seat]
        names = ("then_see", "now_away") if self.other else ("wait_for", "look_away")
        _write_in_middle(own, words(names[0], who=who, key=badge(LOCK)))
        own.lines(own.height - 8, [badge(CLEAR) + words("cancel")])
        _write_in_middle(
            sides[1 - self.seat],
            words(names[1], who=who, key=badge(_AGREE)),
        )
        self.divide()
        self.console.after(self.guard_ms // 3)

    def timeout(self) -> None:
        """No press counts yet, so there is time to draw the look."""
        self.console.spare_frames.give_back(1)
        self.look.ahead = self.console.spare_frames.take()
        self.look.draw_secrets(self.look.ahead)

    def press(self, seat: int, key: int) -> None:
        if key == CLEAR:
            self.console.finish(BACK)
        elif self.other:
            if key == LOCK and seat == self.seat:
                self.console.finish(seat)
            elif key < CLEAR or (key == LOCK and self.other.picked):
                self.console.finish((seat, key))
        elif key == LOCK and seat not in self.asking:
            self.asking.append(seat)
        elif key == _AGREE and 1 - seat in self.asking:
            self.console.finish(1 - seat)
        elif _AGREE < key < CLEAR:
            self.console.finish((seat, key))


class Look(Screen):
    """Silent, so that paging and picking cannot be counted, until it warns that it will close."""

    def __init__(self, console: "Console", layout: "Layout", hand: "Hand") -> None:
        super().__init__(console)
        self.layout = layout
        self.hand = hand
        hand.page = 0
        self.page_count = 1
        self.seconds_left = _CLOSES_AFTER_S
        self.ahead: bytearray | None = None  # its first page, if there was time to draw that

    def draw_secrets(self, frame: bytearray) -> None:
        pane = self.console.wholes[self.hand.seat].part(0, 0, WIDTH, HEIGHT - 8)
        pane.frame = frame
        self.page_count = self.layout.draw_secrets(pane, self.hand)

    def draw(self) -> None:
        console, hand = self.console, self.hand
        if self.ahead:
            console.frame[:], self.ahead = self.ahead, None
        else:
            self.draw_secrets(console.frame)
        has_more = hand.page % self.page_count + 1 < self.page_count
        onward = badge(LOCK) + console.words("more" if has_more else "hide")
        if self.seconds_left <= _WARNING_S:
            onward = console.words("hiding", value=self.seconds_left)
        draw_footer(
            console.wholes[hand.seat],
            console.words("for_one", who=SEAT_NAMES[hand.seat]),
            "",
            onward,
        )
        console.board.display.changed(whole=True)
        console.after(1000 * max(1, self.seconds_left - _WARNING_S))

    def press(self, seat: int, key: int) -> None:
        hand = self.hand
        if seat != hand.seat:
            return
        if key == LOCK and hand.page % self.page_count + 1 < self.page_count:
            hand.page += 1
        elif key >= CLEAR:
            self.console.finish(None)
            return
        else:
            hand.pick(key, True)
            hand.page = -1  # the pick is on the last
        self.seconds_left = _CLOSES_AFTER_S
        self.console.redraw()

    def timeout(self) -> None:
        self.seconds_left = min(self.seconds_left - 1, _WARNING_S)
        if self.seconds_left:
            self.console.redraw()
            self.console.sound(TICK)
        else:
            self.console.finish(None)
