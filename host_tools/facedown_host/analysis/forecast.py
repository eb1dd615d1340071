"""What theory expects of a game, as shares, as sentences, and as a strategy for a bot."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from facedown.rules.state import A, B
from facedown_host.analysis.fairness import constant_sum, is_symmetric
from facedown_host.analysis.narration import narrate
from facedown_host.analysis.pivot import pure
from facedown_host.analysis.scores import limits_in_force
from facedown_host.analysis.solution import Shares, Solution
from facedown_host.analysis.strategy import Strategy, strategy
from facedown_host.analysis.table import Pair
from facedown_host.analysis.words import sentence, share


@dataclass(frozen=True)
class Forecast:
    shares: Shares
    headline: str  # what is played, in a sentence or two
    sentences: list[str]  # the short answer, which says that and more
    several: bool  # whether theory allows, or may allow, other shares too
    strategy: Strategy


def forecast(solution: Solution) -> Forecast:
    # By itself, the answer for one round would deny the cooperation that a grudge can sustain.
    headline = " ".join([*itertools.islice(grudge_sentences(solution), 1), _predicted(solution)])
    several, sentences = not solution.is_unique, short_answer(solution)
    return Forecast(solution.shares(), headline, sentences, several, strategy(solution))


def short_answer(solution: Solution) -> list[str]:
    sentences = [*grudge_sentences(solution), _predicted(solution), _earned(solution)]
    if _is_level(solution):
        sentences.insert(0, "The game is symmetric, so it is level when both play for the lead.")
    return sentences


def _is_level(solution: Solution) -> bool:
    """Whether that is worth saying: a game of spending one's hand is a contest."""
    return solution.rules.uses_up and is_symmetric(solution)


def opening_words(is_unique: bool, is_complete: bool) -> str:
    if is_unique:
        return "Theory says"
    return "Theory has several answers. One" if is_complete else "One answer from theory"


def _predicted(solution: Solution) -> str:
    reached = dict(solution.rounds_reached())
    first = narrate(solution.words, solution.trees[0], solution.main)
    opening = opening_words(solution.is_unique, solution.is_complete)
    if solution.go_on or solution.remembers:  # only the first round is described
        opening = opening_words(solution.is_settled(solution.rounds[0]), solution.is_complete)
    if solution.go_on:
        return f"{opening} for a round taken alone: {first}."
    if solution.is_linked and len(reached) == 1:
        return f"{opening}: {first}, and the game ends there."
    each_round = (narrate(solution.words, tree, answer) for tree, answer in reached.items())
    differ = solution.remembers or any(play != first for play in each_round)
    aim = f", played for one's own {solution.words.chips}" * _is_level(solution)
    return f"{opening}{' for round 1' * differ}{aim}: {first}."


def _earned(solution: Solution) -> str:
    rules, answer = solution.rules, solution.main
    ends = {node.gain for node, _ in answer.visits(solution.trees[0]) if not node.children}
    is_sure = ends == {answer.worth}
    if solution.is_linked:
        span = "in all, "
        is_sure = all(
            often == 1 for tree, own in solution.rounds_reached() for _, often in own.visits(tree)
        )
    elif len(solution.rounds) > 1:
        span = "in round 1, "
    else:
        span = "" if rules.rounds == 1 else "each round, "
    basis = "by the table, " if limits_in_force(rules) else ""
    average = "" if is_sure else " on average"
    start = ", beyond what they start with" if rules.rounds == 1 and any(rules.start) else ""
    gains = _who_gets_what(solution, answer.worth)
    return sentence(f"{span}{basis}that gives {gains}{average}{start}")


def _who_gets_what(solution: Solution, worth: Pair) -> str:
    """A role that changes hands cannot name a player for the whole game."""
    words = solution.words
    if solution.is_linked and solution.rules.alternate and worth[A] != worth[B]:
        first = "whoever is" if solution.rules.role_draws else "A, who is"
        a, b = map(words.amount, worth)
        other = "the other" if solution.rules.role_draws else "B"
        return f"{a} for {first} {words.names[A]} in round 1, and {b} for {other}"
    return words.worth(worth)


def grudge_sentences(solution: Solution) -> Iterator[str]:
    words, table, found, chance = solution.words, solution.table, solution.grudge, solution.go_on
    if not chance:
        return
    if not (found and table):
        if constant_sum(solution) is None:
            yield "The game may go on, so a grudge may sustain other play. That was not solved."
        return
    mixes = [pure(found.cell[role], len(table.choices[role])) for role in (A, B)]
    kept = f"{words.profile(table, mixes)}, for {words.worth(table[found.cell])} a round"
    if not found.least_chance:
        yield f"Cooperation needs no grudge, since neither gains by leaving it: {kept}."
    elif found.least_chance == 1:
        yield f"No grudge sustains cooperation ({kept}): one of them has nothing to lose by it."
    else:
        verdict = "so it does" if chance >= found.least_chance else "which is too low"
        yield (
            "A grudge sustains cooperation if the chance of another round is at least"
            f" {share(found.least_chance)}. Here it is {share(chance)}, {verdict}."
        )
        (only, _), *others = solution.induction.solve_table(table).equilibria
        worst = "they play the equilibrium that is worst for that player"
        punish = worst if others else words.profile(table, only)
        yield f"With a grudge, {kept}. If either ever does otherwise, {punish} from then on."
