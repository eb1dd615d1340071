"""Where a chip game's cards and chips lie at a reveal, and how they move.

Side-on:    [  A's card  ][  B's card  ]      Face to face:    5 [own][theirs] 2
            5 ≡       piles        ≡ 2                         ≡     piles     ≡
"""

from facedown.draw.font import LARGE, MEDIUM, SMALL, largest_font
from facedown.draw.glyphs import CHIP, DISH
from facedown.draw.pane import CENTRE, DARK, INVERT, LATTICE, LEFT, LIT, RIGHT, WIDTH, Pane
from facedown.draw.pieces import (
    AT_REST,
    EDGE_ON,
    MOST_CHIPS,
    draw_card,
    draw_outline,
    draw_pile,
    draw_turning,
    pile_width,
)
from facedown.draw.wrap import wrap
from facedown.drivers.signals import CHIP_LANDS, REVEAL, TURN
from facedown.rules.state import TABLE, A, B
from facedown.ui.layout import total_type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from facedown.drivers.signals import Pattern
    from facedown.rules.state import Flow, Pair, Pile

    # A seat, a pile's name, or None for the house.
    Place = int | str | None
    Counts = dict[Place, int]
    # A card's label (None if it stays face down, empty if none was played), and when it turns.
    Face = tuple[str | None, int]

NEVER, WITH_PLAYERS, WITH_DEALER = 0, 1, 2
_PAUSE_FRAMES = 7
_FLIGHT_FRAMES, _FRAMES_APART, _MOST_IN_FLIGHT = 9, 3, 5


