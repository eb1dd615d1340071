"""What the keys do while a move's result is shown."""

from facedown.draw.pane import RIGHT
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.drivers.signals import TICK
from facedown.play.choose import PAUSE
from facedown.ui.console import DIM_AFTER_S, Screen
from facedown.ui.scene import FRAME_MS, TURN_EVERY_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.play.decision import Decision
    from facedown.ui.console import Console
    from facedown.ui.layout import Layout
    from facedown.ui.scene import Scene

_FACE_DOWN_MS = 300  # saving the move, and laying out what follows, take nearly as long again


class FaceDown(Screen):
    """Both have locked. No key does anything, so it is the time to write to flash."""

    guard_ms = 2 * _FACE_DOWN_MS  # so that a run of presses that starts here cannot skip the reveal

    def __init__(self, console: "Console", scene: "Scene") -> None:
        super().__init__(console)
        self.scene = scene

    def draw(self) -> None:
        self.scene.show()
        self.console.sound(TICK)
        self.console.after(_FACE_DOWN_MS)

    def passing(self) -> bool:
        return True

    def timeout(self) -> None:
        self.console.finish(None)


class Reveal(Screen):
    """A result or a story. It stays until every person has pressed lock or a number.

    Finishes with PAUSE, or None. Face to face, each turns their own pages of a story. Side-on, a
    page turns once both have read it.
    """

    # The next decision, if nothing comes before it. A number then also picks in it.
    following: "Decision | None" = None
    # The seat whose own open move is all that it shows. The other's answer then ends it.
    mover: "int | None" = None

    def __init__(
        self, console: "Console", layout: "Layout", scene: "Scene", people: "list[int]"
    ) -> None:
        super().__init__(console)
        self.layout = layout
        self.scene = scene
        self.people = people
        self.count = scene.turns() if scene.is_story else 1
        self.read = [self.count * (seat not in people) for seat in (0, 1)]  # pages
        self.turn = 0

    @property
    def waiting(self) -> "list[int]":
        """Those who have yet to pass the page that they see."""
        return [seat for seat in self.people if self.read[seat] == self._page(seat)]

    def draw(self) -> None:
        self.shown_at = self.console.time.ticks_ms()
        self._advance()

    def timeout(self) -> None:
        self.turn += not self.moving() and self.console.idle_s < DIM_AFTER_S
        self._advance()
        self.console.board.display.changed()

    def press(self, seat: int, key: int) -> None:
        if seat not in self.people:
            return
        was_moving, self.scene.animation = self.moving(), None
        if key == HOLD:
            self.console.finish(PAUSE)
            return
        following, read, last = self.following, self.read, self.count - 1
        has_seen, is_at_last = read[seat] > last, self._page(seat) == last
        if following and (has_seen or (key < CLEAR and is_at_last)):
            following.press(seat, key)
            if following.hands[seat].picked:
                following.start_clock(self.shown_at)
            if key != LOCK:
                self.layout.draw_private(following.hands[seat])
        if key == LOCK:
            read[seat] = max(read[seat], self._page(seat) + 1)
        elif key < CLEAR:  # skips to the last page, and then moves on
            read[seat] = last + is_at_last
        elif not has_seen:
            read[seat] = max(0, self._page(seat) - 1)
        is_answered = following and following.hands[seat].picked and self.mover == 1 - seat
        if min(read) > last or (is_answered and key < CLEAR):
            self.console.finish(None)
            return
        if key == LOCK and not has_seen and read[seat] > last:
            self.console.guard.muted[seat] = True  # the rest of this run of presses is no choice
        if was_moving or (last and not has_seen):
            self._advance()
        else:
            self._draw_status(seat)
        self.console.board.display.changed()

    def moving(self) -> bool:
        return self.scene.animation is not None

    def urgent(self) -> bool:
        return bool(self.following and self.following.awaits_lock())

    def _page(self, seat: int) -> int:
        return min(self.count - 1, self.read[seat] if self.console.face_to_face else min(self.read))

    def _advance(self) -> None:
        """Draw the animation's next frame, or else the result."""
        console, scene = self.console, self.scene
        if scene.animation:
            console.after(FRAME_MS)
            for sound in scene.animation:
                console.sound(sound)
                return
            scene.animation = None
        console.due = None
        scene.show([self._page(seat) + self.turn for seat in (0, 1)])
        for seat in self.people:
            self._draw_status(seat)
        if scene.turns() > self.count:
            console.after(TURN_EVERY_MS)

    def _draw_status(self, seat: int) -> None:
        status = "ready" if self.read[seat] > self._page(seat) else "next"
        if self.following and self.following.hands[seat].picked and self.read[seat] == self.count:
            status = self.following.status(seat)
        self.layout.draw_status(self.scene, seat, status)


class News(Reveal):
    """A deal that stays in view on the screen that follows, so one press moves on for both."""

    guard_ms = 300
    shared = True

    def press(self, seat: int, key: int) -> None:
        if key != CLEAR:
            self.console.finish(PAUSE if key == HOLD else None)

    def _draw_status(self, seat: int) -> None:
        """Side-on it asks once, and not of each."""
        if seat or self.console.face_to_face:
            self.scene.statuses[seat].lines(0, [self.layout.statuses["next"]], RIGHT)
