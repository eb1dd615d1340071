"""What the rest of Facedown asks of theory, for any kind of game."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from facedown.rules.state import A, B
from facedown.trilemma.cards import SUITS
from facedown_host.analysis import fairness, forecast, scores, trilemma
from facedown_host.analysis.budget import QUICK, Budget, Unsolved
from facedown_host.analysis.cooperation import cooperation_in
from facedown_host.analysis.induction import Induction
from facedown_host.analysis.scores import BestTotal, ScoreRange
from facedown_host.analysis.solution import Shares, Solution
from facedown_host.analysis.strategy import Strategy, fits_device, plain_strategy, strategy
from facedown_host.analysis.warnings import useless_choices
from facedown_host.analysis.words import PlayersWords, Words, number
from facedown_host.common.glyphs import drawable
from facedown_host.model.game import Game
from facedown_host.model.trilemma import FIRST_STEP, TrilemmaRules

_LEFT_TO_SEARCH: Strategy = {"lead": [{}]}  # for the hard bot
_LONGEST_PARAGRAPH = 400


class Theory:
    """Of a chip game. One object solves its game at most once."""

    why_unsolved = ""  # a sentence, once `solution` has turned out to be None

    def __init__(self, game: Game, units: int) -> None:
        self.game, self.units = game, units
        self.rules: Any = game.rules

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

    @property
    def shares(self) -> Shares:
        return self.solution.shares if self.solution else {}

    @property
    def several(self) -> bool:
        return bool(self.solution and not self.solution.is_unique)

    def headline(self) -> str:
        """What is played, in a sentence or two. Empty if the game was not solved."""
        return forecast.headline(self.solution) if self.solution else ""

    def debrief(self, words: Words) -> Iterator[str]:
        """The same for players, with what it earns."""
        return forecast.debrief(self.solution, words) if self.solution else iter(())

    def strategies(self) -> tuple[Strategy, Strategy]:
        """The equilibrium bot's, and the hard bot's if that is different."""
        # A bot looks up the moves so far, and a merged tree stands for too many of those.
        if not (solution := self.solution) or solution.is_merged:
            return {}, {}
        try:
            is_contest = fairness.constant_sum(solution) is not None
            return strategy(solution), {} if is_contest else strategy(solution.for_lead, "lead")
        except Unsolved:
            return strategy(solution), _LEFT_TO_SEARCH

    def warnings(self) -> Iterator[str]:
        if not any(self.rules.payouts):
            yield "Nothing ever pays anything. Check the payouts: a grid, by_total, pay or case."
        elif self.solution:
            edge = fairness.edge(self.solution)
            yield from filter(None, [useless_choices(self.solution), edge.seat and edge.sentence])
        else:
            yield "It was not solved quickly, so not checked for useless choices or a seat's edge."


class TrilemmaTheory(Theory):
    """Its first table is solved by itself."""

    solution = None
    why_unsolved = "It has too many deals to solve, so theory speaks only of the first table."

    def __init__(self, game: Game, units: int) -> None:
        super().__init__(game, units)
        table = trilemma.first_table(self.rules)
        self.first = Induction(Budget(game.source, units)).solve_table(table)
        self.mixes = self.first.equilibria[0][0]

    def score_range(self) -> ScoreRange:
        return trilemma.score_range(self.rules)

    def best_together(self) -> BestTotal:
        return trilemma.best_together(self.rules)

    @property
    def shares(self) -> Shares:
        return {(FIRST_STEP, r): dict(zip(SUITS, self.mixes[r], strict=True)) for r in (A, B)}

    @property
    def several(self) -> bool:
        return len(self.first.equilibria) > 1

    def headline(self) -> str:
        return next(self.debrief(Words(self.game)))

    def debrief(self, words: Words) -> Iterator[str]:
        play = words.say("first_table", play=words.profile(self.first.table, self.mixes))
        yield words.say("one_answer" if self.several else "says", play=play)

    def strategies(self) -> tuple[Strategy, Strategy]:
        return plain_strategy(self.shares), _LEFT_TO_SEARCH

    def warnings(self) -> Iterator[str]:
        if not self.rules.treats_seats_alike:
            yield "The tables treat the seats differently: `facedown analyse` estimates the edge."


def theory_of(game: Game, units: int = QUICK) -> Theory:
    """`units` is the budget for each question that it is asked."""
    return (TrilemmaTheory if isinstance(game.rules, TrilemmaRules) else Theory)(game, units)


def stored_theory(theory: Theory, on_device: bool = True) -> dict[str, Any]:
    """What an edition holds for its bots and, if the game can be solved quickly, its debrief."""
    rules, words = theory.rules, PlayersWords(theory.game)
    # In one round, no bot has anything to answer.
    stored: dict[str, Any] = {"cooperation": rules.rounds != 1 and cooperation_in(theory.game)}
    own, to_win = theory.strategies()
    if not on_device:
        return stored | own | to_win
    if paragraphs := [line for line in theory.debrief(words) if len(line) <= _LONGEST_PARAGRAPH]:
        if not rules.ends_by_chance:
            best = theory.best_together()
            value = words.in_chips(best.total)
            paragraphs.append(words.say("best" if best.exact else "best_found", value=value))
        stored["debrief"] = drawable("\n".join(paragraphs))
    stored |= own if fits_device(own) else {}
    return stored | (to_win if fits_device(to_win) else _LEFT_TO_SEARCH)


def bot_edition(game: Game, solved: bool = True, units: int = QUICK) -> dict[str, Any]:
    """What bots read of an edition. Unlike a real one, it may have fractions."""
    own, to_win = theory_of(game, units).strategies() if solved else ({}, {})
    stored = {"cooperation": cooperation_in(game)} | own | to_win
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
