"""The parts that are stacked in the middle of a chip game's decision. Each knows its size."""

from facedown.draw.font import LARGE, MEDIUM, SMALL, Font, largest_font
from facedown.draw.glyphs import DISH
from facedown.draw.pane import CENTRE, DARK, LEFT, RIGHT, Pane
from facedown.draw.pieces import draw_back, draw_card, draw_pile, pile_width
from facedown.draw.wrap import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    # A caption, and a number of chips or a card's face. A card that is face down has None.
    Thing = tuple[str, int | str | None]

_BADGE_WIDTH = 10
_COLUMN_GAP = 4


class Block:
    width = height = 0
    pays = False  # whether it shows what each choice pays

    def draw(self, pane: Pane, y: int) -> None:
        raise NotImplementedError


class Lines(Block):
    def __init__(self, lines: "list[str]", align: int = CENTRE) -> None:
        self.lines, self.align = lines, align
        self.width = SMALL.width * max([len(line) for line in lines] + [0])
        self.height = 8 * len(lines)

    def draw(self, pane: Pane, y: int) -> None:
        pane.part((pane.width - self.width) // 2, y, self.width, 0).lines(0, self.lines, self.align)


class Seats(Block):
    """On each seat's side: its open move as a card, or else its role."""

    height = 9

    def __init__(self, roles: "list[str]", moves: "list[str]") -> None:
        self.roles, self.moves = roles, moves
        self.width = SMALL.width * sum([len(move or role) + 1 for role, move in zip(roles, moves)])

    def draw(self, pane: Pane, y: int) -> None:
        for seat, move in enumerate(self.moves):
            width = SMALL.width * len(move) + 3
            if move:
                draw_card(pane, seat * (pane.width - width), y, width, 8, move)
            else:
                pane.text(seat * pane.width, y + 1, self.roles[seat], RIGHT if seat else LEFT)


class Things(Block):
    """Piles and cards in a row, each with its caption to its right."""

    def __init__(self, things: "Sequence[Thing]", height: int) -> None:
        self.things, self.height = things, height
        room = height - 8 * any(caption for caption, _ in things)
        self.font = LARGE if room >= 13 else MEDIUM if room >= 9 else SMALL
        self.sizes = [self._size(caption, value) for caption, value in things]
        self.width = sum([picture + words + 4 for picture, words in self.sizes]) - 3

    def _size(self, caption: str, value: "int | str | None") -> "tuple[int, int]":
        if isinstance(value, int):
            words = max(SMALL.width * len(caption), self.font.width * len(str(value)))
            return pile_width(value, self.height - 1), words
        lines = self._caption_lines(caption)
        face = largest_font(value or "", 45).width * len(value or "")
        return max(13, face + 3), SMALL.width * max([len(line) for line in lines] + [0])

    def _caption_lines(self, caption: str) -> "list[str]":
        lines = wrap(caption, 9)
        return lines if len(lines) <= 2 else [caption]

    def draw(self, pane: Pane, y: int) -> None:
        gap = (pane.width - self.width) // (len(self.things) + 1)
        x, height = gap, self.height
        for (caption, value), (picture, words) in zip(self.things, self.sizes):
            beside = pane.part(x + picture + 2, y, words, height)
            if isinstance(value, int):
                draw_pile(pane, x, y + height - 1, value, height - 1)
                if value <= 0:
                    pane.sprite(x, y + height - 3, DISH)
                beside.text(
                    0,
                    height - (8 if caption else 1) - self.font.capitals,
                    str(value),
                    LEFT,
                    self.font,
                )
                beside.text(0, height - 7, caption)
            else:
                if value is None:
                    draw_back(pane, x, y + 1, picture, height - 2)
                else:
                    draw_card(pane, x, y, picture, max(15, height - 1), value)
                lines = self._caption_lines(caption)
                beside.lines((height - 8 * len(lines)) // 2, lines)
            x += picture + words + 4 + gap


class Grid(Block):
    """Keys and their labels down a column, with columns of numbers to its left and right."""

    def __init__(
        self,
        legend: "list[tuple[str, str]]",
        font: Font,
        corners: "Sequence[str]" = (),
        heads: "Sequence[str]" = (),
        left: "Sequence[list[str]]" = (),
        right: "Sequence[list[str]]" = (),
    ) -> None:
        """Each side's columns have `heads`. The first of `corners` that fits heads the keys."""
        self.legend, self.font, self.corners = legend, font, corners
        self.columns = list(zip(heads, left)) + list(zip(heads, right))
        self.before = len(left)  # how many columns stand before the keys
        self.pays = bool(heads)
        self.pitch = 8 if font is SMALL else 12
        self.height = 8 * self.pays + self.pitch * len(legend)
        self.stub = SMALL.width * len(legend[0][0]) + font.width * max(
            [len(label) for _, label in legend]
        )
        self.width = self.stub + sum(
            [self._width(*column) + _COLUMN_GAP for column in self.columns]
        )

    def _width(self, head: str, cells: "list[str]") -> int:
        return max(SMALL.width * len(head), self.font.width * max(map(len, cells)))

    def draw(self, pane: Pane, y: int) -> None:
        font, spare, count = self.font, pane.width - self.width, len(self.columns)
        corner = ([c for c in self.corners if SMALL.width * len(c) <= self.stub + spare] + [""])[0]
        extra = max(0, SMALL.width * len(corner) - self.stub)
        gap = _COLUMN_GAP + min(4, (spare - extra) // (count + 1))
        x = (spare - extra - count * (gap - _COLUMN_GAP) + 1) // 2
        top = y + 1 + (8 + (font is MEDIUM)) * self.pays
        for place in range(count + 1):
            if place == self.before:
                pane.text(x, y + 1, corner)
                left = x + extra // (2 if place else 1)
                for row, (key, label) in enumerate(self.legend):
                    _draw_key(pane, left, top + row * self.pitch, key, label, font)
                x += self.stub + extra + gap
                continue
            head, cells = self.columns[place - (place > self.before)]
            width = self._width(head, cells)
            edge = x + (width + font.width * max(map(len, cells))) // 2
            if len(head) <= 2 and head < "\x80":  # as a card, or it would pass for a payout
                pane.fill(edge - SMALL.width * len(head) - 2, y, SMALL.width * len(head) + 3, 8)
                pane.text(edge, y + 1, head, RIGHT, SMALL, DARK)
            else:
                pane.text(x + width // 2, y + 1, head, CENTRE)
            for row, cell in enumerate(cells):
                pane.text(edge, top + row * self.pitch, cell, RIGHT, font)
            x += width + gap


class KeyRow(Block):
    """Keys and their labels side by side, each over what it pays, if that is given."""

    def __init__(self, legend: "list[tuple[str, str]]", font: Font, pays: "list[str]") -> None:
        self.legend, self.font, self.amounts = legend, font, pays
        self.pays = bool(pays)
        self.line = 8 if font is SMALL else 12
        self.height = self.line + 8 * self.pays
        self.widths = [_BADGE_WIDTH + font.width * len(label) for _, label in legend]
        for place, amount in enumerate(pays):
            self.widths[place] = max(self.widths[place], SMALL.width * len(amount))
        self.width = sum(self.widths) + 2 * len(legend) - 3

    def draw(self, pane: Pane, y: int) -> None:
        gap = 2 + min(6, (pane.width - self.width) // len(self.legend))
        x = (pane.width - sum(self.widths) - gap * (len(self.legend) - 1) + 1) // 2
        for place, (key, label) in enumerate(self.legend):
            _draw_key(pane, x, y + 1, key, label, self.font)
            if self.pays:
                pane.text(
                    x + self.widths[place] // 2, y + self.line + 1, self.amounts[place], CENTRE
                )
            x += self.widths[place] + gap


def _draw_key(pane: Pane, x: int, y: int, key: str, label: str, font: Font) -> None:
    pane.text(x, y + (font.capitals - 5) // 2, key)
    pane.text(x + SMALL.width * len(key), y, label, LEFT, font)


def draw_stacked(pane: Pane, blocks: "list[Block]") -> "list[int]":
    """From the top down, with the spare room shared out. Gives the top of each."""
    gap = max(0, pane.height - sum([block.height for block in blocks])) // (len(blocks) + 1)
    tops = [gap]
    for block in blocks:
        block.draw(pane, tops[-1])
        tops.append(tops[-1] + block.height + gap)
    return tops
