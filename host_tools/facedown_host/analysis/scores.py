"""The scores that a chip game can end on, found by playing it with every limit in force."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

from facedown.rules.state import NOBODY, A, B, State
from facedown_host.analysis.positions import holdings, position_key, restarted, without_limits
from facedown_host.analysis.table import unbeaten
from facedown_host.model.chips import ChipRules, Ends
from facedown_host.model.explore import Move, moves
from facedown_host.model.formula import Number

Run = tuple[Move, ...]  # one move, or all that are left of a round
Chips = tuple[Number, Number]
# Given positions that differ only in their chips, a sieve keeps those worth playing on from.
# `list` is the sieve that keeps them all.
Sieve = Callable[[list[State]], list[State]]
_UNITS_PER_MOVE = 16
_MOST_ROUGH = 64  # positions that are played on from, once the work has run out


@dataclass(frozen=True)
class ScoreRange:
    low: Number
    high: Number
    exact: bool  # if not, some play reaches each figure, but another may go beyond it


@dataclass(frozen=True)
class BestTotal:
    total: Number
    exact: bool


def score_range(rules: ChipRules, units: int) -> ScoreRange:
    """The lowest and the highest score that a player can end on."""

    def search(sieve: Sieve) -> ScoreRange:
        endings, exact = _endings(rules, sieve, _extremes, units)
        return ScoreRange(min(map(min, endings)), max(map(max, endings)), exact)

    if chips_can_end_it(rules):
        return search(list)
    if not rules.choices_can_be_barred:
        return search(_extremes)
    # More chips never bar a choice, so this finds the top; and nothing is below the floor.
    found = search(lambda states: _unbeaten(states, 1) + _extremes(states))
    return found if found.low == rules.floor else search(list)


def best_together(rules: ChipRules, units: int) -> BestTotal:
    """The best sum of the two final scores."""
    sign = rules.sign

    def best(states: list[State]) -> list[State]:
        return [max(states, key=lambda state: sign * sum(state.chips))]

    sieve: Sieve = best
    if chips_can_end_it(rules) or (sign < 0 and rules.choices_can_be_barred):
        sieve = list
    elif rules.cap is not None or rules.floor_can_bind:
        sieve = partial(_unbeaten, sign=sign)
    endings, exact = _endings(rules, sieve, best, units)
    return BestTotal(sign * max(sign * (a + b) for a, b in endings), exact)


def _endings(rules: ChipRules, sieve: Sieve, rough: Sieve, units: int) -> tuple[set[Chips], bool]:
    """The final scores found, and whether `sieve` sufficed. If work runs out, `rough` is used."""
    endings: set[Chips] = set()
    search, exact = _Search(rules, sieve, not limits_in_force(rules)), True
    waiting = [rules.first_state()]
    while waiting:
        # Rounds are taken in order, so that the positions which a sieve can compare meet.
        number = min(state.round for state in waiting)
        layer = search.sifted(state for state in waiting if state.round == number)
        if not exact and len(layer) > _MOST_ROUGH:  # cards that are used up make many positions
            layer = rough(layer)
        after: list[State] = []
        for state in layer:
            after += [_after(state, run) for run in search.runs(state)]
            if exact and search.tried * _UNITS_PER_MOVE > units:
                search, exact = _Search(rules, rough, not rules.choices_can_be_barred), False
                break  # to start on this layer again
        else:
            endings.update(state.chips for state in after if state.actor == NOBODY)
            waiting = [state for state in waiting if state.round != number]
            waiting += [state for state in after if state.actor != NOBODY]
    return endings, exact


def _after(state: State, run: Run) -> State:
    return reduce(lambda before, move: before.child(move), run, state)


class _Search:
    """Applies a sieve to positions, and to the moves that can be made in them."""

    def __init__(self, rules: ChipRules, sieve: Sieve, whole_rounds: bool) -> None:
        """Sifting `whole_rounds` is far quicker, but overlooks a limit that bites in mid-round."""
        self.sieve, self.whole_rounds, self.unlimited = sieve, whole_rounds, without_limits(rules)
        self.worth_trying: dict[Hashable, list[Run]] = {}
        self.tried = 0  # moves, as a measure of the work done

    def sifted(self, states: Iterable[State]) -> list[State]:
        alike: dict[Hashable, dict[Hashable, State]] = {}
        for state in states:
            alike.setdefault(position_key(state), {}).setdefault(holdings(state), state)
        return [state for group in alike.values() for state in self.sieve(list(group.values()))]

    def runs(self, state: State) -> list[Run]:
        """The moves worth trying. One that the sieve would drop at one score, it would at any."""
        key = position_key(state), state.legal_actions(A), state.legal_actions(B)
        if key not in self.worth_trying:
            fresh, leading = restarted(state, self.unlimited, state.round), {}
            for move in moves(state):
                after: Any = fresh.child(move)
                for rest in self.runs(after) if self.whole_rounds and after.events else [()]:
                    leading[_after(after, rest)] = (move, *rest)
            kept = leading if self.sieve is list else self.sifted(leading)
            self.worth_trying[key] = [leading[after] for after in kept]
            self.tried += len(leading)
        self.tried += len(self.worth_trying[key])
        return self.worth_trying[key]


def _extremes(states: list[State]) -> list[State]:
    by_a = sorted(states, key=lambda state: state.chips[A])
    by_b = sorted(states, key=lambda state: state.chips[B])
    return list(dict.fromkeys([by_a[0], by_a[-1], by_b[0], by_b[-1]]))


def _unbeaten(states: list[State], sign: int) -> list[State]:
    by_gains: dict[Any, State] = {(sign * s.chips[A], sign * s.chips[B]): s for s in states}
    return [by_gains[gains] for gains in unbeaten(by_gains)]


def chips_can_end_it(rules: ChipRules) -> bool:
    return rules.bank is not None or rules.ends != Ends()


def limits_in_force(rules: ChipRules) -> list[str]:
    """What can change a round's payouts or end the game, and is no part of a round alone."""
    limits = {
        "the floor": rules.floor_can_bind,
        "what a player can afford": rules.choices_can_be_barred,
        "the cap": rules.cap is not None,
        "the bank running out": rules.bank is not None,
        "the score that ends the game": rules.ends._replace(bank_at_most=None) != Ends(),
    }
    return [name for name, in_force in limits.items() if in_force]
