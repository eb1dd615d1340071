"""What the rest of Facedown asks of theory, for any kind of game."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Protocol

from facedown_host.analysis import scores
from facedown_host.analysis.budget import QUICK, Unsolved
from facedown_host.analysis.cooperation import cooperation_in
from facedown_host.analysis.fairness import constant_sum
from facedown_host.analysis.forecast import Forecast, forecast
from facedown_host.analysis.scores import BestTotal, ScoreRange
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.strategy import NO_STRATEGY_TO_WIN, Strategy, strategy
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
    """Each kind of game has its own methods. One object solves its game at most once."""

    game: Game

    def score_range(self) -> ScoreRange: ...
    def best_together(self) -> BestTotal: ...
    def forecast(self) -> Forecast | None: ...  # None if it is too large
    def to_win(self) -> Strategy: ...  # the hard bot's. Empty if the forecast's will do
    def warnings(self) -> Iterator[str]: ...


class ChipTheory:
    why_unsolved = ""  # a sentence, once `solution` has turned out to be None

    def __init__(self, game: Game, rules: ChipRules, units: int) -> None:
        self.game, self.rules, self.units = game, rules, units

    @cached_property
    def solution(self) -> Solution | None:
        try:
            return Solution(self.game, self.units)
        except Unsolved as refusal:
            self.why_unsolved = refusal.reason
            return None

    def score_range(self) -> ScoreRange:
        return scores.score_range(self.rules, self.units)

    def best_together(self) -> BestTotal:
        return scores.best_together(self.rules, self.units)

    def forecast(self) -> Forecast | None:
        return forecast(self.solution) if self.solution else None

    def to_win(self) -> Strategy:
        if not self.solution or constant_sum(self.solution) is not None:
            return {}
        try:
            return strategy(self.solution.for_lead, "lead")
        except Unsolved:
            return NO_STRATEGY_TO_WIN

    def warnings(self) -> Iterator[str]:
        if not any(self.rules.payouts):
            yield "Nothing ever pays anything. Check the payouts: a grid, by_total, pay or case."
        elif self.solution:
            yield from play_warnings(self.solution)
        else:
            yield "It was not solved, so was not checked for useless choices or a seat's edge."


def theory_of(game: Game, units: int = QUICK) -> Theory:
    """`units` is the budget for each question that it is asked."""
    match game.rules:
        case ChipRules():
            return ChipTheory(game, game.rules, units)
        case TrilemmaRules():
            return TrilemmaTheory(game, game.rules)
    raise NotImplementedError(game.rules.kind)


@dataclass(frozen=True)
class Prediction:
    """The baseline that a report compares real plays with."""

    # By the step's id and the role's (or "A" and "B" if the game names none): each choice's share
    # of the decisions made there over a game. A step that theory never reaches is left out.
    shares: dict[tuple[str, str], dict[str, Fraction]]
    sentence: str
    several: bool  # whether theory allows, or may allow, other shares too


def prediction(theory: Theory) -> Prediction | None:
    """Returns None if the game is too large to solve."""
    if not (found := theory.forecast()):
        return None
    roles = theory.game.rules.role_ids
    shares = {(step, roles[role]): own for (step, role), own in found.shares.items()}
    return Prediction(shares, found.headline, found.several)


def stored_theory(theory: Theory, on_device: bool = True) -> dict[str, Any]:
    """What an edition holds for its bots and, if the game can be solved quickly, its debrief."""
    game = theory.game
    # In one round, no bot has anything to answer.
    stored: dict[str, Any] = {
        "cooperation": game.rules.rounds != 1 and cooperation_in(game.rules.stored)
    }
    if not (found := theory.forecast()):
        return stored
    paragraphs = [words for words in found.sentences if len(words) <= _MAX_SENTENCE]
    if not game.rules.ends_by_chance:
        together = theory.best_together()
        best = "Best possible together" if together.exact else "Best found together"
        paragraphs.append(f"{best}: {Words(game).in_chips(together.total)}.")
    stored["debrief"] = drawable("\n".join(paragraphs))
    to_win = theory.to_win()
    if not on_device:
        return stored | found.strategy | to_win
    stored |= found.strategy if _fits_device(found.strategy) else {}
    return stored | (to_win if _fits_device(to_win) else NO_STRATEGY_TO_WIN)


def _fits_device(stored: Strategy) -> bool:
    sizes = [len(canonical(entry)) for entry in stored.items()]
    return max(sizes, default=0) <= _MAX_HELD_BYTES and sum(sizes) <= _MAX_STRATEGY_BYTES


def bot_edition(game: Game, solved: bool = True, units: int = QUICK) -> dict[str, Any]:
    """What bots read of an edition, for a game of any size. Make it once, and keep it.

    Solving can take a few seconds. Without it there is no equilibrium bot, and `hard` searches.
    """
    stored: dict[str, Any] = {"cooperation": cooperation_in(game.rules.stored)}
    if solved and (found := (theory := theory_of(game, units)).forecast()):
        stored |= found.strategy | theory.to_win()
    return {"rules": game.rules.stored, "text": game.text, "theory": stored}


def design_warnings(theory: Theory) -> list[str]:
    """Faults of design for `facedown check`, as sentences. None stops a game from being played."""
    game = theory.game
    warnings = list(theory.warnings())
    if game.stated_scores:
        (least, most), found = game.stated_scores, theory.score_range()
        warnings += [
            f"A score of {number(score)} can be reached, outside the range that the file states"
            f" ({number(least)} to {number(most)}). Change the payouts, or `scores`."
            for score in [found.low] * (found.low < least) + [found.high] * (found.high > most)
        ]
    return warnings
