"""The parts of a chip game's rules that are stored in a form of their own, as they can be large.

They are used at the far end of a Pico's small stack, so they make as few nested calls as they can.
"""

import binascii

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# A stored row leaves off its last fields where they are these: no reasons, no cards, round over.
USUAL_ROW = [0, 0, -1, -1, 0, -1]


def unpack_rules(edition: "dict[str, Any]") -> None:
    rules = edition["rules"]
    for step in rules["steps"]:
        for role, ids in enumerate(step.get("choices", ())):
            if isinstance(ids, dict):
                step["choices"][role] = Amounts(ids["from"], ids["to"], ids["by"])
        draws = step.get("draws")
        if isinstance(draws, dict):
            hands = binascii.unhexlify(draws["hands"])
            step["draws"] = Draws(draws["cards"], hands, draws["weights"])
    if "nodes" in edition:
        rules["nodes"] = Nodes(edition.pop("nodes"), edition.pop("moves"), edition.pop("rows"))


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
