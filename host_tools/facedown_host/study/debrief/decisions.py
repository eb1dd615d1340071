"""Slides on one decision: what people chose, and how that went with what they had seen."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from facedown_host.analysis.advice import Advice
from facedown_host.analysis.words import is_amount
from facedown_host.charts.axes import figure, percent
from facedown_host.charts.series import Columns, Lines, Series
from facedown_host.study.debrief import sights
from facedown_host.study.debrief.answers import (
    Answer,
    Mix,
    Question,
    counts_of,
    mean_of,
    theory_for,
)
from facedown_host.study.debrief.bands import Bands
from facedown_host.study.debrief.phrases import (
    few,
    resting_on,
    theory_in_words,
    theory_line,
    theory_on,
)
from facedown_host.study.debrief.sights import Sight
from facedown_host.study.debrief.slide import Slide

_MOST_COLUMNS = 22
_MOST_SPLITS = 3
ENOUGH = 3  # answers. A headline that rests on fewer may well be a fluke.
_ENOUGH_FOR_PERCENT = 10


class Group(NamedTuple):
    """The answers that were given after seeing the same thing."""

    label: str
    phrase: str
    answers: list[Answer]
    is_number: bool = False


def columns_of(question: Question, most: int = _MOST_COLUMNS) -> tuple[list[str], dict[str, int]]:
    """A chart's labels for the choices, and each choice's place among them."""
    if question.is_amount:
        bands = Bands(map(int, question.choices), most)
        return bands.labels, {choice: bands.place(int(choice)) for choice in question.choices}
    places = {choice: place for place, choice in enumerate(question.choices)}
    return [question.label(choice) for choice in places], places


def shares_in(question: Question, weights: Mix | Counter[str]) -> list[float]:
    """Counts or a mix, as a share for each of `columns_of`."""
    labels, places = columns_of(question)
    sums = [0.0] * len(labels)
    for choice, weight in weights.items():
        sums[places[choice]] += float(weight)
    return [part / sum(sums) for part in sums]


def what_was_chosen(question: Question) -> str:
    counts = counts_of(question.answers)
    most, total = max(counts.values()), counts.total()
    top = [question.quoted(choice) for choice in question.choices if counts[choice] == most]
    if most == total:
        return f"Every choice was {top[0]}."
    if question.is_amount:
        mean = f"The average choice was {figure(mean_of(counts))}"
        return f"{mean}, and the commonest was {top[0]}." if len(top) == 1 else f"{mean}."
    if len(top) > 1:
        return f"{few(top)} were each chosen {percent(most / total)} of the time."
    return f"{top[0]} was chosen most: {percent(most / total)} of the time."


def choice_slide(question: Question, advice: Advice) -> Slide:
    answers, mix = question.answers, theory_for(question.answers)
    shares = shares_in(question, counts_of(answers))
    labels, places = columns_of(question)
    expected = [share or None for share in shares_in(question, mix)] if mix else []
    # A share of 100% for theory's one amount would flatten the class's columns.
    sole = places[min(mix)] if mix and len(mix) == 1 and question.is_amount else None
    values = [share or None if question.is_amount else share for share in shares]
    series = Series("", values, expected if sole is None else ())
    chart = Columns(labels, [series], "Share of choices", as_percent=True, theory_at=sole)
    theory = f"{theory_on(question, advice, answers)} {advice.on_grudges}".strip()
    return Slide(question.topic, what_was_chosen(question), resting_on(answers), theory, (chart,))


def splits(question: Question) -> Iterator[tuple[str, list[Group]]]:
    """For each thing that differed in what the movers had seen: its name, and its groups."""
    seen: dict[str, dict[Sight, list[Answer]]] = {}
    for answer in question.answers:
        for sight in answer.moment.sights:
            seen.setdefault(sight.key, {}).setdefault(sight, []).append(answer)
    found = [(key, own) for key, own in seen.items() if len(own) > 1]
    if not found and len(question.game.rules.decisions) == 1:
        after: dict[Sight, list[Answer]] = {}
        for choice, answers in _by_last_round(question).items():
            after[sights.last_round(question.game, choice)] = answers
        found = [("", after)] * (len(after) > 1)
    for key, own in found[:_MOST_SPLITS]:
        name, groups = next(iter(own)).name, _in_order(question, own)
        blind = [a for a in question.answers if all(s.key != key for s in a.moment.sights)]
        if key and blind:
            groups.append(Group("Not seen", f"without seeing “{name}”", blind))
        yield name, groups


def _by_last_round(question: Question) -> dict[str, list[Answer]]:
    found: dict[str, list[Answer]] = {}
    for answer in question.answers:
        if answer.before:
            found.setdefault(answer.before, []).append(answer)
    return found


def _in_order(question: Question, seen: dict[Sight, list[Answer]]) -> list[Group]:
    """Numbers lie evenly along the axis, so some of their groups may be empty."""
    if not all(is_amount(sight.value) for sight in seen):
        offers = (offer for pair in question.game.rules.decisions.values() for offer in pair)
        order = [question.label(choice) for offer in offers for choice in offer]
        order += sorted(sight.value for sight in seen)  # cards have no order of their own
        ordered = sorted(seen, key=lambda sight: order.index(sight.value))
        return [Group(sight.value, sight.phrase, seen[sight]) for sight in ordered]
    bands, any_sight = Bands((int(sight.value) for sight in seen), _MOST_COLUMNS), next(iter(seen))
    before, _, after = any_sight.phrase.rpartition(any_sight.value)
    groups = [Group(label, before + label + after, [], True) for label in bands.labels]
    for sight, answers in seen.items():
        groups[bands.place(int(sight.value))].answers.extend(answers)
    return groups


def split_slide(question: Question, advice: Advice, name: str, groups: list[Group]) -> Slide:
    met = [group for group in groups if group.answers]
    telling = [group for group in met if len(group.answers) >= ENOUGH]
    telling = telling if len(telling) > 1 else met
    # Along a scale, the two groups that differ most would often be a fluke. Its ends are not.
    if all(group.is_number for group in telling):
        telling = [telling[0], telling[-1]]
    draw = _amounts_by_group if question.is_amount else _choices_by_group
    headline, chart = draw(question, name, groups, list(itertools.combinations(telling, 2)))
    theory = theory_line(advice, _theory_by_group(question, met), question.answers)
    answers = [answer for group in met for answer in group.answers]
    return Slide(question.topic, headline, resting_on(answers), theory, (chart,))


def _amounts_by_group(
    question: Question, name: str, groups: list[Group], pairs: list[tuple[Group, Group]]
) -> tuple[str, Lines]:
    means = {own.label: mean_of(counts_of(own.answers)) for own in groups if own.answers}
    x, y = max(pairs, key=lambda pair: abs(means[pair[0].label] - means[pair[1].label]))
    headline = f"The average choice was {figure(means[x.label])} {x.phrase}"
    headline += f", and {figure(means[y.label])} {y.phrase}."
    labels, mixes = [own.label for own in groups], [theory_for(own.answers) for own in groups]
    theory = [mean_of(mix) if mix else None for mix in mixes]
    series = Series("Average", [means.get(label) for label in labels], theory)
    cloud = Counter(
        (place, float(answer.choice)) for place, own in enumerate(groups) for answer in own.answers
    )
    return headline, Lines(labels, [series], "What they chose", name, cloud=cloud)


def _choices_by_group(
    question: Question, name: str, groups: list[Group], pairs: list[tuple[Group, Group]]
) -> tuple[str, Columns]:
    """The headline tells of the choice whose share differs most within one of the pairs."""
    tallies = {group.label: counts_of(group.answers) for group in groups}

    def gap(candidate: tuple[str, tuple[Group, Group]]) -> Fraction:
        choice, pair = candidate
        x, y = (Fraction(tallies[own.label][choice], len(own.answers)) for own in pair)
        return abs(x - y)

    def times(group: Group) -> str:
        return f"{tallies[group.label][choice]:,} of {len(group.answers):,}"

    chosen = filter(counts_of(question.answers).get, question.choices)
    choice, (x, y) = max(itertools.product(chosen, pairs), key=gap)
    often = [f"{times(x)} times", times(y)]
    if min(len(x.answers), len(y.answers)) >= _ENOUGH_FOR_PERCENT:
        a, b = (percent(tallies[own.label][choice] / len(own.answers)) for own in (x, y))
        often = [f"{a} of the time", b]
    headline = f"{question.quoted(choice)} was chosen {often[0]} {x.phrase}"
    headline += f", and {often[1]} {y.phrase}."
    series = [
        Series(question.label(own), [t[own] / t.total() if t else None for t in tallies.values()])
        # The headline's choice is at the foot of each column, where heights can be compared.
        for own in sorted(question.choices, key=lambda own: own != choice)
    ]
    mixes = [theory_for(group.answers) or {} for group in groups]
    row = ["A mix" if len(mix) > 1 else "".join(map(question.label, mix)) for mix in mixes]
    up = f"How often it was {question.quoted(choice)}"
    notes = [times(group) for group in groups]
    return headline, Columns(
        list(tallies), series, up, name, as_percent=True, stacked=True, notes=notes, theory_row=row
    )


def _theory_by_group(question: Question, groups: Sequence[Group]) -> str:
    said = [
        (words, own.phrase) for own in groups if (words := theory_in_words(question, own.answers))
    ]
    if other := next((own for own in reversed(said) if own[0] != said[0][0]), None):
        return f"{' '.join(said[0])}; {' '.join(other)}"
    return f"{said[0][0]} in each case" if said else ""
