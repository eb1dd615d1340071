"""What theory expects of a chip game: the play in sentences, and the scores that it ends with."""

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from facedown.rules.chips import first_chip_state
from facedown.rules.state import CHANCE, NOBODY, A, B
from facedown_host.analysis.fairness import constant_sum, is_symmetric
from facedown_host.analysis.narration import narrate
from facedown_host.analysis.scores import chips_can_end_it, limits_in_force
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.table import Pair
from facedown_host.analysis.tree import NOTHING, scaled, total
from facedown_host.analysis.words import Words, sentence, share
from facedown_host.model.explore import Move
from facedown_host.model.formula import Number

_MOST_MOVES = 20_000


def headline(solution: Solution) -> str:
    # By itself, the answer for one round would deny the cooperation that a grudge can sustain.
    return " ".join([*itertools.islice(grudge_sentences(solution), 1), _predicted(solution)])


def short_answer(solution: Solution) -> list[str]:
    sentences = [*grudge_sentences(solution), _predicted(solution), _earned(solution)]
    if _is_level(solution):
        sentences.insert(0, "The game is symmetric, so it is level when both play for the lead.")
    return sentences


def debrief(solution: Solution, words: Words) -> Iterator[str]:
    """For the players of a device. It has no word that a label set cannot replace."""
    play = narrate(words, solution.trees[0], solution.main)
    if solution.go_on or _rounds_differ(solution):
        play = words.say("one_round" if solution.go_on else "round_1", play=play)
    yield words.say("says" if _is_settled(solution) else "one_answer", play=play)
    if ends := expected_scores(solution):
        first, second = map(words.in_chips, ends)
        if not _is_certain(solution):
            second = words.say("average", value=second)
        a, b = ("A", "B") if solution.rules.alternate else words.names
        if ends[A] == ends[B]:
            yield words.say("ends_each", value=second)
        elif not (solution.rules.alternate and solution.rules.role_draws):  # no name fits either
            yield words.say("ends", a=a, b=b, first=first, second=second)
    found, chance = solution.grudge, solution.go_on
    if found and chance and 0 < found.least_chance <= chance:
        yield words.say("grudge", play=words.cell_plays(found.ids))


def _is_level(solution: Solution) -> bool:
    """Whether that is worth saying: a game of spending one's hand is a contest."""
    return solution.rules.uses_up and is_symmetric(solution)


def _is_settled(solution: Solution) -> bool:
    """Whether the play that is described is the only answer. It may be of round 1 alone."""
    is_of_round_1 = solution.go_on or solution.remembers
    return solution.is_settled(solution.rounds[0]) if is_of_round_1 else solution.is_unique


def _is_certain(solution: Solution) -> bool:
    """Whether theory's play always pays the same, whatever the cards and the mixes do."""
    endings = (
        {(node.gain, node.following) for node, _ in answer.visits(tree) if not node.children}
        for tree, answer in dict(solution.rounds_reached()).items()
    )
    return not solution.go_on and all(len(own) == 1 for own in endings)


def _rounds_differ(solution: Solution) -> bool:
    reached = dict(solution.rounds_reached())
    if solution.remembers:
        return len(reached) > 1
    return len({narrate(solution.words, *played) for played in reached.items()}) > 1


def _predicted(solution: Solution) -> str:
    first = narrate(solution.words, solution.trees[0], solution.main)
    opening = (
        "Theory has several answers. One" if solution.is_complete else "One answer from theory"
    )
    opening = "Theory says" if _is_settled(solution) else opening
    if solution.go_on:
        return f"{opening} for a round taken alone: {first}."
    if solution.is_linked and len(dict(solution.rounds_reached())) == 1:
        return f"{opening}: {first}, and the game ends there."
    aim = f", played for one's own {solution.words.chips}" * _is_level(solution)
    return f"{opening}{' for round 1' * _rounds_differ(solution)}{aim}: {first}."


