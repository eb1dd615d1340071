"""Sorting plays by table and by revision of the labels, and deciding which of them count."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.wording import count
from facedown_host.model.game import Game
from facedown_host.model.text import plain_name
from facedown_host.study.log.columns import hex_cell
from facedown_host.study.log.plays import Contradiction, Play, read_plays
from facedown_host.study.log.replay import check_play
from facedown_host.study.report.catalogue import Catalogue, bare, dashed

PLAIN = "plain"
# Why a play may be left out, in words that follow a number.
CONTRADICTORY, BOT, UNFINISHED = "with a wrong row", "with a bot", "unfinished"
REPEAT = "by players who had played before"


class NoPlays(UserError):
    pass


@dataclass(eq=False)
class Revision:
    """One variant in one set of words."""

    labels: str  # empty for the plain game
    rev: str
    words: dict[str, str]  # the game's text, as far as it is known
    number: int = 0  # among those of its label set, from 1; 0 if it is the only one
    plays: list[Play] = field(default_factory=list)  # those that count
    left_out: Counter[str] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        return (self.labels or PLAIN) + (f" v{self.number}" if self.number else "")

    @cached_property
    def pairs(self) -> list[list[Play]]:
        pairs: dict[tuple[str, str], list[Play]] = {}
        for play in self.plays:
            pairs.setdefault(play.pair, []).append(play)
        return list(pairs.values())

    def label(self, choice: str) -> str:
        return self.words.get(f"choice.{choice}") or choice


@dataclass
class Variant:
    """One game with one set of numbers."""

    id: str
    table: str  # the hash of its numbers, as the log has it
    game: Game | None  # None if its rules are unknown
    revisions: list[Revision] = field(default_factory=list)  # the plain game first
    notes: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.game.title if self.game and not self.game.labels else plain_name(self.id)

    @property
    def played(self) -> list[Revision]:
        return [revision for revision in self.revisions if revision.plays]


@dataclass
class Study:
    logs: Sequence[Path]
    repeats: bool  # whether players who had played before are counted
    variants: list[Variant]
    problems: list[str]  # rows that cannot be right, each with its line

    @property
    def revisions(self) -> list[Revision]:
        return [revision for variant in self.variants for revision in variant.revisions]

    @property
    def left_out(self) -> Counter[str]:
        return sum((revision.left_out for revision in self.revisions), Counter())

    def what_was_counted(self) -> list[str]:
        """Sentences on what was counted, what was not, and what was assumed."""
        plays = [play for revision in self.revisions for play in revision.plays]
        pairs = sum(len(revision.pairs) for revision in self.revisions)
        who = count(pairs, "pair" if self.repeats else "first-time pair")
        said = [f"Counted {count(len(plays), 'play')} by {who}.", left_out_words(self.left_out)]
        if self.left_out[REPEAT]:
            said.append("Add --repeats to count players who had played before.")
        if not self.repeats and (unasked := sum(not play.asked for play in plays)):
            said.append(
                f"The players of {count(unasked, 'play')} were not asked whether they had played"
                " before, and are taken to be new to the game."
            )
        return said


def left_out_words(left_out: Counter[str]) -> str:
    reasons = ", ".join(f"{number:,} {reason}" for reason, number in left_out.items())
    return (
        f"Left out {count(left_out.total(), 'play')}: {reasons}." if reasons else "Left out none."
    )


def read_study(logs: Sequence[Path], given: Sequence[Game] = (), repeats: bool = False) -> Study:
    plays, problems = read_plays(logs)
    if problems and not plays:
        raise UserError(problems[0])
    if not plays:
        raise NoPlays(f"{', '.join(map(str, logs))}: has no plays yet. Play, and pull again.")
    catalogue = Catalogue(logs, given)
    variants = []
    for variant, own in _variants(plays, catalogue):
        _add_revisions(variant, own, catalogue, repeats)
        variants.append(variant)
        problems += [problem for play in own for problem in play.problems]
    return Study(logs, repeats, variants, problems)


def _variants(plays: list[Play], catalogue: Catalogue) -> Iterator[tuple[Variant, list[Play]]]:
    """A play on paper is of the game as it stands, so it joins any pulled plays of that."""
    versions = {name: catalogue.named(dashed(name)) for name in {play.game for play in plays}}
    groups: dict[tuple[str, str], list[Play]] = {}
    for play in plays:
        if not play.table and versions[play.game]:
            current = versions[play.game][0].rules_hash
            play.table = hex_cell(current)
            plain = [g for g in versions[play.game] if g.rules_hash == current and not g.labels]
            if plain and not (play.labels or play.labels_rev):
                play.labels_rev = hex_cell(plain[0].labels_rev)
        groups.setdefault((dashed(play.game), play.table), []).append(play)
    for (name, table_hash), own in groups.items():
        games = sorted(versions[own[0].game], key=lambda game: bool(game.labels))
        variant = Variant(
            name, table_hash, next((g for g in games if g.rules_hash == bare(table_hash)), None)
        )
        if not variant.game:
            _assume_rules(variant, own, games, catalogue)
        yield variant, own


def _assume_rules(
    variant: Variant, plays: list[Play], games: list[Game], catalogue: Catalogue
) -> None:
    """For a hash that no known game has: the game of that name, if every play fits its rules."""
    why = f"No game called {variant.id} is known.{catalogue.hint(variant.id)}"
    if games:
        misfits = []
        for play in plays:
            try:
                check_play(dataclasses.replace(play), games[0], {})
            except Contradiction as problem:
                misfits.append(f"{play.source}: {problem}")
        if not misfits:
            variant.game = games[0]
            variant.notes.append(
                f"Table {variant.table} is not on file. Every play fits the rules of"
                f" {games[0].source}, so those are assumed."
            )
            return
        why = (
            f"Table {variant.table} is not on file, and {games[0].source} does not fit"
            f" {count(len(misfits), 'play')} of it. {' '.join(misfits[:5])}"
        )
    variant.notes.append(
        f"{why} So its rows are not checked, and there is no theory: give its file with --game."
    )


def _add_revisions(
    variant: Variant, plays: list[Play], catalogue: Catalogue, repeats: bool
) -> None:
    groups: dict[tuple[str, str], list[Play]] = {}
    for play in plays:
        groups.setdefault((dashed(play.labels), play.labels_rev), []).append(play)
    in_all = Counter(labels for labels, _ in groups)
    so_far: Counter[str] = Counter()
    for (labels, rev), own in groups.items():
        worded = variant.game and catalogue.worded(variant.game, labels, rev)
        revision = Revision(own[0].labels, rev, dict(worded.text) if worded else {})
        so_far[labels] += 1
        revision.number = so_far[labels] if in_all[labels] > 1 else 0
        _count_plays(revision, own, variant.game, repeats)
        variant.revisions.append(revision)
    variant.revisions.sort(key=lambda revision: bool(revision.labels))


def _count_plays(revision: Revision, plays: list[Play], game: Game | None, repeats: bool) -> None:
    texts = [*(game.text.items() if game else ()), *revision.words.items()]
    names = {f"{key.split('.')[0]}.{text.casefold()}": key.partition(".")[2] for key, text in texts}
    seen = set()
    for play in plays:
        try:
            if not play.problems:
                check_play(play, game, names)
        except Contradiction as problem:
            play.problems.append(f"{play.source}: {problem}")
        is_repeat = play.pair in seen or not play.first_time
        seen.add(play.pair)
        if play.problems:
            revision.left_out[CONTRADICTORY] += 1
        elif play.bot:
            revision.left_out[BOT] += 1
        elif play.finished is False:
            revision.left_out[UNFINISHED] += 1
        elif is_repeat and not repeats:
            revision.left_out[REPEAT] += 1
        else:
            revision.plays.append(play)
            for row in play.decisions:
                if row.label:
                    revision.words.setdefault(f"choice.{row.choice}", row.label)
