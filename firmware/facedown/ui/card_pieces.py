"""Trilemma's cards. A prize is an outline, so that its rank is not taken for a key or a score."""

from facedown.draw.font import LARGE, MEDIUM, SMALL, badge
from facedown.draw.glyphs import DIAMOND, HEART, SPADE
from facedown.draw.pane import CENTRE, Pane
from facedown.draw.pieces import draw_back, draw_outline
from facedown.trilemma.prizes import HIDDEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SUIT_SPRITES = HEART, SPADE, DIAMOND
# A card in a score pile. Neighbours share an edge.
SMALL_WIDTH, SMALL_HEIGHT = 13, 10


def draw_prize(card: Pane, rank: int, worth: int = 0) -> None:
    """Filling `card`, with what it is worth under its rank if that is given."""
    if rank == HIDDEN:
        draw_back(card, 0, 0, card.width, card.height)
    elif rank:
        draw_outline(card, 0, 0, card.width, card.height)
        room = card.height - 4 - 7 * bool(worth)
        font = LARGE if room >= 13 and card.width > 20 else MEDIUM if room >= 9 else SMALL
        card.text(card.width // 2, 2 + (room - font.capitals) // 2, str(rank), CENTRE, font)
        if worth:
            card.text(card.width // 2, card.height - 8, "%+d" % worth, CENTRE)


def prize_places(row: Pane, width: int, count: int = 3) -> "list[Pane]":
    """Cards of that width, spread evenly along `row`."""
    pitch = row.width // count
    first = (row.width - pitch * (count - 1) - width) // 2
    return [row.part(first + place * pitch, 0, width, row.height) for place in range(count)]


def draw_prizes(row: Pane, ranks: "Sequence[int]", worth: "Sequence[int]") -> None:
    """The three of a round, each above the key and the suit that play for it."""
    cards = prize_places(row.part(0, 0, row.width, row.height - 8), 21 if row.width > 65 else 17)
    for suit, card in enumerate(cards):
        rank = ranks[suit]
        draw_prize(card, rank, worth[rank - 1] if rank > 0 and card.height >= 23 else 0)
        draw_key(card, card.width // 2 - 9, card.height, suit)


def draw_key(pane: Pane, x: int, y: int, suit: int) -> None:
    """A suit's key and its picture, 18 pixels wide and 8 high."""
    pane.text(x, y + 1, badge(suit + 1))
    pane.sprite(x + 10, y + 1, SUIT_SPRITES[suit])


def pile_places(area: Pane, count: int, from_right: bool) -> "list[Pane]":
    """Where the first `count` cards of a score pile lie, as far as they fit."""
    across, down = (area.width - 1) // (SMALL_WIDTH - 1), (area.height - 1) // (SMALL_HEIGHT - 1)
    places = []
    for place in range(min(count, across * down)):
        x, y = place // down * (SMALL_WIDTH - 1), place % down * (SMALL_HEIGHT - 1)
        x = area.width - SMALL_WIDTH - x if from_right else x
        places.append(area.part(x, y, SMALL_WIDTH, SMALL_HEIGHT))
    return places


def draw_won(area: Pane, pile: "Sequence[int]", from_right: bool = False) -> None:
    """A score pile, from its highest card. If it is too large, the last place counts the rest."""
    places = pile_places(area, len(pile), from_right)
    for place, card in enumerate(places):
        if len(pile) > len(places) == place + 1:
            card.text(SMALL_WIDTH // 2, 2, "+%d" % (len(pile) - place), CENTRE)
        else:
            draw_prize(card, pile[-1 - place])
