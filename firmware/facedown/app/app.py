"""What every screen and flow works with: the board, the stored files, and the screen on show."""

from facedown.app.start import start
from facedown.draw.font import SMALL, Font
from facedown.draw.pane import clear
from facedown.drivers.board import FALLBACK_PROFILE, Board
from facedown.store.files import Files
from facedown.store.manifest import MANIFEST, Manifest, read_manifest
from facedown.store.settings import SETTINGS, encode_settings, read_settings
from facedown.ui.intent import Intent
from facedown.ui.screen import Screen, seat_panes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.drivers.signals import Pattern
    from facedown.ui.screen import Flow

_A_SCREENS_LITTER = 16
DIM_AFTER_S, BLANK_AFTER_S = 90, 300


class App:
    def __init__(
        self, machine: "Any", time: "Any", files: Files, urandom: "Any", chores: "Any"
    ) -> None:
        self.start_game = start
        self.time = time
        self.files = files
        self.urandom = urandom
        self.chores = chores  # collecting garbage, which would otherwise strike in mid-press
        self.litter = 0  # roughly the kilobytes allocated since they were done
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
            self.manifest = Manifest({}, [])
            self.board = Board(machine, time, FALLBACK_PROFILE, self.settings)
            self.notices.append("The list of games is damaged.\nRun facedown install.")
        self.pages = self.board.display.pages
        self.intent = Intent(time)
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
        self.intent.screen_changed(self.time.ticks_ms())
        self.redraw()
        self.sound(sound)

    def redraw(self) -> None:
        self.litter += _A_SCREENS_LITTER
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
        """At a quiet moment: collect the garbage now."""
        for chore in self.chores:
            chore()
        self.litter = 0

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
