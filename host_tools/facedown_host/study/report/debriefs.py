"""A group's debrief, in the group's own words, and its plays written out."""

import dataclasses
import itertools
from collections import Counter
from operator import attrgetter
from typing import Any

from facedown.rules.state import SEAT_NAMES
from facedown_host.analysis.advice import advice_for
from facedown_host.charts.axes import Scale
from facedown_host.charts.points import Dots, Pile
from facedown_host.charts.series import Columns, Series
from facedown_host.common.wording import capitalised
from facedown_host.study.debrief.debrief import Debrief
from facedown_host.study.debrief.slide import Slide, basis
from facedown_host.study.log.plays import Play
from facedown_host.study.report import verdict
from facedown_host.study.report.compare import Comparison
from facedown_host.study.report.groups import PLAIN, Group
from facedown_host.study.report.measures import in_order
from facedown_host.study.report.section import Section


def debrief_of(*groups: Group) -> Debrief | None:
    """Of one table, in the first group's words. None without its rules, or plays between people."""
    plays = sorted((play for own in groups for play in own.between_people), key=attrgetter("place"))
    if not (plays and (game := groups[0].variant.game)):
        return None
    words = game.text | groups[0].words
    worded = dataclasses.replace(game, templates=words, stored_labels_rev=game.labels_rev)
    return Debrief(worded, plays, advice_for(game))


def answer_slide(section: Section, comparison: Comparison) -> Slide:
    """The change that an answer rests on, with a dot for each pair."""
    change, x, y = comparison.headline, comparison.x, comparison.y
    measure = change.measure
    piles = [
        Pile(group.name, own.tolist(), mean := float(own.mean()), verdict.amount(measure, mean))
        for group, own in ((x, change.x_pairs), (y, change.y_pairs))
    ]
    return Slide(
        capitalised(verdict.measure_name(section, measure, y)),
        f"{verdict.answer(comparison)} {verdict.finding(section, comparison)}",
        f"{2 * (comparison.x_pairs + y.pairs):,} people, with a dot for each pair",
        "",
        (Dots(piles, Scale([measure.low, measure.high], measure.is_share)),),
    )


def slides_of(group: Group) -> list[Slide]:
    if debrief := debrief_of(group):
        return debrief.slides
    slides = []
    for (step, side), (counts, people) in _without_rules(group).items():
        names = [group.label(choice) for choice in in_order(counts)]
        chart = Columns(names, [Series("", [counts[c] for c in in_order(counts)])], "Times chosen")
        told = ", ".join(f"“{group.label(c)}” {n:,}" for c, n in counts.most_common(4))
        headline = f"Times chosen: {told}{', and others' * (len(counts) > 4)}."
        rests_on = basis(counts.total(), "choice", people)
        slides.append(Slide(f"Step {step}, {side}", headline, rests_on, "", (chart,)))
    return slides


def behaviour_of(group: Group) -> list[dict[str, Any]]:
    """Without the rules, nothing says what a mover had seen."""
    debrief = debrief_of(group)
    entries = debrief.behaviour() if debrief else [
        {"step": str(step), "role": side, "given": {}, "counts": dict(counts), "theory": None}
        for (step, side), (counts, _) in _without_rules(group).items()
    ]  # fmt: skip
    version = {"game": group.variant.id, "labels": group.labels or PLAIN}
    version |= {"table": group.variant.table, "labels_rev": group.rev}
    return [entry | version for entry in entries]


def _without_rules(group: Group) -> dict[tuple[int, str], tuple[Counter[str], set[object]]]:
    """By step and side: how often each choice was made, and by whom."""
    found: dict[tuple[int, str], tuple[Counter[str], set[object]]] = {}
    for play in group.between_people:
        for row in play.decisions:
            place = row.step, row.role or SEAT_NAMES[row.seat]
            counts, people = found.setdefault(place, (Counter(), set()))
            counts[row.choice] += 1
            people.add(play.players[row.seat] or (play.pair, row.seat))
    return dict(sorted(found.items()))


def transcript(play: Play, group: Group) -> str:
    """`Blue/Red · Red/Red`, or where players take turns `3 › Accept`."""
    return " · ".join(
        " › ".join(
            "/".join(group.label(row.choice) for row in sorted(own, key=attrgetter("seat")))
            for _, own in itertools.groupby(rows, attrgetter("step"))
        )
        for _, rows in itertools.groupby(play.decisions, attrgetter("round"))
    )
