"""One step of a game file, checked: who moves, what they can do, and what each move pays."""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from facedown.rules.state import BOTH, CHANCE
from facedown_host.common.errors import UserError
from facedown_host.common.wording import suggestion
from facedown_host.formats.gamefile.schema import Case, Counts, Range, StepSection
from facedown_host.model.chips import Step
from facedown_host.model.formula import Formula, Number, Values, as_value, is_number
from facedown_host.model.limits import MAX_DECK, MAX_ROWS

# A move in role order, with None for a player who has no part in it.
RoleMove = tuple[str | None, ...]
_PLACES = ("dealer", "table", "each")
_HIGHEST_KEY = 5  # every board has a key for each number up to this
_MOST_KEYS = 10


@dataclass
class CheckedCase:
    file: Case
    when: Formula
    pay: Formula | None


class CheckedStep:
    """A step, checked as it is read. `where` names the file and the step in every message."""

    def __init__(self, file: StepSection, where: str, roles: list[str]) -> None:
        self.file, self.where, self.id = file, where, file.id
        self.choices: list[list[str]] = [[], []]
        self.draws: dict[tuple[str, ...], int] = {}
        self.owner: int | None = None
        self.varies = isinstance(file.deal, Counts) and file.deal.vary
        self.counts: dict[str, Formula] = {}  # of each card, if they vary
        self.cost: Formula | None = None
        if (file.deal is None) == (file.choices is None):
            raise UserError(f"{where}choices: give either choices = [...] or, in a step, a deal.")
        tables = [key for key in ("grid", "by_total", "pay") if getattr(file, key) is not None]
        if len(tables) > 1:
            raise UserError(f"{where}{tables[1]}: there is also {tables[0]}. Keep one of the two.")
        if file.deal:
            self._read_deal(file.deal, roles)
        else:
            self._read_choices(roles)
        if self.mover != BOTH and (file.grid is not None or file.by_total):
            raise UserError(f"{where}{tables[0]}: needs a step where both choose. Use pay.")
        self._check_grid()
        self._check_totals()

    @property
    def is_pair(self) -> bool:
        """Whether the step gives each player a choice or a card of their own."""
        return self.mover == BOTH or (self.mover == CHANCE and self.file.to == "each")

    @property
    def has_table(self) -> bool:
        return self.file.grid is not None or self.file.by_total is not None

    @property
    def is_turned_up_at_end(self) -> bool:
        """Whether a deal's cards are shown when the round is over."""
        return self.file.to != "each" if self.file.reveal is None else self.file.reveal

    def variables(self, move: RoleMove, role: int) -> dict[str, Any]:
        """What formulas call this step's move, for one role."""
        first, last = move[0] and as_value(move[0]), move[-1] and as_value(move[-1])
        if not self.is_pair:
            return {self.id: last if first is None else first}
        mine, theirs = (last, first) if role else (first, last)
        return dict(zip(self.names, (mine, theirs, first, last), strict=True))

    @functools.cached_property
    def names(self) -> list[str]:
        """Those of its variables."""
        sides = ("mine", "theirs", "a", "b")
        return [f"{self.id}.{side}" for side in sides] if self.is_pair else [self.id]

    def weights(self, values: Values) -> dict[tuple[str, ...], int]:
        """Of each draw of a deal, after what `values` tells of the round so far."""
        if not self.counts:
            return self.draws
        counts = {card: formula.number(values) for card, formula in self.counts.items()}
        put_back = self.file.independent or not self.is_pair
        whole = {card: n for card, n in counts.items() if isinstance(n, int) and n >= 0}
        if whole != counts or not (1 if put_back else 2) <= sum(whole.values()) <= MAX_DECK:
            found = ", ".join(f"{count} {card}" for card, count in counts.items())
            raise UserError(
                f"{self.where}deal: can come to {found}. Each count should be a whole number,"
                f" 0 or more, with enough cards to deal and up to {MAX_DECK} in all."
            )
        return {
            (one, *rest): whole[one]
            * math.prod(whole[other] - (other == one and not put_back) for other in rest)
            for one, *rest in self.draws
        }

    def moves(self) -> list[RoleMove]:
        """Every move that can be made at this step, in the order of a node's rows."""
        if self.mover == CHANCE:
            return list(self.draws)
        parts: list[Sequence[str | None]] = [ids if ids else (None,) for ids in self.choices]
        return list(itertools.product(*parts))

    def read_formulas(
        self, names: Collection[str], earlier: Collection[str], ids: Collection[str]
    ) -> list[Formula]:
        """Check the step's formulas, and list them. Its counts may use only `earlier` names."""
        formulas: list[Formula] = []

        def read(source: str, key: str, *more: str) -> Formula:
            formulas.append(Formula(source, self.where + key, [*more, *names], ids))
            return formulas[-1]

        file, move = self.file, ("mine", "theirs", "a", "b", "role")
        self.when = read(file.when, "when")
        self.pay = None if file.pay is None else read(file.pay, "pay", *move)
        self.allow = None if file.allow is None else read(file.allow, "allow", "mine", "role")
        own = ("a", "b") if self.mover >= BOTH else ("a", "b", "mine")
        self.set = {name: read(text, f"set.{name}", *own) for name, text in file.set.items()}
        self.cases = [
            CheckedCase(
                case,
                read(case.when, f"case[{number}].when", *move),
                None if case.pay is None else read(case.pay, f"case[{number}].pay", *move),
            )
            for number, case in enumerate(file.case, 1)
        ]
        if self.varies and isinstance(file.deal, Counts):
            for card, text in file.deal.counts.items():
                self.counts[card] = Formula(text, f"{self.where}deal.{card}", earlier, ids)
        return formulas + list(self.counts.values())

    def table_pay(self, move: RoleMove, role: int, values: Mapping[str, Any]) -> Number:
        """What the step's own table pays, where no case says otherwise."""
        if self.file.grid is not None:
            return self.file.grid[str(move[0])][self.choices[1].index(str(move[1]))][role]
        if table := self.file.by_total:
            column = table.total.index(values["mine"] + values["theirs"])
            bonus = table.bonus[column] if values["mine"] > values["theirs"] else 0
            return table.each[column] + bonus
        return self.pay.number(values) if self.pay else 0

    def compiled(self, options: Mapping[str, Any], ids: Collection[str]) -> Step:
        file = self.file
        if self.mover == CHANCE:
            counts = dict(Counter(file.deal)) if file.once or file.independent else None
            draws = list(self.draws.items())
            return Step(
                self.id, CHANCE, draws=draws, once=file.once, counts=counts, owner=self.owner
            )
        costs: list[list[Number]] = [[], []]
        if self.file.cost is not None:
            self.cost = cost = Formula(self.file.cost, self.where + "cost", ["mine", *options], ids)
            for role, own in enumerate(self.choices):
                costs[role] = [cost.number({**options, "mine": as_value(name)}) for name in own]
            if any(price < 0 for price in costs[0] + costs[1]):
                raise cost.error("is below zero for some choice. Use pay for a gain.")
        typed = list(map(_is_typed, self.choices))
        return Step(
            self.id,
            self.mover,
            self.choices,
            costs,
            typed=typed if any(typed) else (),
            once=file.once,
        )

    def _read_deal(self, deck: list[str], roles: list[str]) -> None:
        file, where, self.mover = self.file, self.where, CHANCE
        if file.to not in _PLACES:
            self.owner = self._role(file.to, "to", roles, _PLACES)
        hand = 2 if file.to == "each" else 1
        if len(deck) < hand and not (file.independent or self.varies):
            raise UserError(f"{where}deal: a card for each player needs at least two cards.")
        if file.cost is not None or file.mover != "both":
            raise UserError(f"{where}deal: a deal has no cost or mover. Remove them.")
        if file.allow is not None:
            raise UserError(f"{where}allow: limits a player's choices, and this is a deal.")
        if file.independent and (hand == 1 or file.once):
            raise UserError(
                f'{where}independent: puts each card back, so it needs to = "each", and no `once`.'
            )
        if file.to == "table" and file.reveal is False:
            raise UserError(f"{where}reveal: a card on the table is face up. Change `to`.")
        if self.varies and file.once:
            raise UserError(f"{where}once: uses up a deck, so its counts cannot vary. Remove it.")
        if len(deck) ** hand > MAX_ROWS:
            raise UserError(f"{where}deal: has over {MAX_ROWS:,} pairs of cards. Use fewer cards.")
        hands = itertools.product(deck, repeat=hand) if file.independent or self.varies else None
        self.draws = Counter(hands or itertools.permutations(deck, hand))

    def _read_choices(self, roles: list[str]) -> None:
        file = self.file
        assert file.choices
        if file.reveal is not None or file.independent:
            key = "independent" if file.independent else "reveal"
            raise UserError(f"{self.where}{key}: belongs to a deal, and this step has choices.")
        is_both = file.mover == "both" and "both" not in roles
        self.mover = BOTH if is_both else self._role(file.mover, "mover", roles, ("both",))
        for role, own in enumerate((file.choices.a, file.choices.b)):
            self.choices[role] = own if self.mover in (role, BOTH) else []

    def _role(self, name: str, key: str, roles: list[str], others: Sequence[str]) -> int:
        """`a` and `b` stand for the first role and the second, whatever the game calls them."""
        names = [*roles, "a", "b"]
        if name not in names:
            raise UserError(f"{self.where}{key}: should be one of {', '.join([*roles, *others])}.")
        return names.index(name) % 2

    def _check_grid(self) -> None:
        grid, (rows, columns) = self.file.grid, self.choices
        if grid is None:
            return
        for name, cells in grid.items():
            where = f"{self.where}grid.{name}"
            if name not in rows:
                raise UserError(f"{where}: is not one of A's choices.{suggestion(name, rows)}")
            if len(cells) != len(columns):
                raise UserError(
                    f"{where}: has {len(cells)} cells. Give one [A's payout, B's payout]"
                    f" for each of B's choices: {', '.join(columns)}."
                )
        if missing := [name for name in rows if name not in grid]:
            raise UserError(f"{self.where}grid.{missing[0]}: is missing. Add a row for it.")

    def _check_totals(self) -> None:
        table, where = self.file.by_total, self.where + "by_total"
        if not table:
            return
        if not all(map(is_number, self.choices[0] + self.choices[1])):
            raise UserError(f"{where}: needs choices that are numbers.")
        for key, row in (("each", table.each), ("bonus", table.bonus)):
            if len(row) != len(table.total):
                raise UserError(f"{where}.{key}: give one number for each of the totals.")
        for a, b in itertools.product(*self.choices):
            if table.total.count(int(a) + int(b)) != 1:
                raise UserError(f"{where}.total: list {int(a) + int(b)} ({a} + {b}) exactly once.")


def _is_typed(choices: list[str]) -> bool:
    """A pad has no minus sign, so a short range that needs one gets a key for each amount."""
    if not isinstance(choices, Range):
        return False
    return len(choices) > _MOST_KEYS if int(choices[0]) < 0 else int(choices[-1]) > _HIGHEST_KEY
