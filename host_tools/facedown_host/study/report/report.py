"""From logs to all that a report has to say. Nothing here prints."""

import dataclasses
import itertools
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.wording import count, listed
from facedown_host.model.game import Game
from facedown_host.study.log.combine import read_plays
from facedown_host.study.report import pairing
from facedown_host.study.report.catalogue import Catalogue
from facedown_host.study.report.compare import Comparison
from facedown_host.study.report.groups import MATCH, REPEAT, UNFINISHED, Counting, Group, NoPlays
from facedown_host.study.report.lessons import chosen_lessons, lesson_name, lessons_of
from facedown_host.study.report.measures import have_same_choices
from facedown_host.study.report.paper import fill_in_versions, tables_assumed
from facedown_host.study.report.remembered import Remembered
from facedown_host.study.report.section import Section
from facedown_host.study.report.sorting import keep_lessons, sorted_groups
from facedown_host.study.report.teams import find_teams, name_groups, name_tables_too


@dataclass
class Report:
    logs: Sequence[Path]
    counting: Counting
    groups: list[Group]
    comparisons: list[Comparison]  # those asked for by name come first
    lessons: list[str]  # those that it is on
    every_lesson: list[str]  # in the logs, oldest first
    strays: list[str] = field(default_factory=list)  # rows that belong to no play
    notes: list[str] = field(default_factory=list)  # on how the logs were read
    heading: str = ""  # whose report it is, if not the whole class's

    @cached_property
    def sections(self) -> list[Section]:
        """Tables that are compared share a section, so that they are seen side by side."""
        home = {group.variant: group.variant for group in self.groups}
        for comparison in self.comparisons:
            old, new = home[comparison.y.variant], home[comparison.x.variant]
            home = {variant: new if own is old else own for variant, own in home.items()}
        return [
            Section(
                [group for group in self.groups if home[group.variant] is own],
                [found for found in self.comparisons if home[found.x.variant] is own],
            )
            for own in dict.fromkeys(home.values())
        ]

    def part(self, heading: str, is_wanted: Callable[[Group], bool]) -> "Report":
        """The report on some groups alone, with the same answers and no word of the others."""
        groups = list(filter(is_wanted, self.groups))
        found = [own for own in self.comparisons if {own.x, own.y} <= set(groups)]
        return dataclasses.replace(
            self, groups=groups, comparisons=found, strays=[], notes=[], heading=heading
        )

    @property
    def own_groups(self) -> list[Group]:
        """Without those that were brought from earlier lessons."""
        return [group for group in self.groups if not group.is_earlier]

    @property
    def lesson_title(self) -> str:
        """Empty for logs that name no lessons."""
        if self.every_lesson == [""]:
            return ""
        is_all = len(self.lessons) > 1 and self.lessons == self.every_lesson
        return "Every lesson" if is_all else listed(map(lesson_name, self.lessons))

    @property
    def problems(self) -> list[str]:
        """The rows that cannot be right, each with its line."""
        plays = (play for group in self.groups for play in group.logged)
        return self.strays + [problem for play in plays for problem in play.problems]

    @property
    def left_out(self) -> Counter[str]:
        return sum((group.left_out for group in self.own_groups), Counter())

    @property
    def judged(self) -> list[Group]:
        """The groups that have other versions to be compared with."""
        return [g for own in self.sections if own.has_versions for g in own.groups]

    def what_was_counted(self) -> list[str]:
        plays = sum(len(group.between_people) for group in self.own_groups)
        never = {why: n for why, n in self.left_out.items() if why not in (MATCH, REPEAT)}
        said = [f"Counted {count(plays, 'play')} between people.", *_left_out("Left out", never)]
        if judged := self.judged:
            plays, pairs = sum(len(g.plays) for g in judged), sum(g.pairs for g in judged)
            who = count(pairs, "pair" if self.counting.repeats else "first-time pair")
            said.append(f"Versions are compared on {count(plays, 'play')} by {who}.")
            also = {why: sum(group.left_out[why] for group in judged) for why in (MATCH, REPEAT)}
            said += _left_out("That leaves out", also)
        return said + self.notes

    def what_was_assumed(self) -> list[str]:
        unasked = sum(not play.asked for group in self.judged for play in group.plays)
        if self.counting.repeats or not unasked:
            return []
        return [
            f"The players of {count(unasked, 'play')} were not asked whether they had played"
            " before, and are taken to be new to the game."
        ]

    def hints(self) -> list[str]:
        """On the command's options. No page has them, since the studio shows the pages too."""
        said = []
        if others := [f'"{own or "none"}"' for own in self.every_lesson if own not in self.lessons]:
            said.append(f"For other plays, add --lesson and {listed([*others, 'all'], 'or')}.")
        if any(group.left_out[REPEAT] for group in self.judged):
            said.append("Add --repeats to compare players who had played before.")
        if self.left_out[UNFINISHED]:
            said.append(
                "If a die or the bell ended plays early, add --unfinished to count them, or give a"
                " paper log a column headed finished, with a 1 for each."
            )
        played = [group for group in self.groups if group.plays]
        alone = [section.played[0] for section in self.sections if len(section.played) == 1]
        for x, y in itertools.combinations(alone, 2):
            if have_same_choices(x, y):
                names = ",".join(pairing.full_name(group, played) for group in (x, y))
                return [*said, f"To compare two tables of the same choices, add --compare {names}."]
        return said


