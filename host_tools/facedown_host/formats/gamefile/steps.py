"""One step of a game file, checked: who moves, what they can do, and what each move pays."""

import itertools
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from facedown.rules.state import BOTH, CHANCE
from facedown_host.common.errors import UserError
from facedown_host.common.wording import suggestion
from facedown_host.formats.gamefile.schema import Case, StepSection
from facedown_host.model.chips import Step
from facedown_host.model.formula import Formula, Number, as_value

# A move in role order, with None for a player who has no part in it.
RoleMove = tuple[str | None, ...]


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
        if (file.deal is None) == (file.choices is None):
            raise UserError(f"{where}choices: give either choices = [...] or, in a step, a deal.")
        tables = [key for key in ("grid", "by_total", "pay") if getattr(file, key) is not None]
        if len(tables) > 1:
            raise UserError(f"{where}{tables[1]}: there is also {tables[0]}. Keep one of the two.")
        if file.deal:
            self._read_deal(file.deal)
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

    def moves(self) -> list[RoleMove]:
        """Every move that can be made at this step, in the order of a node's rows."""
        if self.mover == CHANCE:
            return list(self.draws)
        parts: list[Sequence[str | None]] = [ids if ids else (None,) for ids in self.choices]
        return list(itertools.product(*parts))

    def read_formulas(self, names: Collection[str], ids: Collection[str]) -> list[Formula]:
        """Check the step's formulas, which may use the game's variables `names`, and list them."""
        formulas: list[Formula] = []

        def read(source: str, key: str, *more: str) -> Formula:
            formulas.append(Formula(source, self.where + key, [*more, *names], ids))
            return formulas[-1]

        file, move = self.file, ("mine", "theirs", "a", "b", "role")
        self.when = read(file.when, "when")
        self.pay = None if file.pay is None else read(file.pay, "pay", *move)
        self.cases = [
            CheckedCase(
                case,
                read(case.when, f"case[{number}].when", *move),
                None if case.pay is None else read(case.pay, f"case[{number}].pay", *move),
            )
            for number, case in enumerate(file.case, 1)
        ]
        return formulas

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
        if self.mover == CHANCE:
            return Step(self.id, CHANCE, draws=list(self.draws.items()))
        costs: list[list[Number]] = [[], []]
        if self.file.cost is not None:
            cost = Formula(self.file.cost, self.where + "cost", ["mine", *options], ids)
            for role, own in enumerate(self.choices):
                costs[role] = [cost.number({**options, "mine": as_value(name)}) for name in own]
            if any(price < 0 for price in costs[0] + costs[1]):
                raise cost.error("is below zero for some choice. Use pay for a gain.")
        return Step(self.id, self.mover, self.choices, costs)

    def _read_deal(self, deck: list[str]) -> None:
        self.mover = CHANCE
        hand = 2 if self.file.to == "each" else 1
        if len(deck) < hand:
            raise UserError(f"{self.where}deal: a card for each player needs at least two cards.")
        if self.file.cost is not None or self.file.mover != "both":
            raise UserError(f"{self.where}deal: a deal has no cost or mover. Remove them.")
        self.draws = Counter(itertools.permutations(deck, hand))

    def _read_choices(self, roles: list[str]) -> None:
        assert self.file.choices
        movers = [*roles, "both"]
        if self.file.mover not in movers:
            raise UserError(f"{self.where}mover: should be one of {', '.join(movers)}.")
        self.mover = movers.index(self.file.mover)
        for role, own in enumerate((self.file.choices.a, self.file.choices.b)):
            self.choices[role] = own if self.mover in (role, BOTH) else []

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
        if not all(name.isdecimal() for name in self.choices[0] + self.choices[1]):
            raise UserError(f"{where}: needs choices that are numbers.")
        for key, row in (("each", table.each), ("bonus", table.bonus)):
            if len(row) != len(table.total):
                raise UserError(f"{where}.{key}: give one number for each of the totals.")
        for a, b in itertools.product(*self.choices):
            if table.total.count(int(a) + int(b)) != 1:
                raise UserError(f"{where}.total: list {int(a) + int(b)} ({a} + {b}) exactly once.")
