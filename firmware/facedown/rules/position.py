"""The rules of every chip game, as look-ups in the tables that rules/compiled.py describes.

Those tables are in role order, while moves and chips are in seat order. `first`, the seat that
has the first role, turns one order into the other.
"""

from facedown.rules.compiled import GAME_OVER, NEXT, NEXT_ROUND, PAY, REASON, SHOWN
from facedown.rules.state import BOTH, CHANCE, NOBODY, TABLE, A, B, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Sequence
    from typing import Any, Self, TypeVar

    from facedown.rules.compiled import ChipRules, Row
    from facedown.rules.state import Known, Line, Move, Pair, Seen

    T = TypeVar("T")

# In place of a node: the draw for roles before round 1, and the draw for another round.
DRAW_ROLES, DRAW_GO = -3, -4
_STEPS = {DRAW_ROLES: "roles", DRAW_GO: "continue", GAME_OVER: ""}


class ChipPosition(State):
    # Within a round:
    opening: "Self | None" = None  # the position before its first move
    events: "tuple[tuple[int, Move], ...]" = ()  # its moves so far, each with its step's place
    shown = 0  # one bit for each step whose cards have been turned up
    barred: "Sequence[int]" = (0, 0)  # for each role, one bit for each choice that is not allowed
    weights: "Sequence[int]" = ()  # of each draw, at a deal whose counts depend on what came before
    # What earlier rounds used up: a step's place, a seat or CHANCE, an id, and whether all saw it.
    used: "tuple[tuple[int, int, str, bool], ...]" = ()
    waiting = 0  # at DRAW_GO, the node at which the next round would open
    ending: "Line | None" = None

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
        if node < 0:
            self.step, self.actor = _STEPS[node], NOBODY if node == GAME_OVER else CHANCE
            return
        fields = rules["nodes"][node]
        self.place, self.facts, self.rows = fields[0], fields[1], fields[2]
        if len(fields) > 3:
            self.barred = fields[3]
        if len(fields) > 4:
            self.weights = fields[4]
        self.spec = rules["steps"][self.place]
        self.step = self.spec["id"]
        self.actor = self.seat_of(self.spec["mover"])

    def key(self) -> "Hashable":
        between_rounds = self.round, self.chips, self.bank, self.first, self.used, self.waiting
        return between_rounds, self.node, self.events, self.shown

    def legal_actions(self, seat: int) -> "Sequence[str]":
        if self.actor != seat and self.actor != BOTH:
            return ()
        ids, barred = self.spec["choices"][seat ^ self.first], self.illegal(seat)
        if barred:
            return tuple([choice for at, choice in enumerate(ids) if not barred >> at & 1])
        return tuple(ids) if isinstance(ids, list) else ids  # a range is slow to spell out

    def illegal(self, seat: int) -> int:
        """One bit for each choice that is not allowed, cannot be afforded, or is used up."""
        role, floor = seat ^ self.first, self.rules["floor"]
        bits = self.barred[role]
        if floor is not None:
            for at, cost in enumerate(self.spec["costs"][role]):
                bits |= (cost > self.chips[seat] - floor) << at
        for choice in self._used_by(seat) if self.used and seat in self.movers() else ():
            bits |= 1 << self.spec["choices"][role].index(choice)
        return bits

    def chance_outcomes(self) -> "list[tuple[Move, int]]":
        if self.actor != CHANCE:
            return []
        if self.node == DRAW_ROLES:
            return [((name,), 1) for name in self.rules["role_draws"]]
        if self.node == DRAW_GO:
            return [(("go",), self.rules["go_on"][0]), (("stop",), self.rules["go_on"][1])]
        draws: Any = self.draws()
        if not isinstance(draws, list):  # as a list, a large deal would fill the heap
            return draws.in_order(self.first)  # type: ignore[no-any-return]
        order = self.reorder if self.first else tuple
        return [(order(cards), weight) for cards, weight in draws if weight]

    def draws(self) -> "Sequence[tuple[Sequence[str], int]]":
        """At a deal: the cards of each row, and their weight, which is 0 if they cannot come."""
        draws, gone = self.spec["draws"], self._used_by(CHANCE)
        if gone:
            left = {card: count - gone.count(card) for card, count in self.spec["counts"].items()}
            return [(cards, _ways_to_deal(cards, left)) for cards, _ in draws]
        if self.weights:
            return [(draw[0], weight) for draw, weight in zip(draws, self.weights)]
        return draws

    def child(self, move: "Move") -> "Self":
        rules = self.rules
        if self.node == DRAW_ROLES:
            first = rules["role_draws"].index(move[0])
            return type(self)(rules, 1, rules["entry"][0], self.chips, self.bank, first)
        if self.node == DRAW_GO:
            if move[0] == "stop":
                return self._ended(("end.chance", {}), self.chips, self.bank)
            after = self._next_round(self.waiting, self.chips, self.bank)
            after.used = self.used
            return after
        place, costs = self.look_up(move)
        row = self.rows[place]
        chips, bank = self.settle(row, costs)
        if row[NEXT] < 0:
            return self._after_round(move, row, chips, bank)
        after = type(self)(rules, self.round, row[NEXT], chips, bank, self.first)
        after.opening = self.opening or self
        after.events = self.events + ((self.place, move),)
        after.shown = self.shown | row[SHOWN]
        if self.used:
            after.used = self.used
        return after

    def seen(self, viewer: int) -> "Seen":
        seen = []
        for place, move in self.events:
            spec = self.rules["steps"][place]
            known: Known = move
            if spec["mover"] == CHANCE and not self.shown >> place & 1:
                holders = self.holders(place, move)
                known = (
                    move[holders.index(viewer)] if viewer != TABLE and viewer in holders else None
                )
            seen.append((spec["id"], known))
        return tuple(seen)

    def past(self) -> str:
        used = ["%d%d%s" % (at, self.seat_of(who), name) for at, who, name, _ in self.used]
        return ",".join([str(self.node)] + sorted(used))

    def alone(self) -> "Self":
        rules = self.rules.copy()
        rules["rounds"] = self.round
        start = type(self)(rules, self.round, self.node, self.chips, self.bank, self.first)
        start.used = self.used
        return start

    def with_sides_changed(self) -> "Self":
        return type(self)(self.rules, 1, self.node, (self.chips[B], self.chips[A]), self.bank, B)

    def public_opening(self) -> "Self":
        """The start of this round, in which a card that was used up unseen is back in its deck."""
        start = self.opening or self
        if all(public for _, _, _, public in self.used):
            return start
        start = type(self)(self.rules, self.round, start.node, start.chips, start.bank, self.first)
        start.used = tuple([entry for entry in self.used if entry[-1]])
        return start

    def holders(self, place: int, cards: "Move") -> "tuple[int, ...]":
        """For each card of a deal, the seat that may look at it, or else TABLE."""
        if len(cards) == 2:
            return A, B
        return (self.seat_of(self.rules["steps"][place].get("owner", TABLE)),)

    def seat_of(self, mover: int) -> int:
        """The seat that has a role. BOTH and CHANCE stay as they are."""
        return mover ^ self.first if mover < BOTH else mover

    def reorder(self, pair: "Sequence[T]") -> "tuple[T, ...]":
        """From role order to seat order, or back."""
        return (pair[1], pair[0]) if self.first and len(pair) == 2 else tuple(pair)

    def look_up(self, move: "Move") -> "tuple[int, list[int]]":
        """The place of a move's row, at any node of this step, and what it costs each seat."""
        spec, costs = self.spec, [0, 0]
        move = self.reorder(move)
        if self.actor == CHANCE:
            return _place_of_draw(spec["draws"], move), costs
        place = 0
        for role, choice in zip((A, B) if self.actor == BOTH else (spec["mover"],), move):
            ids, prices = spec["choices"][role], spec["costs"][role]
            index = ids.index(choice)
            place = place * len(ids) + index
            if prices:
                costs[role ^ self.first] = prices[index]
        return place, costs

    def settle(self, row: "Row", costs: "Sequence[int]") -> "tuple[Pair, int | None]":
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

    def cut(self, seat: int, row: "Row", cost: int, held: int) -> "Line | None":
        """Why a seat comes to hold `held`, if that is not what the row alone would give it."""
        due = row[PAY + (seat ^ self.first)] - cost
        short = self.chips[seat] + due - held
        if not short:
            return None
        limit = "floor" if short < 0 else "cap" if held == self.rules["cap"] else "bank"
        return "cut." + limit, {"pay": due, "value": held}

    def _after_round(self, move: "Move", row: "Row", chips: "Pair", bank: "int | None") -> "Self":
        rules = self.rules
        ending = self._ending(row, chips, bank)
        if ending:
            return self._ended(ending, chips, bank)
        entry = rules["entry"]
        node = NEXT_ROUND - row[NEXT]
        if node < 0:
            node = entry[min(self.round, len(entry) - 1)]
        if rules.get("go_on"):
            after = type(self)(rules, self.round, DRAW_GO, chips, bank, self.first)
            after.waiting = node
        else:
            after = self._next_round(node, chips, bank)
        used, shown = self.used, self.shown | row[SHOWN]
        for place, parts in self.events + ((self.place, move),):
            if "once" in rules["steps"][place]:
                actor = self.seat_of(rules["steps"][place]["mover"])
                public = actor != CHANCE or bool(shown >> place & 1)
                for seat, part in zip((A, B) if actor == BOTH else (actor, actor), parts):
                    used += ((place, seat, part, public),)
        if used:
            after.used = tuple(sorted(used))
        return after

    def _ending(self, row: "Row", chips: "Pair", bank: "int | None") -> "Line | None":
        """Why the game ends with the round that `row` closes, if it does."""
        rules = self.rules
        high, low, bank_low = rules["ends"]
        if row[NEXT] == GAME_OVER:
            reasons = [rules["reasons"][at] for at in (row[REASON], row[REASON + 1]) if at >= 0]
            worded = [name for name in reasons if name in rules["hints"].get("endings", ())]
            return "ending." + worded[0] if worded else "end.move", {}
        if high is not None and max(chips) >= high:
            return "end.at_least", {"value": high}
        if low is not None and min(chips) <= low:
            return "end.at_most", {"value": low}
        if bank_low is not None and (bank or 0) <= bank_low:
            return "end.bank", {"value": bank}
        if self.round == rules["rounds"]:
            return "end.rounds", {"value": self.round}
        # Players who learnt of this limit would play the last rounds differently.
        if rules.get("go_on") and self.round == rules["go_on"][2]:
            return "end.chance", {}
        return None

    def _ended(self, ending: "Line", chips: "Pair", bank: "int | None") -> "Self":
        after = type(self)(self.rules, self.round, GAME_OVER, chips, bank, A)
        after.ending = ending
        return after

    def _next_round(self, node: int, chips: "Pair", bank: "int | None") -> "Self":
        first = 1 - self.first if self.rules["alternate"] else self.first
        return type(self)(self.rules, self.round + 1, node, chips, bank, first)

    def _used_by(self, actor: int) -> "list[str]":
        return [name for place, who, name, _ in self.used if place == self.place and who == actor]


def _place_of_draw(draws: "Any", move: "Move") -> int:
    """The search runs to the end, so that its length gives no card away."""
    found = 0
    if isinstance(draws, list):
        for place, (cards, _) in enumerate(draws):
            if cards[0] == move[0] and cards[-1] == move[-1]:
                found = place
        return found
    # Spelling out each outcome of a large stored deal would take seconds on a small heap.
    first, last, hands = draws.cards.index(move[0]), draws.cards.index(move[-1]), draws.hands
    size = len(move)
    for at in range(0, len(hands), size):
        if hands[at] == first and hands[at + size - 1] == last:
            found = at // size
    return found


def _ways_to_deal(cards: "Sequence[str]", left: "dict[str, int]") -> int:
    ways = left[cards[0]]
    return ways * (left[cards[1]] - (cards[0] == cards[1])) if len(cards) == 2 else ways
