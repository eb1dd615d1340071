"""`facedown report`, from logs to what the user sees."""

import os
import shutil
import statistics
import sys
import textwrap
import webbrowser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from facedown_host.common.errors import UserError
from facedown_host.common.wording import count, printable
from facedown_host.model.game import Game
from facedown_host.study.report.compare import Comparison, Contrast
from facedown_host.study.report.findings import Findings, final_scores, thinking_seconds
from facedown_host.study.report.study import (
    CONTRADICTORY,
    PLAIN,
    Revision,
    Study,
    Variant,
    read_study,
)
from facedown_host.study.report.verdict import choice_name, percent

DEFAULT_PAGE = "facedown-report.html"
_PROBLEMS_SHOWN = 50


def examine(
    logs: Sequence[Path], games: Sequence[Game], repeats: bool
) -> tuple[Study, list[Findings]]:
    """Names the rows that cannot be right. Raises UserError if they leave no play at all."""
    study = read_study(logs, games, repeats)
    for problem in study.problems[:_PROBLEMS_SHOWN]:
        print(f"warning: {problem}", file=sys.stderr)
    if (more := len(study.problems) - _PROBLEMS_SHOWN) > 0:
        print(f"warning: and {more:,} more. --json lists them all.", file=sys.stderr)
    if set(study.left_out) == {CONTRADICTORY} and not any(r.plays for r in study.revisions):
        raise UserError(
            "every play has a row that cannot be right. Correct the lines named above, or, if the"
            " game had other rules, give its file with --game."
        )
    return study, [Findings(variant) for variant in study.variants]


def write_report(study: Study, found: Sequence[Findings], out: Path) -> None:
    from facedown_host.study.report.page import page

    if out.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"{out}: the report is a web page. Give --out a name that ends in .html.")
    out.write_text(page(study, found), encoding="utf-8")
    print(summary(study, found))
    print(f"Wrote {out}.")


def open_page(path: Path) -> None:
    """Only where there is a screen: without one, a text browser would take over the terminal."""
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if has_display or sys.platform in ("win32", "darwin"):
        webbrowser.open(path.resolve().as_uri())


def summary(study: Study, found: Sequence[Findings]) -> str:
    width = min(100, shutil.get_terminal_size().columns)
    lines = [line for findings in found for line in _variant_lines(findings)]
    wrapped = []
    for line in [*lines, *study.what_was_counted()]:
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


def _variant_lines(findings: Findings) -> Iterator[str]:
    variant = findings.variant
    yield variant.title + (f" (table {variant.table})" if variant.table else "")
    for revision in variant.revisions:
        yield f"  {revision.name}: {', '.join(_totals(revision))}"
        for question in findings.questions:
            if counts := question.counts(revision.plays):
                name = findings.name(question)
                tally = (f"{choice_name(revision, c)} x{counts[c]:,}" for c in question.choices)
                yield f"    {name}{name and ': '}{', '.join(tally)}"
    if findings.prediction:
        yield f"  {findings.prediction.sentence}"
    yield from (f"  {note}" for note in variant.notes)
    yield ""
    for contrast in findings.contrasts:
        yield f"  {contrast.y.name} against {contrast.x.name}"
        yield f"    {' '.join(findings.verdict(contrast))}"
    if not findings.contrasts:
        yield f"  {findings.why_no_verdict()}"
    elif len(variant.played) > 2:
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
            _comparison_json(findings.variant, contrast, comparison)
            for findings in found
            for contrast in findings.contrasts
            for comparison in contrast.comparisons
        ],
        "revisions": [
            {
                "game": variant.id,
                "table": variant.table,
                "labels": revision.labels or PLAIN,
                "labels_rev": revision.rev,
                "pairs": len(revision.pairs),
                "plays": len(revision.plays),
                "left_out": revision.left_out.total(),
            }
            for variant in study.variants
            for revision in variant.revisions
        ],
        "problems": study.problems,
        "notes": study.what_was_counted()
        + [note for variant in study.variants for note in variant.notes],
    }


def _comparison_json(
    variant: Variant, contrast: Contrast, comparison: Comparison
) -> dict[str, Any]:
    both = contrast.x, contrast.y
    return {
        "game": variant.id,
        "table": variant.table,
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
