"""What one seat alone may see: on its own display, or the shared one while the other looks away."""

from facedown.draw.font import badge
from facedown.draw.pane import CENTRE, Pane
from facedown.draw.wrap import paginate, spread, wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.signals import ATTENTION
from facedown.play.hand import Hand
from facedown.rules.state import SEAT_NAMES
from facedown.ui.console import BACK, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.console import Console, Flow

_CLOSES_AFTER_MS = 8000
# Not the lock key: a press meant for one's own look or lock would show the other's secret.
_AGREE = 0


def draw_private(pane: Pane, hand: Hand) -> None:
    """A seat's own display. Long secrets are paged by the lock key, until there is a pick."""
    lines = [line for secret in hand.secrets() for line in secret]
    pick = wrap(hand.own_pick(), pane.columns)[: pane.rows]
    if len(lines) > pane.rows:
        pages = paginate([lines], pane.rows - 1)
        lines, pick = pages[hand.turns % len(pages)], pick or [badge(LOCK) + "more"]
    room = pane.rows - len(pick)
    if len(lines) == 1 and len(lines[0]) <= 21 and room >= 4:
        pane.write_lines(0, [" "] * pane.rows)
        pane.write_large(2, lines[0], CENTRE)
    else:
        pane.write_lines(0, (lines + [" "] * room)[:room])
    pane.write_lines(room, pick)


def look_away(console: "Console", hand: Hand, alone: bool) -> "Flow":
    if not alone and (yield _Consent(console, hand.seat)) == BACK:
        return
    yield Look(console, hand)
    console.sound(ATTENTION)  # so that the other knows to look back
    console.board.display.changed(whole=True)


class _Consent(Screen):
    guard_ms = 300

    def __init__(self, console: "Console", seat: int) -> None:
        super().__init__(console)
        self.seat = seat

    def draw(self) -> None:
        own, other = self.side(self.seat), self.side(1 - self.seat)
        name, top = SEAT_NAMES[1 - self.seat], own.rows // 8
        own.write_lines(top, ["Wait for " + name, "to look away"], CENTRE)
        own.write(own.rows - 1, badge(CLEAR) + "cancel")
        other.bar(top, name + ": look away")
        other.write(top + 1, "and press " + badge(_AGREE), CENTRE)
        self.divide()

    def press(self, seat: int, key: int) -> None:
        if key == CLEAR:
            self.console.finish(BACK)
        elif key == _AGREE and seat != self.seat:
            self.console.finish(None)


class Look(Screen):
    """Silent, so that paging and picking cannot be counted."""

    def __init__(self, console: "Console", hand: Hand) -> None:
        super().__init__(console)
        self.hand = hand
        self.page = 0
        self.page_count = 1

    def draw(self) -> None:
        hand = self.hand
        own, other = self.side(hand.seat), self.side(1 - hand.seat)
        blocks = hand.secrets()
        pick = wrap(hand.own_pick(), own.columns)
        footer = badge(LOCK) + "hide"
        # Where the pick fits beside the footer, it costs no row.
        beside = pick.pop() if len(pick) == 1 and len(pick[0] + footer) < own.columns else ""
        pages = paginate(blocks + [pick], own.rows - 1)
        if hand.picked and len(pages) > 1:
            # The pick gets a page of its own, under the cards that its key stands for.
            group = hand.secrets(hand.picked[0])
            pages = paginate(blocks, own.rows - 1) if blocks else []
            pages += paginate(group + [pick], own.rows - 1)
        self.page_count = len(pages)
        self.page = min(self.page, len(pages) - 1)
        if self.page + 1 < len(pages):
            footer = badge(LOCK) + "more"
        own.write_lines(0, pages[self.page])
        own.write(own.rows - 1, spread(footer, beside, own.columns))
        other.write(other.rows // 2 - 1, "Don't look", CENTRE)
        self.divide()
        self.console.board.display.changed(whole=True)
        self.console.after(_CLOSES_AFTER_MS)

    def press(self, seat: int, key: int) -> None:
        hand = self.hand
        if seat != hand.seat:
            return
        if key == LOCK and self.page + 1 < self.page_count:
            self.page += 1
        elif key >= CLEAR:
            self.console.finish(None)
            return
        else:
            hand.pick(key, True)
            self.page = self.page_count  # the pick is on the last
        self.console.redraw()

    def timeout(self) -> None:
        self.console.finish(None)
