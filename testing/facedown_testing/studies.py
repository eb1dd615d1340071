"""Simulated studies whose truth is known, taken through the report's own comparison.

Each pair has a leaning of its own, so its choices are correlated. `likeness` is the correlation
between any two of one pair's choices.
"""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from facedown_host.formats.load import compile_game, load_game
from facedown_host.model.game import Game
from facedown_host.study.log.decisions import Decision
from facedown_host.study.log.plays import Play
from facedown_host.study.log.replay import Checker
from facedown_host.study.report.compare import Comparison
from facedown_host.study.report.groups import Group, Variant

Rounds = list[tuple[str, str]]
Population = Callable[[np.random.Generator], Rounds]  # gives one pair's play
_PAIRS_FOR_THE_TRUTH = 20_000


def leaning(shares: dict[str, float], rounds: int, likeness: float) -> Population:
    """Both players draw each choice from the pair's own shares, which vary round `shares`."""
    weights, names = np.array(list(shares.values())) * (1 / likeness - 1), list(shares)

    def play(chance: np.random.Generator) -> Rounds:
        picks = chance.choice(len(names), (rounds, 2), p=chance.dirichlet(weights))
        return [(names[a], names[b]) for a, b in picks]

    return play


def fake(blue: float, likeness: float) -> Population:
    return leaning({"blue": blue, "red": 1 - blue}, 4, likeness)


def limbo(mean: float, likeness: float = 0.3) -> Population:
    """Cards 0 to 3, spread binomially round `mean`."""
    p = mean / 3
    shares = {str(n): math.comb(3, n) * p**n * (1 - p) ** (3 - n) for n in range(4)}
    return leaning(shares, 3, likeness)


def meeting(rate: float, likeness: float = 0.1) -> Population:
    """Eight rounds, in `rate` of which the two choose alike. Each place is chosen half the time."""
    weight, places = 1 / likeness - 1, ("hill", "lake")

    def play(chance: np.random.Generator) -> Rounds:
        meets = chance.random(8) < chance.beta(rate * weight, (1 - rate) * weight)
        firsts = chance.integers(0, 2, 8)
        return [
            (places[a], places[a if met else 1 - a]) for a, met in zip(firsts, meets, strict=True)
        ]

    return play


@functools.cache
def _game(name: str) -> Game:
    if name != "meeting":
        return load_game(name)
    grid = {"hill": [[5, 3], [0, 0]], "lake": [[0, 0], [3, 5]]}
    return compile_game({"format": 1, "rounds": 8, "choices": list(grid), "grid": grid}, name, name)


class Rates(NamedTuple):
    yes: float  # the share of studies that answered Yes
    covered: float  # the share in which every interval held the truth
    disagreed: int  # the studies in which an interval and its p told different stories


@dataclass
class Scenario:
    game: str
    x: Population
    y: Population
    pairs: tuple[int, int]

    def run(self, studies: int, seed: int = 1) -> Rates:
        chance, game = np.random.default_rng(seed), _game(self.game)
        variant, checker = Variant(game.id, "", game), Checker(game)

        def group(population: Population, pairs: int) -> Group:
            plays = [_play(str(n), population(chance), checker) for n in range(pairs)]
            return Group(variant, "", "", None, plays, plays)

        before = group(self.x, _PAIRS_FOR_THE_TRUTH)
        after = before if self.y is self.x else group(self.y, _PAIRS_FOR_THE_TRUTH)
        truth = functools.cache(lambda m: m.values(after).mean() - m.values(before).mean())
        yes = covered = disagreed = 0
        for _ in range(studies):
            found = Comparison.of(group(self.x, self.pairs[0]), group(self.y, self.pairs[1]))
            assert found
            yes += found.answer == "yes"
            covered += all(
                c.interval[0] <= truth(c.measure) <= c.interval[1] for c in found.changes
            )
            disagreed += any(c.is_found == (c.gap.low <= 0 <= c.gap.high) for c in found.changes)
        return Rates(yes / studies, covered / studies, disagreed)


def no_change(game: str, population: Population, pairs: tuple[int, int]) -> Scenario:
    return Scenario(game, population, population, pairs)


def _play(name: str, rounds: Rounds, checker: Checker) -> Play:
    play = Play(Path(), "", name, "", ("", name), "", "", "", "", "")
    play.decisions = [
        Decision(number, 1, seat, move[seat])
        for number, move in enumerate(rounds, 1)
        for seat in (0, 1)
    ]
    checker.check(play)
    return play
