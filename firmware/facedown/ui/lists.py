"""Picking from a list, by number. It works on both pads, since it needs only the keys 0 to 5."""

from facedown.draw.font import COLUMNS, MEDIUM, SMALL, badge
from facedown.draw.pane import DARK, DOTTED, HEIGHT, LEFT, LIT, RIGHT, WIDTH, Pane
from facedown.draw.wrap import wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.drivers.signals import CLICK
from facedown.ui.console import BACK, Screen
from facedown.ui.reading import draw_footer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from facedown.ui.console import Console, Flow

EXTRA = "extra"
_PER_PAGE = 5


class Picker(Screen):
    """Finishes with an item's place, BACK, or EXTRA for the 0 key.

    `label(place)` is asked only for the page on show, so that a long list opens at once.
    After a tab it may have a hint, which is shown at the end of the line if there is room.
    """

    shared = True
    may_leave = True

    def __init__(
        self,
        console: "Console",
        title: str,
        count: int,
        label: "Callable[[int], str]",
        extra: str = "",
    ) -> None:
        super().__init__(console)
        self.title = _at_most_five_lines(title, COLUMNS - 1)
        self.count = count
        self.label = label
        self.extra = extra  # the menu has this in place of a way back
        self.starts = [0]  # the first item of each page up to this one
        self.end = 0

    def draw(self) -> None:
        console = self.console
        pane, words = console.wholes[console.reader], console.words
        start = self.end = self.starts[-1]
        items: list[list[str]] = []
        hints = []
        count, room = 0, 7 - len(self.title)
        while self.end < min(self.count, start + _PER_PAGE):
            label, _, hint = self.label(self.end).partition("\t")
            item = _at_most_five_lines(label, COLUMNS - 2)
            if items and count + len(item) > room:
                break
            self.end += 1
            count += len(item)
            items.append(item)
            hints.append(hint if len(label) + len(hint) < COLUMNS - 2 else "")
        paged = start > 0 or self.end < self.count
        y = 8 * len(self.title)
        pane.fill(0, 0, WIDTH, y + (count < room))
        pane.part(3, 0, WIDTH - 3, y).lines(0, self.title, LEFT, DARK)
        place = "%d-%d/%d" % (start + 1, self.end, self.count)
        if paged and len(self.title[0]) + len(place) < COLUMNS - 1:
            pane.text(WIDTH - 3, 1, place, RIGHT, SMALL, DARK)
        self._draw_items(pane, y + 2 * (count < room), items, hints)
        back = badge(0) + self.extra if self.extra and not start else badge(CLEAR) + words("back")
        more = badge(LOCK) + words("more") if paged else ""
        draw_footer(pane, back if start or self.may_leave else "", "", more)

    def _draw_items(self, pane: Pane, y: int, items: "list[list[str]]", hints: "list[str]") -> None:
        """A short list of short items is set in medium type."""
        count = sum(map(len, items))
        pitch = min(11, (HEIGHT - 8 - y) // max(1, count))
        is_short = (
            count == len(items) and not any(hints) and all(len(item[0]) <= 19 for item in items)
        )
        font = MEDIUM if pitch == 11 and is_short else SMALL
        for key, item in enumerate(items, 1):
            pane.text(0, y + 1 + (font is MEDIUM) * 2, badge(key))
            if hints[key - 1]:
                pane.text(WIDTH, y + 1, hints[key - 1], RIGHT)
                x = 13 + SMALL.width * len(item[0])
                pane.fill(
                    x, y + 6, WIDTH - 2 - x - SMALL.width * len(hints[key - 1]), 1, LIT, DOTTED
                )
            for line in item:
                pane.text(11, y + 1, line, LEFT, font)
                y += pitch

    def press(self, seat: int, key: int) -> None:
        console, start = self.console, self.starts[-1]
        if 1 <= key <= self.end - start:
            console.guard.answered(seat, key, console.time.ticks_ms())
            console.finish(start + key - 1, CLICK)
        elif key == 0 and self.extra:
            console.finish(EXTRA, CLICK)
        elif key == CLEAR and start:
            self.starts.pop()
            console.redraw()
        elif key in (CLEAR, HOLD) and self.may_leave and not self.extra:
            console.finish(BACK)
        else:
            if key == LOCK:
                self.starts = self.starts + [self.end] if self.end < self.count else [0]
            console.redraw()  # any key turns it to whoever pressed


def _at_most_five_lines(text: str, columns: int) -> "list[str]":
    """The longest name that a game may have takes five, if it is broken in mid-word."""
    lines = wrap(text, columns) or [""]
    if len(lines) > 5:
        text = text.replace("\n", " ")
        lines = [text[at : at + columns] for at in range(0, len(text), columns)]
    return lines


def pick(console: "Console", title: str, options: "Sequence[tuple[str, object]]") -> "Flow":
    """Gives the value beside the label that is picked, or BACK."""
    place = yield Picker(console, title, len(options), lambda place: options[place][0])
    return BACK if place == BACK else options[place][1]
