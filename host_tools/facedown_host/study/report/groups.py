"""A group is the plays of one table in one set of words. Some of them count in a verdict."""

import dataclasses
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from facedown_host.analysis.theory import theory_of
from facedown_host.common.errors import UserError
from facedown_host.model.game import Game
from facedown_host.model.text import plain_name
from facedown_host.study.log.plays import Contradiction, Play
from facedown_host.study.log.replay import Checker
from facedown_host.study.report.catalogue import dashed
from facedown_host.study.report.tally import Tally

PLAIN = "plain"
# Why a play may be left out, in words that follow a number. The last two are in the debrief.
CONTRADICTORY, BOT, VOID, UNFINISHED = "with a wrong row", "with a bot", "void", "unfinished"
BY_HAND = "at the teacher's word"
MATCH, REPEAT = "in a match", "by players who had played before"


class NoPlays(UserError):
    pass


@dataclass(frozen=True)
class Counting:
    """Which plays count, besides the finished ones by two people new to the game."""

    repeats: bool = False
    unfinished: bool = False


class ScoreEnds(NamedTuple):
    """The best and the worst mean score that a pair was found to be able to reach."""

    best: float
    worst: float
    exact: bool  # whether it is sure that no pair can do better


@dataclass(eq=False)
class Variant:
    """One game with one set of numbers."""

    id: str
    table: str  # the hash of its numbers, as the log has it
    game: Game | None  # None if its rules are unknown
    notes: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)  # on options, so for the terminal alone
    suffix: str = ""  # tells it from others with its title

    @property
    def title(self) -> str:
        own = self.game.title if self.game and not self.game.labels else plain_name(self.id)
        return own + self.suffix

    @cached_property
    def score_ends(self) -> ScoreEnds | None:
        """None if the rules are unknown, or if chance decides how long a play lasts."""
        if not self.game or self.game.rules.ends_by_chance:
            return None
        # The worst total is the best one for players who want the opposite.
        rules = dataclasses.replace(self.game.rules, less_is_better=self.game.rules.sign > 0)
        opposite = dataclasses.replace(self.game, rules=rules)
        best, worst = (theory_of(game).best_together() for game in (self.game, opposite))
        return ScoreEnds(float(best.total) / 2, float(worst.total) / 2, best.exact)


@dataclass(eq=False)
class Group:
    """The plays of one variant in one revision of its words. Groups are never pooled."""

    variant: Variant
    labels: str  # empty for the plain game
    rev: str
    keeper: Path | None  # the pulled log whose folder keeps its words
    logged: list[Play]
    plays: list[Play] = field(default_factory=list)  # those that count in a verdict
    between_people: list[Play] = field(default_factory=list)  # those that count in the debrief
    left_out: Counter[str] = field(default_factory=Counter)
    words: dict[str, str] = field(default_factory=dict)  # the game's text, as far as it is known
    wordings: list[Game] = field(default_factory=list)  # all that its players may have seen
    team: str = ""  # tells apart label sets that have one name and different authors
    name: str = ""
    is_earlier: bool = False  # whether it is of an earlier lesson, and here to compare with

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.plays)

    @property
    def pairs(self) -> int:
        return self.tally.pairs

    @property
    def label_set(self) -> tuple[Variant, str, str]:
        """What the revisions of one label set have in common."""
        return self.variant, dashed(self.labels), self.team

    def label(self, choice: str) -> str:
        return self.words.get(f"choice.{choice}") or choice

    def check(self) -> None:
        """Replay each logged play, and note any row that the rules do not allow."""
        checker = Checker(self.variant.game, [game.text for game in self.wordings])
        for play in self.logged:
            try:
                if not play.problems:
                    checker.check(play)
            except Contradiction as problem:
                play.problems.append(f"{play.source}: {problem}")

    def count(self, counting: Counting) -> None:
        """Decide what each play counts in, once they are checked."""
        seen = set()
        for play in self.logged:
            reason = _why_left_out(play, play.pair in seen, counting)
            seen.add(play.pair)
            if reason in ("", MATCH, REPEAT):
                self.between_people.append(play)
            if reason:
                self.left_out[reason] += 1
            else:
                self.plays.append(play)
        rows = (row for play in self.between_people for row in play.decisions if row.label)
        self.words = {f"choice.{row.choice}": row.label for row in rows} | self.words


def _why_left_out(play: Play, is_rematch: bool, counting: Counting) -> str:
    reasons = {
        BY_HAND: play.left_out,
        CONTRADICTORY: play.problems,
        BOT: play.bot,
        VOID: play.void,
        UNFINISHED: play.finished is False and not counting.unfinished,
        MATCH: play.match,  # playing to win a match is another game, whatever the words
        REPEAT: (is_rematch or not play.first_time) and not counting.repeats,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")
