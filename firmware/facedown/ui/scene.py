"""A screen that is drawn ahead of time, so that showing it takes one copy."""

from facedown.draw.pane import FRAME_BYTES, RIGHT, WIDTH, Pane
from facedown.rules.state import SEAT_NAMES
from facedown.ui.console import draw_divider, reader_panes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from facedown.drivers.signals import Pattern
    from facedown.ui.console import Console

TURN_EVERY_MS = 3000
FRAME_MS = 30  # the loop wakes a few milliseconds late, so this is about 30 frames a second


class Scene:
    """Draw on `panes`: all of the display, or face to face each seat's half."""

    # Whether its pages are turned by the lock key. Otherwise they turn by themselves.
    is_story = False
    # Whether a number may count in the next decision, even though cards are dealt before that.
    shows_next = False
    # What leads up to it. Each step draws a frame on the display, and gives its sound.
    animation: "Iterator[Pattern] | None" = None

    def __init__(self, console: "Console") -> None:
        self.display = console.frame
        self.frame = console.spare_frames.take()
        self.panes = reader_panes(self.frame, console.face_to_face)
        if console.face_to_face:
            draw_divider(Pane(self.frame), True)
        # The rest are places on the display, for what changes while the scene is on show.
        self.paged: list[tuple[int, Pane, list[str], int]] = []  # each for one reader
        self.statuses: list[Pane] = []  # by seat
        self.clocks: list[Pane] = []
        self.keys: list[Pane] = []  # by reader: what an open move covers until it is locked

    def live(self, pane: Pane, x: int, y: int, width: int, height: int) -> Pane:
        """A part of one of its panes, but on the display."""
        part = pane.part(x, y, width, height)
        part.frame = self.display
        return part

    def turns(self) -> int:
        """How many pages it takes to show all of its text."""
        return max([len(pages) for _, _, pages, _ in self.paged] + [1])

    def show(self, turns: "Sequence[int]" = (0, 0)) -> None:
        """With the page that each reader is at."""
        self.display[:] = self.frame
        for reader, pane, pages, align in self.paged:
            pane.lines(0, pages[turns[reader] % len(pages)].split("\n"), align)
        self.edges = self.display[-WIDTH:], self.display[:WIDTH]

    def draw_status(self, seat: int, text: str, picture: str) -> None:
        """Where `text` has no room, its `picture` will have to do."""
        pane = self.statuses[seat]
        # It lies in the display's first or last page. Clearing it would clip the line above.
        start = WIDTH - pane.x - pane.width if pane.turn else pane.x
        at = start if pane.turn else start + FRAME_BYTES - WIDTH
        self.display[at : at + pane.width] = self.edges[bool(pane.turn)][start : start + pane.width]
        name = "" if self.panes[1:] else SEAT_NAMES[seat] + " "  # a half has only one reader
        text = name + (picture if picture and len(name + text) > pane.columns else text)
        pane.lines(0, [text], RIGHT if pane.x + pane.width > WIDTH - 10 else pane.x > 10)
