"""What lies in the middle of the table. Only games that have such things load this."""

from facedown.draw.font import MEDIUM, SMALL
from facedown.draw.pane import LEFT, LIT, Pane
from facedown.draw.pieces import PILE_WIDTH, draw_card, draw_pile
from facedown.draw.wrap import wrap
from facedown.ui.blocks import Block


class Things(Block):
    """Piles and cards in a row, each with its name. A card that is face down has no value."""

    height = 16

    def __init__(self, things: "list[tuple[str, int | str | None]]") -> None:
        self.things = []
        for name, value in things:
            if isinstance(value, int):
                lines, picture = [name], PILE_WIDTH
                words = max(SMALL.width * len(name), MEDIUM.width * len(str(value)))
            else:
                lines, picture = wrap(name, 9), max(13, MEDIUM.width * len(value or "") + 5)
                lines = lines if len(lines) <= 2 else [name]
                words = SMALL.width * max([len(line) for line in lines] + [0])
            self.things.append((lines, value, picture, words))
            self.width += picture + words + 5

    def draw(self, pane: Pane) -> None:
        x = gap = (pane.width - self.width) // (len(self.things) + 1) + 2
        for lines, value, picture, words in self.things:
            beside = pane.part(x + picture + 2, 0, words, 16)
            if isinstance(value, int):
                draw_pile(pane, x, 15, value, 14)
                beside.text(0, 0, str(value), LEFT, MEDIUM)
                beside.text(0, 10, lines[0])
            else:
                draw_card(pane.part(x, 1, picture, 15), value, "", LIT)
                beside.lines(8 - 4 * len(lines), lines)
            x += picture + words + 3 + gap