def _left_out(opening: str, numbers: dict[str, int]) -> list[str]:
    reasons = ", ".join(f"{number:,} {why}" for why, number in numbers.items() if number)
    return [f"{opening} {count(sum(numbers.values()), 'play')}: {reasons}."] if reasons else []


def make_report(
    logs: Sequence[Path],
    games: Sequence[Game] = (),
    counting: Counting | None = None,
    compare: Iterable[str] = (),
    lessons: Collection[str] = (),
    is_workshop: bool = False,
) -> Report:
    """`games` are the user's own, and each of `compare` names two groups. Raises UserError.

    A workshop gives all its games, and only its report changes what a folder remembers.
    """
    counting = counting or Counting()
    plays, strays, notes = read_plays(logs)
    if strays and not plays:
        raise UserError(strays[0])
    if not plays:
        raise NoPlays(f"{', '.join(map(str, logs))}: has no plays yet. Play, and pull again.")
    every_lesson = lessons_of(plays)
    lessons = chosen_lessons(every_lesson, lessons)
    catalogue = Catalogue(logs, games, is_workshop)
    notes += tables_assumed(plays, catalogue)
    memories = Remembered.recall(plays)
    fill_in_versions(plays, catalogue)
    groups = sorted_groups(plays, catalogue)
    find_teams(groups)
    name_groups(groups)
    groups = keep_lessons(groups, lessons)
    for group in groups:
        group.check()
        group.count(counting)
    for memory in memories if is_workshop else ():
        memory.save()
    comparisons = comparisons_of([group for group in groups if group.plays], compare)
    report = Report(logs, counting, groups, comparisons, lessons, every_lesson, strays, notes)
    for section in report.sections:
        name_tables_too(section.groups)
    return report


def comparisons_of(played: Sequence[Group], compare: Iterable[str] = ()) -> list[Comparison]:
    named = [pairing.by_name(request, played) for request in compare]
    pairings: dict[frozenset[Group], pairing.Pairing] = {}
    for x, y in (*named, *pairing.by_numbers(played), *pairing.by_words(played)):
        # An earlier revision had its answer in its own lesson. Today's plain plays would change it.
        if not y.is_earlier or (x, y) in named:
            pairings.setdefault(frozenset((x, y)), (x, y))
    return [found for x, y in pairings.values() if (found := Comparison.of(x, y, (x, y) in named))]
