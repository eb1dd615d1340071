"""Counting the choices of a group's plays, pair by pair."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from facedown.rules.state import SEAT_NAMES
from facedown_host.analysis.words import is_amount
from facedown_host.study.log.plays import Play
from facedown_host.study.report.stats import Array


@dataclass(frozen=True)
class Question:
    """At this step of a round, what did the players on this side choose?"""

    step: int
    side: str  # a role, a seat, or empty for both players
    choices: tuple[str, ...]

    @cached_property
    def amounts(self) -> Array | None:
        """The choices as numbers, if they all are."""
        are_amounts = len(self.choices) > 1 and all(map(is_amount, self.choices))
        return np.array(self.choices, float) if are_amounts else None


def per_row(totals: Array, counts: Array) -> Array:
    """`totals` over `counts`, with NaN where there was nothing to count."""
    return totals / np.where(counts > 0, counts, np.nan)


class Tally:
    """Every decision of some plays, as columns. Each result has a row for each pair."""

    def __init__(self, plays: Sequence[Play]) -> None:
        self.plays = plays
        pairs: dict[tuple[str, str], int] = {}
        self._pair_of = np.array([pairs.setdefault(play.pair, len(pairs)) for play in plays], int)
        self.pairs = len(pairs)
        rows = [row for play in plays for row in play.decisions]
        self._play = np.arange(len(plays)).repeat([len(play.decisions) for play in plays])
        self._pair = self._pair_of[self._play]
        self._round = np.array([row.round for row in rows], int)
        self._step = np.array([row.step for row in rows], int)
        self._sides, self._side = _coded([row.role or SEAT_NAMES[row.seat] for row in rows])
        self._choices, self._choice = _coded([row.choice for row in rows])
        self._counts: dict[Question, Array] = {}

    def offers(self) -> set[tuple[int, str, str]]:
        """Each step, side and choice that occurs."""
        found = np.unique(np.c_[self._step, self._side, self._choice], axis=0).tolist()
        return {(step, self._sides[side], self._choices[choice]) for step, side, choice in found}

    def counts(self, question: Question) -> Array:
        """How often each pair made each choice."""
        if question not in self._counts:
            self._counts[question] = self._count(question)
        return self._counts[question]

    def shares(self, question: Question) -> Array:
        """Each choice's share, for the average pair. Empty if no pair had this decision."""
        counts = self.counts(question)[self.counts(question).any(axis=1)]
        return (counts / counts.sum(axis=1)[:, None]).mean(axis=0) if len(counts) else np.empty(0)

    def alike(self, step: int) -> tuple[Array, Array]:
        """In how many rounds each pair chose alike at this step, and in how many both chose."""
        rows = np.flatnonzero(self._step == step)
        rows = rows[np.lexsort((self._round[rows], self._play[rows]))]
        a, b = rows[:-1], rows[1:]
        together = (self._play[a] == self._play[b]) & (self._round[a] == self._round[b])
        same = together & (self._choice[a] == self._choice[b])
        return self._sum(self._pair[a], same), self._sum(self._pair[a], together)

    @cached_property
    def scores(self) -> Array:
        """The mean of each pair's final scores. NaN if the log does not give them."""
        totals = np.array([play.scores for play in self.plays], float).reshape(-1, 2).mean(axis=1)
        known = ~np.isnan(totals)
        return per_row(
            self._sum(self._pair_of, np.nan_to_num(totals)), self._sum(self._pair_of, known)
        )

    @property
    def decisions_a_pair(self) -> float:
        return len(self._pair) / self.pairs

    @cached_property
    def thinking_seconds(self) -> list[float]:
        """Each pair's median time over a decision, where the log has times."""
        times: dict[tuple[str, str], list[float]] = {}
        for play in self.plays:
            times.setdefault(play.pair, []).extend(map(float, play.think_ms))
        return [statistics.median(own) / 1000 for own in times.values() if own]

    def _count(self, question: Question) -> Array:
        on_side = np.array([question.side in ("", side) for side in self._sides], bool)
        rows = (self._step == question.step) & on_side[self._side]
        width = len(question.choices) + 1  # the last column takes any other choice
        places = {choice: place for place, choice in enumerate(question.choices)}
        columns = np.array([places.get(choice, width - 1) for choice in self._choices], int)
        cells = self._pair[rows] * width + columns[self._choice[rows]]
        counts = np.bincount(cells, minlength=self.pairs * width)
        return counts.reshape(-1, width)[:, :-1].astype(float)

    def _sum(self, pairs: NDArray[np.int64], values: Array | NDArray[np.bool_]) -> Array:
        return np.bincount(pairs, values, self.pairs).astype(float)


def _coded(texts: list[str]) -> tuple[list[str], NDArray[np.int64]]:
    """The different texts, and each one's place among them."""
    places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    return list(places), np.array([places[text] for text in texts], int)
