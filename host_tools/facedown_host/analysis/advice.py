"""What theory would have done at any decision of a real play, for a debrief.

It is the answer that `facedown analyse` puts forward. A game is solved once, and asking is cheap.
"""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from facedown.rules.state import TABLE
from facedown_host.analysis.budget import THOROUGH
from facedown_host.analysis.forecast import expected_rounds, expected_scores, grudge_sentences
from facedown_host.analysis.theory import theory_of
from facedown_host.model.game import Game

_MOST_KEPT = 32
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
        self.theory = theory = theory_of(game, THOROUGH)
        self.solution = solution = theory.solution
        self.why_none = theory.why_unsolved  # a sentence, or nothing if the game was solved
        # Where not every answer was sought, there may be others even if only one was found.
        is_partial = bool(solution and not solution.is_complete)
        self.may_have_others = is_partial and not (solution and solution.main.is_dominant)
        found_others = any(len(own.answers) > 1 for own in solution.rounds) if solution else False
        self.several = found_others if is_partial else theory.several
        self.on_grudges = next(grudge_sentences(solution), "") if solution else ""
        self.scores = expected_scores(solution) if solution else None
        self.rounds = expected_rounds(solution) if solution else None
        # Where chance ends a game, its best total would give away the round at which it must end.
        best = None if game.rules.ends_by_chance else theory.best_together()
        self.best_together = best.total if best else None
        self.best_is_exact = bool(best and best.exact)

    def mix(self, state: Any, seat: int) -> dict[str, Fraction] | None:
        """The choices that `seat` should play, even after moves that theory never makes.

        None if the game was not solved, or if theory wants what the player cannot afford.
        """
        return self.solution.advise(state, seat) if self.solution else None

    def agrees(self, state: Any, seat: int) -> bool:
        """Whether every answer that theory found does the same at this decision."""
        if not self.solution:
            return False
        (played, node), role = self.solution.locate(state), seat ^ state.first
        mixes = {answer.plan[role, node.info_sets[role]] for answer in played.answers}
        tables = filter(None, {own.tables.get(node.info_sets[TABLE]) for own in played.answers})
        return len(mixes | {own[role] for table in tables for own, _ in table.equilibria}) == 1

    def mix_at(self, step: str, role: int) -> dict[str, Fraction] | None:
        """Each choice's share at a step over a whole play, for a log that has no positions."""
        shares = self.theory.shares.get((step, role), {})
        return {choice: Fraction(share) for choice, share in shares.items() if share} or None
