"""Cards and chips."""

from facedown.draw.font import SMALL, largest_font
from facedown.draw.glyphs import CHIP, STACK, TALL_STACK
from facedown.draw.pane import CENTRE, DARK, LATTICE, LIT, Pane

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Face = Callable[[Pane, int, int, int, int], None]

MOST_CHIPS = 12  # a larger pile gives way to its number
_STACK_PITCH = 9
# The width of a turning card in each frame, in eighths. Its face shows from the narrowest on.
_TURNING = (7, 5, 3, 1, 3, 5, 7, 8)
EDGE_ON, AT_REST = 3, 7


def draw_outline(pane: Pane, x: int, y: int, width: int, height: int) -> None:
    pane.fill(x + 1, y, width - 2, 1)
    pane.fill(x + 1, y + height - 1, width - 2, 1)
    pane.fill(x, y + 1, 1, height - 2)
    pane.fill(x + width - 1, y + 1, 1, height - 2)


def draw_back(pane: Pane, x: int, y: int, width: int, height: int) -> None:
    """A card that lies face down."""
    draw_outline(pane, x, y, width, height)
    pane.fill(x + 2, y + 2, width - 4, height - 4, LIT, LATTICE)


def draw_card(pane: Pane, x: int, y: int, width: int, height: int, label: str = "") -> None:
    """A card that lies face up, with its label as large as fits on one line."""
    pane.fill(x + 1, y, width - 2, height)
    pane.fill(x, y + 1, 1, height - 2)
    pane.fill(x + width - 1, y + 1, 1, height - 2)
    if label:
        font = largest_font(label, width - 2) if height >= 15 else SMALL
        # It sits a little high, to leave room for descenders.
        top = y + max(1, (height - font.capitals - 1) // 2)
        pane.text(x + width // 2, top, label, CENTRE, font, DARK)


def draw_turning(card: Pane, frame: int, draw_face: "Face" = draw_card) -> None:
    """In place of all of `card`: that frame of its turn, with no label. At -1 it has not begun."""
    width = max(5, card.width * _TURNING[frame] // 8)
    card.clear()
    draw = draw_back if frame < EDGE_ON else draw_face
    draw(card, (card.width - width) // 2, 0, width, card.height)


def _stacks(count: int, height: int) -> int:
    return 1 + (count - 1) // ((height - 1) // 2) if count > 0 else 0


def pile_width(count: int, height: int) -> int:
    """Of `count` chips, in stacks no taller than `height`."""
    return (_stacks(count, height) if 0 < count <= MOST_CHIPS else 1) * _STACK_PITCH


def draw_pile(pane: Pane, x: int, bottom: int, count: int, height: int, step: int = 1) -> None:
    """Stacks from `x` on, to the right or with a `step` of -1 to the left, standing on `bottom`."""
    if count > 1 and height >= TALL_STACK[1]:
        rows = 3 * min(count, MOST_CHIPS) + 1
        pane.sprite(x - 1, bottom - rows, TALL_STACK, LIT, rows)
    elif count == 1 or count > MOST_CHIPS:  # edge on, a lone chip would read as a minus sign
        pane.sprite(x, bottom - CHIP[1], CHIP)
    else:
        for stacks in range(_stacks(count, height), 0, -1):
            high = (count + stacks - 1) // stacks  # of even height, so that they look like one pile
            pane.sprite(x, bottom - 2 * high - 1, STACK, LIT, 2 * high + 1)
            count -= high
            x += step * _STACK_PITCH
