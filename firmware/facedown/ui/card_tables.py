"""Trilemma's two tables as grids: your suit down the side, and the other's along the top."""

from facedown.draw.font import SMALL
from facedown.draw.glyphs import EYE
from facedown.draw.pane import CENTRE, DARK, DOTTED, LIT, WIDTH, Pane
from facedown.rules.state import SEAT_NAMES, A, B
from facedown.trilemma.cards import SUITS
from facedown.trilemma.prizes import HIGHER, TAKES
from facedown.ui.card_pieces import SUIT_SPRITES, draw_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.trilemma.cards import TrilemmaRules
    from facedown.ui.words import Words

_NAME_LEFT, _STUB, _CELL = 18, 10, 39


def draw_points(
    rows: Pane, heads: Pane, rules: "TrilemmaRules", seats: "Sequence[int]", words: "Words"
) -> None:
    """The first table, for `seats`. An eye is a peek. A name that is too long is cut short."""
    table, suits = rules["first"], range(len(SUITS))
    cells = [[_points(table, mine, theirs, seats) for theirs in suits] for mine in suits]
    names = [words.get("choice." + suit, "") for suit in SUITS]
    longest = max([len(text) for row in cells for text, _ in row])
    pitch = max(8, SMALL.width * longest + 3)
    room = rows.width - _NAME_LEFT - SMALL.width * max(map(len, names))
    pitch = max(pitch, min(11, room // 3))
    letters = max(1, (rows.width - _NAME_LEFT - 3 * pitch) // SMALL.width)
    names = [name if len(name) <= letters else name[: letters - 1] + "." for name in names]
    first = rows.width - 3 * pitch + pitch // 2
    for mine in suits:
        y = mine * ((rows.height + 1) // 3)
        heads.sprite(first + mine * pitch - 3, 0, SUIT_SPRITES[mine])
        draw_key(rows, 0, y, mine)
        rows.text(_NAME_LEFT, y + 1, names[mine])
        for theirs, (text, peeks) in enumerate(cells[mine]):
            if peeks and text == "0":
                rows.sprite(first + theirs * pitch - 3, y + 1, EYE)
            else:
                rows.text(first + theirs * pitch, y + 1, text, CENTRE)


def _points(
    table: "Sequence[Sequence[Sequence[int]]]", mine: int, theirs: int, seats: "Sequence[int]"
) -> "tuple[str, bool]":
    """One number if the seats would score alike, and else A's and B's. And whether all peek."""
    cells = [table[theirs][mine] if seat else table[mine][theirs] for seat in seats]
    points = [str(cell[seat]) for seat, cell in zip(seats, cells)]
    peeks = all(cell[2 + seat] for seat, cell in zip(seats, cells))
    return points[0] if points[0] == points[-1] else "/".join(points), peeks


def draw_first_table(pane: Pane, rules: "TrilemmaRules", words: "Words") -> None:
    pane.lines(0, _title(words, 1), CENTRE)
    pane.text(7, 11, words("against")[:13])
    draw_points(pane.part(7, 19, 114, 26), pane.part(7, 10, 114, 8), rules, (A, B), words)
    pane.sprite(7, 47, EYE)
    pane.part(17, 46, WIDTH - 17, 8).lines(0, [words.get("reason.peek", "")])


def draw_second_table(pane: Pane, rules: "TrilemmaRules", words: "Words") -> None:
    """What you do in each case. A suit in a cell stands for that suit's prize."""
    cells = [
        [
            [deed for deed in cell if mine == theirs or deed[0] == A][:2]
            for theirs, cell in enumerate(row)
        ]
        for mine, row in enumerate(rules["second"])
    ]
    heights = [8 * max([1] + [len(cell) for cell in row]) for row in cells]
    y = top = 48 - sum(heights)
    if top:
        pane.lines(-1, _title(words, 2), CENTRE)
    # The headings are lit bars, so that their suits are not read as prizes.
    pane.fill(_STUB, max(0, top - 1), WIDTH - _STUB, 8)
    pane.fill(0, top + 7, _STUB - 1, 48 - top)
    for suit, row in enumerate(cells):
        pane.sprite(_STUB + suit * _CELL + 16, max(0, top - 1), SUIT_SPRITES[suit], DARK)
        pane.sprite(1, y + 4 + heights[suit] // 2, SUIT_SPRITES[suit], DARK)
        if suit:
            pane.fill(_STUB + suit * _CELL, top + 8, 1, 47 - top, LIT, DOTTED)
            pane.fill(_STUB, y + 7, WIDTH - _STUB, 1, LIT, DOTTED)
        for theirs, cell in enumerate(row):
            for line, deed in enumerate(cell):
                place = pane.part(_STUB + theirs * _CELL + 2, y + 8 + 8 * line, _CELL - 2, 8)
                _draw_deed(place, deed, suit == theirs, words)
        y += heights[suit]


def _draw_deed(pane: Pane, deed: "tuple[int, str, str]", says_who: bool, words: "Words") -> None:
    who, verb, which = deed
    if says_who:
        name = SEAT_NAMES[who] if who < HIGHER else words("high" if who == HIGHER else "low")
        pane.text(0, 1, name[:2])
    x = 12 if says_who or which in SUITS else 6
    if verb == TAKES and which in SUITS:
        pane.sprite(x + 2, 0, SUIT_SPRITES[SUITS.index(which)])
    else:
        pane.text(x, 1, words(which if verb == TAKES else verb)[:5])


def _title(words: "Words", page: int) -> "list[str]":
    """The heading of the same table in words."""
    return words.get("table.%d" % page, "").split("\n")[:1]
