"""One part of a report: groups with the same choices, which are shown side by side."""

from dataclasses import dataclass
from functools import cached_property

from facedown.rules.state import SEAT_NAMES
from facedown_host.common.wording import listed
from facedown_host.study.report.compare import Change, Comparison
from facedown_host.study.report.groups import Group, Variant
from facedown_host.study.report.measures import Measure, questions
from facedown_host.study.report.tally import Question


@dataclass
class Section:
    groups: list[Group]
    comparisons: list[Comparison]

    @property
    def variants(self) -> list[Variant]:
        return list(dict.fromkeys(group.variant for group in self.groups))

    @property
    def title(self) -> str:
        return listed(dict.fromkeys(variant.title for variant in self.variants))

    @property
    def end(self) -> int:
        """The place of its last play."""
        return max(group.logged[-1].place for group in self.groups)

    @property
    def has_versions(self) -> bool:
        """Whether there is a verdict to give, or one to wait for."""
        return len(self.groups) > 1

    @property
    def played(self) -> list[Group]:
        return [group for group in self.groups if group.plays]

    @cached_property
    def questions(self) -> list[Question]:
        return questions(self.groups)

    @property
    def latest(self) -> list[Comparison]:
        """The comparisons that a later revision has not overtaken, and those made by name."""
        last = {group.label_set: group for group in self.played}
        return [
            found
            for found in self.comparisons
            if found.was_asked_for or last[found.y.label_set] is found.y
        ] or self.comparisons

    def trends(self) -> list[tuple[Measure, list[Group]]]:
        """For each label set that was revised: its surest change, and the groups in order."""
        found = []
        for label_set in dict.fromkeys(group.label_set for group in self.played if group.labels):
            own = [group for group in self.played if group.label_set == label_set]
            plain = [g for g in self.played if g.variant is own[0].variant and not g.labels]
            steps = [*plain[-1:], *own]
            headlines = [c.headline for c in self.comparisons if {c.x, c.y} <= set(steps)]
            if len(steps) > 2 and headlines:
                measure = min(headlines, key=Change.rank).measure
                found.append((measure, [g for g in steps if len(measure.known_values(g))]))
        return found

    def where(self, question: Question) -> str:
        """Whose decision a question is about. Empty where a game has just the one."""
        game, side, parts = self.groups[0].variant.game, question.side, []
        steps = {other.step for other in self.questions if not side or other.side in ("", side)}
        if len(steps) > 1 and question.step:
            ids = list(game.rules.decisions) if game else []
            parts.append(f"{ids[question.step - 1]} step" if ids else f"step {question.step}")
        if side and len(self.questions) > 1:
            parts.append(f"seat {side}" if side in SEAT_NAMES else f"as {side}")
        return ", ".join(parts)
