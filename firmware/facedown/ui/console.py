"""What every screen and flow works with: the board, the stored files, and the screen on show.

A flow is a generator. It yields a screen, and is resumed with what that screen finishes with.
It may also yield another flow. That does what `yield from` does, but takes none of a Pico's small
stack while the other runs. An error in that one does not come back to it.
"""

from facedown.draw.pane import DARK_FRAME, DOTTED, FRAME_BYTES, HEIGHT, LIT, WIDTH, Pane
from facedown.drivers.board import FALLBACK_PROFILE, Board
from facedown.store.files import Files
from facedown.store.manifest import MANIFEST, Manifest, read_manifest
from facedown.store.settings import SETTINGS, encode_settings, read_settings
from facedown.ui.keys import PressGuard
from facedown.ui.words import Words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from facedown.drivers.signals import Pattern

    Flow = Generator["Screen | Flow", Any, Any]

DIM_AFTER_S, BLANK_AFTER_S = 90, 300
_PROGRESS_MS = 300
_HALF_HEIGHT = 31
_SPARE_FRAMES = 3  # for a reveal, a story, and the decision after them
BACK = "back"  # what a screen finishes with when it is left by the clear key


class Screen:
    # One for both players, where either may act. If both press at once, that is one press.
    shared = False
    # Whether a number closes it and counts in the decision behind it, for both players at once too.
    covers_decision = False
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

    def work(self) -> bool:
        """Called while the loop is idle. Do one short slice of work, and say if there was any."""
        return False

    def passing(self) -> bool:
        """Whether it takes no keys, and is about to finish by itself."""
        return False

    def urgent(self) -> bool:
        """Whether a press that must be answered at once may be on its way."""
        return False

    def moving(self) -> bool:
        """Whether an animation is running. A press cuts it short, and counts as usual."""
        return False

    def divide(self) -> None:
        """A line between the two sides, so that they are not read across."""
        draw_divider(self.console.wholes[0], self.console.face_to_face)


def draw_divider(whole: Pane, face_to_face: bool) -> None:
    if face_to_face:
        whole.fill(WIDTH // 4, _HALF_HEIGHT, WIDTH // 2, HEIGHT - 2 * _HALF_HEIGHT)
    else:
        whole.fill(WIDTH // 2 - 1, 0, 1, HEIGHT, LIT, DOTTED)


def reader_panes(frame: bytearray, face_to_face: bool) -> "list[Pane]":
    """Where to put what both must read at once: all of the frame, or each seat's near half."""
    if not face_to_face:
        return [Pane(frame)]
    top = HEIGHT - _HALF_HEIGHT
    return [Pane(frame, turned, 0, top, WIDTH, _HALF_HEIGHT) for turned in (False, True)]


class SpareFrames:
    """For the screens that are drawn ahead of time.

    They are made at power-on and used again: once a game's code is loaded, a small heap may have
    no gap of their size.
    """

    def __init__(self) -> None:
        self.frames = [bytearray(FRAME_BYTES) for _ in range(_SPARE_FRAMES)]
        self.taken = 0

    def take(self) -> bytearray:
        """A dark one, which lasts until `give_back`."""
        if self.taken == _SPARE_FRAMES:
            return bytearray(FRAME_BYTES)
        frame = self.frames[self.taken]
        self.taken += 1
        frame[:] = DARK_FRAME
        return frame

    def give_back(self, kept: int = 0) -> None:
        """All but the first that were taken."""
        self.taken = kept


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
        self.frame = self.board.display.frame
        self.spare_frames = SpareFrames()
        self.private = [Pane(display.frame) for display in self.board.private]
        self.words = Words({})  # the open game's, while there is one
        self.round = 0  # of the play in progress
        self.guard = PressGuard(time.ticks_diff)
        self.reader = 0  # the seat that pressed last
        self.log_warning = ""  # the last one given
        self.idle_s = self.progress_at = 0
        self.due: int | None = None
        self.screen = Screen(self)
        self.flows: list[Flow] = []  # each waits for the one after it
        self.apply_settings()

    def start(self, flow: "Flow") -> None:
        self.flows = [flow]
        self.finish(None)

    def finish(self, result: "Any", sound: "Pattern" = ()) -> None:
        """Hand a screen's result to the flow, and show the screen that it yields next."""
        self.due = None
        while True:
            try:
                wanted = self.flows[-1].send(result)
            except StopIteration as ended:
                self.flows.pop()
                result = ended.value
                continue
            if isinstance(wanted, Screen):
                break
            self.flows.append(wanted)
            result = None
        self.screen = wanted
        self.guard.screen_changed(self.time.ticks_ms())
        self.redraw()
        self.sound(sound)

    def redraw(self) -> None:
        for display in self.board.displays:
            display.clear(whole=display is not self.board.display)
        self.screen.draw()
        for display in self.board.displays:
            display.changed()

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

    def show_progress(self, done: int, total: int) -> None:
        """Call from `done` = 0 on, through work that may take seconds. A line grows if it does."""
        now = self.time.ticks_ms()
        if not done:
            self.progress_at = now
        elif self.time.ticks_diff(now, self.progress_at) > _PROGRESS_MS:
            self.progress_at = now
            line = Pane(self.frame, False, 0, HEIGHT - 2, WIDTH, 2)
            line.clear()
            line.fill(0, 0, WIDTH * min(done, total) // total, 2)
            self.board.display.changed()
            self.quiet_moment()

    def tidy(self) -> None:
        """No press is awaited, so the application may see to its memory."""

    def tidy_soon(self) -> None:
        """The same, but once the next screen is on the display."""

    def close_game(self) -> None:
        """Speak the device's own words again."""
        self.words = Words({})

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
        # For each seat: the whole display as it faces them, and their own side of it.
        self.wholes = [Pane(self.frame), Pane(self.frame, self.face_to_face)]
        self.readers = self.sides = reader_panes(self.frame, self.face_to_face)
        if not self.face_to_face:
            self.sides = [Pane(self.frame, False, x, 0, 62) for x in (0, 66)]
        self.set_light(self.settings["brightness"])

    def set_light(self, light: int) -> None:
        for display in self.board.displays:
            display.set_light(light)
