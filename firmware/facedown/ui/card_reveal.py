"""Trilemma's reveal: the two cards turn, and then each prize that is won travels to its pile.

5 [ ♥ 11 ] [ ♠ 2 ] 3
+2 |9|4|       |6| +0       Face to face, a half has room for the first row and one line.
why           why           The prizes lie in the last row until they have been won.
"""

from facedown.draw.font import COLUMNS, LARGE, MEDIUM
from facedown.draw.pane import CENTRE, DARK, INVERT, LEFT, RIGHT, WIDTH, Pane
from facedown.draw.pieces import AT_REST, EDGE_ON, draw_turning
from facedown.draw.wrap import paginate, wrap
from facedown.drivers.signals import CHIP_LANDS, REVEAL
from facedown.rules.state import BOTH, A, B
from facedown.trilemma.cards import SUITS
from facedown.trilemma.prizes import FACE_DOWN
from facedown.ui.card_pieces import (
    SMALL_HEIGHT,
    SMALL_WIDTH,
    SUIT_SPRITES,
    draw_prize,
    draw_prizes,
    draw_won,
    prize_places,
)
from facedown.ui.layout import total_type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from facedown.drivers.signals import Pattern
    from facedown.rules.state import Line, Pair
    from facedown.trilemma.state import TrilemmaReport
    from facedown.ui.layout import Layout
    from facedown.ui.scene import Scene

_PAUSE_FRAMES, _FLIGHT_FRAMES = 9, 12
_CARD_HEIGHT, _GAIN_WIDTH = 17, 14


