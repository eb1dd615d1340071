"""How a result comes about: the players' cards turn, then the dealer's, and then chips travel."""

from facedown.draw.glyphs import CHIP
from facedown.draw.pane import DARK, INVERT, WIDTH, Pane
from facedown.draw.pieces import draw_card
from facedown.drivers.signals import CHIP_LANDS, REVEAL, TURN
from facedown.rules.state import A, B
from facedown.ui.blocks import Cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from facedown.drivers.signals import Pattern
    from facedown.ui.felt import Felt

# The width of a turning card in each frame, in eighths. Its face shows from the narrowest on.
_TURNING = (7, 5, 3, 1, 3, 5, 7, 8)
_EDGE_ON, _AT_REST, _PAUSE_FRAMES = 3, 7, 7
_FLIGHT_FRAMES, _FRAMES_APART, _MOST_IN_FLIGHT = 9, 3, 5


def animate(
    felts: "list[Felt]", paid: "Sequence[int]", costs: "Sequence[int]", turns: "Sequence[bool]"
) -> "Iterator[Pattern]":
    """On the display. `turns` says whether the played cards turn, and whether the dealt ones do."""
    scene = felts[0].scene
    totals = [felts[0].chips[seat] - paid[seat] for seat in (A, B)]
    cards: list[tuple[Cards, int, bool]] = []  # each one's row and place, and whether it was dealt
    scene.display[:] = scene.frame
    for felt in felts:
        felt.pane.frame, row = scene.display, felt.blocks[0]
        top = felt.middle.y - felt.pane.y
        if isinstance(row, Cards):
            top += row.height
            for place, card in enumerate(row.places):
                card.frame, is_dealt = scene.display, 0 < place < len(row.places) - 1
                if row.faces[place][0] and turns[is_dealt]:
                    cards.append((row, place, is_dealt))
                    card.clear()
                    draw_card(card, None)
        felt.pane.fill(0, top, WIDTH, felt.pane.height - top, DARK)  # the words come last
        felt.draw_totals(totals)
    yield ()

    for dealt, sound in ((False, REVEAL), (True, TURN)):
        turning = [(row, place) for row, place, is_dealt in cards if is_dealt == dealt]
        for frame in range(_AT_REST + 1 + _PAUSE_FRAMES if turning else 0):
            for row, place in turning if frame <= _AT_REST else ():
                _turn(row, place, frame)
            yield sound if frame == _EDGE_ON else ()

    for amounts in ([-cost for cost in costs], map(sum, zip(costs, paid))):
        chips = _departures(list(amounts))
        for frame in range(max([start + _FLIGHT_FRAMES + 1 for start, _, _ in chips] + [0])):
            _draw_flying(felts, chips, frame - 1)
            landing: Pattern = ()
            for start, seat, worth in chips:
                if frame == start + _FLIGHT_FRAMES * (worth > 0):
                    totals[seat] += worth
                    landing = CHIP_LANDS
            for felt in felts if landing else ():
                felt.draw_totals(totals)
            _draw_flying(felts, chips, frame)
            yield landing


def _turn(row: Cards, place: int, frame: int) -> None:
    card = row.places[place]
    card.clear()
    if frame == _AT_REST:
        row.draw_one(place)
    else:
        width = max(5, card.width * _TURNING[frame] // 8)
        edge = card.part((card.width - width) // 2, 0, width, card.height)
        draw_card(edge, None if frame < _EDGE_ON else "")


def _departures(amounts: "list[int]") -> "list[tuple[int, int, int]]":
    """When each chip leaves, whose it is, and how many it stands for: below 0 if it is lost."""
    chips = []
    for seat, count in enumerate(amounts):
        number = min(abs(count), _MOST_IN_FLIGHT)
        for place in range(number):
            worth = count * (place + 1) // number - count * place // number
            chips.append((place * _FRAMES_APART, seat, worth))
    return chips


def _draw_flying(felts: "list[Felt]", chips: "list[tuple[int, int, int]]", frame: int) -> None:
    """Between the middle and a total, inverting what is under: drawing it again takes it away."""
    for start, seat, worth in chips:
        done = frame - start
        for felt in felts if 0 <= done < _FLIGHT_FRAMES else ():
            pane: Pane = felt.pane
            way = done if worth > 0 else _FLIGHT_FRAMES - done
            x, y = (WIDTH - CHIP[0]) // 2, pane.height - CHIP[1] - 8 * (not felt.is_half)
            x += (x if seat != felt.own else -x) * way // _FLIGHT_FRAMES
            y -= 0 if felt.is_wide else (y - 12) * way // _FLIGHT_FRAMES
            pane.sprite(x, y, CHIP, INVERT)
