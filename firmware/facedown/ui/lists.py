"""Picking from a list, by number. It works on both pads, since it needs only the keys 0 to 5."""

from facedown.draw.font import COLUMNS, badge
from facedown.draw.pane import LEFT
from facedown.draw.wrap import spread, wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.drivers.signals import CLICK
from facedown.ui.console import BACK, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.ui.console import Console, Flow

EXTRA = "extra"
_PER_PAGE = 5


class Picker(Screen):
    """Finishes with an item's place, BACK, or EXTRA for the 0 key.

    `label(place)` is asked only for the page on show, so that a long list opens at once.
    """

    shared = True
    may_leave = True

    def __init__(
        self, console: "Console", title: str, count: int, label: "Any", extra: str = ""
    ) -> None:
        super().__init__(console)
        self.title = _at_most_five_lines(title, COLUMNS - 1)
        self.count = count
        self.label = label
        self.extra = extra  # the menu has this in place of a way back
        self.starts = [0]  # the first item of each page up to this one
        self.end = 0

    def draw(self) -> None:
        pane = self.whole(self.console.reader)
        start = self.end = self.starts[-1]
        lines: list[str] = []
        room = 7 - len(self.title)
        while self.end < min(self.count, start + _PER_PAGE):
            item = _at_most_five_lines(self.label(self.end), COLUMNS - 2)
            if lines and len(lines) + len(item) > room:
                break
            self.end += 1
            lines += [badge(self.end - start) + item[0]] + ["  " + rest for rest in item[1:]]
        paged = start > 0 or self.end < self.count
        title = self.title[:]
        place = " %d-%d/%d" % (start + 1, self.end, self.count)
        if paged and len(title[0]) + len(place) < COLUMNS:
            title[0] = spread(title[0], place, COLUMNS - 1)
        for row, line in enumerate(title):
            pane.bar(row, " " + line, LEFT)
        pane.write_lines(len(title) + (len(lines) + 1 < room), lines)
        back = badge(0) + self.extra if self.extra and not start else badge(CLEAR) + "back"
        back = back if start or self.may_leave else ""
        pane.write(7, spread(back, badge(LOCK) + "more" if paged else "", COLUMNS))

    def press(self, seat: int, key: int) -> None:
        console, start = self.console, self.starts[-1]
        if 1 <= key <= self.end - start:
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


def pick(console: "Console", title: str, options: "list[tuple[str, Any]]") -> "Flow":
    """Gives the value beside the label that is picked, or BACK."""
    place = yield Picker(console, title, len(options), lambda place: options[place][0])
    return BACK if place == BACK else options[place][1]
