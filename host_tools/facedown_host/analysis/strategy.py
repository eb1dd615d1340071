"""The answer that theory puts forward, as the table that a bot looks up."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

from facedown.bots.strategies import opening_key, situation
from facedown_host.analysis.solution import Shares, Solution
from facedown_host.analysis.tree import Answer, TreeNode
from facedown_host.model.formula import Number
from facedown_host.model.game import canonical

Weights = dict[str, dict[str, int]]  # each choice's weight in each situation
# Entries for an edition's theory. "strategy" or "lead" has the Weights of each round, of which the
# last serves all later ones. A game with memory has more, for single openings of a round.
Strategy = dict[str, Any]
_Plan = dict[tuple[str, str], dict[str, int]]  # by a step's situation, and then the exact one
_MAX_WEIGHT = 10_000
_MAX_HELD_BYTES = 3_000  # in a device's memory at one time
_MAX_BYTES = 40_000


def strategy(solution: Solution, aim: str = "strategy") -> Strategy:
    by_round: dict[int, list[tuple[TreeNode, Answer]]] = {}
    every = itertools.islice(solution.each_round(), len(solution.rounds))
    for number, (played, answer) in enumerate(every, 1):
        if solution.remembers:
            number = played.tree.state.round if solution.rules.rounds else 1
        by_round.setdefault(number, []).append((played.tree, answer))
    rounds: list[Weights] = []
    stored: Strategy = {aim: rounds}
    for number, openings in by_round.items():
        plans = {tree: _situations(tree, answer) for tree, answer in openings}
        usual = _commonest(plans.values())
        rounds.append(dict(usual))
        for tree, plan in plans.items():
            exceptions = {key: own for (step, key), own in plan.items() if own != usual[step]}
            if not solution.remembers:
                rounds[-1] |= exceptions
            elif exceptions:
                stored[opening_key(aim, number, tree.state)] = exceptions
    while not solution.remembers and len(rounds) > 1 and rounds[-1] == rounds[-2]:
        rounds.pop()
    return stored


def plain_strategy(shares: Shares) -> Strategy:
    """One that pays no heed to what has been seen."""
    return {
        "strategy": [{situation(r, step): _whole_weights(own) for (step, r), own in shares.items()}]
    }


def fits_device(stored: Strategy) -> bool:
    sizes = [len(canonical(entry)) for entry in stored.items()]
    return max(sizes, default=0) <= _MAX_HELD_BYTES and sum(sizes) <= _MAX_BYTES


def _situations(tree: TreeNode, answer: Answer) -> _Plan:
    plan: _Plan = {}
    for node in tree.decisions():
        for role in node.state.movers():
            if len(node.state.legal_actions(role)) == 1:
                continue
            step, seen = node.state.step, node.state.seen(role)
            key = situation(role, step), situation(role, step, seen)
            if key not in plan:
                plan[key] = _whole_weights(answer.mix(node, role))
    return plan


def _commonest(plans: Iterable[_Plan]) -> Weights:
    """A step's commonest weights are stored once, under the step alone."""
    counts: dict[str, Counter[tuple[tuple[str, int], ...]]] = {}
    for plan in plans:
        for (step, _), weights in plan.items():
            counts.setdefault(step, Counter())[tuple(weights.items())] += 1
    return {step: dict(own.most_common(1)[0][0]) for step, own in counts.items()}


def _whole_weights(shares: dict[str, Number]) -> dict[str, int]:
    """Shares as whole numbers. They are exact unless too large for a device to draw from."""
    scale = min(math.lcm(*(share.denominator for share in shares.values())), _MAX_WEIGHT)
    return {choice: max(1, round(share * scale)) for choice, share in shares.items() if share}