def _earned(solution: Solution) -> str:
    rules, words, worth = solution.rules, solution.words, solution.main.worth
    ends = {node.gain for node, _ in solution.main.visits(solution.trees[0]) if not node.children}
    is_sure = _is_certain(solution) if solution.is_linked else ends == {worth}
    if solution.is_linked:
        span = "in all, "
    elif len(solution.rounds) > 1:
        span = "in round 1, "
    else:
        span = "" if rules.rounds == 1 else "each round, "
    gains = words.worth(worth)
    # A role that changes hands cannot name a player for the whole game.
    if solution.is_linked and rules.alternate and worth[A] != worth[B]:
        first, other = ("whoever is", "the other") if rules.role_draws else ("A, who is", "B")
        a, b = map(words.amount, worth)
        gains = f"{a} for {first} {words.names[A]} in round 1, and {b} for {other}"
    basis = "by the table, " if limits_in_force(rules) else ""
    start = ", beyond what they start with" if rules.rounds == 1 and any(rules.start) else ""
    return sentence(f"{span}{basis}that gives {gains}{'' if is_sure else ' on average'}{start}")


def grudge_sentences(solution: Solution) -> Iterator[str]:
    words, table, found, chance = solution.words, solution.table, solution.grudge, solution.go_on
    if not chance:
        return
    if not (found and table):
        if constant_sum(solution) is None:
            yield "The game may go on, so a grudge may sustain other play. That was not solved."
        return
    kept = f"{words.cell_plays(found.ids)}, for {words.worth(found.worth)} a round"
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


def expected_rounds(solution: Solution) -> Number | None:
    """How long a play lasts on average. None if the players' choices can change that."""
    rules = solution.rules
    if rules.has_ending_move or chips_can_end_it(rules):
        return None
    return 1 / (1 - solution.go_on) if solution.go_on else rules.rounds


def expected_scores(solution: Solution) -> Pair | None:
    """The average final scores if both follow theory, by their roles in round 1."""
    rules, go = solution.rules, solution.go_on
    if limits_in_force(rules) or not (rules.rounds or go or solution.is_linked):
        return _played_out(solution)
    if go and (rules.has_ending_move or len(solution.rounds) > 1):
        return None
    worths = [answer.worth for _, answer in solution.each_round()]
    if solution.is_linked:
        worths = worths[:1]  # which counts all the later rounds
    elif go:  # the odd rounds and the even ones
        worths = [scaled(worths[0], chance / (1 - go * go)) for chance in (Fraction(1), go)]
    if rules.alternate:
        worths[1::2] = [(b, a) for a, b in worths[1::2]]
    a, b = rules.start
    start = scaled((a + b, a + b), Fraction(1, 2)) if rules.role_draws else (a, b)
    return total([start, scaled(total(worths), rules.sign)])


def _played_out(solution: Solution) -> Pair | None:
    """With the floor, the cap, the bank and the endings in force. None if that is too long."""
    first: Any = first_chip_state(solution.rules.stored | {"role_draws": []})
    positions, ended, tried = {first.key(): (first, Fraction(1))}, NOTHING, 0
    while positions:
        now, positions = positions.values(), {}
        for state, chance in now:
            if (
                not (moves := _moves(solution, state))
                or (tried := tried + len(moves)) > _MOST_MOVES
            ):
                return None
            for move, part in moves.items():
                after = state.child(move)
                if after.actor == NOBODY:
                    ended = total([ended, scaled(after.chips, chance * part)])
                else:
                    _, before = positions.get(after.key(), (after, 0))
                    positions[after.key()] = after, before + chance * part
    return ended


def _moves(solution: Solution, state: Any) -> dict[Move, Number]:
    """What chance or theory does next, with its probability."""
    if state.actor == CHANCE:
        draws = state.chance_outcomes()
        deck = sum(weight for _, weight in draws)
        return {move: Fraction(weight, deck) for move, weight in draws}
    mixes = [solution.advise(state, seat) or {} for seat in state.movers()]
    return {
        move: math.prod(map(dict.__getitem__, mixes, move)) for move in itertools.product(*mixes)
    }
