"""Choices that another choice always matches or beats."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from facedown.rules.state import A, B
from facedown_host.analysis.pivot import Mix, maximin
from facedown_host.analysis.table import Table

# The places of the choices that each role still has.
Left = tuple[list[int], list[int]]


@dataclass(frozen=True)
class Dominated:
    role: int
    choice: int
    by: Mix  # over all of the role's choices; a single choice wherever one will do
    strictly: bool  # always worse, and not merely never better and sometimes worse


def dominated(table: Table, left: Left | None = None, mixes: bool = True) -> list[Dominated]:
    """The choices that another beats, even weakly, or that (with `mixes`) a mix beats strictly."""
    left = left or _all(table)
    found = (_beaten(table, left, role, choice, mixes) for role in (A, B) for choice in left[role])
    return [item for item in found if item]


def elimination(table: Table, weakly: bool) -> tuple[list[list[Dominated]], Left]:
    """Cross out all that is dominated, again and again. Gives each pass, and what is left."""
    left, passes = _all(table), []
    while out := [item for item in dominated(table, left) if item.strictly or weakly]:
        passes.append(out)
        for item in out:
            left[item.role].remove(item.choice)
    return passes, left


def dominant(table: Table, role: int) -> tuple[int, bool] | None:
    """The choice that dominates every other, and whether it does so strictly."""
    side = table.sides[role]
    for choice, own in enumerate(side):
        margins = [_margins(own, other) for n, other in enumerate(side) if n != choice]
        if margins and all(min(margin) >= 0 and any(margin) for margin in margins):
            return choice, all(min(margin) > 0 for margin in margins)
    return None


def _all(table: Table) -> Left:
    return list(range(len(table.choices[A]))), list(range(len(table.choices[B])))


def _margins(own: Sequence[Fraction], other: Sequence[Fraction]) -> list[Fraction]:
    return [mine - theirs for mine, theirs in zip(own, other, strict=True)]


def _beaten(table: Table, left: Left, role: int, choice: int, mixes: bool) -> Dominated | None:
    side = table.sides[role]
    margins = {
        rival: [side[rival][reply] - side[choice][reply] for reply in left[1 - role]]
        for rival in left[role]
        if rival != choice
    }

    def by(shares: dict[int, Fraction], strictly: bool) -> Dominated:
        mix = tuple(shares.get(n, Fraction()) for n in range(len(side)))
        return Dominated(role, choice, mix, strictly)

    rivals = [rival for rival, margin in margins.items() if min(margin) >= 0 and any(margin)]
    best = max(rivals, key=lambda n: (min(margins[n]) > 0, sum(margins[n])), default=None)
    if best is not None and min(margins[best]) > 0:
        return by({best: Fraction(1)}, True)
    never_best = margins and all(max(column) > 0 for column in zip(*margins.values(), strict=True))
    if mixes and never_best:
        least, mix = maximin(list(margins.values()))
        if least > 0:
            return by(dict(zip(margins, mix, strict=True)), True)
    return None if best is None else by({best: Fraction(1)}, False)
