"""The end of a game."""

from facedown.drivers.pads import LOCK
from facedown.drivers.signals import CLICK
from facedown.ui.console import DIM_AFTER_S, Console, Screen
from facedown.ui.scene import TURN_EVERY_MS, Scene


class EndScreen(Screen):
    """Finishes with the one of `options` whose key is pressed. A lone one is on the lock key."""

    shared = True
    guard_ms = 600

    def __init__(self, console: Console, scene: Scene, options: "list[str]") -> None:
        super().__init__(console)
        self.scene = scene
        self.options = options
        self.turn = 0

    def draw(self) -> None:
        self.scene.show((self.turn, self.turn))
        if self.scene.turns() > 1:
            self.console.after(TURN_EVERY_MS)

    def timeout(self) -> None:
        self.turn += self.console.idle_s < DIM_AFTER_S
        self.draw()
        self.console.board.display.changed()

    def press(self, seat: int, key: int) -> None:
        console = self.console
        if key == LOCK and len(self.options) == 1:
            key = 1
        if 1 <= key <= len(self.options):
            console.guard.answered(seat, key, console.time.ticks_ms())
            console.finish(self.options[key - 1], CLICK)
