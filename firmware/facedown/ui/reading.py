"""Text to read, a page at a time."""

from facedown.draw.font import COLUMNS, badge
from facedown.draw.pane import CENTRE, RIGHT, Pane
from facedown.draw.wrap import paginate
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.ui.console import BACK, Console, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Page = str | Callable[[Pane], None]  # its lines, or what draws it


def prose_pages(texts: "Sequence[str]", rows: int = 7) -> "list[str]":
    """Each of `texts` starts a page. Wrapping is slow on a Pico, so do it before it is wanted."""
    return [page for text in texts if text for page in paginate(text, COLUMNS, rows)]


def draw_footer(pane: Pane, left: str, middle: str, right: str) -> None:
    """The keys that lead back and on. If the words are long, what stands between them goes."""
    y = pane.height - 7
    right = right[: COLUMNS // 2]
    pane.text(0, y, left[: COLUMNS - 1 - len(right)])
    pane.text(pane.width, y, right, RIGHT)
    if len(left) + len(middle) + len(right) < COLUMNS - 1:
        pane.text((pane.width + 5 * (len(left) - len(right))) // 2, y, middle, CENTRE)


class Reading(Screen):
    """Finishes with BACK, or with None after the last page.

    Face to face, a page needs the whole display, and faces whoever pressed last.
    """

    shared = True
    may_leave = True  # by the clear key
    hint = ""  # what stands in place of the way back

    def __init__(self, console: Console, pages: "Sequence[Page]", last: str = "done") -> None:
        """`last` names the word beside the lock key on the last page."""
        super().__init__(console)
        self.pages = pages
        self.last = last
        self.page = 0

    def draw(self) -> None:
        console = self.console
        turns = badge(0) + console.words("turn") if console.face_to_face else ""
        self.draw_page(console.wholes[console.reader], turns, self.hint)

    def draw_page(self, pane: Pane, middle: str, hint: str = "") -> None:
        words, count = self.console.words, len(self.pages)
        back = badge(CLEAR) + words("back") if self.page or self.may_leave else ""
        place = "%d/%d" % (self.page + 1, count) if count > 1 else ""
        onward = badge(LOCK) + words(self.last if self.page + 1 == count else "more")
        page = self.pages[self.page]
        if isinstance(page, str):
            pane.lines(0, page.split("\n"))
        else:
            page(pane)
        draw_footer(pane, hint or back, middle or place, onward)

    def press(self, seat: int, key: int) -> None:
        if self.may_leave and (key == HOLD or (key == CLEAR and not self.page)):
            self.console.finish(BACK)
        elif key == LOCK and self.page + 1 == len(self.pages):
            self.console.finish(None)
        else:
            self.page = max(0, self.page + (key == LOCK) - (key == CLEAR))
            self.console.redraw()


class Notice(Reading):
    """What both must read, and cannot go back from. Face to face, each turns their own pages."""

    may_leave = False

    def __init__(self, console: Console, texts: "list[str]", last: str = "ok") -> None:
        super().__init__(console, prose_pages(texts, console.readers[0].rows - 1), last)
        self.read_to = [0, 0]

    def draw(self) -> None:
        if self.console.face_to_face:
            self.divide()
        for reader, pane in enumerate(self.console.readers):
            self.page = self.read_to[reader]
            self.draw_page(pane, "")

    def press(self, seat: int, key: int) -> None:
        reader = seat % len(self.console.readers)
        self.page = self.read_to[reader]
        self.read_to[reader] = max(0, self.page + (key == LOCK) - (key == CLEAR))
        if self.read_to[reader] == len(self.pages):
            self.read_to[reader] -= 1
            self.console.finish(None)
        else:
            self.console.redraw()


def notice(console: Console, text: str, last: str = "ok") -> Notice:
    return Notice(console, [text], last)
