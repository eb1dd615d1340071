"""The ways to show a decision's keys, from the most telling to the most compact."""

from facedown.draw.font import MEDIUM, SMALL, is_badge
from facedown.draw.pane import LEFT
from facedown.rules.state import SEAT_NAMES
from facedown.ui.blocks import Block, Gap, Grid, Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from facedown.rules.state import Pair
    from facedown.ui.hand import Hand


def with_payouts(readers: "list[Hand]", movers: "list[Hand]", gets: str) -> "Iterator[Block]":
    """The keys of `readers`, with what each `gets` by them. `movers` are all who have a move."""
    if not readers or not all(hand.payouts for hand in readers):
        return
    hand, words = readers[0], readers[0].words
    keys, rows = hand.legend(), hand.payouts
    is_shared = keys == readers[-1].legend() and rows == readers[-1].payouts
    if is_shared and all(row.count(row[0]) == len(row) for row in rows):
        # What the other does makes no difference. A range would say little without its cause.
        cells = [row[0] or (0, 0) for row in rows]
        if any(low for low, _ in cells) and all(low == high for low, high in cells):
            pays = [_pay(row[0]) for row in rows]
            yield Grid([list(row) for row in zip(keys, pays)], SMALL, ["", gets])
            yield Grid([[gets] + pays], SMALL, [""] + keys)
            if all(key[2:] for key in keys):
                yield Lines([key + " " + pay for key, pay in zip(keys, pays)])
        return

    theirs, labels = movers[1 - hand.seat].legend(), movers[1 - hand.seat].labels()
    badges = [key[:2] for key in theirs]
    if is_shared:
        table = [[key] + [_pay(cell) for cell in row] for key, row in zip(keys, rows)]
        corners = [words("they_pick"), words("against"), words("versus")]
        headings = [labels, badges]
    else:  # as in a textbook: A's keys down, B's across, and both payouts in a cell
        pairs = zip(keys, rows, zip(*readers[1].payouts))
        table = [
            [key] + [_pay(a, "%d") + "," + _pay(b, "%d") for a, b in zip(own, other)]
            for key, own, other in pairs
        ]
        corners, headings = [words("both_get"), "A,B"], [theirs, badges]
        headings[:0] = [["B" + key for key in keys] for keys in headings]
    for heads in headings:
        for corner in corners:
            yield Grid(table, SMALL, [corner] + heads)


def without_payouts(readers: "list[Hand]") -> "Iterator[Block]":
    """One who waits has no keys, but needs a line on which to see an open move."""
    if not readers:
        yield Gap()
        return
    keys = readers[0].legend()
    if keys == readers[-1].legend() and is_badge(keys[0]):
        yield Grid([keys], MEDIUM)
        yield Grid([[key] for key in keys], MEDIUM)
    yield Lines(key_items(readers), LEFT, " " if is_badge(keys[0]) else "  ")


def key_items(readers: "list[Hand]") -> "list[str]":
    """If the seats have different keys, each seat's start a line."""
    if not readers or readers[0].legend() == readers[-1].legend():
        return readers[0].legend() if readers else []
    return [i for hand in readers for i in ["\n" + SEAT_NAMES[hand.seat] + ":"] + hand.legend()]


def _pay(cell: "Pair | None", form: str = "%+d") -> str:
    if not cell:  # a later move decides
        return "?"
    low, high = cell
    if low == high:
        return form % low if low else "0"
    return "%d..%d" % cell
