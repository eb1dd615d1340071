"""What a game's payout tables tell a bot. Only here do the kinds of rules differ.

The tables are read directly, since trying each move on a State would keep a Pico from its keys
for half a second. Weights are whole numbers, so that a Pico and a computer choose alike.
"""

from facedown.rules.state import BOTH, CHANCE, A, B, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # Each role's choices, their (first role's, second role's) payouts row by row, and the
    # number by which those have been multiplied.
    Table = tuple[Any, list[list[int]], int]
    # habits(step, the open move just before it or None, the other's choices) -> their weights
    Habits = Callable[[str, Any, Any], list[int]]
    # A way that the round may have gone: next node, weight, and (step, move)s in role order.
    World = tuple[int, int, tuple[Any, ...]]

_CERTAIN = 1 << 18  # times any payout that a device takes, this is still a small integer


def outlook_for(rules: "dict[str, Any]") -> "Any":
    if rules["kind"] == "trilemma":
        from facedown.trilemma.odds import TrilemmaOutlook

        return TrilemmaOutlook(rules)
    return ChipOutlook(rules)


class ChipOutlook:
    def __init__(self, rules: "dict[str, Any]") -> None:
        self.rules = rules
        self.decisions = [step for step in rules["steps"] if step["mover"] != CHANCE]

    def choices(self, seat: "int | None") -> "list[str]":
        """Every id that `seat` may find in a legend; with None, that either seat may."""
        swapped = seat is None or self.rules["role_draws"] or self.rules["alternate"]
        roles = (A, B) if swapped else (seat,)
        return [c for step in self.decisions for role in roles for c in step["choices"][role]]

    def role(self, view: View, seat: int) -> int:
        return self.rules["roles"].index(view.roles[seat]) if view.roles else seat

    def table(self) -> "Table | None":
        """Round 1's table, net of costs and over all deals, if a round has one secret choice."""
        if len(self.decisions) != 1 or self.decisions[0]["mover"] != BOTH:
            return None
        ids = self.decisions[0]["choices"]
        cells = [[0, 0] for _ in range(len(ids[A]) * len(ids[B]))]
        total = 0
        ways = [(self.rules["entry"][0], 1)]
        while ways:
            node, weight = ways.pop()
            spec, rows = self._node(node)
            if spec["mover"] == CHANCE:
                ways += [(r[5], weight * d[1]) for r, d in zip(rows, spec["draws"]) if r[5] >= 0]
                continue
            total += weight
            for place, row in enumerate(rows):
                for role, index in enumerate(divmod(place, len(ids[B]))):
                    cells[place][role] += weight * (row[role] - _cost(spec, role, index))
        return (ids, cells, total) if total else None

    def worths(self, view: View, seat: int, ids: "Any", habits: "Habits") -> "list[int]":
        """What each of `ids` should earn by the end of this round. More is better."""
        self._role, self._habits = self.role(view, seat), habits
        entry = self.rules["entry"]
        worlds: list[World] = [(entry[min(view.round, len(entry)) - 1], _CERTAIN, ())]
        for step, known in view.seen:
            worlds = self._narrow(worlds, step, known, self._role != seat)
        worlds = [world for world in worlds if self._node(world[0])[0]["id"] == view.step]
        own = self._node(worlds[0][0])[0]["choices"][self._role]
        return [self._worth(worlds, own.index(choice)) for choice in ids]

    def _node(self, node: int) -> "tuple[Any, Any]":
        step, _, rows = self.rules["nodes"][node]
        return self.rules["steps"][step], rows

    def _narrow(self, worlds: "list[World]", step: str, known: "Any", swap: bool) -> "list[World]":
        """One event on: the worlds that fit what is known of it, be it all, one card or none."""
        if swap and isinstance(known, tuple):
            known = (known[-1], known[0])[: len(known)]
        fitting = []
        for node, weight, events in worlds:
            spec, rows = self._node(node)
            if spec["id"] != step:
                continue
            for place, move, share in _branches(spec):
                fits = known in (None, move) or (len(move) == 2 and known == move[self._role])
                if fits and rows[place][5] >= 0:
                    event = (self.rules["nodes"][node][0], move)
                    fitting.append(
                        (rows[place][5], weight * share[0] // share[1], events + (event,))
                    )
        return fitting

    def _worth(self, worlds: "list[World]", index: int) -> int:
        """Of making choice number `index` in all of `worlds`, and the best choices after it."""
        role, steps = self._role, self.rules["steps"]
        sign = -1 if self.rules["less_is_better"] else 1
        total = 0
        later: dict[Any, list[World]] = {}  # by what the bot would then know
        for node, weight, events in worlds:
            spec, rows = self._node(node)
            cost = _cost(spec, role, index)
            for place, move, share in self._answers(spec, index, events):
                row, part = rows[place], weight * share[0] // share[1]
                total += sign * part * (row[role] - cost)
                if row[5] >= 0 and part:
                    past = events + ((self.rules["nodes"][node][0], move),)
                    known = [
                        m
                        if steps[s]["mover"] != CHANCE or row[4] >> s & 1
                        else m[role:][: len(m) - 1]
                        for s, m in past
                    ]
                    sight = (self.rules["nodes"][row[5]][0], tuple(known))
                    later.setdefault(sight, []).append((row[5], part, past))
        for (step, _), alike in later.items():
            count = len(steps[step]["choices"][role]) if "choices" in steps[step] else 0
            total += max([self._worth(alike, own) for own in range(count or 1)])
        return total

    def _answers(self, spec: "Any", index: int, events: "Any") -> "list[Any]":
        """The branches that can follow the bot's choice, weighted by the other's habits."""
        if spec["mover"] == CHANCE:
            return _branches(spec)
        role, ids = self._role, spec["choices"]
        mine = tuple(ids[role][index : index + 1])
        if not ids[1 - role]:
            return [(index, mine, (1, 1))]
        was_open = events and self.rules["steps"][events[-1][0]]["mover"] < BOTH
        weights = self._habits(spec["id"], events[-1][1][0] if was_open else None, ids[1 - role])
        total, width = sum(weights), len(ids[B]) or 1
        return [
            (index * width + n, mine + (theirs,), (weights[n], total))
            if role == A
            else (n * width + index, (theirs,) + mine, (weights[n], total))
            for n, theirs in enumerate(ids[1 - role])
        ]


def _cost(spec: "Any", role: int, index: int) -> int:
    prices = spec["mover"] != CHANCE and spec["costs"][role]
    return prices[index] if prices else 0


def _branches(spec: "Any") -> "list[Any]":
    """A step's (place of the row, move, share of the weight). A player's move is a given."""
    if spec["mover"] == CHANCE:
        total = sum([draw[1] for draw in spec["draws"]])
        return [(n, tuple(draw[0]), (draw[1], total)) for n, draw in enumerate(spec["draws"])]
    first, second = ([(c,) for c in own] or [()] for own in spec["choices"])
    return [(n, move, (1, 1)) for n, move in enumerate([a + b for a in first for b in second])]