class Felt:
    """For the reader of `pane`, who is on the left. It draws there until it is given another."""

    def __init__(
        self, pane: Pane, own: int, faces: "list[Face]", piles: "Sequence[Pile]", most: "Counts"
    ) -> None:
        """`faces` run from A's to B's. `most` has the widest count that each place will have."""
        self.pane, self.own = pane, own
        self.is_half = is_half = pane.height < 32
        self.faces = faces[::-1] if own else faces
        self.font, total = total_type((most[A], most[B]))
        longest = max([len(word) for label, _ in faces for word in (label or "").split()] + [0])
        if is_half and self.font is LARGE and total + SMALL.width * longest + 5 > WIDTH // 2:
            self.font, total = MEDIUM, total * MEDIUM.width // LARGE.width  # or a word would split
        self.total_width = total + 1 + is_half
        self.top, self.height = (1, 17) if is_half else (0, 19)
        self.band, self.band_height = (19, 12) if is_half else (21, 14)  # of the chips
        self.cards: list[Pair] = []  # each one's left edge and width
        x, gap = self.total_width * is_half, 2 - is_half
        for width in self._card_widths(WIDTH - 2 * x - gap * (len(faces) - 1)):
            self.cards.append((x, width))
            x += width + gap

        x, width = 0 if is_half else total + 2, pile_width(MOST_CHIPS, self.band_height)
        self.places: dict[Place, Pair] = {own: (x, width), 1 - own: (WIDTH - x - width, width)}
        # The piles lie in the middle if they fit, with each share of an offer towards its owner.
        names = [pile.name for seat in (own, TABLE, 1 - own) for pile in piles if pile.seat == seat]
        widths = [self._pile_width(most[name]) for name in names]
        left = (WIDTH - sum(widths) + 3) // 2
        for name, room in zip(names, widths) if left >= x + width else ():
            self.places[name] = left, room - 3
            left += room

    def _pile_width(self, count: int) -> int:
        stacks = pile_width(min(count, MOST_CHIPS), self.band_height)
        return stacks + SMALL.width * len(str(count)) + 6

    def _card_widths(self, room: int) -> "list[int]":
        """Dealt cards get what they need, and the two played ones share the rest."""
        letters = [len(label or "") for label, _ in self.faces]
        needs = [max(13, LARGE.width * count + 4) for count in letters]
        widths = [min(need, room // len(needs)) for need in needs]
        room -= sum(widths[1:-1])
        widths[0] = widths[-1] = room // 2
        # A half is too narrow for two long labels in large type. The other's is the news.
        for one, other in ((-1, 0), (0, -1)) if self.is_half else ():
            if room // 2 < needs[one] <= room - min(SMALL.width * letters[other], 50) - 3:
                widths[one], widths[other] = needs[one], room - needs[one]
                break
        return widths

    def draw_cards(self, stage: int, frame: int = AT_REST) -> None:
        """Those that turn at `stage`, as in that frame of their turn. At -1 it has not begun."""
        for place, (label, turns) in enumerate(self.faces):
            if turns == stage and label != "":
                x, width = self.cards[place]
                card = self.pane.part(x, self.top, width, self.height)
                is_dealt = 0 < place < len(self.faces) - 1
                draw_turning(card, frame if label else -1, draw_outline if is_dealt else draw_card)
                if label and frame == AT_REST:
                    _write_label(card, label, LIT if is_dealt else DARK)

    def cut_labels(self) -> "list[str]":
        """Those that their cards have no room for."""
        labels = [(face[0] or "", card[1]) for face, card in zip(self.faces, self.cards)]
        return [label for label, width in labels if len(_label_lines(label, width)) > 2]

    def draw_count(self, place: "Place", count: int, with_chips: bool = True) -> None:
        if place not in self.places:
            return
        pane, (x, width), height = self.pane, self.places[place], self.band_height
        bottom, is_theirs = self.band + height - 1, place == 1 - self.own
        if with_chips:
            pane.fill(x, self.band, width, height, DARK)
            draw_pile(pane, x + (width - 9) * is_theirs, bottom, count, height, 1 - 2 * is_theirs)
        if isinstance(place, str):
            if count <= 0:
                pane.sprite(x, bottom - 2, DISH)
            pane.text(x + pile_width(count, height) + 2, bottom - 6, str(count))
        else:
            y = self.top + 1 if self.is_half else self.band
            pane.fill((WIDTH - self.total_width) * is_theirs, y, self.total_width, 13, DARK)
            pane.text(WIDTH * is_theirs, y, str(count), RIGHT if is_theirs else LEFT, self.font)

    def draw_paid_out(self, name: str, count: int) -> None:
        """The ghost of a pile, as it stood before the players took it."""
        self.draw_count(name, count)
        if name in self.places:
            width = pile_width(count, self.band_height)
            self.pane.fill(self.places[name][0], self.band, width, self.band_height, DARK, LATTICE)

    def name_cards(self, names: "tuple[str, str]") -> None:
        """Say whose each played card is, on the card itself, if its label leaves room."""
        for place, name in zip((0, -1), names):
            (x, width), label = self.cards[place], self.faces[place][0]
            if label and LARGE.width * len(label) + 2 * SMALL.width * len(name) + 3 <= width:
                edge, align = (x + width - 1, RIGHT) if place else (x + 2, LEFT)
                self.pane.text(edge, self.top + 8, name, align, SMALL, DARK)

    def draw_flight(self, source: "Place", target: "Place", frame: int) -> None:
        """A chip on its way, inverting what is under it: drawing it again takes it away."""
        (x, y), (to_x, to_y) = self._spot(source), self._spot(target)
        x += (to_x - x) * frame // _FLIGHT_FRAMES
        self.pane.sprite(x, y + (to_y - y) * frame // _FLIGHT_FRAMES, CHIP, INVERT)

    def _spot(self, place: "Place") -> "Pair":
        """The house is in the middle, below the piles."""
        if place in self.places:
            x, width = self.places[place]
            return x + (width - CHIP[0]) * (place == 1 - self.own), self.band + 1
        return (WIDTH - CHIP[0]) // 2, self.band + (12 if self.is_half else 26)


def _label_lines(label: str, width: int) -> "list[str]":
    """Two lines are made as even as whole words allow."""
    columns = (width - 2) // SMALL.width
    if len(label) <= columns:
        return [label]
    even = wrap(label, min(columns, len(label) // 2 + 1))
    return even if len(even) == 2 and " ".join(even) == label else wrap(label, columns)


def _write_label(card: Pane, label: str, ink: int) -> None:
    lines = _label_lines(label, card.width)
    if len(lines) > 1:
        card.lines((card.height - 16) // 2, lines[:2], CENTRE, ink)
    else:
        font = largest_font(label, card.width - (4 if ink == LIT else 2))
        top = (card.height - font.capitals - (ink == DARK)) // 2
        card.text(card.width // 2, top, label, CENTRE, font, ink)


def animate(felts: "list[Felt]", counts: "Counts", flows: "Sequence[Flow]") -> "Iterator[Pattern]":
    """The players' cards turn, then the dealer's, and then the chips travel from `counts`."""
    for felt in felts:
        felt.draw_cards(NEVER)
        felt.draw_cards(WITH_PLAYERS, -1)
        felt.draw_cards(WITH_DEALER, -1)
        for place, count in counts.items():
            felt.draw_count(place, count)
    yield ()
    for stage, sound in ((WITH_PLAYERS, REVEAL), (WITH_DEALER, TURN)):
        if stage in [turns for _, turns in felts[0].faces]:
            for frame in range(AT_REST + 1 + _PAUSE_FRAMES):
                for felt in felts if frame <= AT_REST else ():
                    felt.draw_cards(stage, frame)
                yield sound if frame == EDGE_ON else ()

    chips, last_frame = _departures(flows)
    for frame in range(last_frame + 1):
        _draw_flying(felts, chips, frame - 1)
        has_landed = False
        for start, source, target, worth in chips:
            if frame == start or frame == start + _FLIGHT_FRAMES:
                place = source if frame == start else target
                has_landed = has_landed or frame > start
                if place in counts:
                    counts[place] += worth if frame > start else -worth
                    for felt in felts:
                        felt.draw_count(place, counts[place])
        _draw_flying(felts, chips, frame)
        yield CHIP_LANDS if has_landed else ()


def _departures(flows: "Sequence[Flow]") -> "tuple[list[tuple[int, Place, Place, int]], int]":
    """When each chip leaves, from where, to where and for how many it stands; and the last landing.

    Flows run together if they all leave the players, or all reach them, or do neither.
    """
    chips, start, end, last_kind = [], 0, 0, None
    for source, target, count in flows:
        kind = source in (A, B), target in (A, B)
        start, last_kind = start if kind == last_kind else end, kind
        number = min(count, _MOST_IN_FLIGHT)
        for place in range(number):
            worth = count * (place + 1) // number - count * place // number
            chips.append((start + place * _FRAMES_APART, source, target, worth))
            end = max(end, chips[-1][0] + _FLIGHT_FRAMES)
    return chips, end


def _draw_flying(
    felts: "list[Felt]", chips: "list[tuple[int, Place, Place, int]]", frame: int
) -> None:
    for start, source, target, _ in chips:
        if 0 <= frame - start < _FLIGHT_FRAMES:
            for felt in felts:
                felt.draw_flight(source, target, frame - start)
