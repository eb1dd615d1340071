"""The end of a game."""

from facedown.draw.font import COLUMNS, badge
from facedown.draw.pane import CENTRE, WIDTH
from facedown.draw.wrap import pack, paginate
from facedown.drivers.pads import LOCK
from facedown.drivers.signals import CLICK
from facedown.rules.state import SEAT_NAMES
from facedown.ui.blocks import Block, Gap, Lines, numbers
from facedown.ui.console import DIM_AFTER_S, Screen
from facedown.ui.scene import TURN_EVERY_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.rules.state import Pair, View
    from facedown.ui.felt import Felt
    from facedown.ui.layout import Layout

    Sums = tuple[Pair, str]  # totals besides the large ones, and the name of the word for them


class EndScreen(Screen):
    """Finishes with the one of `options` whose key is pressed. A lone one is on the lock key."""

    shared = True
    guard_ms = 600

    def __init__(
        self, layout: "Layout", view: "View", options: "list[str]", series: "Sums | None"
    ) -> None:
        super().__init__(layout.console)
        self.options = options
        self.turn = 0
        keys = [
            badge(key if options[1:] else LOCK) + layout.words(option)
            for key, option in enumerate(options, 1)
        ]
        self.console.spare_frames.give_back()
        for felt in layout.felts(view.chips):
            _put_keys(felt, keys)
            _tell_the_end(felt, layout, view, series)
        self.scene = felt.scene

    def draw(self) -> None:
        self.scene.show((self.turn, self.turn))
        if self.scene.turns() > 1:
            self.console.after(TURN_EVERY_MS)

    def timeout(self) -> None:
        self.turn += self.console.idle_s < DIM_AFTER_S
        self.draw()
        self.console.board.display.changed()

    def press(self, seat: int, key: int) -> None:
        console = self.console
        if key == LOCK and len(self.options) == 1:
            key = 1
        if 1 <= key <= len(self.options):
            console.guard.answered(seat, key, console.time.ticks_ms())
            console.finish(self.options[key - 1], CLICK)


def _put_keys(felt: "Felt", keys: "list[str]") -> None:
    """In place of the statuses, and in the row above those if need be."""
    lines = pack(keys, COLUMNS, "  " if len("  ".join(keys)) <= COLUMNS else " ")
    rows = min(2, len(lines))
    felt.has_statuses = False
    felt.middle.height -= 8 * (rows - 1)
    top = min(felt.middle.y - felt.pane.y + felt.middle.height, felt.pane.height - 8)
    place = felt.scene.live(felt.pane, 0, top, WIDTH, felt.pane.height - top)
    felt.scene.paged.append((felt.own, place, paginate("\n".join(lines), COLUMNS, rows), CENTRE))


def _tell_the_end(felt: "Felt", layout: "Layout", view: "View", series: "Sums | None") -> None:
    """How it ended, the totals of a `series`, and as many of the last rounds as fit."""
    words, (a, b) = layout.words, view.chips
    said = [words.say(view.ending)] if view.ending else []
    # The chip games name no winner: a verdict would itself be a story.
    if layout.rules["verdict"]:
        verdict = "wins" if not felt.is_half else "you_win" if (b > a) == felt.own else "they_win"
        said.insert(0, words("tie" if a == b else verdict, who=SEAT_NAMES[b > a]))
    title = ""  # a short ending can head the screen
    if said and not felt.is_half and len(said[0]) <= felt.between.columns:
        title = said.pop(0)
    rows: list[Block] = (
        [numbers(felt.sides(series[0]), words(series[1], value=""))] if series else []
    )
    if not felt.lay([[Lines(said)] + rows, [Lines(said), Gap()] + rows]):
        said += [words(series[1], value="%d-%d" % felt.sides(series[0]))] if series else []
        felt.lay_in_turns([], "\n".join(said), [])
    for block in reversed(layout.standing(felt.own)):
        if not felt.add(block, 1):
            break
    felt.draw(title)
