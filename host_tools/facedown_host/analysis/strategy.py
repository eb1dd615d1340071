"""The answer that theory puts forward, as the table that the equilibrium bot looks up."""

import itertools
import math
from collections import Counter
from fractions import Fraction

from facedown.bots.strategies import situation
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.tree import Answer, TreeNode

# For each round, each choice's weight in each situation. The last round serves all later ones.
Strategy = list[dict[str, dict[str, int]]]
_MAX_WEIGHT = 10_000


def strategy(solution: Solution) -> Strategy:
    by_round: dict[int, list[tuple[TreeNode, Answer]]] = {}
    every = itertools.islice(solution.each_round(), len(solution.rounds))
    for place, (played, answer) in enumerate(every):
        if solution.remembers:
            place = played.tree.state.round if solution.rules.rounds else 0
        by_round.setdefault(place, []).append((played.tree, answer))
    rounds = [_round_strategy(own, solution.remembers) for own in by_round.values()]
    while len(rounds) > 1 and rounds[-1] == rounds[-2]:
        rounds.pop()
    return rounds


def _round_strategy(
    openings: list[tuple[TreeNode, Answer]], remembers: bool
) -> dict[str, dict[str, int]]:
    by_step: dict[str, dict[str, dict[str, int]]] = {}
    for tree, answer in openings:
        past = tree.state.past() if remembers else ""
        for node in tree.decisions():
            for role in node.state.movers():
                step, seen = node.state.step, node.state.seen(role)
                own = by_step.setdefault(situation(role, step), {})
                weights = whole_weights(answer.mix(node, role))
                own.setdefault(past + situation(role, step, seen), weights)
    # A step's commonest weights are stored once, under the step alone.
    stored: dict[str, dict[str, int]] = {}
    for step, own in by_step.items():
        usual = dict(
            Counter(tuple(weights.items()) for weights in own.values()).most_common()[0][0]
        )
        stored |= {step: usual} | {key: weights for key, weights in own.items() if weights != usual}
    return stored


def whole_weights(shares: dict[str, Fraction]) -> dict[str, int]:
    """Shares as whole numbers. They are exact unless too large for a device to draw from."""
    scale = min(math.lcm(*(share.denominator for share in shares.values())), _MAX_WEIGHT)
    return {choice: max(1, round(share * scale)) for choice, share in shares.items() if share}
