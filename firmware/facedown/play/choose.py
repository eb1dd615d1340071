"""The screen on which a decision is made."""

from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.drivers.signals import ATTENTION
from facedown.ui.console import DIM_AFTER_S, Screen
from facedown.ui.scene import TURN_EVERY_MS, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.play.decision import Decision
    from facedown.ui.console import Console
    from facedown.ui.layout import Layout

LOOK, PAUSE, PAYOUTS = "look", "pause", "payouts"
_LOCK_SENT_MS, _LOCKED_SHOWN_MS = 60, 140
_BOT_PAUSE_MS, _THINKING_MS = 700, 20


class Choose(Screen):
    """Finishes with (None, None) once it is made, or with (LOOK, PAUSE or PAYOUTS, seat)."""

    def __init__(self, console: "Console", layout: "Layout", decision: "Decision") -> None:
        super().__init__(console)
        self.layout = layout
        self.decision = decision
        self.scene = layout.choosing(decision.hands)
        self.timer_s = console.settings["timer"] if decision.is_secret else 0
        self.turn = 0
        self.face_down: Scene | None = None  # drawn while the last lock is on show
        if not decision.is_secret:
            from facedown.ui.open_pick import draw_open_pick

            self.draw_pick = draw_open_pick

    def draw(self) -> None:
        self.decision.start_clock(self.console.time.ticks_ms())
        self._draw_shared()
        for seat in self.decision.people:
            self.layout.draw_private(self.decision.hands[seat])

    def press(self, seat: int, key: int) -> None:
        console, decision = self.console, self.decision
        hand = decision.hands[seat]
        if decision.is_made() or seat not in decision.people:
            return
        # A stray digit would spoil an amount, where a stray pick is only replaced.
        if (
            key < CLEAR
            and console.guard.is_late(seat, key, console.time.ticks_ms())
            and not hand.keyed
        ):
            return
        if key == LOCK and hand.picked and hand.is_playable():
            decision.press(seat, key)
            self.layout.draw_status(self.scene, seat, "locked")
            console.board.display.changed()
            if decision.is_made():
                console.after(_LOCK_SENT_MS)
        elif key == HOLD:
            console.finish((PAUSE, seat))
        elif key == LOCK and not hand.picked and decision.may_look(seat):
            console.finish((LOOK, seat))
        elif key == CLEAR and not hand.picked:
            console.finish((PAYOUTS, seat))
        elif key == LOCK and not hand.picked:
            hand.page += 1
            self.layout.draw_private(hand)
        elif not hand.locked and hand.turns_page(key):
            console.spare_frames.give_back()
            self.scene = self.layout.choosing(decision.hands)
            console.redraw()
        elif key == CLEAR or not hand.locked:
            decision.press(seat, key)
            if decision.is_secret:
                self.layout.draw_status(self.scene, seat, decision.status(seat))
            else:
                self._draw_shared()
            console.board.display.changed()
            self.layout.draw_private(hand)

    def timeout(self) -> None:
        if self.passing():
            if self.decision.thinking:  # `work` finishes that, and not the save
                self.console.after(_THINKING_MS)
            elif self.face_down or not self.decision.is_secret:
                self.console.finish((None, None))
            else:
                self.console.spare_frames.give_back(1)
                self.face_down = self.layout.face_down(self.decision.public)
                self.console.after(_LOCKED_SHOWN_MS)
            return
        was_running = not self.may_sleep
        turn = self.decision.elapsed_ms() // TURN_EVERY_MS
        if self.scene.turns() > 1 and turn != self.turn and self.console.idle_s < DIM_AFTER_S:
            self.turn = turn
            self._draw_shared()
        else:
            self._tick()
        if was_running and self.may_sleep:
            self.console.sound(ATTENTION)
        self.console.board.display.changed()

    def work(self) -> bool:
        """A bot thinks while its opponent does."""
        if not self.decision.thinking:
            return False
        self.decision.think()
        return True

    def passing(self) -> bool:
        return self.decision.is_made()

    def urgent(self) -> bool:
        return self.decision.awaits_lock()

    def _draw_shared(self) -> None:
        decision, mover = self.decision, self.decision.movers[0]
        self.scene.show((self.turn, self.turn))
        for seat in (0, 1):
            self.layout.draw_status(self.scene, seat, decision.status(seat))
        if mover.picked and not decision.is_secret and mover.seat in decision.people:
            self.draw_pick(self.layout, self.scene, mover)
        self._tick()

    def _tick(self) -> None:
        """Draw the timer, and wake when something next changes by itself."""
        elapsed = self.decision.elapsed_ms()
        left = max(0, self.timer_s - elapsed // 1000)
        self.may_sleep = not left
        if self.timer_s:
            self.layout.draw_clock(self.scene, left)
        if self.passing():
            self.console.after(_BOT_PAUSE_MS)
        elif left or self.scene.turns() > 1:
            self.console.after(1000 - elapsed % 1000)
