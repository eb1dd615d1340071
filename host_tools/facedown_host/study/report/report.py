"""From logs to all that a report has to say. Nothing here prints or writes."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from facedown_host.common.wording import count
from facedown_host.model.game import Game
from facedown_host.study.report import pairing
from facedown_host.study.report.compare import Comparison
from facedown_host.study.report.groups import REPEAT, UNFINISHED, Counting, Group, read_groups
from facedown_host.study.report.measures import have_same_choices
from facedown_host.study.report.section import Section
from facedown_host.study.report.teams import find_teams, name_groups


@dataclass
class Report:
    logs: Sequence[Path]
    counting: Counting
    groups: list[Group]
    comparisons: list[Comparison]  # those asked for by name come first
    strays: list[str] = field(default_factory=list)  # rows that belong to no play
    copies: list[str] = field(default_factory=list)  # notes on logs that repeat others
    heading: str = ""  # whose report it is, if not the whole class's
    sections: list[Section] = field(init=False)

    def __post_init__(self) -> None:
        """Tables that are compared share a section, so that they are seen side by side."""
        home = {group.variant: group.variant for group in self.groups}
        for comparison in self.comparisons:
            old, new = home[comparison.y.variant], home[comparison.x.variant]
            home = {variant: new if own is old else own for variant, own in home.items()}
        self.sections = [
            Section(
                [group for group in self.groups if home[group.variant] is own],
                [found for found in self.comparisons if home[found.x.variant] is own],
            )
            for own in dict.fromkeys(home.values())
        ]

    def part(self, heading: str, is_wanted: Callable[[Group], bool]) -> "Report":
        """The report on some groups alone, with the same answers and no word of the others."""
        groups = list(filter(is_wanted, self.groups))
        comparisons = [found for found in self.comparisons if {found.x, found.y} <= set(groups)]
        return Report(self.logs, self.counting, groups, comparisons, heading=heading)

    @property
    def problems(self) -> list[str]:
        """The rows that cannot be right, each with its line."""
        plays = (play for group in self.groups for play in group.logged)
        return self.strays + [problem for play in plays for problem in play.problems]

    @property
    def left_out(self) -> Counter[str]:
        return sum((group.left_out for group in self.groups), Counter())

    def what_was_counted(self) -> list[str]:
        """Sentences on what was counted and left out, and on how to count more."""
        plays = sum(len(group.plays) for group in self.groups)
        pairs = sum(group.pairs for group in self.groups)
        who = count(pairs, "pair" if self.counting.repeats else "first-time pair")
        said = [f"Counted {count(plays, 'play')} by {who}.", left_out_words(self.left_out)]
        if self.left_out[REPEAT]:
            said.append("Add --repeats to count players who had played before.")
        if self.left_out[UNFINISHED]:
            said.append(
                "If a die or the bell ended plays early, add --unfinished to count them, or give a"
                " paper log a column headed finished, with a 1 for each."
            )
        return said + self.copies

    def what_was_assumed(self) -> list[str]:
        unasked = sum(not play.asked for group in self.groups for play in group.plays)
        if self.counting.repeats or not unasked:
            return []
        return [
            f"The players of {count(unasked, 'play')} were not asked whether they had played"
            " before, and are taken to be new to the game."
        ]

    def could_also_compare(self) -> list[str]:
        """A hint, if two tables that a class may have meant to compare have no answer at all."""
        played = [group for group in self.groups if group.plays]
        alone = [section.played[0] for section in self.sections if len(section.played) == 1]
        for x, y in itertools.combinations(alone, 2):
            if have_same_choices(x, y):
                names = ",".join(pairing.full_name(group, played) for group in (x, y))
                return [f"To compare two tables that have the same choices, add --compare {names}."]
        return []


def left_out_words(left_out: Counter[str]) -> str:
    reasons = ", ".join(f"{number:,} {reason}" for reason, number in left_out.items())
    return (
        f"Left out {count(left_out.total(), 'play')}: {reasons}." if reasons else "Left out none."
    )


def make_report(
    logs: Sequence[Path],
    games: Sequence[Game] = (),
    counting: Counting | None = None,
    compare: Iterable[str] = (),
) -> Report:
    """`games` are the user's own, and each of `compare` names two groups. Raises UserError."""
    counting = counting or Counting()
    groups, plays, strays, copies = read_groups(logs, games, counting)
    find_teams(groups)
    played = [group for group in groups if group.plays]
    named = [pairing.by_name(request, played) for request in compare]
    pairings: dict[frozenset[Group], pairing.Pairing] = {}
    for x, y in (*named, *pairing.by_numbers(played, plays), *pairing.by_words(played)):
        pairings.setdefault(frozenset((x, y)), (x, y))
    comparisons = [found for x, y in pairings.values() if (found := Comparison.of(x, y))]
    for found in comparisons:
        found.was_asked_for = (found.x, found.y) in named
    report = Report(logs, counting, groups, comparisons, strays, copies)
    for section in report.sections:
        name_groups(section.groups)
    return report
