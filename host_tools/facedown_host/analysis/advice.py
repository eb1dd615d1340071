"""What theory would have done at any decision of a real play, for a debrief.

It is the answer that `facedown analyse` puts forward. A game is solved once, and asking is cheap.
"""

import itertools
import math
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from facedown.rules.chips import first_chip_state
from facedown.rules.state import CHANCE, NOBODY, TABLE
from facedown_host.analysis.budget import THOROUGH
from facedown_host.analysis.forecast import grudge_sentences
from facedown_host.analysis.scores import limits_in_force
from facedown_host.analysis.solution import Round
from facedown_host.analysis.table import Pair
from facedown_host.analysis.theory import ChipTheory, theory_of
from facedown_host.analysis.tree import NOTHING, TreeNode, scaled, total
from facedown_host.model.explore import Move
from facedown_host.model.game import Game

Shares = dict[str, Fraction]  # the choices that theory plays, each with its share
_MOST_KEPT = 32
_MOST_MOVES = 50_000
_TOO_MANY_DEALS = "It has too many deals to solve, so theory speaks only of the first table."
_kept: dict[Hashable, "Advice"] = {}


def advice_for(game: Game) -> "Advice":
    key = game.rules_hash, game.labels_rev, game.rules.cooperative
    if key not in _kept:
        if len(_kept) >= _MOST_KEPT:
            del _kept[next(iter(_kept))]
        _kept[key] = Advice(game)
    return _kept[key]


class Advice:
    def __init__(self, game: Game) -> None:
        self.game, self.theory = game, theory_of(game, THOROUGH)
        self.solution, self.why_none = None, _TOO_MANY_DEALS  # empty if the game was solved
        if isinstance(self.theory, ChipTheory):
            self.solution, self.why_none = self.theory.solution, self.theory.why_unsolved
        self._forecast = self.theory.forecast()
        self.several = bool(self._forecast and self._forecast.several)  # or there may be
        self.remark = next(grudge_sentences(self.solution), "") if self.solution else ""
        # Where chance ends a game, its best total would give away the round at which it must end.
        best = None if game.rules.ends_by_chance else self.theory.best_together()
        self.best_together, self.best_is_exact = best and best.total, bool(best and best.exact)

    def mix(self, state: Any, seat: int) -> Shares | None:
        """What `seat` should play, even after moves that theory never makes.

        None if the game was not solved, or if theory wants what the player cannot afford.
        """
        if not (self.solution and (found := self._find(state))):
            return None
        played, node = found
        mix = self.solution.put_forward[played.tree].mix(node, seat ^ state.first)
        shares = {choice: share for choice, share in mix.items() if share}
        return shares if set(shares) <= set(state.legal_actions(seat)) else None

    def agrees(self, state: Any, seat: int) -> bool:
        """Whether every answer that theory found does the same at this decision."""
        if not (self.solution and (found := self._find(state))):
            return False
        (played, node), role = found, seat ^ state.first
        mixes = {answer.plan[role, node.info_sets[role]] for answer in played.answers}
        for table in filter(None, (a.tables.get(node.info_sets[TABLE]) for a in played.answers)):
            mixes |= {own[role] for own, _ in self.solution.induction.solve_table(table).equilibria}
        return len(mixes) == 1

    def mix_at(self, step: str, role: int) -> Shares | None:
        """Each choice's share at a step over a whole play, for a log that has no positions."""
        shares = self._forecast.shares.get((step, role)) if self._forecast else None
        return shares and {choice: share for choice, share in shares.items() if share}

    @cached_property
    def scores(self) -> Pair | None:
        """The average final scores if both follow theory, by their roles in round 1."""
        if not (solution := self.solution):
            return None
        rules = solution.rules
        if limits_in_force(rules) or not (rules.rounds or solution.go_on or solution.is_linked):
            return self._played_out(first_chip_state(rules.stored | {"role_draws": []}))
        if solution.go_on and (rules.has_ending_move or len(solution.rounds) > 1):
            return None
        worths = [answer.worth for _, answer in solution.each_round()]
        if solution.is_linked:
            worths = worths[:1]  # which counts all the later rounds
        elif go := solution.go_on:  # the odd rounds and the even ones
            worths = [scaled(worths[0], chance / (1 - go * go)) for chance in (1, go)]
        if rules.alternate:
            worths[1::2] = [(b, a) for a, b in worths[1::2]]
        a, b = map(Fraction, rules.start)
        start = ((a + b) / 2,) * 2 if rules.role_draws else (a, b)
        return total([start, scaled(total(worths), rules.sign)])

    def _played_out(self, first: Any) -> Pair | None:
        """With the floor, the cap, the bank and the endings in force. None if that is too long."""
        positions, ended, tried = {first.key(): (first, Fraction(1))}, NOTHING, 0
        while positions:
            now, positions = positions.values(), {}
            for state, chance in now:
                if not (moves := list(self._moves(state))) or tried > _MOST_MOVES:
                    return None
                tried += len(moves)
                for move, share in moves:
                    after = state.child(move)
                    if after.actor == NOBODY:
                        ended = total([ended, scaled(after.chips, chance * share)])
                    else:
                        _, before = positions.get(after.key(), (after, 0))
                        positions[after.key()] = after, before + chance * share
        return ended

    def _moves(self, state: Any) -> Iterator[tuple[Move, Fraction]]:
        if state.actor == CHANCE:
            deck = sum(weight for _, weight in state.chance_outcomes())
            yield from ((move, Fraction(weight, deck)) for move, weight in state.chance_outcomes())
            return
        mixes = [self.mix(state, seat) or {} for seat in state.movers()]
        for move in itertools.product(*mixes):
            yield move, math.prod(map(dict.__getitem__, mixes, move), start=Fraction(1))

    def _find(self, state: Any) -> tuple[Round, TreeNode] | None:
        """The round that `state` is in, and its place in that round's tree."""
        assert self.solution
        if not (played := self.solution.round_from(state.opening or state)):
            return None
        node = played.tree
        for _, move in state.events:
            node = node.children[state.reorder(move)]
        return played, node
