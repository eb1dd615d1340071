"""The parts that a game's screens are stacked from. Each knows how much room it needs."""

from facedown.draw.font import LARGE, MEDIUM, SMALL, Font, is_badge
from facedown.draw.pane import CENTRE, DARK, DOTTED, INVERT, LEFT, LIT, RIGHT, Pane
from facedown.draw.pieces import draw_card
from facedown.draw.wrap import pack, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    # A card's label (None if it is face down, empty if there is no card), and a caption for it.
    Face = tuple[str | None, str]

TOO_BIG = 999


class Block:
    width = height = 0

    def fit(self, width: int) -> int:
        """Its height in that width, or TOO_BIG."""
        return self.height if self.width <= width else TOO_BIG

    def draw(self, pane: Pane) -> None:
        """`pane` is as tall as the block, and at least as wide."""


class Gap(Block):
    height = 8


class Lines(Block):
    """Items of text, packed into as few lines as hold them."""

    def __init__(self, items: "list[str]", align: int = CENTRE, gap: str = "  ") -> None:
        self.items, self.align, self.gap = items, align, gap
        self.columns = 0

    def fit(self, width: int) -> int:
        if self.columns != width // SMALL.width:
            self.columns = width // SMALL.width
            self.lines = self.break_lines()
        self.width = SMALL.width * max([len(line) for line in self.lines] + [0])
        self.height = 8 * len(self.lines)
        return self.height

    def break_lines(self) -> "list[str]":
        return pack(self.items, self.columns, self.gap)

    def draw(self, pane: Pane) -> None:
        pane.part((pane.width - self.width) // 2, 0, self.width, 0).lines(0, self.lines, self.align)


class Paragraphs(Lines):
    """Each item starts a line, and its further lines are indented if that takes no more of them."""

    def break_lines(self) -> "list[str]":
        text = "\n".join(self.items)
        return min(wrap(text, self.columns, "  "), wrap(text, self.columns), key=len)


class Facing(Block):
    """What each seat has, on its own side, with what that is between them: `2 ... value ... 10`."""

    def __init__(self, pair: "Sequence[str]", label: str, font: Font = SMALL) -> None:
        self.pair, self.label, self.font = pair, label, font
        self.width = font.width * (len(pair[0]) + len(pair[1])) + SMALL.width * (len(label) + 2)
        self.height = 8 if font is SMALL else 12

    def draw(self, pane: Pane) -> None:
        font, (left, right), span = self.font, self.pair, SMALL.width * len(self.label)
        start, end = font.width * len(left) + 2, pane.width - font.width * len(right) - 2
        x, y = min(max((pane.width - span) // 2, start + 3), end - 3 - span), font.capitals - 5
        pane.text(0, 1, left, LEFT, font)
        pane.text(pane.width, 1, right, RIGHT, font)
        if span:
            pane.text(x, y, self.label)
            pane.fill(start, y + 3, (x - 2 - start) * bool(left), 1, LIT, DOTTED)
            pane.fill(x + span + 2, y + 3, (end - x - span - 2) * bool(right), 1, LIT, DOTTED)


class Grid(Block):
    """Rows of cells, under small `heads` if it has any. A cell may start with a key's badge."""

    def __init__(self, rows: "list[list[str]]", font: Font, heads: "Sequence[str]" = ()) -> None:
        self.rows, self.font, self.heads = rows, font, heads
        self.spans = [max([font.width * len(c) for c in column]) for column in zip(*rows)]
        self.widths = [
            max(s, SMALL.width * len(h)) for s, h in zip(self.spans, heads)
        ] or self.spans
        self.width = sum(self.widths) + 3 * len(self.widths) - 4
        self.pitch = 8 if font is SMALL else 12
        self.height = 8 * bool(heads) + self.pitch * len(rows)

    def draw(self, pane: Pane) -> None:
        font, count = self.font, len(self.widths)
        gap = 3 + min(6, (pane.width - self.width) // count)
        x = (pane.width + 1 - sum(self.widths) - gap * (count - 1)) // 2
        for place, width in enumerate(self.widths):
            y = 1
            if self.heads:
                head, y = self.heads[place], 9
                pane.text(x + (width - SMALL.width * len(head)) // 2 * bool(place), 1, head)
                if head.isdigit():  # as a card, or it would pass for a payout
                    pane.fill(x - 1, 0, width + 1, 8, INVERT)
            for row in self.rows:
                cell = row[place]
                if is_badge(cell):
                    left = x + width - self.spans[place]
                    pane.text(left, y + (font.capitals - 5) // 2, cell[:2])
                    pane.text(left + 2 * SMALL.width, y, cell[2:], LEFT, font)
                else:
                    pane.text(x + width // 2, y, cell, CENTRE, font)
                y += self.pitch
            x += width + gap


class Cards(Block):
    """A row of cards. The outer two were played, and any between them were dealt."""

    def __init__(self, faces: "list[Face]", height: int) -> None:
        self.faces, self.height = faces, height
        self.places: list[Pane] = []  # where they were drawn

    def fit(self, width: int) -> int:
        texts = [named(label, caption) for label, caption in self.faces]
        needs = [SMALL.width * len(text) + 2 for text in texts]
        widths = self.widths = [max(15, need + 5) for need in needs]
        room = width - sum(widths[1:-1]) - 2 * (len(widths) - 1)
        self.width = width
        if len(widths) == 1:
            widths[0] = min(width, LARGE.width * len(texts[0]) + 10)
        else:  # they are of one size, unless a label needs more and the other can spare it
            first = room // 2
            if needs[0] + needs[-1] <= room:
                first = min(max(first, needs[0]), room - needs[-1])
            widths[0], widths[-1] = first, room - first
        if min(widths) < 15:
            return TOO_BIG
        for text, own in zip(texts, widths):
            lines = wrap(text, (own - 2) // SMALL.width)
            if 8 * len(lines) > self.height or " ".join(lines) != text:
                return TOO_BIG
        return self.height

    def draw(self, pane: Pane) -> None:
        x = (pane.width + 2 - sum(self.widths) - 2 * len(self.widths)) // 2
        for width in self.widths:
            inset = self.height // 16  # clear of what is above
            self.places.append(pane.part(x, inset, width, self.height - inset))
            self.draw_one(len(self.places) - 1)
            x += width + 2

    def draw_one(self, place: int) -> None:
        label, caption = self.faces[place]
        if 0 < place < len(self.faces) - 1:
            draw_card(self.places[place], label, caption, LIT)
        elif label != "":
            longest = "" if caption else max([face[0] or "" for face in self.faces], key=len)
            draw_card(self.places[place], label, caption, DARK, longest)


def named(label: "str | None", caption: str) -> str:
    return caption + " " + label if caption and label else label or ""


def numbers(pair: "Sequence[int]", label: str, form: str = "%d", large: bool = False) -> Facing:
    return Facing([form % number for number in pair], label, MEDIUM if large else SMALL)
