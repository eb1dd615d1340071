"""One edition, opened."""

from facedown.rules.state import BOTH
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
        self.words = Words(edition["text"], edition.get("rewords_screens", False))
        self.title = self.words.get("title", "")
        self.taught: list[str] = []  # the steps that have been explained in play

    def new_layout(self, console: "Console") -> "Layout":
        """Each is imported here, so that no game pays in memory for what only others show."""
        rules = self.rules
        if rules["kind"] == "trilemma":
            from facedown.ui.card_layout import CardLayout

            return CardLayout(console, rules)
        is_one_step = [step["mover"] for step in rules["steps"]] == [BOTH]
        has_things = rules["facts"] or rules["hints"] or rules["role_draws"]
        if has_things or rules["bank"] is not None or not is_one_step:
            from facedown.ui.things_layout import ThingsLayout

            return ThingsLayout(console, rules)
        from facedown.ui.chip_layout import ChipLayout

        return ChipLayout(console, rules)

    def payout_pages(self, round: int, step: str = "") -> "list[Page]":
        """Those that explain `step` come first."""
        tables, own = self.edition["tables"], self.words.get("teach." + step, "")
        texts = [own] + [text for text in tables[min(round, len(tables)) - 1] if text != own]
        return list(prose_pages(texts))
