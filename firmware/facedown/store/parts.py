"""Stand-ins for the lists and dicts of an edition that stay on flash, so that the heap does not
grow with the game. Each reads one item at a time. docs/formats.md has the layout.

They are used at the far end of a Pico's small stack, so they make as few nested calls as they can.
"""

import binascii
import json

from facedown.store.files import Files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

# A stored row leaves off its last fields where they are these: no reasons, no cards, round over.
USUAL_ROW = [0, 0, -1, -1, 0, -1]


def bucket_of(key: str, buckets: int) -> int:
    checksum: int = binascii.crc32(key.encode())
    return checksum % buckets


class StoredPart:
    """`starts` says where each item starts, and then where one more would, counting from `base`."""

    def __init__(self, files: Files, path: str, base: int, starts: "Sequence[int]") -> None:
        self.files = files
        self.path = path
        self.base = base
        self.starts = starts


class StoredList(StoredPart):
    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, place: int) -> "Any":
        start, end = self.starts[place], self.starts[place + 1] - 1  # without its comma
        return json.loads(self.files.read_part(self.path, self.base + start, end - start))


class StoredDict(StoredPart):
    """A JSON object with one entry a line. Its items are buckets of those lines."""

    def get(self, key: str, default: "Any" = None) -> "Any":
        bucket = bucket_of(key, len(self.starts) - 1)
        start, end = self.starts[bucket] - 1, self.starts[bucket + 1]
        lines = self.files.read_part(self.path, self.base + start, end - start)
        opening = b'\n"' + key.encode() + b'":'
        at = lines.find(opening)
        if at < 0:
            return default
        return json.loads(lines[at + len(opening) : lines.find(b"\n", at + 1) - 1])

    def __getitem__(self, key: str) -> "Any":
        value = self.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None


class Nodes:
    """A large game's nodes. Each gives a stretch of `moves`, and each move its place in `rows`."""

    def __init__(self, nodes: "Any", moves: "Any", rows: "Any") -> None:
        self.nodes, self.moves, self.rows = nodes, moves, rows

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, place: int) -> "Any":
        fields = self.nodes[place]
        fields[2] = _Rows(self, *fields[2])
        return fields


class _Rows:
    def __init__(self, nodes: Nodes, first: int, count: int) -> None:
        self.nodes = nodes
        self.places = range(first, first + count)

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, move: int) -> "Any":
        row = self.nodes.rows[self.nodes.moves[self.places[move]]]
        return row + USUAL_ROW[len(row) :]


class Amounts:
    """The ids of a range of numbers."""

    def __init__(self, first: int, last: int, step: int) -> None:
        self.numbers = range(first, last + 1, step)

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, place: int) -> str:
        return str(self.numbers[place])

    def __iter__(self) -> "Iterator[str]":
        return map(str, self.numbers)

    def index(self, amount: str) -> int:
        return (int(amount) - self.numbers.start) // self.numbers.step

    def __contains__(self, amount: str) -> bool:
        """Without a search, whose length would depend on an amount that may be secret."""
        place = self.index(amount) if amount.isdigit() else -1
        return 0 <= place < len(self.numbers) and self[place] == amount


class Draws:
    """A deal's outcomes. `hands` has a byte for each card of each: its place in `cards`."""

    def __init__(
        self, cards: "list[str]", hands: bytes, weights: "list[int]", first: int = 0
    ) -> None:
        self.cards, self.hands, self.weights, self.first = cards, hands, weights, first

    def in_order(self, first: int) -> "Draws":
        """With each pair of cards by seat, where seat `first` has the first role."""
        return Draws(self.cards, self.hands, self.weights, first)

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, place: int) -> "tuple[tuple[str, ...], int]":
        cards, hands = self.cards, self.hands
        if len(hands) == len(self.weights):
            return (cards[hands[place]],), self.weights[place]
        at = 2 * place + self.first
        return (cards[hands[at]], cards[hands[at ^ 1]]), self.weights[place]
