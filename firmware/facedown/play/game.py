"""One edition, opened, and whatever can be read about it."""

from facedown.draw.font import COLUMNS, badge
from facedown.draw.wrap import paginate, wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.store.editions import open_edition
from facedown.ui.reading import PAGE_ROWS, notice, prose_pages
from facedown.ui.words import Words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.ui.console import Console, Flow


class LoadedGame:
    def __init__(self, name: str, edition: "dict[str, Any]") -> None:
        self.name = name
        self.edition = edition
        self.rules = edition["rules"]
        self.words = words = Words(edition["text"])
        self.title = words.get("title", "")
        keys = words("keys", lock=badge(LOCK), clear=badge(CLEAR))
        first = "\n".join([words.get("about.goal", ""), words("talk"), keys])
        self.rules_pages = prose_pages([first, words.get("story", ""), words.get("rules", "")])

    def payout_pages(self, round: int) -> "list[str]":
        tables = self.edition["tables"]
        pages = []
        for text in tables[min(round, len(tables)) - 1]:
            pages += paginate([wrap(line, COLUMNS) for line in text.split("\n")], PAGE_ROWS)
        return ["\n".join(page) for page in pages]


def open_game(console: "Console", name: str, called: str) -> "Flow":
    """Gives the LoadedGame, whose words the console then speaks; or says why not and gives None."""
    console.quiet_moment()
    try:
        edition = open_edition(console.files, name)
    except ValueError as error:
        advice = "Flash it again, or run facedown install."
        yield notice(console, "%s: its file is %s.\n%s" % (called, error, advice))
        return None
    game = LoadedGame(name, edition)
    console.words = game.words
    console.tidy()
    return game
