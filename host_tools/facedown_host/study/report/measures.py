"""What is worth measuring in a game, and each pair's value for it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from facedown.rules.state import SEAT_NAMES
from facedown_host.analysis.words import is_amount
from facedown_host.study.report.groups import Group
from facedown_host.study.report.stats import Array
from facedown_host.study.report.tally import Question, per_row

# By step, then by role or seat: the choices on offer.
Offers = dict[int, dict[str, tuple[str, ...]]]


@dataclass(frozen=True)
class Measure:
    """A number that each pair has.

    That is a choice's share, the mean of a choice of numbers, how often the two players chose the
    same, or the mean of their scores.
    """

    kind: Literal["mean", "share", "same", "score"]
    question: Question  # NO_QUESTION for the score
    choice: str = ""
    low: float = 0
    high: float = 1

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def is_share(self) -> bool:
        """Whether it is told as a percentage."""
        return self.kind in ("share", "same")

    @property
    def is_minor(self) -> bool:
        """Whether it is the share of one number, for which the mean stands in."""
        return self.kind == "share" and self.question.amounts is not None

    def values(self, group: Group) -> Array:
        """NaN for a pair that never had the decision."""
        tally, question = group.tally, self.question
        if self.kind == "score":
            return tally.scores
        if self.kind == "same":
            return per_row(*tally.alike(question.step))
        counts = tally.counts(question)
        if question.amounts is not None and self.kind == "mean":
            return per_row(counts @ question.amounts, counts.sum(axis=1))
        return per_row(counts[:, question.choices.index(self.choice)], counts.sum(axis=1))

    def known_values(self, group: Group) -> Array:
        values = self.values(group)
        return values[~np.isnan(values)]

    def grain(self, group: Group) -> float:
        """About how far one different choice moves a pair's value, as a part of the span."""
        if self.kind == "score":
            return 1 / group.tally.decisions_a_pair
        if self.kind == "same":
            decisions = group.tally.alike(self.question.step)[1]
        else:
            decisions = group.tally.counts(self.question).sum(axis=1)
        steps = len(self.question.choices) - 1 if self.kind == "mean" else 1
        return 1 / steps / float(decisions[decisions > 0].mean())


NO_QUESTION = Question(0, "", ())


def measures(x: Group, y: Group) -> Iterator[Measure]:
    """Those on which two groups can be compared. Nothing outside the two has any say in them."""
    asked = questions([x, y])
    for question in asked:
        if (amounts := question.amounts) is not None:
            yield Measure("mean", question, low=amounts.min(), high=amounts.max())
        yield from (Measure("share", question, choice) for choice in question.choices)
    for question in asked:
        if not question.side and len(question.choices) > 1:
            yield Measure("same", question)
    # Under different payouts the same play earns a different score, which would prove nothing.
    if x.variant is y.variant and (score := score_measure([x, y])):
        yield score


def score_measure(groups: Sequence[Group]) -> Measure | None:
    """None if no scores are known, or if the two always add up to the same."""
    scores = np.concatenate([group.tally.scores for group in groups])
    ends = scores[~np.isnan(scores)].tolist()
    if not ends:
        return None
    for variant in {group.variant for group in groups}:
        ends += [own.best, own.worst] if (own := variant.score_ends) else [0]
    low, high = min(ends), max(ends)
    return Measure("score", NO_QUESTION, low=low, high=high) if low < high else None


def questions(groups: Sequence[Group]) -> list[Question]:
    """Sides that face different problems are asked about apart, as their changes could cancel.

    If they have the same choices, they are also asked about together, which finds a shared change
    with fewer pairs.
    """
    games = [group.variant.game for group in groups]
    if all(games):
        by_step = offers(groups[0])
        alike = all(game and game.rules.players_alike for game in games)
    else:
        by_step = _logged_offers(groups)
        alike = all(set(sides) <= set(SEAT_NAMES) for sides in by_step.values())
    found = []
    for step, sides in by_step.items():
        is_shared = len(sides) > 1 and len(set(sides.values())) == 1
        if is_shared:
            found.append(Question(step, "", next(iter(sides.values()))))
        if not (is_shared and alike):
            found += [Question(step, side, choices) for side, choices in sides.items()]
    return found


def have_same_choices(x: Group, y: Group) -> bool:
    """Whatever their order. Where rules are unknown, one choice in common will do."""
    first, second = (
        {(step, side, choice) for step, sides in offers(group).items()
         for side, choices in sides.items() for choice in choices}
        for group in (x, y)
    )  # fmt: skip
    return first == second if x.variant.game and y.variant.game else bool(first & second)


def offers(group: Group) -> Offers:
    if not (game := group.variant.game):
        return _logged_offers([group])
    return {
        step: {role: own for role, own in zip(game.rules.role_ids, offered, strict=True) if own}
        for step, offered in enumerate(game.rules.decisions.values(), 1)
    }


def _logged_offers(groups: Sequence[Group]) -> Offers:
    """For unknown rules. Sides that have any choice in common are taken to have them all."""
    steps: dict[int, dict[str, set[str]]] = {}
    for step, side, choice in sorted({offer for g in groups for offer in g.tally.offers()}):
        steps.setdefault(step, {}).setdefault(side, set()).add(choice)
    found = {}
    for step, sides in steps.items():
        every = set[str]().union(*sides.values())
        overlap = len(every) < sum(map(len, sides.values()))
        found[step] = {side: in_order(every if overlap else own) for side, own in sides.items()}
    return found


def in_order(choices: Iterable[str]) -> tuple[str, ...]:
    """Numbers by size, and words by the alphabet."""
    return tuple(sorted(choices, key=lambda c: (float(c) if is_amount(c) else math.inf, c)))
