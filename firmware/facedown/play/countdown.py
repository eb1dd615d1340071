from facedown.draw.font import LARGE
from facedown.draw.pane import CENTRE
from facedown.drivers.signals import TICK
from facedown.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.app.app import App


class Count(Screen):
    """One beat of the countdown. No key does anything, so it is the time to write to flash."""

    def __init__(self, app: "App", number: int, ms: int = 300) -> None:
        super().__init__(app)
        self.number = number
        self.ms = ms

    def draw(self) -> None:
        for pane in self.for_both():
            pane.write(pane.rows // 2 - 1, str(self.number), CENTRE, LARGE)
        self.app.sound(TICK)
        self.app.after(self.ms)

    def passing(self) -> bool:
        return True

    def timeout(self) -> None:
        self.app.finish(None)
