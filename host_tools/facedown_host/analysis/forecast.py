"""What theory expects of a game, as shares, as sentences, and as a strategy for a bot."""

import itertools
import math
from dataclasses import dataclass
from fractions import Fraction

from facedown.bots.strategies import situation
from facedown_host.analysis.scores import limits_in_force
from facedown_host.analysis.solution import Shares, Solution
from facedown_host.analysis.tree import Answer, TreeNode
from facedown_host.analysis.words import sentence

# For each round, each choice's weight in each situation. The last round serves all later ones.
Strategy = list[dict[str, dict[str, int]]]
_MAX_WEIGHT = 10_000


@dataclass(frozen=True)
class Forecast:
    shares: Shares
    sentences: list[str]  # the first says what is played, and any other what that earns
    several: bool  # whether theory allows, or may allow, other shares too
    strategy: Strategy


def forecast(solution: Solution) -> Forecast:
    sentences = [predicted(solution), earned(solution)]
    return Forecast(solution.shares(), sentences, not solution.is_unique, _strategy(solution))


def opening_words(is_unique: bool, is_complete: bool) -> str:
    if is_unique:
        return "Theory says"
    return "Theory has several answers. One" if is_complete else "One answer from theory"


def predicted(solution: Solution) -> str:
    courses = [
        solution.words.narrate(tree, answer) for tree, answer, _ in solution.rounds_reached()
    ]
    ends_at_once = solution.is_linked and len(courses) == 1
    when = " for round 1" if len(set(courses)) > 1 else ""
    ending = ", and the game ends there" if ends_at_once else ""
    return f"{opening_words(solution.is_unique, solution.is_complete)}{when}: {courses[0]}{ending}."


def earned(solution: Solution) -> str:
    rules, answer = solution.rules, solution.main
    ends = {node.gain for node, _ in answer.visits(solution.trees[0]) if not node.children}
    if solution.is_linked:
        span = "in all, "
    elif len(solution.rounds) > 1:
        span = "in round 1, "
    else:
        span = "" if rules.rounds == 1 else "each round, "
    basis = "by the table, " if limits_in_force(rules) else ""
    average = "" if ends == {answer.worth} else " on average"
    return sentence(f"{span}{basis}that gives {solution.words.worth(answer.worth)}{average}")


def _strategy(solution: Solution) -> Strategy:
    distinct = itertools.islice(solution.each_round(), len(solution.rounds))
    rounds = [_round_strategy(played.tree, answer) for played, answer in distinct]
    while len(rounds) > 1 and rounds[-1] == rounds[-2]:
        rounds.pop()
    return rounds


def _round_strategy(tree: TreeNode, answer: Answer) -> dict[str, dict[str, int]]:
    by_step: dict[str, dict[str, dict[str, int]]] = {}
    for node in tree.decisions():
        for role in node.state.movers():
            step, seen = node.state.step, node.state.view(role).seen
            own = by_step.setdefault(situation(role, step), {})
            own.setdefault(situation(role, step, seen), whole_weights(answer.mix(node, role)))
    # A step's commonest weights are stored once, under the step alone.
    strategy: dict[str, dict[str, int]] = {}
    for step, own in by_step.items():
        every = list(own.values())
        usual = max(every, key=every.count)
        strategy |= {step: usual} | {
            key: weights for key, weights in own.items() if weights != usual
        }
    return strategy


def whole_weights(shares: dict[str, Fraction]) -> dict[str, int]:
    """Shares as whole numbers. They are exact unless too large for a device to draw from."""
    scale = min(math.lcm(*(share.denominator for share in shares.values())), _MAX_WEIGHT)
    return {choice: max(1, round(share * scale)) for choice, share in shares.items() if share}
