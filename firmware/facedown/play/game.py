"""One edition, opened, and the pages that can be read about it."""

from facedown.draw.font import COLUMNS, MEDIUM, badge
from facedown.draw.pane import CENTRE, WIDTH, Pane
from facedown.draw.wrap import wrap
from facedown.drivers.pads import CLEAR, LOCK
from facedown.ui.reading import prose_pages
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
        self.title = words.get("title", "")
        self.taught: list[str] = []  # the steps that have been explained in play
        goal, story = words.get("about.goal", ""), words.get("story", "")
        self.goal, self.talk = wrap(goal, WIDTH // MEDIUM.width), wrap(words("talk"), COLUMNS)
        if len(self.goal) > 2 or len(self.talk) > 2:  # too long for the first page
            story, self.goal, self.talk = "\n".join([goal, words("talk"), story]), [], []
        self.prose = prose_pages([story, words.get("rules", "")])

    def new_layout(self, console: "Console") -> "Layout":
        """Each kind's is imported here, so that no game pays for another kind in memory."""
        if self.rules["kind"] == "trilemma":
            from facedown.ui.card_layout import CardLayout

            return CardLayout(console, self.rules)
        from facedown.ui.chip_layout import ChipLayout

        return ChipLayout(console, self.rules)

    def rule_pages(self) -> "list[Page]":
        """The goal, that players may talk, and the keys; then the story and the rules."""
        pages: list[Page] = [self._draw_goal]
        pages.extend(self.prose)
        return pages

    def payout_pages(self, round: int, step: str = "") -> "list[Page]":
        """Those that explain `step` come first."""
        tables, own = self.edition["tables"], self.words.get("teach." + step, "")
        texts = [own] + [text for text in tables[min(round, len(tables)) - 1] if text != own]
        return list(prose_pages(texts))

    def _draw_goal(self, pane: Pane) -> None:
        for row, line in enumerate(self.goal):
            pane.text(WIDTH // 2, 12 * row + 6 * (2 - len(self.goal)), line, CENTRE, MEDIUM)
        pane.lines(26, self.talk, CENTRE)
        keys = (1, "choose"), (LOCK, "lock"), (CLEAR, "undo")
        pane.lines(45, [" ".join([badge(key) + self.words(name) for key, name in keys])], CENTRE)
