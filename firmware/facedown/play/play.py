"""One play from its first deal to its end screen."""

from facedown.draw.font import badge
from facedown.drivers.signals import GAME_END
from facedown.play.end import EndScreen
from facedown.play.match import Match
from facedown.rules.state import SEAT_NAMES, TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.bots.strategies import RandomBot
    from facedown.play.game import LoadedGame
    from facedown.rules.state import Pair, State
    from facedown.store.record import Record
    from facedown.ui.console import Console, Flow


class Play(Match):
    def __init__(
        self,
        console: "Console",
        game: "LoadedGame",
        record: "Record",
        state: "State",
        bots: "Sequence[RandomBot | None]",
    ) -> None:
        super().__init__(game, game.new_layout(console), record, state, bots)

    def run(self) -> "Flow":
        return self.play(self.replay())

    def end_screen(self, options: "list[str]", series: "Pair | None" = None) -> EndScreen:
        words, view = self.console.words, self.current.state.view(TABLE)
        a, b = view.chips
        lines = [words.say(view.ending)] if view.ending else []
        if self.game.rules["verdict"]:
            lines.insert(0, words("tie") if a == b else words("wins", who=SEAT_NAMES[b > a]))
        keys = [badge(key) + words(option) for key, option in enumerate(options, 1)]
        self.console.sound(GAME_END)
        return EndScreen(self.console, self.layout.ending(view, lines, series, keys), options)
