"""Theory for other parts of Facedown: the log report's baseline, and what a device stores."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from facedown.bots.strategies import situation
from facedown.rules.state import SEAT_NAMES, A, B
from facedown.trilemma.cards import SUITS
from facedown_host.analysis.effort import QUICK, TooLarge
from facedown_host.analysis.plans import Answer
from facedown_host.analysis.scores import best_together, limits_in_force
from facedown_host.analysis.solution import Shares, Solution
from facedown_host.analysis.tree import Node
from facedown_host.analysis.trilemma import FIRST_STEP, first_equilibria, first_table
from facedown_host.analysis.words import Words, number, sentence
from facedown_host.common.glyphs import drawable
from facedown_host.model.game import Game, canonical

# For each round, the last serving all later ones: by situation, each choice's weight.
Strategy = list[dict[str, dict[str, int]]]
_MAX_WEIGHT = 10_000
_MAX_STRATEGY_BYTES = 3_000
_MAX_SENTENCE = 400


@dataclass(frozen=True)
class Prediction:
    # By the step's id and the role's (or "A" and "B" if the game names none): each choice's share
    # of the decisions made there over a game. A step that theory never reaches is left out.
    shares: dict[tuple[str, str], dict[str, Fraction]]
    sentence: str
    several: bool  # whether theory allows, or may allow, other shares too


def prediction(game: Game) -> Prediction | None:
    """None if the game is too large to solve."""
    if game.rules["kind"] != "chips":
        shares, words, several = _first_phase(game)
    else:
        try:
            solution = Solution(game)
        except TooLarge:
            return None
        shares, words, several = solution.shares(), predicted(solution), not solution.is_unique
    roles = game.rules.get("roles") or SEAT_NAMES
    return Prediction({(s, roles[role]): own for (s, role), own in shares.items()}, words, several)


def stored_theory(game: Game) -> dict[str, Any]:
    """Whole numbers and drawable text. Empty if the game cannot be solved quickly."""
    words = Words(game)
    if game.rules["kind"] != "chips":
        paragraphs, strategy = [_first_phase(game)[1]], stored_strategy(game)
    else:
        try:
            solution = Solution(game, QUICK)
        except TooLarge:
            return {}
        paragraphs, strategy = [predicted(solution), earned(solution)], _strategy(solution)
    together = best_together(game, QUICK)
    best = "Best possible together" if together.exact else "Best found together"
    paragraphs = [words for words in paragraphs if len(words) <= _MAX_SENTENCE]
    paragraphs.append(f"{best}: {number(together.total)} {words.chips}.")
    theory: dict[str, Any] = {"debrief": drawable("\n".join(paragraphs))}
    if len(canonical(strategy)) <= _MAX_STRATEGY_BYTES:
        theory["strategy"] = strategy
    return theory


def stored_strategy(game: Game) -> Strategy:
    """For the `equilibrium` bot. Empty if the game is too large to solve."""
    if game.rules["kind"] != "chips":
        shares = _first_phase(game)[0]
        return [{situation(role, step): _weights(own) for (step, role), own in shares.items()}]
    try:
        return _strategy(Solution(game))
    except TooLarge:
        return []


def _first_phase(game: Game) -> tuple[Shares, str, bool]:
    words, found = Words(game), first_equilibria(game)
    mixes = found[0][0]
    shares = {(FIRST_STEP, role): dict(zip(SUITS, mixes[role], strict=True)) for role in (A, B)}
    opening = _opening(len(found) == 1, True) + f" for the first {words.card} alone"
    return shares, f"{opening}: {words.profile(first_table(game), mixes)}.", len(found) > 1


def _opening(is_unique: bool, is_complete: bool) -> str:
    if is_unique:
        return "Theory says"
    return "Theory has several answers. One" if is_complete else "One answer from theory"


def predicted(solution: Solution) -> str:
    words = Words(solution.game)
    courses = [words.course(tree, answer) for _, tree, answer, _ in solution.course()]
    ends_at_once = solution.is_linked and len(courses) == 1
    when = " for round 1" if len(set(courses)) > 1 else ""
    ending = ", and the game ends there" if ends_at_once else ""
    return f"{_opening(solution.is_unique, solution.is_complete)}{when}: {courses[0]}{ending}."


def earned(solution: Solution) -> str:
    rules, answer = solution.game.rules.stored, solution.main
    ends = {node.gain for node, _ in answer.visits(solution.trees[0]) if not node.children}
    if solution.is_linked:
        span = "in all, "
    elif len(solution.rounds) > 1:
        span = "in round 1, "
    else:
        span = "" if rules["rounds"] == 1 else "each round, "
    basis = "by the table, " if limits_in_force(rules) else ""
    average = "" if ends == {answer.worth} else " on average"
    return sentence(f"{span}{basis}that gives {Words(solution.game).worth(answer.worth)}{average}")


def _strategy(solution: Solution) -> Strategy:
    rounds, answer = [], solution.main
    for played in solution.rounds:
        rounds.append(
            _round_strategy(played.tree, answer if solution.is_linked else played.answers[0])
        )
        answer = answer.later or answer
    while len(rounds) > 1 and rounds[-1] == rounds[-2]:
        rounds.pop()
    return rounds


def _round_strategy(tree: Node, answer: Answer) -> dict[str, dict[str, int]]:
    by_step: dict[str, dict[str, dict[str, int]]] = {}
    for node in tree.decisions():
        for role in node.state.movers():
            step, seen = node.state.step, node.state.view(role).seen
            own = by_step.setdefault(situation(role, step), {})
            own.setdefault(situation(role, step, seen), _weights(answer.mix(node, role)))
    # A step's commonest weights are stored once, under the step alone.
    strategy: dict[str, dict[str, int]] = {}
    for step, own in by_step.items():
        every = list(own.values())
        usual = max(every, key=every.count)
        strategy |= {step: usual} | {
            key: weights for key, weights in own.items() if weights != usual
        }
    return strategy


def _weights(shares: dict[str, Fraction]) -> dict[str, int]:
    """Exact, unless that would take numbers too large for a device to draw from evenly."""
    scale = min(math.lcm(*(share.denominator for share in shares.values())), _MAX_WEIGHT)
    return {choice: max(1, round(share * scale)) for choice, share in shares.items() if share}
