"""One edition, loaded, and whatever can be read about it."""

from facedown.draw.font import badge
from facedown.drivers.pads import CLEAR, LOCK
from facedown.rules.words import say
from facedown.store.editions import EDITIONS, read_edition
from facedown.ui.reading import Reading, notice, prose_pages, whole_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.rules.state import Line
    from facedown.ui.console import Console, Flow


_KEY_HELP = "A number chooses.\n%slocks it in.\n%sundoes. Hold to pause."


class LoadedGame:
    def __init__(self, console: "Console", name: str, edition: "dict[str, Any]") -> None:
        self.name = name
        self.edition = edition
        self.rules = edition["rules"]
        self.text: dict[str, str] = edition["text"]
        self.title = self.text["title"]
        # These are taken out of the edition, so that memory holds them only as pages.
        texts = [self.text.pop("story", ""), self.text.pop("rules")]
        self.prose = prose_pages(console, texts + [_KEY_HELP % (badge(LOCK), badge(CLEAR))])
        self.tables = [whole_pages(console, texts) for texts in edition.pop("tables")]
        console.prepare("0123456789/RDP'bfkwx")  # what the screens add, beyond the rules

    def say(self, line: "Line") -> str:
        return say(self.text, line)

    def rules_pages(
        self, console: "Console", round: int = 1, last: str = "done", back: bool = True
    ) -> Reading:
        return Reading(console, self.prose, self._tables(round), last, back)

    def payout_pages(self, console: "Console", round: int = 1) -> Reading:
        return Reading(console, [], self._tables(round), "done")

    def _tables(self, round: int) -> "list[str]":
        return self.tables[min(round, len(self.tables)) - 1]


def open_game(console: "Console", name: str, called: str) -> "Flow":
    """Gives the LoadedGame, or says what is wrong with it and gives None."""
    console.quiet_moment()
    try:
        edition = read_edition(name, console.files.read(EDITIONS + "/" + name))
    except ValueError as error:
        advice = "Flash it again, or run facedown install."
        yield notice(console, "%s: its file is %s.\n%s" % (called, error, advice))
        return None
    game = LoadedGame(console, name, edition)
    console.tidy()
    return game
