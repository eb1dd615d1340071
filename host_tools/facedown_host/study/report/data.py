"""The report for a program: what `--json` prints."""

from typing import Any

from facedown_host.study.report.compare import Change, Comparison
from facedown_host.study.report.debriefs import behaviour_of
from facedown_host.study.report.groups import PLAIN
from facedown_host.study.report.report import Report
from facedown_host.study.report.verdict import luck


def as_json(report: Report) -> dict[str, Any]:
    changes = [(found, change) for found in report.comparisons for change in found.changes]
    notes = [*report.what_was_counted(), *report.what_was_assumed(), *report.hints()]
    notes.append(luck(len(report.comparisons)))
    variants = [variant for section in report.sections for variant in section.variants]
    notes += [note for variant in variants for note in (*variant.notes, *variant.hints)]
    return {
        "format": 1,
        "lessons": [lesson for lesson in report.lessons if lesson],
        "behaviour": [entry for group in report.own_groups for entry in behaviour_of(group)],
        "answers": [
            _both(found) | {"answer": found.answer, "p": found.p} for found in report.comparisons
        ],
        "measures": [
            _both(found) | {"measure": change.measure.kind, "values": change.values} | _gap(change)
            for found, change in changes
            if change.measure.kind != "share"
        ],
        "comparisons": [
            {"game": found.x.variant.id, "table": found.x.variant.table}
            | _both(found)
            | {"choice": change.measure.choice, "shares": change.values}
            | _gap(change)
            for found, change in changes
            if change.measure.kind == "share"
        ],
        "revisions": [
            {
                "game": group.variant.id,
                "table": group.variant.table,
                "labels": group.labels or PLAIN,
                "labels_rev": group.rev,
                "pairs": group.pairs,
                "plays": len(group.plays),
                "left_out": group.left_out.total(),
            }
            for group in report.own_groups
        ],
        "problems": report.problems,
        "notes": list(filter(None, notes)),
    }


def _both(comparison: Comparison) -> dict[str, Any]:
    both = comparison.x, comparison.y
    return {
        "games": [group.variant.id for group in both],
        "tables": [group.variant.table for group in both],
        "labels": [group.labels or PLAIN for group in both],
        "labels_rev": [group.rev for group in both],
    }


def _gap(change: Change) -> dict[str, Any]:
    return {
        "step": change.measure.question.step or None,
        "role": change.measure.question.side or None,
        "pairs": [len(change.x_pairs), len(change.y_pairs)],
        "difference": change.difference,
        "ci": change.interval,
        "p": change.gap.p,
    }
