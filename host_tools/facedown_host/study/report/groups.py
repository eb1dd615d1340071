"""Sorting plays into groups, by numbers and by words, and deciding which of them count."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from facedown_host.analysis.budget import THOROUGH
from facedown_host.analysis.theory import Prediction, prediction, theory_of
from facedown_host.common.errors import UserError
from facedown_host.common.wording import count
from facedown_host.model.game import Game
from facedown_host.model.text import plain_name
from facedown_host.study.log.combine import read_plays
from facedown_host.study.log.plays import Contradiction, Play
from facedown_host.study.log.replay import Checker
from facedown_host.study.report.catalogue import Catalogue, bare, dashed
from facedown_host.study.report.paper import fill_in_versions
from facedown_host.study.report.tally import Tally

PLAIN = "plain"
# Why a play may be left out, in words that follow a number.
CONTRADICTORY, BOT, VOID, UNFINISHED = "with a wrong row", "with a bot", "void", "unfinished"
REPEAT = "by players who had played before"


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

    @property
    def title(self) -> str:
        return self.game.title if self.game and not self.game.labels else plain_name(self.id)

    @cached_property
    def prediction(self) -> Prediction | None:
        return prediction(theory_of(self.game, THOROUGH)) if self.game else None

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
    plays: list[Play] = field(default_factory=list)  # those that count
    left_out: Counter[str] = field(default_factory=Counter)
    words: dict[str, str] = field(default_factory=dict)  # the game's text, as far as it is known
    team: str = ""  # tells apart label sets that have one name and different authors
    name: str = ""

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


def read_groups(
    logs: Sequence[Path], given: Sequence[Game], counting: Counting
) -> tuple[list[Group], list[Play], list[str], list[str]]:
    """The groups, game by game with the plain one first, and then all that `read_plays` gives."""
    plays, strays, copies = read_plays(logs)
    if strays and not plays:
        raise UserError(strays[0])
    if not plays:
        raise NoPlays(f"{', '.join(map(str, logs))}: has no plays yet. Play, and pull again.")
    catalogue = Catalogue(logs, given)
    fill_in_versions(plays, catalogue)
    by_numbers: dict[tuple[str, str], list[Play]] = {}
    for play in plays:
        by_numbers.setdefault((dashed(play.game), play.table), []).append(play)
    groups = []
    for (name, table), own in by_numbers.items():
        found = list(_groups(_variant(name, table, own, catalogue), own, catalogue, counting))
        groups += sorted(found, key=lambda group: bool(group.labels))
    return groups, plays, strays, copies


def _variant(name: str, table: str, plays: list[Play], catalogue: Catalogue) -> Variant:
    """If no known game has this hash, the game of that name is assumed if every play fits it."""
    games = sorted(catalogue.named(name, table), key=lambda game: bool(game.labels))
    if exact := next((game for game in games if game.rules_hash == bare(table)), None):
        return Variant(name, table, exact)
    why = f"No game called {name} is known"
    if games:
        checker, misfits = Checker(games[0]), []
        for play in plays:
            try:
                checker.check(dataclasses.replace(play))
            except Contradiction as problem:
                misfits.append(f"{play.source}: {problem}")
        why = f"The numbers of this {name} are not on file"
        if not misfits:
            note = f"{why}. Every play fits the rules of {games[0].source}, so those are assumed."
            return Variant(name, table, games[0], [note])
        why += f", and {games[0].source} does not fit {count(len(misfits), 'play')} of it"
        why += f" ({' '.join(misfits[:5]).removesuffix('.')})"
    note = f"{why}, so its rows are not checked, and there is no theory. Give its file with --game."
    note += "" if games else catalogue.hint(name)
    return Variant(name, table, None, [note])


def _groups(
    variant: Variant, plays: list[Play], catalogue: Catalogue, counting: Counting
) -> Iterator[Group]:
    by_words: dict[tuple[str, str, Path | None], list[Play]] = {}
    for play in plays:
        labels, rev = dashed(play.labels), play.labels_rev
        # Where no revision is named, only the folder tells one team's words from a namesake's.
        home = catalogue.keeper(play.path, labels, rev) if labels and not rev else None
        by_words.setdefault((labels, rev, home), []).append(play)
    for (labels, rev, _), own in by_words.items():
        log = own[0].path
        group = Group(variant, own[0].labels, rev, catalogue.keeper(log, labels, rev), own)
        wordings = catalogue.wordings(log, variant.id, labels, rev)
        known = {game.labels_rev for game in wordings}
        if re.match("[xX]", rev) and bare(rev) not in known and not own[0].device_log:
            variant.notes.append(
                f"No words with the labels_rev {rev} are on file, and {log.name} has it in"
                f" {count(len(own), 'play')}. Check it against the printed log sheet, or give"
                " the file that was printed with --game."
            )
        if labels and not rev and len(known) > 1:
            variant.notes.append(
                f"{log.name} does not say which revision of {labels} was used in"
                f" {count(len(own), 'play')}, so they are taken together. To tell them apart,"
                " copy labels_rev from each printed log sheet."
            )
        elif wordings and (bare(rev) in known or not rev):
            group.words = dict(wordings[0].text)
        elif variant.game and not (labels or variant.game.labels):
            group.words = dict(variant.game.text)
        _count_plays(group, Checker(variant.game, [game.text for game in wordings]), counting)
        yield group


def _count_plays(group: Group, checker: Checker, counting: Counting) -> None:
    seen = set()
    for play in group.logged:
        try:
            if not play.problems:
                checker.check(play)
        except Contradiction as problem:
            play.problems.append(f"{play.source}: {problem}")
        is_repeat = play.pair in seen or not play.first_time
        seen.add(play.pair)
        if play.problems:
            group.left_out[CONTRADICTORY] += 1
        elif play.bot:
            group.left_out[BOT] += 1
        elif play.void:
            group.left_out[VOID] += 1
        elif play.finished is False and not counting.unfinished:
            group.left_out[UNFINISHED] += 1
        elif is_repeat and not counting.repeats:
            group.left_out[REPEAT] += 1
        else:
            group.plays.append(play)
    logged = {row.choice: row.label for play in group.plays for row in play.decisions if row.label}
    group.words = {f"choice.{choice}": label for choice, label in logged.items()} | group.words
