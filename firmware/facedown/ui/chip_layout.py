"""What every chip game shows: each choice by its name, and the last rounds."""

from facedown.draw.pane import WIDTH
from facedown.ui.blocks import Block, Facing, named
from facedown.ui.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.rules.state import Report
    from facedown.ui.console import Console

_ROUNDS_KEPT = 7  # as many as a page holds


class ChipLayout(Layout):
    def __init__(self, console: "Console", rules: "Any") -> None:
        super().__init__(console, rules)
        # The last rounds that are over: each one's number, and each seat's card and gain.
        self.rounds: list[tuple[int, list[str], list[int]]] = []
        self.played, self.gains = ["", ""], [0, 0]
        self.captions: list[str] = ["", ""]

    def observe(self, report: "Report") -> None:
        for seat, line in enumerate(report.played):
            self.gains[seat] += report.paid[seat]
            if line:
                self.played[seat] = self.words.say(line)
            if report.chosen[seat]:
                self.captions[seat] = self.caption(report.step, self.played[seat])
        if report.round_over:
            played = [named(*card) for card in zip(self.played, self.captions)]
            self.rounds = self.rounds[1 - _ROUNDS_KEPT :] + [(report.round, played, self.gains)]
            self.played, self.gains = ["", ""], [0, 0]

    def caption(self, step: str, label: str) -> str:
        """A bare number says what it is."""
        return (self.words.get("name." + step, "") or self.words("chose")) * label.isdigit()

    def standing(self, own: int, most: int = _ROUNDS_KEPT) -> "list[Block]":
        """The last rounds. A game of one has only its totals to show."""
        rows: list[Block] = []
        word, sides = self.words("round"), (own, 1 - own)
        for number, played, gains in self.rounds[-most:] if self.title(1) else ():
            paid = ["%+d" % gains[seat] if played[seat] or gains[seat] else "" for seat in sides]
            pair = [(played[seat] + " " + gain).strip(" ") for seat, gain in zip(sides, paid)]
            ways = (pair, word + " "), (pair, word[:1]), (paid, word + " ")
            fitting = [Facing(texts, name + str(number)) for texts, name in ways]
            rows += [row for row in fitting if row.width <= WIDTH][:1]
        return rows
