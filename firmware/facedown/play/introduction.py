"""A game in a page or two, which one key skips."""

from facedown.draw.font import COLUMNS, MEDIUM, badge
from facedown.draw.pane import CENTRE, WIDTH, Pane
from facedown.draw.wrap import wrap
from facedown.ui.console import Console
from facedown.ui.reading import Reading, prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.ui.reading import Page

_SKIP = 1  # the key


class Skippable(Reading):
    """The last pages before play."""

    may_leave = False
    guard_ms = 300

    def __init__(self, console: Console, pages: "Sequence[Page]") -> None:
        super().__init__(console, pages, "start")
        self.hint = badge(_SKIP) + console.words("skip")

    def press(self, seat: int, key: int) -> None:
        if key == _SKIP:
            self.console.guard.answered(seat, key, self.console.time.ticks_ms())
            self.console.finish(None)
        else:
            super().press(seat, key)


class Introduction(Skippable):
    """The open game's title and what wins it in a match, and then its rules."""

    def __init__(self, console: Console, heading: str, less_is_better: bool) -> None:
        words = console.words
        pages: list[Page] = [self._draw_title]
        pages.extend(prose_pages([words.get("rules", "")]))
        super().__init__(console, pages)
        self.heading = heading
        self.goal = words("least_wins" if less_is_better else "most_wins", value="word.chips")

    def _draw_title(self, pane: Pane) -> None:
        pane.lines(0, [self.heading], CENTRE)
        lines = wrap(self.console.words.get("title", ""), WIDTH // MEDIUM.width)[:2]
        for row, line in enumerate(lines):
            pane.text(WIDTH // 2, 23 - 6 * len(lines) + 12 * row, line, CENTRE, MEDIUM)
        pane.lines(37, wrap(self.goal, COLUMNS)[:2], CENTRE)
