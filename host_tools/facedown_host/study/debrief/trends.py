"""Slides on how a decision changed: from round to round, and from one play to the next."""

from collections.abc import Callable, Iterator, Sequence

from facedown_host.analysis.advice import Advice
from facedown_host.charts.axes import figure, percent
from facedown_host.charts.series import Lines, Series
from facedown_host.study.debrief.answers import Answer, Question, counts_of, mean_of, theory_for
from facedown_host.study.debrief.phrases import resting_on, theory_on
from facedown_host.study.debrief.slide import Slide, quoted

_MOST_LINES = 4
_SLIGHT = 0.05  # of the whole scale
_FEWEST = 1 / 5  # of the first round's answers. A later round with fewer is only a few stragglers.


def in_turns(answers: Sequence[Answer], turn: Callable[[Answer], int]) -> dict[int, list[Answer]]:
    """The answers by round, or by play, in order and without the stragglers."""
    turns: dict[int, list[Answer]] = {}
    for answer in answers:
        turns.setdefault(turn(answer), []).append(answer)
    most = max(map(len, turns.values()))
    return {n: turns[n] for n in sorted(turns) if len(turns[n]) >= _FEWEST * most}


def level(question: Question, answers: Sequence[Answer], choice: str) -> float:
    """The average amount, or else the share of `choice`."""
    counts = counts_of(answers)
    return mean_of(counts) if question.is_amount else counts[choice] / len(answers)


def trend_slides(question: Question, advice: Advice) -> Iterator[Slide]:
    by_round = in_turns(question.answers, lambda answer: answer.round)
    if len(by_round) > 1:
        yield _trend(question, advice, by_round, "Round", "in round {}")
    by_play = in_turns(question.answers, lambda answer: answer.nth)
    if len(by_play) > 1:
        yield _trend(question, advice, by_play, "Each person's play", "in play {}")


def _trend(
    question: Question, advice: Advice, turns: dict[int, list[Answer]], along: str, when: str
) -> Slide:
    groups, (first, *_, last) = list(turns.values()), turns
    mixes = [theory_for(group) for group in groups]
    if question.is_amount:
        means = [level(question, group, "") for group in groups]
        series = [Series("Average", means, [mean_of(mix) if mix else None for mix in mixes])]
        amounts = [int(choice) for choice in question.choices]
        written, span = figure, max(amounts) - min(amounts)
    else:
        # Of two choices, one line tells of both.
        common = [choice for choice, _ in counts_of(question.answers).most_common(_MOST_LINES)]
        shown = [choice for choice in question.choices if choice in common]
        series = [
            Series(
                question.label(choice),
                [level(question, group, choice) for group in groups],
                [float(mix.get(choice, 0)) if mix else None for mix in mixes],
            )
            for choice in (shown[:1] if len(question.choices) == 2 else shown)
        ]
        written, span = percent, 1
    moved = max(series, key=lambda own: abs((own.values[-1] or 0) - (own.values[0] or 0)))
    # Theory for every line would be a thicket.
    series = [own if own is moved else Series(own.name, own.values) for own in series]
    start, end = moved.values[0] or 0, moved.values[-1] or 0
    subject = "The average choice" if question.is_amount else f"Choosing {quoted(moved.name)}"
    ends = [f"{written(value)} {when.format(n)}" for value, n in ((start, first), (end, last))]
    if abs(end - start) < _SLIGHT * span:
        headline = f"{subject} ended much as it began: {ends[0]}, and {ends[1]}."
    else:
        headline = f"{subject} {'rose' if end > start else 'fell'} from {ends[0]} to {ends[1]}."
    up = "What they chose" if question.is_amount else "Share of choices"
    chart = Lines([str(n) for n in turns], series, up, along, not question.is_amount)
    answers = [answer for group in groups for answer in group]
    theory = theory_on(question, advice, answers)
    return Slide(question.topic, headline, resting_on(answers), theory, (chart,))
