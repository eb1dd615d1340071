"""What the keys do while a move's result is shown."""

from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.drivers.signals import TICK
from facedown.play.look import draw_private
from facedown.play.pause import LOOK, PAUSE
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
        self.scene.show(self.console.frame)
        self.console.sound(TICK)
        self.console.after(_FACE_DOWN_MS)

    def passing(self) -> bool:
        return True

    def timeout(self) -> None:
        self.console.finish(None)


class Reveal(Screen):
    """Stays until every person has pressed lock or a number. Finishes with PAUSE, or None."""

    def __init__(
        self, console: "Console", layout: "Layout", scene: "Scene", people: "list[int]"
    ) -> None:
        super().__init__(console)
        self.layout = layout
        self.scene = scene
        self.people = people
        self.waiting = people[:]
        # The next decision, if nothing comes before it. A number then also picks in it.
        self.following: Decision | None = None
        # The seat whose own open move is all that it shows. The other's answer then ends it.
        self.mover: int | None = None
        self.turn = 0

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
        following, has_seen = self.following, seat not in self.waiting
        if following and (has_seen or key < CLEAR):
            following.press(seat, key)
            if following.hands[seat].picked:
                following.start_clock(self.shown_at)
            if key != LOCK:
                draw_private(self.layout, following.hands[seat])
        if key != CLEAR and not has_seen:
            self.waiting.remove(seat)
        is_answered = following and following.hands[seat].picked and self.mover == 1 - seat
        if not self.waiting or (is_answered and key < CLEAR):
            self.console.finish(None)
            return
        if key == LOCK and not has_seen:
            self.console.guard.muted[seat] = True  # the rest of this run of presses is no choice
        if was_moving:
            self._advance()
        else:
            self._draw_status(seat)
        self.console.board.display.changed()

    def moving(self) -> bool:
        return self.scene.animation is not None

    def urgent(self) -> bool:
        return bool(self.following and self.following.awaits_lock())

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
        scene.show(console.frame, self.turn)
        for seat in self.people:
            self._draw_status(seat)
        if scene.turns() > 1:
            console.after(TURN_EVERY_MS)

    def _draw_status(self, seat: int) -> None:
        status = "next" if seat in self.waiting else "ready"
        if self.following and self.following.hands[seat].picked and seat not in self.waiting:
            status = self.following.status(seat)
        self.layout.draw_status(self.scene, seat, status)


class News(Reveal):
    """A deal that is there to be read. One press, by either player, moves on.

    If a decision is `following`, the press also counts there: it picks, or ends with (LOOK, seat).
    """

    guard_ms = 300

    def __init__(
        self, console: "Console", layout: "Layout", scene: "Scene", following: "Decision | None"
    ) -> None:
        super().__init__(console, layout, scene, [0, 1])
        self.following = following
        self.covers_decision = bool(following)
        self.shared = not following

    def press(self, seat: int, key: int) -> None:
        following = self.following
        if following and key == LOCK and following.status(seat) == "see":
            self.console.finish((LOOK, seat))
        elif key != CLEAR:
            if following and key < CLEAR:
                following.press(seat, key)
            self.console.finish(PAUSE if key == HOLD else None)

    def _draw_status(self, seat: int) -> None:
        status = self.following.status(seat) if self.following else "next"
        self.layout.draw_status(self.scene, seat, status)
