"""The report for a terminal: each headline, and the latest answers. The page has the rest."""

import shutil
import statistics
import textwrap
from collections.abc import Iterable, Iterator

import numpy as np

from facedown_host.charts.axes import percent
from facedown_host.common.wording import count, printable
from facedown_host.study.report import verdict
from facedown_host.study.report.debriefs import slides_of
from facedown_host.study.report.groups import Group
from facedown_host.study.report.report import Report
from facedown_host.study.report.section import Section

_PROBLEMS_SHOWN = 50


def summary(report: Report, sections: Iterable[Section]) -> str:
    """On `sections`, which are some or all of the report's."""
    lines = [report.lesson_title, ""] if report.lesson_title else []
    lines += [line for section in sections for line in (*section_lines(section), "")]
    lines.append(" ".join([*report.what_was_counted(), *report.hints()]))
    if any(found.answer == "yes" for found in report.comparisons):
        lines += filter(None, [verdict.luck(len(report.comparisons))])
    return "\n".join(map(_wrapped, lines))


def warnings(report: Report) -> list[str]:
    problems = report.problems
    more = len(problems) - _PROBLEMS_SHOWN
    rest = [f"and {more:,} more. --json lists them all."] if more > 0 else []
    return problems[:_PROBLEMS_SHOWN] + rest


def section_lines(section: Section) -> Iterator[str]:
    yield section.title
    yield from (f"  {note}" for own in section.variants for note in (*own.notes, *own.hints))
    if section.comparisons:
        yield from _answers(section)
        return
    for group in section.groups:
        yield from () if group.is_earlier else _debrief(group)
    if section.has_versions:
        yield f"  {verdict.why_no_answer(section)}"


def _debrief(group: Group) -> Iterator[str]:
    plays = group.between_people
    scores = [float(score) for play in plays for score in play.scores if score is not None]
    mean = f"; mean score {statistics.fmean(scores) + 1e-9:.1f}" if scores else ""
    yield f"  {group.name}: {count(len(plays), 'play')}{mean}"
    for slide in slides_of(group):
        yield f"  {slide.topic} ({slide.basis})"
        yield f"    {slide.headline} {slide.theory}"


def _answers(section: Section) -> Iterator[str]:
    """A line on each version, and then the answers. Their whole debriefs would bury those."""
    shown = {group for found in section.latest for group in (found.x, found.y)}
    for group in section.groups:
        if group in shown:
            yield f"  {group.name}: {'; '.join(_totals(section, group))}"
    for found in section.latest:
        said = verdict.answer(found), verdict.finding(section, found), verdict.what_follows(found)
        yield f"  {' '.join(said)}"
    for measure, groups in section.trends():
        means = (verdict.amount(measure, measure.known_values(group).mean()) for group in groups)
        steps = " -> ".join(f"{g.name} {mean}" for g, mean in zip(groups, means, strict=True))
        yield f"  Trend in {verdict.measure_name(section, measure, groups[0])}: {steps}"


def _totals(section: Section, group: Group) -> Iterator[str]:
    """What the average pair did, so that these figures are those of the answer."""
    yield count(group.pairs, "pair")
    together = {question.step for question in section.questions if not question.side}
    for question in section.questions:
        shares = group.tally.shares(question)
        if not len(shares) or (question.side and question.step in together):
            continue
        where = section.where(question)
        if question.amounts is not None:
            places = verdict.decimal_places(float(np.ptp(question.amounts)))
            told = f"mean choice {verdict.number(float(shares @ question.amounts), places)}"
        else:
            names = (verdict.choice_name(group, choice) for choice in question.choices)
            told = ", ".join(map("{} {}".format, names, map(percent, shares)))
        yield f"{told} ({where})" if where else told
    if not np.isnan(group.tally.scores).all():
        yield f"mean score {np.nanmean(group.tally.scores) + 1e-9:.1f}"


def _wrapped(line: str) -> str:
    return textwrap.fill(
        printable(line),
        min(100, shutil.get_terminal_size().columns),
        subsequent_indent="    " if line.startswith(" ") else "",
        break_on_hyphens=False,
        break_long_words=False,
    )