def draw_top_row(pane: Pane, own: int, chips: "Pair") -> "list[Pane]":
    """Both totals, with that of seat `own` on the left. Gives the place of each seat's card."""
    font, width = total_type(chips)
    margin = max(width, 18) + 2
    pane.fill(0, 1, margin, _CARD_HEIGHT, DARK)
    pane.fill(WIDTH - margin, 1, margin, _CARD_HEIGHT, DARK)
    pane.text(0, 3, str(chips[own]), LEFT, font)
    pane.text(WIDTH, 3, str(chips[1 - own]), RIGHT, font)
    half = WIDTH // 2 - 1 - margin
    places = [pane.part(x, 1, half, _CARD_HEIGHT) for x in (margin, WIDTH // 2 + 1)]
    return places[::-1] if own else places


def draw_lower_rows(pane: Pane, own: int, won: "Sequence[Sequence[int]]") -> "list[Pane]":
    """The score piles. Gives each seat's."""
    y, width = 20 if pane.height < 32 else 21, WIDTH // 2 - _GAIN_WIDTH - 1
    areas = [pane.part(x, y, width, SMALL_HEIGHT) for x in (_GAIN_WIDTH, WIDTH // 2 + 1)]
    areas = areas[::-1] if own else areas
    for seat, area in enumerate(areas):
        area.clear()
        draw_won(area, won[seat], seat != own)
    return areas


def draw_on_table(pane: Pane, prizes: "Sequence[int]") -> "list[Pane]":
    """The prizes that are there to be won. Gives their places. A half has no room for them."""
    places = prize_places(pane.part(25, 35, 78, 19), 21) if pane.height > 32 else []
    for card, rank in zip(places, prizes):
        draw_prize(card, rank)
    return places


def _draw_played(card: Pane, line: "Line | None", frame: int = AT_REST) -> None:
    if not line:
        return
    draw_turning(card, frame)
    if frame == AT_REST:
        rank = str(line[1]["rank"])
        x = (card.width - 10 - LARGE.width * len(rank)) // 2
        card.sprite(x, 5, SUIT_SPRITES[SUITS.index(line[0][len("card.") :])], DARK)
        card.text(x + 11, 2, rank, LEFT, LARGE, DARK)


def reveal_scene(
    layout: "Layout", report: "TrilemmaReport", notes: "list[Line]", dealt: "Sequence[int]"
) -> "Scene":
    """`dealt` are the prizes that follow it, if they are to be shown with it."""
    scene, say = layout.new_scene(), layout.words.say
    whys = [say(reason) if reason else "" for reason in report.reasons]
    said = [say(note) for note in notes]
    for own, pane in enumerate(scene.panes):
        for card, line in zip(draw_top_row(pane, own, report.chips), report.played):
            _draw_played(card, line)
        if layout.face_to_face:
            left = _GAIN_WIDTH + 2 if len(whys[own]) <= 20 else 0  # else the words need the room
            pane.text(0, 21, "%+d" % report.paid[own] if left else "", LEFT, MEDIUM)
            line_of = pane.part(left, 22, WIDTH - left - 12, 8)
            scene.write(line_of, wrap("\n".join([whys[own]] + said), line_of.columns), LEFT)
            status = layout.console.sides[own].part(WIDTH - 11, 22, 11, 8)
            scene.statuses = (scene.statuses or []) + [status]
            continue
        for seat, align in ((A, LEFT), (B, RIGHT)):
            pane.text(seat * WIDTH, 21, "%+d" % report.paid[seat], align, MEDIUM)
        if dealt:
            draw_prizes(pane.part(28, 30, 72, 25), dealt, ())
            for seat, align in ((A, LEFT), (B, RIGHT)):
                margin = pane.part(seat * (WIDTH - 27), 32, 27, 23)
                if report.peeks[seat]:
                    scene.write(margin, wrap(whys[seat], margin.columns), align)
            names = [say(("choice." + str(suit), {})) for suit in report.chosen]
            between = pane.part(_GAIN_WIDTH, 21, WIDTH - 2 * _GAIN_WIDTH, 8)
            if said:
                scene.write(between, wrap("\n".join(said), between.columns))
            elif max(map(len, names)) <= 10:
                between.text(24, 1, names[A], CENTRE)
                between.text(between.width - 25, 1, names[B], CENTRE)
        else:
            draw_lower_rows(pane, own, report.won)
            foot = pane.part(0, 32, WIDTH, 23)
            ways = [_side_by_side(whys, width) for width in (12, 14, 10, 16, 8)]
            blocks = [min(ways, key=lambda lines: max(len(lines), 3))]
            blocks += [wrap(text, COLUMNS) for text in said]
            scene.write_pages(foot, paginate(blocks, foot.rows))
    scene.animation = _animate(layout, report)
    return scene


def _side_by_side(texts: "list[str]", width: int) -> "list[str]":
    """A's text in `width` columns on the left, and B's in the rest on the right."""
    left, right = wrap(texts[A], width), wrap(texts[B], COLUMNS - 1 - width)
    rows = max(len(left), len(right))
    pairs = zip((left + [""] * rows)[:rows], right + [""] * rows)
    return [a + " " * (COLUMNS - len(a) - len(b)) + b for a, b in pairs]


def _animate(layout: "Layout", report: "TrilemmaReport") -> "Iterator[Pattern]":
    console, won = layout.console, [list(pile) for pile in report.won_before]
    before = report.chips[A] - report.paid[A], report.chips[B] - report.paid[B]
    console.board.display.clear()
    layout.draw_ground(Pane(console.frame))
    readers = list(enumerate(console.readers))
    cards = [draw_top_row(pane, own, before) for own, pane in readers]
    piles = [draw_lower_rows(pane, own, won) for own, pane in readers]
    places = [draw_on_table(pane, report.prizes) for _, pane in readers]
    for frame in range(AT_REST + 1 if report.actor == BOTH else 0):
        for pair in cards:
            for card, line in zip(pair, report.played):
                _draw_played(card, line, frame)
        yield REVEAL if frame == EDGE_ON else ()
    yield from [()] * _PAUSE_FRAMES

    gained = [(s, rank) for s in (A, B) for rank in report.won[s] if rank not in won[s]]
    for seat, rank in gained:
        if rank in won[1 - seat]:
            won[1 - seat].remove(rank)
            sources = [draw_lower_rows(pane, own, won)[1 - seat] for own, pane in readers]
        else:
            place = report.prizes.index(rank) if rank in report.prizes else FACE_DOWN
            sources = [on_table[place] for on_table in places if on_table]
            for source in sources:
                source.clear()
        for frame in range(_FLIGHT_FRAMES + 1):
            for source, pair in zip(sources, piles):
                _draw_flying(source, pair[seat], frame - 1)
                _draw_flying(source, pair[seat], frame)
            yield ()
        won[seat] = sorted(won[seat] + [rank])
        for own, pane in readers:
            draw_lower_rows(pane, own, won)
        yield CHIP_LANDS
    yield from [()] * (_PAUSE_FRAMES if gained else 0)


def _draw_flying(source: Pane, target: Pane, frame: int) -> None:
    """A card on its way, inverting what is under it: drawing it again takes it away."""
    if 0 <= frame < _FLIGHT_FRAMES:
        across = target.x + target.width // 2 - source.x - source.width // 2
        x = (source.width - SMALL_WIDTH) // 2 + across * frame // _FLIGHT_FRAMES
        y = (target.y - source.y) * frame // _FLIGHT_FRAMES
        source.fill(x, y, SMALL_WIDTH, SMALL_HEIGHT, INVERT)
