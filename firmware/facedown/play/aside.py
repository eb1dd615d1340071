"""What the clear key opens over a decision: help with the keys, the payouts, the last rounds."""

from facedown.draw.font import badge
from facedown.draw.pane import WIDTH, Pane
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.play.choose import PAUSE
from facedown.ui.reading import Reading, prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.play.game import LoadedGame
    from facedown.ui.hand import Hand
    from facedown.ui.layout import Layout


class Aside(Reading):
    """A number, or the other seat's lock, is for the decision: it finishes with (seat, key)."""

    shared = False
    covers_decision = True

    def __init__(self, game: "LoadedGame", layout: "Layout", hand: "Hand") -> None:
        self.seat = hand.seat
        self.rows = layout.standing(hand.seat * layout.console.face_to_face)
        pages = game.payout_pages(hand.view.round, hand.view.step)
        pages[:0] = prose_pages([hand.help()])
        super().__init__(layout.console, pages + [self._draw_rows] * bool(self.rows))

    def _draw_rows(self, pane: Pane) -> None:
        for place, row in enumerate(self.rows):
            row.draw(pane.part(0, 8 * place, WIDTH, 8))

    def draw(self) -> None:
        hint = self.console.words("pause_hint", clear=badge(CLEAR))
        self.draw_page(self.console.wholes[self.seat], "", "" if self.page else hint)

    def press(self, seat: int, key: int) -> None:
        if key < CLEAR or (seat != self.seat and key == LOCK):
            self.console.finish((seat, key))
        elif key == HOLD and seat == self.seat:
            self.console.finish(PAUSE)
        else:
            super().press(seat, key)
