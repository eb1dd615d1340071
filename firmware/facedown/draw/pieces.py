"""Cards and chips."""

from facedown.draw.font import LARGE, MEDIUM, SMALL, largest_font
from facedown.draw.glyphs import CHIP, DISH, STACK
from facedown.draw.pane import CENTRE, DARK, LATTICE, LEFT, LIT, Pane
from facedown.draw.wrap import wrap

PILE_WIDTH = 11


def draw_outline(pane: Pane, x: int, y: int, width: int, height: int) -> None:
    pane.fill(x + 1, y, width - 2, 1)
    pane.fill(x + 1, y + height - 1, width - 2, 1)
    pane.fill(x, y + 1, 1, height - 2)
    pane.fill(x + width - 1, y + 1, 1, height - 2)


def draw_card(
    card: Pane, label: "str | None", caption: str = "", ink: int = DARK, like: str = ""
) -> None:
    """Filling `card`: face down if `label` is None, and otherwise with that as large as fits.

    A played card is lit, with DARK ink. A dealt one is an outline, with LIT ink.
    Its type is no larger than the label `like` would have.
    """
    width, height = card.width, card.height
    if label is None or ink == LIT:
        draw_outline(card, 0, 0, width, height)
    else:
        card.fill(1, 0, width - 2, height)
        card.fill(0, 1, width, height - 2)
    if label is None:
        card.fill(2, 2, width - 4, height - 4, LIT, LATTICE)
        return
    before = SMALL.width * (len(caption) + 1) if caption else 0
    room = width - before - (2 if ink == DARK else 4)
    if SMALL.width * len(label) > room + 1:
        lines = wrap((caption + " " + label).strip(" "), (width - 2) // SMALL.width)
        card.part(1, 0, width - 2, height).lines(0, lines, CENTRE, ink)
        return
    font = largest_font(label + like[len(label) :], room) if height >= 15 else SMALL
    if font is LARGE and (ink == LIT or any(letter in "gjpqy" for letter in label + like)):
        font = MEDIUM  # which leaves room for the outline, or for a descender
    x, y = (width + 1 - before - font.width * len(label)) // 2, (height - font.capitals) // 2
    card.text(x + before, y, label, LEFT, font, ink)
    if caption:
        card.text(x, y + (font.capitals - SMALL.capitals) * 3 // 4, caption, LEFT, SMALL, ink)


def draw_pile(pane: Pane, x: int, bottom: int, count: int, height: int) -> None:
    """A stack that stands on `bottom`, and stops growing at `height`."""
    if count > 1:
        rows = 3 * min(count, (min(height, STACK[1]) - 1) // 3) + 1
        pane.sprite(x, bottom - rows, STACK, LIT, rows)
    else:  # edge on, a lone chip would read as a minus sign
        sprite = CHIP if count == 1 else DISH
        pane.sprite(x + 1, bottom - sprite[1], sprite)
