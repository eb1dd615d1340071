"""The rules of every chip game, as look-ups in the tables that rules/compiled.py describes.

Those tables are in role order, while moves and chips are in seat order. `first`, the seat that
has the first role, turns one order into the other.
"""

from facedown.rules.compiled import GAME_OVER, NEXT, PAY, SHOWN
from facedown.rules.state import BOTH, CHANCE, NOBODY, TABLE, A, B, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Sequence
    from typing import Self, TypeVar

    from facedown.rules.compiled import ChipRules, Row
    from facedown.rules.state import Known, Move, Pair, Seen

    T = TypeVar("T")

DRAW_ROLES = -3  # in place of a node, before round 1


class ChipPosition(State):
    # Within a round:
    opening: "State | None" = None  # the position before its first move
    events: "tuple[tuple[int, Move], ...]" = ()  # its moves so far, each with its step's place
    shown = 0  # one bit for each step whose cards have been turned up

    def __init__(
        self,
        rules: "ChipRules",
        round: int,
        node: int,
        chips: "Pair",
        bank: "int | None",
        first: int,
    ) -> None:
        self.rules = rules
        self.round = round
        self.node = node
        self.chips = chips
        self.bank = bank
        self.first = first
        if node >= 0:
            self.place, self.facts, self.rows = rules["nodes"][node]
            self.spec = rules["steps"][self.place]
            self.step = self.spec["id"]
            self.actor = self.seat_of(self.spec["mover"])
        else:
            self.step, self.actor = ("roles", CHANCE) if node == DRAW_ROLES else ("", NOBODY)

    def key(self) -> "Hashable":
        return self.round, self.node, self.chips, self.bank, self.first, self.events, self.shown

    def legal_actions(self, seat: int) -> "tuple[str, ...]":
        if self.actor != seat and self.actor != BOTH:
            return ()
        role, floor = seat ^ self.first, self.rules["floor"]
        ids, costs = self.spec["choices"][role], self.spec["costs"][role]
        if not costs or floor is None:
            return tuple(ids)
        spare = self.chips[seat] - floor
        return tuple([choice for choice, cost in zip(ids, costs) if cost <= spare])

    def chance_outcomes(self) -> "list[tuple[Move, int]]":
        if self.node == DRAW_ROLES:
            return [((name,), 1) for name in self.rules["role_draws"]]
        if self.actor != CHANCE:
            return []
        return [(self.reorder(cards), weight) for cards, weight in self.spec["draws"]]

    def child(self, move: "Move") -> "Self":
        rules = self.rules
        if self.node == DRAW_ROLES:
            first = rules["role_draws"].index(move[0])
            return type(self)(rules, 1, rules["entry"][0], self.chips, self.bank, first)
        row, costs = self.look_up(move)
        chips, bank = self._settle(row, costs)
        if row[NEXT] < 0:
            return self._after_round(row[NEXT], chips, bank)
        after = type(self)(rules, self.round, row[NEXT], chips, bank, self.first)
        after.opening = self.opening or self
        after.events = self.events + ((self.place, move),)
        after.shown = self.shown | row[SHOWN]
        return after

    def seen(self, viewer: int) -> "Seen":
        seen = []
        for place, move in self.events:
            spec = self.rules["steps"][place]
            known: Known = move
            if spec["mover"] == CHANCE and not self.shown >> place & 1:
                known = move[viewer] if len(move) == 2 and viewer != TABLE else None
            seen.append((spec["id"], known))
        return tuple(seen)

    def seat_of(self, mover: int) -> int:
        """The seat that has a role. BOTH and CHANCE stay as they are."""
        return mover ^ self.first if mover < BOTH else mover

    def reorder(self, pair: "Sequence[T]") -> "tuple[T, ...]":
        """From role order to seat order, or back."""
        return (pair[1], pair[0]) if self.first and len(pair) == 2 else tuple(pair)

    def look_up(self, move: "Move") -> "tuple[Row, list[int]]":
        """A move's row, and what the move costs each seat."""
        spec, costs = self.spec, [0, 0]
        move = self.reorder(move)
        if self.actor == CHANCE:
            return self.rows[[cards for cards, _ in spec["draws"]].index(list(move))], costs
        place = 0
        for role, choice in zip((A, B) if self.actor == BOTH else (spec["mover"],), move):
            ids, prices = spec["choices"][role], spec["costs"][role]
            index = ids.index(choice)
            place = place * len(ids) + index
            if prices:
                costs[role ^ self.first] = prices[index]
        return self.rows[place], costs

    def _settle(self, row: "Row", costs: "list[int]") -> "tuple[Pair, int | None]":
        """The chips and the bank after a row is paid. A short bank pays the first role first."""
        floor, cap = self.rules["floor"], self.rules["cap"]
        chips, bank = [self.chips[A] - costs[A], self.chips[B] - costs[B]], self.bank
        if bank is not None:
            bank += costs[A] + costs[B]
        for role in (A, B):
            seat, pay = role ^ self.first, row[PAY + role]
            total = chips[seat] + (pay if bank is None else min(pay, bank))
            if floor is not None and total < floor:
                total = floor
            if cap is not None and total > cap:
                total = cap
            if bank is not None:
                bank -= total - chips[seat]
            chips[seat] = total
        return (chips[A], chips[B]), bank

    def _after_round(self, outcome: int, chips: "Pair", bank: "int | None") -> "Self":
        rules = self.rules
        high, low, bank_low = rules["ends"]
        if (
            outcome == GAME_OVER
            or self.round == rules["rounds"]
            or (high is not None and max(chips) >= high)
            or (low is not None and min(chips) <= low)
            or (bank_low is not None and (bank or 0) <= bank_low)
        ):
            return type(self)(rules, self.round, GAME_OVER, chips, bank, A)
        node = rules["entry"][min(self.round, len(rules["entry"]) - 1)]
        first = 1 - self.first if rules["alternate"] else self.first
        return type(self)(rules, self.round + 1, node, chips, bank, first)
