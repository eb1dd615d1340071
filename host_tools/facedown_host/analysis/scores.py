"""The scores that a game can end on, found by playing it with every limit in force."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from facedown.rules.state import NOBODY, TABLE, A, B, State
from facedown_host.analysis import card_scores
from facedown_host.analysis.effort import THOROUGH
from facedown_host.analysis.table import unbeaten
from facedown_host.analysis.tree import sign_of
from facedown_host.model.explore import moves
from facedown_host.model.formula import Number
from facedown_host.model.game import Game

Chips = tuple[Number, Number]
# Of positions that differ only in chips, those worth playing on from.
Sieve = Callable[[list[State]], list[State]]
_UNITS_PER_WAY = 25


@dataclass(frozen=True)
class Reach:
    low: Number
    high: Number
    exact: bool  # if not, some play reaches each figure, but another may go beyond it


@dataclass(frozen=True)
class Together:
    total: Number
    exact: bool


def reach(game: Game) -> Reach:
    def search(sieve: Sieve) -> Reach:
        endings, exact = _endings(game, sieve, _extremes, THOROUGH)
        return Reach(min(map(min, endings)), max(map(max, endings)), exact)

    rules = game.rules.stored
    if rules["kind"] != "chips":
        ends = [card_scores.most(rules, w) for w in ((-1, 0), (0, -1), (1, 0), (0, 1))]
        (low, _), (high, _) = max(ends[:2]), max(ends[2:])
        return Reach(-low, high, all(exact for _, exact in ends))
    if _chips_can_end_it(rules):
        return search(list)
    if not _choices_can_be_barred(rules):
        return search(_extremes)
    # More chips never bar a choice, so this finds the top; and nothing is below the floor.
    found = search(lambda states: _unbeaten(states, 1) + _extremes(states))
    return found if found.low == rules["floor"] else search(list)


def best_together(game: Game, units: int = THOROUGH) -> Together:
    """The best sum of the two final scores."""
    rules = game.rules.stored
    if rules["kind"] != "chips":
        return Together(*card_scores.most(rules, (1, 1)))
    sign = sign_of(game)

    def best(states: list[State]) -> list[State]:
        return [max(states, key=lambda state: sign * sum(state.chips))]

    sieve: Sieve = best
    if _chips_can_end_it(rules) or (sign < 0 and _choices_can_be_barred(rules)):
        sieve = list
    elif rules["cap"] is not None or (rules["floor"] is not None and _chips_can_fall(rules)):
        sieve = partial(_unbeaten, sign=sign)
    endings, exact = _endings(game, sieve, best, units)
    return Together(sign * max(sign * (a + b) for a, b in endings), exact)


def _endings(game: Game, sieve: Sieve, rough: Sieve, units: int) -> tuple[set[Chips], bool]:
    """Final chips, and whether `sieve` was enough: `rough` takes over if the work runs out."""
    endings: set[Chips] = set()
    layer, exact, ways = [game.start()], True, 0
    while layer:
        following: dict[object, State] = {}
        for state in layer:
            after_round = list(_play_round(state))
            ways = max(ways, len(after_round))
            units -= len(after_round) * _UNITS_PER_WAY
            for after in after_round:
                if after.actor == NOBODY:
                    endings.add(after.chips)
                else:
                    following[after.key()] = after
        by_roles: dict[object, list[State]] = {}
        for state in following.values():
            by_roles.setdefault(state.view(TABLE).roles, []).append(state)
        layer = [state for alike in by_roles.values() for state in sieve(alike)]
        if len(layer) * ways * _UNITS_PER_WAY > units:
            fewer = [state for alike in by_roles.values() for state in rough(alike)]
            layer, exact = fewer, exact and set(layer) <= set(fewer)
    return endings, exact


def _play_round(state: State) -> Iterator[State]:
    for move in moves(state):
        after, report = state.apply(move)
        yield from [after] if report.round_over else _play_round(after)


def _extremes(states: list[State]) -> list[State]:
    by_a = sorted(states, key=lambda state: state.chips[A])
    by_b = sorted(states, key=lambda state: state.chips[B])
    return list(dict.fromkeys([by_a[0], by_a[-1], by_b[0], by_b[-1]]))


def _unbeaten(states: list[State], sign: int) -> list[State]:
    by_gains: dict[Any, State] = {(sign * s.chips[A], sign * s.chips[B]): s for s in states}
    return [by_gains[gains] for gains in unbeaten(by_gains)]


def _chips_can_end_it(rules: dict[str, Any]) -> bool:
    return rules["bank"] is not None or any(end is not None for end in rules["ends"])


def has_costs(rules: dict[str, Any]) -> bool:
    return any(any(prices) for step in rules["steps"] for prices in step.get("costs", ()))


def _choices_can_be_barred(rules: dict[str, Any]) -> bool:
    return rules["floor"] is not None and has_costs(rules)


def _chips_can_fall(rules: dict[str, Any]) -> bool:
    return has_costs(rules) or any(min(row[:2]) < 0 for node in rules["nodes"] for row in node[2])


def limits_in_force(rules: dict[str, Any]) -> list[str]:
    """What can change a round's payouts or end the game, and is no part of a round alone."""
    limits = {
        "the floor": rules["floor"] is not None and _chips_can_fall(rules),
        "what a player can afford": _choices_can_be_barred(rules),
        "the cap": rules["cap"] is not None,
        "the bank running out": rules["bank"] is not None,
        "the score that ends the game": any(end is not None for end in rules["ends"][:2]),
    }
    return [name for name, in_force in limits.items() if in_force]
