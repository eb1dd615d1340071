"""The report for a terminal, and for a program."""

import shutil
import statistics
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from facedown_host.common.wording import count, printable
from facedown_host.study.report.compare import Comparison, Contrast
from facedown_host.study.report.findings import Findings, final_scores, thinking_seconds
from facedown_host.study.report.study import PLAIN, Revision, Study, Table
from facedown_host.study.report.verdict import choice_name, percent


def summary(study: Study, found: Sequence[Findings]) -> str:
    width = min(100, shutil.get_terminal_size().columns)
    lines = [line for findings in found for line in _table_lines(findings)]
    wrapped = []
    for line in [*lines, *study.counting()]:
        indent = " " * (len(line) - len(line.lstrip()))
        wrapped.append(
            textwrap.fill(
                printable(line),
                width,
                subsequent_indent=indent,
                break_on_hyphens=False,
                break_long_words=False,
            )
        )
    return "\n".join(wrapped)


def _table_lines(findings: Findings) -> Iterator[str]:
    table = findings.table
    yield table.title + (f" (table {table.hash})" if table.hash else "")
    for revision in table.revisions:
        yield f"  {revision.name}: {', '.join(_totals(revision))}"
        for question in findings.questions:
            if counts := question.counts(revision.plays):
                name = findings.name(question)
                tally = (f"{choice_name(revision, c)} x{counts[c]:,}" for c in question.choices)
                yield f"    {name}{name and ': '}{', '.join(tally)}"
    if findings.prediction:
        yield f"  {findings.prediction.sentence}"
    yield from (f"  {note}" for note in table.notes)
    yield ""
    for contrast in findings.contrasts:
        yield f"  {contrast.y.name} against {contrast.x.name}"
        yield f"    {' '.join(findings.verdict(contrast))}"
    if not findings.contrasts:
        yield f"  {findings.why_no_verdict()}"
    elif len(table.played) > 2:
        focus, points = findings.trend()
        steps = (f"{point.revision.name} {percent(point.share.value)}" for point in points)
        name = findings.name(focus.question)
        yield f"  Trend in {focus.choice}{name and f' ({name})'}: {' -> '.join(steps)}"
    yield ""


def _totals(revision: Revision) -> Iterator[str]:
    yield count(len(revision.pairs), "pair")
    if scores := final_scores(revision):
        yield f"mean score {statistics.fmean(scores):.1f}"
    if seconds := thinking_seconds(revision):
        yield f"{statistics.median(seconds):.1f} s to choose"
    if revision.left_out:
        yield f"{count(revision.left_out.total(), 'play')} left out"


def as_json(study: Study, found: Sequence[Findings]) -> dict[str, Any]:
    return {
        "format": 1,
        "comparisons": [
            _comparison_json(findings.table, contrast, comparison)
            for findings in found
            for contrast in findings.contrasts
            for comparison in contrast.comparisons
        ],
        "revisions": [
            {
                "game": table.id,
                "table": table.hash,
                "labels": revision.labels or PLAIN,
                "labels_rev": revision.rev,
                "pairs": len(revision.pairs),
                "plays": len(revision.plays),
                "left_out": revision.left_out.total(),
            }
            for table in study.tables
            for revision in table.revisions
        ],
        "problems": study.problems,
        "notes": study.counting() + [note for table in study.tables for note in table.notes],
    }


def _comparison_json(table: Table, contrast: Contrast, comparison: Comparison) -> dict[str, Any]:
    both = contrast.x, contrast.y
    return {
        "game": table.id,
        "table": table.hash,
        "step": comparison.question.step,
        "role": comparison.question.side or None,
        "labels": [revision.labels or PLAIN for revision in both],
        "labels_rev": [revision.rev for revision in both],
        "choice": comparison.choice,
        "pairs": [len(comparison.x_pairs), len(comparison.y_pairs)],
        "shares": [comparison.x.value, comparison.y.value],
        "difference": comparison.difference.value,
        "ci": [comparison.difference.low, comparison.difference.high],
        "p": comparison.p,
    }
