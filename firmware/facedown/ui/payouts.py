"""The ways to show a decision's keys, from the most telling to the most compact."""

from facedown.draw.font import MEDIUM, SMALL
from facedown.draw.pane import LEFT
from facedown.draw.wrap import pack
from facedown.rules.state import SEAT_NAMES
from facedown.ui.blocks import Block, Grid, KeyRow, Lines
from facedown.ui.history import initials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from facedown.draw.pane import Pane
    from facedown.rules.state import Pair, Payouts, State
    from facedown.ui.hand import Hand


def with_payouts(state: "State", readers: "list[Hand]", movers: "list[Hand]") -> "list[Block]":
    """The keys of `readers`, with what each pays them. `movers` are all who have a move."""
    if not all(hand.keyed for hand in movers):  # an amount is to be typed
        return []
    tables = [_playable(state.payouts(hand.seat), hand, movers) for hand in readers]
    if not all(tables):
        return []
    hand, rows, legend = readers[0], tables[0], readers[0].legend()
    same_keys = hand.keyed == readers[-1].keyed
    is_shared = same_keys and rows == tables[-1]
    if all(row.count(row[0]) == len(row) for table in tables for row in table):
        # What the other does makes no difference. A range would say little without its cause.
        cells = [row[0] for row in rows]
        if not is_shared or not any(cells) or any(cell and cell[0] < cell[1] for cell in cells):
            return []
        amounts = ["%+d" % cell[0] if cell and cell[0] else _cell(cell) for cell in cells]
        return [KeyRow(legend, font, amounts) for font in (MEDIUM, SMALL)]

    other = movers[1 - hand.seat]
    labels = [hand.words.say(option[1]) for _, option in other.keyed]
    marks = initials(labels)
    headings = [labels, [marks[label] for label in labels]]
    corners: Sequence[str] = hand.words("against"), hand.words("versus")
    left, right = [], _columns(rows)
    if same_keys and not is_shared:  # each seat's own payouts are on its own side
        left, right = right, _columns(tables[1])
    elif not same_keys:  # as in a textbook: A's keys down, B's across, and both payouts in a cell
        right = [[a + "," + _cell(b) for a, b in zip(*pair)] for pair in zip(right, tables[1])]
        keys = [key for key, _ in other.legend()]
        corners, headings = ["A \\ B"], [[k + h for k, h in zip(keys, heads)] for heads in headings]
    return [
        Grid(legend, font, corners, heads, left, right)
        for font in (MEDIUM, SMALL)
        for heads in headings
    ]


def without_payouts(readers: "list[Hand]", middle: "Pane") -> "Iterator[Block]":
    legend = readers[0].legend() if readers else []
    own_ways = readers[0].blocks(middle.columns) if readers else None
    if own_ways and legend == readers[-1].legend():
        yield from own_ways
    elif readers and legend == readers[-1].legend():
        yield KeyRow(legend, MEDIUM, [])
        yield Grid(legend, MEDIUM)
        yield KeyRow(legend, SMALL, [])
        if len(legend) < middle.rows:
            yield Grid(legend, SMALL)
    # One who waits has no keys, but needs a line on which to see an open move.
    yield Lines(legend_lines(readers, middle.columns) or [""], LEFT)
    shares_of = readers[0].view.shares if readers and readers[0].keyed else None
    if shares_of:
        # An offer's labels are long, and its numbers will do.
        hand = readers[0]
        shares = [shares_of(option[0]) for _, option in hand.keyed]
        columns = [[str(own), str(theirs)] for own, theirs in shares]
        rows = [("", hand.words("you")), ("", hand.words("they"))]
        yield Grid(rows, SMALL, (), [key for key, _ in legend], (), columns)


def legend_lines(readers: "list[Hand]", columns: int) -> "list[str]":
    legends = [[key + label for key, label in hand.legend()] for hand in readers]
    if not legends or legends[0] == legends[-1]:
        return pack(legends[0] if legends else [], columns, " ")
    named = [[name + ":"] + legend for name, legend in zip(SEAT_NAMES, legends)]
    return pack(named[0], columns, " ") + pack(named[1], columns, " ")


def _playable(table: "Payouts | None", hand: "Hand", movers: "list[Hand]") -> "Payouts":
    """Without the rows and columns of choices that have no key now."""
    if not table or len(hand.options) > hand.digits:
        return []
    if len(movers) == 2:
        places = _keyed_places(movers[1 - hand.seat])
        table = [[row[place] for place in places] for row in table]
    return [table[place] for place in _keyed_places(hand)]


def _keyed_places(hand: "Hand") -> "list[int]":
    return [hand.options.index(option) for _, option in hand.keyed]


def _columns(rows: "Payouts") -> "list[list[str]]":
    return [[_cell(cell) for cell in column] for column in zip(*rows)]


def _cell(cell: "Pair | None") -> str:
    if not cell:
        return ""
    low, high = cell
    return str(low) if low == high else ("%d-%d" if low >= 0 else "%d..%d") % cell
