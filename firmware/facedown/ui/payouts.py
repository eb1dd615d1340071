"""The ways to show a decision's keys, from the most telling to the most compact."""

from facedown.draw.font import MEDIUM, SMALL
from facedown.draw.pane import LEFT
from facedown.draw.wrap import pack
from facedown.rules.state import SEAT_NAMES
from facedown.ui.blocks import Block, Grid, KeyRow, Lines
from facedown.ui.history import initials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from facedown.rules.state import Pair, Payouts, State
    from facedown.ui.hand import Hand


def with_payouts(state: "State", readers: "list[Hand]", movers: "list[Hand]") -> "Iterator[Block]":
    """The keys of `readers`, with what each pays them. `movers` are all who have a move."""
    if not all(hand.keyed for hand in movers):  # an amount is to be typed
        return
    tables = [_playable(state.payouts(hand.seat), hand, movers) for hand in readers]
    if not all(tables):
        return
    hand, rows = readers[0], tables[0]
    legend = hand.legend()
    same_keys = legend == readers[-1].legend()
    same_table = same_keys and rows == tables[-1]
    if all(row.count(row[0]) == len(row) for row in rows):
        # What the other does makes no difference. A range would say little without its cause.
        cells = [row[0] for row in rows]
        if same_table and any(cells) and all(not cell or cell[0] == cell[1] for cell in cells):
            amounts = ["%+d" % cell[0] if cell and cell[0] else _cell(cell) for cell in cells]
            for font in (MEDIUM, SMALL):
                yield KeyRow(legend, font, amounts)
        return
    other = movers[1 - hand.seat]
    labels = [hand.words.say(option[1]) for _, option in other.keyed]
    marks = initials(labels)
    against = hand.words("against"), hand.words("versus")
    for font in (MEDIUM, SMALL):
        for heads in (labels, [marks[label] for label in labels]):
            if same_table:
                yield Grid(legend, font, against, (), _columns(heads, rows))
            elif same_keys:
                yield Grid(legend, font, against, _columns(heads, rows), _columns(heads, tables[1]))
    if not same_keys:
        # As a textbook has it: A's keys down, B's across, and both payouts in each cell.
        for short in (False, True):
            columns: list[list[str]] = []
            for (key, label), full, own in zip(other.legend(), labels, tables[1]):
                pairs = [_cell(row[len(columns)]) + "," + _cell(b) for row, b in zip(rows, own)]
                columns.append([key + (marks[full] if short and label else label)] + pairs)
            yield Grid(legend, SMALL, ["A \\ B"], (), columns)


def without_payouts(readers: "list[Hand]", columns: int, rows: int) -> "Iterator[Block]":
    legend, own_ways = readers[0].legend(), readers[0].blocks(columns)
    if legend == readers[-1].legend() and own_ways:
        yield from own_ways
    elif legend == readers[-1].legend():
        yield KeyRow(legend, MEDIUM, [])
        yield Grid(legend, MEDIUM)
        yield KeyRow(legend, SMALL, [])
        if len(legend) < rows:
            yield Grid(legend, SMALL)
    yield Lines(legend_lines(readers, columns), LEFT)
    shares = readers[0].view.shares
    if shares and readers[0].keyed:
        table = [[readers[0].words("you")], [readers[0].words("they")]]
        for _, (name, _) in readers[0].keyed:
            for row, count in zip(table, shares(name)):
                row.append("%-2d" % count)
        stub = max(len(table[0][0]), len(table[1][0]))
        lines = [" " * (stub - len(row[0])) + " ".join(row) for row in table]
        yield Lines([" " * stub + "".join([" " + key for key, _ in legend])] + lines, LEFT)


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


def _columns(heads: "list[str]", rows: "Payouts") -> "list[list[str]]":
    return [[head] + [_cell(row[place]) for row in rows] for place, head in enumerate(heads)]


def _cell(cell: "Pair | None") -> str:
    if not cell:
        return ""
    low, high = cell
    return str(low) if low == high else ("%d-%d" if low >= 0 else "%d..%d") % cell
