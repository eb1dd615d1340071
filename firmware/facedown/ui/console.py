"""What every screen and flow works with: the board, the stored files, and the screen on show.

A flow is a generator. It yields a screen, and is resumed with what that screen finishes with.
"""

from facedown.draw.font import SMALL, Font
from facedown.draw.pane import Pane, clear
from facedown.drivers.board import FALLBACK_PROFILE, Board
from facedown.store.files import Files
from facedown.store.manifest import MANIFEST, Manifest, read_manifest
from facedown.store.settings import SETTINGS, encode_settings, read_settings
from facedown.ui.keys import PressGuard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from facedown.drivers.signals import Pattern

    Flow = Generator["Screen", Any, Any]

DIM_AFTER_S, BLANK_AFTER_S = 90, 300
BACK = "back"  # what a screen finishes with when it is left by the clear key


class Screen:
    # One for both players, where either may act. If both press at once, that is one press.
    shared = False
    # Presses this soon after it appears were not meant for it.
    guard_ms = 0
    # Whether the display may dim and blank on it.
    may_sleep = True

    def __init__(self, console: "Console") -> None:
        self.console = console

    def draw(self) -> None:
        """Draw on a cleared display."""

    def press(self, seat: int, key: int) -> None:
        pass

    def timeout(self) -> None:
        """The time given to `console.after` is up."""

    def passing(self) -> bool:
        """Whether it takes no keys, and is about to finish by itself."""
        return False

    def urgent(self) -> bool:
        """Whether a press that must be answered at once may be on its way."""
        return False

    def whole(self, seat: int) -> Pane:
        """The whole display, facing `seat`."""
        return self.console.wholes[seat]

    def side(self, seat: int) -> Pane:
        """A seat's own part: the near half face to face, or else a column."""
        return self.console.sides[seat]

    def divide(self, rows: int = 8) -> None:
        """A dotted line between the two columns, so that they are not read across."""
        if not self.console.face_to_face:
            for page in self.console.pages[:rows]:
                page[63] = 0x55

    def private(self) -> "list[Pane]":
        """Each seat's own display, on a board that has them."""
        return [Pane(display.pages) for display in self.console.board.private]

    def for_both(self) -> "list[Pane]":
        """Where to put what both must read at once."""
        return self.console.sides if self.console.face_to_face else self.console.wholes[:1]


def seat_panes(pages: "list[bytearray]", face_to_face: bool) -> "tuple[list[Pane], list[Pane]]":
    """For each seat: the whole display, and its own side of it."""
    wholes = [Pane(pages), Pane(pages, face_to_face)]
    if face_to_face:
        return wholes, [Pane(pages, turned, top=4, rows=4) for turned in (False, True)]
    return wholes, [Pane(pages, x=x, width=62) for x in (0, 66)]


class Console:
    def __init__(self, machine: "Any", time: "Any", files: Files, urandom: "Any") -> None:
        self.time = time
        self.files = files
        self.urandom = urandom
        self.notices: list[str] = []
        self.settings, damaged = read_settings(files.read(SETTINGS))
        if damaged:
            self.notices.append("Damaged settings were reset: %s." % ", ".join(damaged))
        try:
            self.manifest = read_manifest(files.read(MANIFEST))
            self.board = Board(machine, time, self.manifest.header["board"], self.settings)
            for display in self.board.displays:
                display.connect()  # here, since it is what finds a damaged pin or driver
        except (ValueError, KeyError, TypeError):
            self.manifest = Manifest({}, [], intact=False)
            self.board = Board(machine, time, FALLBACK_PROFILE, self.settings)
        if not self.manifest.intact:
            self.notices.append("The list of games is damaged.\nRun facedown install.")
        self.pages = self.board.display.pages
        self.guard = PressGuard(time.ticks_diff)
        self.reader = 0  # the seat that pressed last
        self.log_warning = ""  # the last one given
        self.idle_s = 0
        self.due: int | None = None
        self.screen = Screen(self)
        self.flow: Flow | None = None
        self.apply_settings()

    def start(self, flow: "Flow") -> None:
        self.flow = flow
        self.finish(None)

    def finish(self, result: "Any", sound: "Pattern" = ()) -> None:
        """Hand a screen's result to the flow, and show the screen that it yields next."""
        assert self.flow
        self.due = None
        self.screen = self.flow.send(result)
        self.guard.screen_changed(self.time.ticks_ms())
        self.redraw()
        self.sound(sound)

    def redraw(self) -> None:
        clear(self.pages)
        for display in self.board.private:
            clear(display.pages)
        self.screen.draw()
        self.board.display.changed()
        for display in self.board.private:
            display.changed(whole=True)

    def after(self, ms: int) -> None:
        """Call the screen's `timeout` then. A second call replaces the first."""
        self.due = self.time.ticks_add(self.time.ticks_ms(), ms)

    def sound(self, pattern: "Pattern") -> None:
        if pattern and self.settings["sound"]:
            self.board.piezo.play(pattern)

    def wake(self) -> bool:
        """Someone is here. True if the display was dimmed or blank."""
        asleep = self.idle_s >= DIM_AFTER_S
        self.idle_s = 0
        if asleep:
            self.set_light(self.settings["brightness"])
        return asleep

    def quiet_moment(self) -> None:
        """Call before slow work, such as a write to flash, at a time when no input is awaited."""
        self.board.piezo.stop()
        while self.board.display.pending:
            self.board.display.send_page()

    def prepare(self, text: str, font: Font = SMALL) -> None:
        """Get ready to draw `text` for either seat."""
        for pane in self.wholes[: 1 + self.face_to_face]:
            pane.prepare(text, font)

    def tidy(self) -> None:
        """No press is awaited, so the application may see to its memory."""

    def below(self, limit: int) -> int:
        """A uniform random number from 0 to `limit` - 1."""
        while True:
            number = int.from_bytes(self.urandom(3), "little")
            if number < 0x1000000 - 0x1000000 % limit:
                return number % limit

    def save_settings(self) -> None:
        self.quiet_moment()
        self.files.write(SETTINGS, encode_settings(self.settings))

    def apply_settings(self) -> None:
        self.face_to_face = self.settings["seating"] == "face"
        self.wholes, self.sides = seat_panes(self.pages, self.face_to_face)
        self.set_light(self.settings["brightness"])

    def set_light(self, light: int) -> None:
        for display in self.board.displays:
            display.set_light(light)
