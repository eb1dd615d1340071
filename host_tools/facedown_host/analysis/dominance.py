"""Choices that another choice always matches or beats."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from facedown.rules.state import A, B
from facedown_host.analysis.budget import MAX_MIXED_CELLS
from facedown_host.analysis.pivot import Mix, as_mix, maximin
from facedown_host.analysis.table import Table
from facedown_host.model.formula import Number

# The places of the choices that each role still has.
Left = tuple[list[int], list[int]]
# By the place of a rival choice: how much more it gains, against each reply.
Margins = dict[int, list[int]]


@dataclass(frozen=True)
class Dominated:
    role: int
    choice: int
    by: Mix  # over all of the role's choices; a single choice wherever one will do
    strictly: bool  # always worse, and not merely never better and sometimes worse


def dominated(table: Table, left: Left | None = None, mixes: bool = True) -> list[Dominated]:
    """The choices that another beats, even weakly, or that (with `mixes`) a mix beats strictly."""
    left = left or _all(table)
    found = []
    for role in (A, B):
        side = table.whole_sides[role]
        gains = {choice: [side[choice][reply] for reply in left[1 - role]] for choice in left[role]}
        # Nothing beats the only best reply to something, and in a large table most are that.
        columns = zip(*gains.values(), strict=True)
        safe = {left[role][c.index(best)] for c in columns if c.count(best := max(c)) == 1}
        for choice in left[role]:
            if choice not in safe and (beaten := _beaten(gains, choice, mixes)):
                shares, strictly = beaten
                mix = tuple(shares.get(n, 0) for n in range(len(side)))
                found.append(Dominated(role, choice, mix, strictly))
    return found


@lru_cache(maxsize=8)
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
    side = table.whole_sides[role]
    choice = side.index(max(side, key=sum))  # no other can be
    margins = [_margins(side[choice], other) for n, other in enumerate(side) if n != choice]
    if margins and all(min(margin) >= 0 and any(margin) for margin in margins):
        return choice, all(min(margin) > 0 for margin in margins)
    return None


def _all(table: Table) -> Left:
    return list(range(len(table.choices[A]))), list(range(len(table.choices[B])))


def _margins(own: Sequence[int], other: Sequence[int]) -> list[int]:
    return [mine - theirs for mine, theirs in zip(own, other, strict=True)]


def _beaten(
    gains: dict[int, list[int]], choice: int, mixes: bool
) -> tuple[dict[int, Number], bool] | None:
    """The shares of the rivals that beat `choice`, and whether they do so strictly."""
    margins = {n: _margins(own, gains[choice]) for n, own in gains.items() if n != choice}
    rivals = [rival for rival, margin in margins.items() if min(margin) >= 0 and any(margin)]
    best = max(rivals, key=lambda n: (min(margins[n]) > 0, sum(margins[n])), default=None)
    if best is not None and min(margins[best]) > 0:
        return {best: 1}, True
    never_best = margins and all(max(column) > 0 for column in zip(*margins.values(), strict=True))
    if mixes and never_best:
        is_small = len(gains) * len(gains[choice]) <= MAX_MIXED_CELLS
        if shares := _best_mix(margins) if is_small else _chain(margins):
            return shares, True
    return None if best is None else ({best: 1}, False)


def _best_mix(margins: Margins) -> dict[int, Number]:
    """A mix of rivals that always does better. It is empty if there is none."""
    least, mix = maximin(list(margins.values()))
    return dict(zip(margins, mix, strict=True)) if least > 0 else {}


def _chain(margins: Margins) -> dict[int, Number]:
    """A quick search for such a mix, which can miss one.

    Its first rival never does worse. The next, played far less often, never does worse wherever
    the first only ties; and so on, until no tie is left.
    """
    tied = list(range(len(next(iter(margins.values())))))
    chain: list[int] = []
    while tied:
        before = len(chain)
        for rival, margin in [*margins.items(), *reversed(margins.items())]:
            if all(margin[n] >= 0 for n in tied) and any(margin[n] for n in tied):
                chain.append(rival)
                tied = [n for n in tied if not margin[n]]
        if len(chain) == before:
            return {}
    ratio = 1 + max(max(map(abs, margins[rival])) for rival in chain)
    return dict(zip(reversed(chain), as_mix([ratio**n for n in range(len(chain))]), strict=True))
