"""Every chip game, as look-ups in tables that the host has compiled.

A round is a graph of nodes, each `[step, facts, rows]`. The step says who moves, and the row
for their move is `[pay, pay, reason, reason, deals shown, next node]`. Tables are in role
order and moves in seat order; `first`, the seat that has the first role, turns one into the other.
"""

from facedown.rules.state import (
    BOTH,
    CHANCE,
    NOBODY,
    SEAT_NAMES,
    TABLE,
    A,
    B,
    Report,
    State,
    View,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.rules.state import Line, Move

# In place of a node.
ROUND_OVER, GAME_OVER, DRAW_ROLES = -1, -2, -3


def first_chip_state(rules: "dict[str, Any]") -> "ChipState":
    node = DRAW_ROLES if rules["role_draws"] else rules["entry"][0]
    return ChipState(rules, 1, node, tuple(rules["start"]), rules["bank"], A)


class ChipState(State):
    def __init__(
        self,
        rules: "dict[str, Any]",
        round: int,
        node: int,
        chips: "Any",
        bank: "int | None",
        first: int,
        events: "tuple[tuple[int, Move], ...]" = (),
        shown: int = 0,
    ) -> None:
        self.rules = rules
        self.round = round
        self.node = node
        self.chips = chips
        self.bank = bank
        self.first = first
        self.events = events  # this round's (step, move)s
        self.shown = shown  # one bit for each step whose cards have been turned up
        if node >= 0:
            self.spec = rules["steps"][rules["nodes"][node][0]]
            self.step = self.spec["id"]
            self.actor = self._seat(self.spec["mover"])
        else:
            self.step, self.actor = ("roles", CHANCE) if node == DRAW_ROLES else ("", NOBODY)

    def key(self) -> "tuple[Any, ...]":
        return self.round, self.node, self.chips, self.bank, self.first, self.events, self.shown

    def legal_actions(self, seat: int) -> "tuple[str, ...]":
        if self.actor != seat and self.actor != BOTH:
            return ()
        role = seat ^ self.first
        ids, costs = self.spec["choices"][role], self.spec["costs"][role]
        if not costs or self.rules["floor"] is None:
            return tuple(ids)
        spare = self.chips[seat] - self.rules["floor"]
        return tuple(choice for choice, cost in zip(ids, costs) if cost <= spare)

    def chance_outcomes(self) -> "list[tuple[Move, int]]":
        if self.node == DRAW_ROLES:
            return [((name,), 1) for name in self.rules["role_draws"]]
        if self.actor != CHANCE:
            return []
        return [(self._turn(cards), weight) for cards, weight in self.spec["draws"]]

    def apply(self, move: "Move") -> "tuple[State, Report]":
        self.check(move)
        rules = self.rules
        if self.node == DRAW_ROLES:
            first = rules["role_draws"].index(move[0])
            after = ChipState(rules, 1, rules["entry"][0], self.chips, self.bank, first)
            report = Report(self, after)
            names = after._turn(["role." + role for role in rules["roles"]])
            report.notes = (("line.roles", {"a": names[A], "b": names[B]}),)
            return after, report

        step, _, rows = rules["nodes"][self.node]
        place, costs = self._find(move)
        row = rows[place]
        pay = self._turn(row[:2])
        chips, bank = self._settle(costs, pay)
        events = self.events + ((step, move),)
        shown = self.shown | row[4]
        if row[5] >= 0:
            after = ChipState(rules, self.round, row[5], chips, bank, self.first, events, shown)
        else:
            after = self._after_round(row[5], chips, bank)

        report = Report(self, after)
        report.costs = tuple(costs)
        report.chosen = tuple(self._last_played(events[-1:]))
        played = self._last_played(events) if self.actor != CHANCE else [None, None]
        report.played = tuple(choice and ("choice." + choice, {}) for choice in played)
        report.reasons = tuple(
            self._reason(reason, played[seat], played[1 - seat], pay[seat])
            for seat, reason in enumerate(self._turn(row[2:4]))
        )
        news = shown & ~self.shown
        report.notes = tuple(self._deal_line(*event) for event in events if news >> event[0] & 1)
        return after, report

    def view(self, viewer: int) -> View:
        view = View(self)
        rules = self.rules
        if self.node < 0:
            return view
        view.roles = self._turn(rules["roles"])
        facts = self._counters()
        secrets, seen = [], []
        for step, move in self.events:
            spec = rules["steps"][step]
            known: Any = move
            if spec["mover"] < BOTH:
                who = SEAT_NAMES[self._seat(spec["mover"])]
                facts.append(("line.moved", {"who": who, "value": "choice." + move[0]}))
            elif self.shown >> step & 1:
                facts.append(self._deal_line(step, move))
            elif spec["mover"] == CHANCE:
                known = move[viewer] if len(move) == 2 and viewer != TABLE else None
                if known:
                    secrets.append(("own." + spec["id"], {"value": "card." + known}))
            seen.append((spec["id"], known))
        view.facts, view.secrets, view.seen = tuple(facts), tuple(secrets), tuple(seen)
        if self.actor != CHANCE:
            ids = self._turn(self.spec["choices"])
            view.legend = tuple(tuple([(c, ("choice." + c, {})) for c in own]) for own in ids)
            legal = self.legal_actions(A), self.legal_actions(B)
            view.barred = tuple(tuple([c for c in ids[s] if c not in legal[s]]) for s in (A, B))
        return view

    def _seat(self, mover: int) -> int:
        return mover ^ self.first if mover < BOTH else mover

    def _turn(self, pair: "Any") -> "tuple[Any, ...]":
        """Role order to seat order, or back."""
        return (pair[1], pair[0]) if self.first and len(pair) == 2 else tuple(pair)

    def _find(self, move: "Move") -> "tuple[int, list[int]]":
        """The place of a move's row, and what it costs each seat."""
        costs = [0, 0]
        if self.actor == CHANCE:
            return [draw for draw, _ in self.chance_outcomes()].index(move), costs
        place = 0
        for seat, choice in zip(self._turn(self.movers()), self._turn(move)):
            ids, prices = (self.spec[name][seat ^ self.first] for name in ("choices", "costs"))
            index = ids.index(choice)
            place = place * len(ids) + index
            costs[seat] = prices[index] if prices else 0
        return place, costs

    def _settle(self, costs: "list[int]", pay: "tuple[int, ...]") -> "tuple[Any, int | None]":
        floor, cap = self.rules["floor"], self.rules["cap"]
        chips, bank = list(self.chips), self.bank
        if bank is not None:
            bank += costs[A] + costs[B]
        for seat in self._turn((A, B)):
            held = chips[seat] - costs[seat]
            total = held + (pay[seat] if bank is None else min(pay[seat], bank))
            if floor is not None:
                total = max(total, floor)
            if cap is not None:
                total = min(total, cap)
            if bank is not None:
                bank -= total - held
            chips[seat] = total
        return tuple(chips), bank

    def _after_round(self, outcome: int, chips: "Any", bank: "Any") -> "ChipState":
        rules = self.rules
        high, low, bank_low = rules["ends"]
        if (
            outcome == GAME_OVER
            or self.round == rules["rounds"]
            or (high is not None and max(chips) >= high)
            or (low is not None and min(chips) <= low)
            or (bank_low is not None and bank <= bank_low)
        ):
            return ChipState(rules, self.round, GAME_OVER, chips, bank, A)
        node = rules["entry"][min(self.round, len(rules["entry"]) - 1)]
        first = 1 - self.first if rules["alternate"] else self.first
        return ChipState(rules, self.round + 1, node, chips, bank, first)

    def _last_played(self, events: "Any") -> "list[Any]":
        played: list[Any] = [None, None]
        for step, move in events:
            actor = self._seat(self.rules["steps"][step]["mover"])
            if actor == BOTH:
                played = list(move)
            elif actor != CHANCE:
                played[actor] = move[0]
        return played

    def _reason(self, reason: int, mine: "Any", theirs: "Any", pay: int) -> "Line | None":
        if reason < 0:
            return None
        values: dict[str, Any] = {"pay": pay}
        values["mine"] = "choice." + mine if mine else "-"
        values["theirs"] = "choice." + theirs if theirs else "-"
        numbers = mine and theirs and (mine + theirs).isdigit()
        values["total"] = int(mine) + int(theirs) if numbers else "-"
        return "reason." + self.rules["reasons"][reason], values

    def _deal_line(self, step: int, move: "Move") -> "Line":
        names = ("value",) if len(move) == 1 else ("a", "b")
        values = {name: "card." + card for name, card in zip(names, move)}
        return "deal." + self.rules["steps"][step]["id"], values

    def _counters(self) -> "list[Line]":
        """The game's own numbers. One called `stake` is set aside from a finite bank."""
        lines: list[Line] = []
        bank = self.bank
        for name, value in zip(self.rules["facts"], self.rules["nodes"][self.node][1]):
            if name == "stake" and bank is not None:
                value = min(value, bank)
                bank -= value
            lines.append(("fact." + name, {"value": value}))
        if bank is not None:
            lines.append(("line.bank", {"value": bank}))
        return lines
