"""One edition, opened, and whatever can be read about it."""

from facedown.draw.font import COLUMNS, MEDIUM, badge
from facedown.draw.pane import CENTRE, WIDTH, Pane
from facedown.draw.wrap import paginate, wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.ui.reading import PAGE_ROWS, Reading, prose_pages
from facedown.ui.words import Words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.ui.console import Console
    from facedown.ui.layout import Layout
    from facedown.ui.reading import Page


class LoadedGame:
    def __init__(self, name: str, edition: "dict[str, Any]") -> None:
        self.name = name
        self.edition = edition
        self.rules = edition["rules"]
        self.words = words = Words(edition["text"], edition.get("rewords_screens", False))
        self.drawn_tables: list[Page] = []  # they come before the tables in words
        self.title = words.get("title", "")
        goal = words.get("about.goal", "")
        self.goal = wrap(goal, WIDTH // MEDIUM.width)
        self.talk = wrap(words("talk"), COLUMNS)
        # What is too long for the first page goes at the head of the next.
        story = words.get("story", "")
        if len(self.goal) > 2 or len(self.talk) > 2:
            story, self.goal, self.talk = "\n".join([goal, words("talk"), story]), [], []
        rules = words.get("rules", "")
        self.prose = prose_pages([story, rules], PAGE_ROWS, 1 if story else 2)
        if story and len(self.prose) == 3:  # run on, they may take only two pages
            self.prose = min(self.prose, prose_pages([story + "\n" + rules]), key=len)

    def new_layout(self, console: "Console") -> "Layout":
        if self.rules["kind"] == "trilemma":
            from facedown.ui.card_layout import CardLayout

            return CardLayout(console, self.rules, False)
        from facedown.ui.chip_layout import ChipLayout

        return ChipLayout(console, self.rules["rounds"], self.rules["cap"])

    def payout_pages(self, round: int) -> "list[Page]":
        tables = self.edition["tables"]
        pages = []
        for text in tables[min(round, len(tables)) - 1]:
            pages += paginate([wrap(line, COLUMNS) for line in text.split("\n")], PAGE_ROWS)
        return self.drawn_tables + ["\n".join(page) for page in pages]


class Rules(Reading):
    """The goal, that players may talk, and the keys; then the story and the rules."""

    def __init__(self, console: "Console", game: LoadedGame, last: str = "done") -> None:
        super().__init__(console, [""] + game.prose, last)
        self.game = game

    def draw_text(self, pane: Pane) -> None:
        if self.page:
            super().draw_text(pane)
            return
        goal, words = self.game.goal, self.console.words
        for row, line in enumerate(goal):
            pane.text(WIDTH // 2, 12 * row + 6 * (2 - len(goal)), line, CENTRE, MEDIUM)
        pane.lines(26, self.game.talk, CENTRE)
        keys = (1, "choose"), (LOCK, "lock"), (CLEAR, "undo")
        pane.lines(45, [" ".join([badge(key) + words(name) for key, name in keys])], CENTRE)
