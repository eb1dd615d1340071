"""A game in a page or two, before it is played in a match."""

from facedown.draw.font import COLUMNS, MEDIUM, badge
from facedown.draw.pane import CENTRE, WIDTH, Pane
from facedown.draw.wrap import wrap
from facedown.ui.console import Console
from facedown.ui.reading import Reading, prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.reading import Page

_SKIP = 1  # the key


class Introduction(Reading):
    """The open game's title and goal, and then its rules, which one key skips."""

    may_leave = False
    guard_ms = 300

    def __init__(self, console: Console, heading: str) -> None:
        pages: list[Page] = [self._draw_title]
        pages.extend(prose_pages([console.words.get(key, "") for key in ("story", "rules")]))
        super().__init__(console, pages, "start")
        self.heading = heading
        self.hint = badge(_SKIP) + console.words("skip")

    def _draw_title(self, pane: Pane) -> None:
        words = self.console.words
        pane.lines(0, [self.heading], CENTRE)
        lines = wrap(words.get("title", ""), WIDTH // MEDIUM.width)[:2]
        for row, line in enumerate(lines):
            pane.text(WIDTH // 2, 23 - 6 * len(lines) + 12 * row, line, CENTRE, MEDIUM)
        pane.lines(37, wrap(words.get("about.goal", ""), COLUMNS)[:2], CENTRE)

    def press(self, seat: int, key: int) -> None:
        if key == _SKIP:
            self.console.guard.answered(seat, key, self.console.time.ticks_ms())
            self.console.finish(None)
        else:
            super().press(seat, key)
