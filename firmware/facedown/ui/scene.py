"""A screen that is drawn ahead of time, so that showing it takes one copy."""

from facedown.draw.pane import CENTRE, FRAME_BYTES, Pane
from facedown.ui.console import draw_divider, reader_panes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from facedown.drivers.signals import Pattern

TURN_EVERY_MS = 3000
FRAME_MS = 30  # the loop wakes a few milliseconds late, so this is about 30 frames a second


class Scene:
    """Draw on `panes`: all of the display, or face to face each seat's half."""

    def __init__(self, face_to_face: bool, frame: "bytearray | None" = None) -> None:
        """Scenes that differ only in what they `write_later` can share a `frame`."""
        self.frame = frame or bytearray(FRAME_BYTES)
        self.panes = reader_panes(self.frame, face_to_face)
        if face_to_face:
            draw_divider(Pane(self.frame), True)
        self.turning: list[tuple[Pane, list[list[str]], int]] = []
        # Where the statuses go, if not in the layout's usual places.
        self.statuses: list[Pane] | None = None
        # For a decision: where on the display each reader's keys are, for an open pick to cover.
        self.keys: list[Pane] = []
        # Whether it shows all that the next decision needs, so that a press can count in that.
        self.shows_next = False
        # What leads up to it. Each step draws a frame on the display, and gives its sound.
        self.animation: Iterator[Pattern] | None = None

    def write(self, pane: Pane, lines: "list[str]", align: int = CENTRE) -> None:
        """Lines that are too many for `pane` are shown a page at a time, in turn."""
        rows = pane.rows
        self.write_pages(pane, [lines[at : at + rows] for at in range(0, len(lines), rows)], align)

    def write_pages(self, pane: Pane, pages: "list[list[str]]", align: int = CENTRE) -> None:
        if len(pages) > 1:
            self.write_later(pane, pages, align)
        elif pages:
            pane.lines(max(0, pane.height - 8 * len(pages[0])) // 2, pages[0], align)

    def write_later(self, pane: Pane, pages: "list[list[str]]", align: int) -> None:
        """These are written as it is shown, and not on its own frame."""
        self.turning.append((pane, pages, align))

    def turns(self) -> int:
        """How many it takes to show all of its text."""
        return max([len(pages) for _, pages, _ in self.turning] + [1])

    def show(self, frame: bytearray, turn: int = 0) -> None:
        frame[:] = self.frame
        for pane, pages, align in self.turning:
            pane.frame = frame
            pane.lines(0, pages[turn % len(pages)], align)
