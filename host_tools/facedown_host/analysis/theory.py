"""What the rest of Facedown asks of theory, for any kind of game."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

from facedown_host.analysis import scores
from facedown_host.analysis.budget import QUICK, THOROUGH, Unsolved
from facedown_host.analysis.forecast import Forecast, forecast
from facedown_host.analysis.scores import BestTotal, ScoreRange
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.trilemma import TrilemmaTheory
from facedown_host.analysis.warnings import play_warnings
from facedown_host.analysis.words import Words, number
from facedown_host.common.glyphs import drawable
from facedown_host.model.chips import ChipRules
from facedown_host.model.game import Game, canonical
from facedown_host.model.trilemma import TrilemmaRules

_MAX_HELD_BYTES = 3_000  # of a strategy, in a device's memory at one time
_MAX_STRATEGY_BYTES = 40_000
_MAX_SENTENCE = 400


class Theory(Protocol):
    """Each kind of game has its own methods. `units` is the budget for the work."""

    def score_range(self) -> ScoreRange: ...
    def best_together(self, units: int = QUICK) -> BestTotal: ...
    def forecast(self, units: int = THOROUGH) -> Forecast | None: ...  # None if it is too large
    def warnings(self) -> Iterator[str]: ...


@dataclass(frozen=True)
class ChipTheory:
    game: Game
    rules: ChipRules

    def score_range(self) -> ScoreRange:
        return scores.score_range(self.rules)

    def best_together(self, units: int = QUICK) -> BestTotal:
        return scores.best_together(self.rules, units)

    def forecast(self, units: int = THOROUGH) -> Forecast | None:
        try:
            solution = Solution(self.game, units)
        except Unsolved:
            return None
        return forecast(solution)

    def warnings(self) -> Iterator[str]:
        return play_warnings(self.game, self.rules)


def theory_of(game: Game) -> Theory:
    match game.rules:
        case ChipRules():
            return ChipTheory(game, game.rules)
        case TrilemmaRules():
            return TrilemmaTheory(game, game.rules)
    raise NotImplementedError(game.rules.kind)


def ends_by_chance(game: Game) -> bool:
    """If so, its best scores come from the hidden limit on its rounds, and would give that away."""
    return isinstance(game.rules, ChipRules) and game.rules.go_on is not None


@dataclass(frozen=True)
class Prediction:
    """The baseline that a report compares real plays with."""

    # By the step's id and the role's (or "A" and "B" if the game names none): each choice's share
    # of the decisions made there over a game. A step that theory never reaches is left out.
    shares: dict[tuple[str, str], dict[str, Fraction]]
    sentence: str
    several: bool  # whether theory allows, or may allow, other shares too


def prediction(game: Game) -> Prediction | None:
    """Returns None if the game is too large to solve."""
    if not (found := theory_of(game).forecast()):
        return None
    shares = {(step, game.rules.role_ids[role]): own for (step, role), own in found.shares.items()}
    return Prediction(shares, found.predicted, found.several)


def stored_theory(game: Game) -> dict[str, Any]:
    """An edition's debrief and its bot's strategy. Empty if the game cannot be solved quickly."""
    theory = theory_of(game)
    if not (found := theory.forecast(QUICK)):
        return {}
    paragraphs = [words for words in found.sentences if len(words) <= _MAX_SENTENCE]
    if not ends_by_chance(game):
        together = theory.best_together(QUICK)
        best = "Best possible together" if together.exact else "Best found together"
        paragraphs.append(f"{best}: {Words(game).in_chips(together.total)}.")
    stored: dict[str, Any] = {"debrief": drawable("\n".join(paragraphs))}
    sizes = [len(canonical(entry)) for entry in found.strategy.items()]
    if max(sizes) <= _MAX_HELD_BYTES and sum(sizes) <= _MAX_STRATEGY_BYTES:
        stored |= found.strategy
    return stored


def design_warnings(game: Game) -> list[str]:
    """Faults of design for `facedown check`, as sentences. None stops a game from being played."""
    theory = theory_of(game)
    warnings = list(theory.warnings())
    if game.stated_scores:
        (least, most), found = game.stated_scores, theory.score_range()
        warnings += [
            f"A score of {number(score)} can be reached, outside the range that the file states"
            f" ({number(least)} to {number(most)}). Change the payouts, or `scores`."
            for score in [found.low] * (found.low < least) + [found.high] * (found.high > most)
        ]
    return warnings
