"""Asks the referee about each position and move only once, however often play comes back to it.

That is sound where the score decides nothing: with no floor, cap, bank or ending score in force,
a move pays the same whatever the players hold. So each round is played from no chips, and what
the referee's reports pay is added up.
"""

from collections.abc import Callable, Hashable, Sequence

from facedown.bots.strategies import RandomBot
from facedown.rules.state import CHANCE, NOBODY, A, B, Report, State
from facedown_host.analysis.positions import position_key, restarted, without_limits
from facedown_host.model.chips import ChipRules
from facedown_host.model.explore import Move
from facedown_host.model.formula import Number

Chance = Callable[[State], Move]  # it makes the draw that is due
_MOST_MOVES_KEPT = 50_000


class _Position:
    def __init__(self, state: State) -> None:
        self.state, self.actor = state, state.actor
        self.asked = [
            (seat, state.view(seat), state.legal_actions(seat)) for seat in state.movers()
        ]
        self.after: dict[Move, tuple[_Position, Report]] = {}


class MemoisedGame:
    def __init__(self, rules: ChipRules, rounds_that_differ: int) -> None:
        """Rounds past `rounds_that_differ` are alike, to the rules and to the bots."""
        self.rules, self.unlimited = rules, without_limits(rules)
        self.last_different = max(rounds_that_differ, len(rules.entry))
        self.openings: dict[Hashable, _Position] = {}
        self.moves_kept = 0

    def play(self, bots: Sequence[RandomBot], chance: Chance) -> tuple[tuple[Number, Number], int]:
        """The final chips, and how many rounds were played."""
        if self.moves_kept > _MOST_MOVES_KEPT:
            self.openings, self.moves_kept = {}, 0
        position, (a, b) = self._opening(self.rules.first_state()), self.rules.start
        rounds, most = 0, self.rules.most_rounds or None
        while position.actor != NOBODY and rounds != most:
            if position.actor == CHANCE:
                move = chance(position.state)
            else:
                move = tuple([bots[s].choose(view, legal) for s, view, legal in position.asked])
            position, report = position.after.get(move) or self._apply(position, move)
            bots[A].observe(report)
            bots[B].observe(report)
            a, b, rounds = a + report.paid[A], b + report.paid[B], rounds + report.round_over
        return (a, b), rounds

    def _apply(self, position: _Position, move: Move) -> tuple[_Position, Report]:
        state, report = position.state.apply(move)
        following = (
            _Position(state) if state.round == position.state.round else self._opening(state)
        )
        position.after[move] = following, report
        self.moves_kept += 1
        return following, report

    def _opening(self, state: State) -> _Position:
        number = min(state.round, self.last_different)
        if (key := (position_key(state), number)) not in self.openings:
            self.openings[key] = _Position(restarted(state, self.unlimited, number))
        return self.openings[key]
