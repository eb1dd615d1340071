"""The end of a game."""

from facedown.draw.font import LARGE, badge
from facedown.draw.wrap import pack
from facedown.drivers.signals import CLICK
from facedown.play.scoreboard import Scoreboard, even
from facedown.rules.state import SEAT_NAMES
from facedown.ui.console import Console, Screen


class EndScreen(Screen):
    shared = True
    guard_ms = 600

    def __init__(
        self, console: Console, chips: "tuple[int, int]", verdict: bool, options: "list[str]"
    ) -> None:
        super().__init__(console)
        a, b = chips
        self.scoreboard = Scoreboard(self, (a, b))
        # The chip games name no winner: a verdict would itself be a story.
        self.news = "Game over"
        if verdict:
            self.news = "A tie" if a == b else SEAT_NAMES[b > a] + " wins"
        self.options = options
        legend = [badge(key) + option for key, option in enumerate(self.options, 1)]
        self.legend = even(pack(legend, self.scoreboard.columns))
        console.prepare("".join(legend))
        console.prepare("%s%d%d" % (self.news, a, b), LARGE)
        console.tidy()

    def draw(self) -> None:
        self.scoreboard.draw_chips()
        self.scoreboard.draw_ending(self.news, self.legend)

    def press(self, seat: int, key: int) -> None:
        if 1 <= key <= len(self.options):
            self.console.finish(key, CLICK)
