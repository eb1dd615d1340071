"""Which shares are worth looking at in a game, and each pair's value for them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from facedown.rules.state import SEAT_NAMES
from facedown_host.model.rules import Rules
from facedown_host.study.log.decisions import Decision
from facedown_host.study.log.plays import Play
from facedown_host.study.report.stats import Shares
from facedown_host.study.report.study import Revision, Variant


@dataclass(frozen=True)
class Question:
    """At this step of a round, what did the players on this side choose?"""

    step: int
    side: str  # a role, a seat, or empty for both players
    choices: tuple[str, ...]

    def covers(self, row: Decision) -> bool:
        return row.step == self.step and self.side in ("", row.role or SEAT_NAMES[row.seat])

    def counts(self, plays: Iterable[Play]) -> Counter[str]:
        return Counter(row.choice for play in plays for row in play.decisions if self.covers(row))

    def shares(self, revision: Revision) -> Shares:
        return self._shares([self.counts(pair) for pair in revision.pairs])

    def shares_by_round(self, revision: Revision) -> dict[int, Shares]:
        """Of only the pairs that had this decision in that round."""
        rounds: dict[int, dict[tuple[str, str], Counter[str]]] = {}
        for play in revision.plays:
            for row in filter(self.covers, play.decisions):
                rounds.setdefault(row.round, {}).setdefault(play.pair, Counter())[row.choice] += 1
        return {number: self._shares(list(rounds[number].values())) for number in sorted(rounds)}

    def _shares(self, pairs: list[Counter[str]]) -> Shares:
        counts = np.array([[pair[choice] for choice in self.choices] for pair in pairs], float)
        with np.errstate(invalid="ignore"):  # 0/0 is NaN: the pair never had this decision
            shares: Shares = counts / counts.sum(axis=1, keepdims=True)
        return shares


def questions(variant: Variant) -> list[Question]:
    """Sides that face different problems are asked about apart, as their changes could cancel.

    If they have the same choices, they are also asked about together, which finds a shared change
    with fewer pairs.
    """
    found = []
    for step, sides in _known_sides(variant.game.rules) if variant.game else _logged_sides(variant):
        offers = set(sides.values())
        if len(sides) > 1 and len(offers) == 1:
            found.append(Question(step, "", *offers))
        found += [Question(step, side, choices) for side, choices in sides.items()]
    return found


Sides = Iterator[tuple[int, dict[str, tuple[str, ...]]]]


def _known_sides(rules: Rules) -> Sides:
    for step, offers in enumerate(rules.decisions.values(), 1):
        if offers[0] and offers[0] == offers[1] and rules.players_alike:
            yield step, {"": offers[0]}
        else:
            yield step, {role: own for role, own in zip(rules.role_ids, offers, strict=True) if own}


def _logged_sides(variant: Variant) -> Sides:
    """Without rules: apart if the log names roles, or the seats have no choice in common."""
    steps: dict[int, dict[str, set[str]]] = {}
    for revision in variant.revisions:
        for row in (row for play in revision.plays for row in play.decisions):
            sides = steps.setdefault(row.step, {})
            sides.setdefault(row.role or SEAT_NAMES[row.seat], set()).add(row.choice)
    for step, sides in sorted(steps.items()):
        every = set[str]().union(*sides.values())
        if len(every) < sum(map(len, sides.values())):
            sides = {"": every} if set(sides) <= set(SEAT_NAMES) else dict.fromkeys(sides, every)
        yield step, {side: _in_order(own) for side, own in sorted(sides.items())}


def _in_order(choices: set[str]) -> tuple[str, ...]:
    return tuple(sorted(choices, key=lambda name: name.zfill(20) if name.isdecimal() else name))
