"""Text to read, a page at a time."""

from facedown.draw.font import COLUMNS, badge
from facedown.draw.wrap import paginate, wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.ui.console import BACK, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.console import Console


_BACK_KEY = badge(CLEAR) + "back"


def prose_pages(console: "Console", texts: "list[str]") -> "list[str]":
    """Each of `texts` starts a page. Wrapping is slow on a Pico, so do it before it is wanted."""
    pages = []
    rows = 3 if console.face_to_face else 7
    for text in texts:
        blocks = [wrap(paragraph, COLUMNS) for paragraph in text.split("\n")]
        # Paragraphs are set apart, unless closing them up saves turning the page.
        height = sum(map(len, blocks))
        spaced = rows > 3 and not height <= rows < height + len(blocks) - 1
        pages += paginate(blocks, rows, spaced) if text else []
    return _prepared(console, pages)


def whole_pages(console: "Console", texts: "list[str]") -> "list[str]":
    """The same for tables, which need the whole display."""
    tables = [[wrap(line, COLUMNS) for line in text.split("\n")] for text in texts]
    return _prepared(console, [page for lines in tables for page in paginate(lines, 7)])


def _prepared(console: "Console", pages: "list[list[str]]") -> "list[str]":
    texts = ["\n".join(page) for page in pages]
    for text in texts:
        console.prepare(text)
    return texts


class Reading(Screen):
    """Finishes with BACK, or with None after the last page.

    Face to face, prose is shown to both, and a table faces whoever pressed last.
    """

    shared = True

    def __init__(
        self,
        console: "Console",
        prose: "list[str]",
        tables: "list[str] | None" = None,
        last: str = "next",
        back: bool = True,
    ) -> None:
        super().__init__(console)
        self.last = last
        self.back = back  # whether the first page can be left by the clear key
        self.page = 0
        self.pages = prose + (tables or [])
        self.prose_count = len(prose)

    def draw(self) -> None:
        count = len(self.pages)
        back = _BACK_KEY if self.page or self.back else ""
        place = "%d/%d" % (self.page + 1, count) if count > 1 else ""
        onward = badge(LOCK) + (self.last if self.page + 1 == count else "more")
        footer = "%-7s%7s%11s" % (back, place, onward)
        lines = self.pages[self.page].split("\n")
        is_table = self.page >= self.prose_count
        for pane in [self.whole(self.console.reader)] if is_table else self.for_both():
            pane.write_lines(0, lines)
            pane.write(pane.rows - 1, footer)

    def press(self, seat: int, key: int) -> None:
        if self.back and (key == HOLD or (key == CLEAR and not self.page)):
            self.console.finish(BACK)
        elif key == LOCK and self.page + 1 == len(self.pages):
            self.console.finish(None)
        else:
            self.page = max(0, self.page + (key == LOCK) - (key == CLEAR))
            self.console.redraw()


def notice(console: "Console", text: str, last: str = "OK") -> Reading:
    return Reading(console, prose_pages(console, [text]), None, last, False)
