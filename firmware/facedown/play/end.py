"""The end of a game."""

from facedown.drivers.signals import CLICK
from facedown.ui.console import DIM_AFTER_S, Console, Screen
from facedown.ui.scene import TURN_EVERY_MS, Scene


class EndScreen(Screen):
    """Finishes with the one of `options` whose key is pressed."""

    shared = True
    guard_ms = 600

    def __init__(self, console: Console, scene: Scene, options: "list[str]") -> None:
        super().__init__(console)
        self.scene = scene
        self.options = options
        self.turn = 0

    def draw(self) -> None:
        self.scene.show(self.console.frame, self.turn)
        if self.scene.turning:
            self.console.after(TURN_EVERY_MS)

    def timeout(self) -> None:
        self.turn += self.console.idle_s < DIM_AFTER_S
        self.draw()
        self.console.board.display.changed()

    def press(self, seat: int, key: int) -> None:
        if 1 <= key <= len(self.options):
            self.console.finish(self.options[key - 1], CLICK)
