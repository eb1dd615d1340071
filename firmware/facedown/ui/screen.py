"""What the main loop shows.

A flow is a generator. It yields a screen, and is resumed with what that screen finishes with.
"""

from facedown.draw.pane import Pane

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from facedown.app.app import App

    Flow = Generator["Screen", Any, Any]

BACK = "back"  # what a screen finishes with when it is left by the clear key


class Screen:
    # One for both players, where either may act. If both press at once, that is one press.
    shared = False
    # Presses this soon after it appears were not meant for it.
    guard_ms = 0
    # Whether the display may dim and blank on it.
    may_sleep = True

    def __init__(self, app: "App") -> None:
        self.app = app

    def draw(self) -> None:
        """Draw on a cleared display."""

    def press(self, seat: int, key: int) -> None:
        pass

    def timeout(self) -> None:
        """The time given to `app.after` is up."""

    def passing(self) -> bool:
        """Whether it takes no keys, and is about to finish by itself."""
        return False

    def urgent(self) -> bool:
        """Whether a press that must be answered at once may be on its way."""
        return False

    def whole(self, seat: int) -> Pane:
        """The whole display, facing `seat`."""
        return self.app.wholes[seat]

    def side(self, seat: int) -> Pane:
        """A seat's own part: the near half face to face, or else a column."""
        return self.app.sides[seat]

    def divide(self, rows: int = 8) -> None:
        """A dotted line between the two columns, so that they are not read across."""
        if not self.app.face_to_face:
            for page in self.app.pages[:rows]:
                page[63] = 0x55

    def private(self) -> "list[Pane]":
        """Each seat's own display, on a board that has them."""
        return [Pane(display.pages) for display in self.app.board.private]

    def for_both(self) -> "list[Pane]":
        """Where to put what both must read at once."""
        return self.app.sides if self.app.face_to_face else self.app.wholes[:1]


def seat_panes(pages: "list[bytearray]", face_to_face: bool) -> "tuple[list[Pane], list[Pane]]":
    """For each seat: the whole display, and its own side of it."""
    wholes = [Pane(pages), Pane(pages, face_to_face)]
    if face_to_face:
        return wholes, [Pane(pages, turned, top=4, rows=4) for turned in (False, True)]
    return wholes, [Pane(pages, x=x, width=62) for x in (0, 66)]
