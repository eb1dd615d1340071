"""Two debriefs side by side, such as a dilemma played once and played ten times."""

import statistics
from collections.abc import Iterator

from facedown_host.charts.axes import figure, percent
from facedown_host.charts.series import Columns, Lines, Series
from facedown_host.study.debrief.answers import Question, counts_of, theory_for
from facedown_host.study.debrief.debrief import Debrief
from facedown_host.study.debrief.decisions import choice_slide, columns_of, shares_in
from facedown_host.study.debrief.outcomes import earnings_slide
from facedown_host.study.debrief.slide import Slide
from facedown_host.study.debrief.trends import in_turns, level

Named = tuple[str, Debrief]


def side_by_side(first: Named, second: Named) -> list[Slide]:
    """Decisions with the same choices share a chart. Any others stand beside one another."""
    (_, x), (_, y) = first, second
    names = (first[0], second[0]) if first[0] != second[0] else ("First", "Second")
    slides: list[Slide] = []
    for a, b in zip(x.questions, y.questions, strict=False):
        both = _beside(names, choice_slide(a, x.advice), choice_slide(b, y.advice))
        slides += _together(names, a, b, both) if a.choices == b.choices else [both]
    if x.scored and y.scored:
        slides.append(_earnings(names, x, y))
    return slides


def _beside(names: tuple[str, str], a: Slide, b: Slide) -> Slide:
    def joined(x: str, y: str, stop: str = "") -> str:
        return f"{names[0]}: {x}{stop} {names[1]}: {y}"

    topic = a.topic if a.topic == b.topic else f"{a.topic} · {b.topic}"
    theory = a.theory if a.theory == b.theory else joined(a.theory, b.theory)
    words = joined(a.headline, b.headline), joined(a.basis, b.basis, "."), theory
    return Slide(topic, *words, a.charts + b.charts)


def _together(names: tuple[str, str], a: Question, b: Question, both: Slide) -> Iterator[Slide]:
    def gap(choice: str) -> float:
        return round(abs(level(a, a.answers, choice) - level(b, b.answers, choice)), 9)

    choice = a.choices[0] if a.is_amount else max(a.choices, key=gap)
    subject, written = (
        ("The average choice", figure) if a.is_amount else (a.quoted(choice), percent)
    )

    def compared(x: float, y: float) -> str:
        return f"{subject} was {written(x)} in {names[0]}, and {written(y)} in {names[1]}."

    series = []
    for name, question in zip(names, (a, b), strict=True):
        shares = shares_in(question, counts_of(question.answers))
        mix = None if a.is_amount else theory_for(question.answers)
        series.append(Series(name, shares, shares_in(question, mix) if mix else ()))
    columns = Columns(columns_of(a)[0], series, "Share of choices", as_percent=True)
    headline = compared(*(level(own, own.answers, choice) for own in (a, b)))
    yield Slide(both.topic, headline, both.basis, both.theory, (columns,))

    turns = [in_turns(own.answers, lambda answer: answer.round) for own in (a, b)]
    rounds = sorted({*turns[0], *turns[1]})
    if len(rounds) > 1 and all(rounds[0] in own for own in turns):
        lines = [
            Series(name, [level(a, own[n], choice) if n in own else None for n in rounds])
            for name, own in zip(names, turns, strict=True)
        ]
        up = "Average choice" if a.is_amount else f"Share of {subject}"
        trend = Lines([str(n) for n in rounds], lines, up, "Round", not a.is_amount)
        opening = compared(*(own.values[0] or 0 for own in lines))
        headline = f"Round {rounds[0]}: {opening}"
        yield Slide(both.topic, headline, both.basis, "", (trend,))


def _earnings(names: tuple[str, str], x: Debrief, y: Debrief) -> Slide:
    """By the round, since one game may be much the longer."""
    both = _beside(names, *(earnings_slide(own.game, own.scored, own.advice) for own in (x, y)))
    a, b = (figure(_gain_a_round(own)) for own in (x, y))
    headline = f"A round brought each player {a} in {names[0]}, and {b} in {names[1]}, on average."
    return Slide(both.topic, headline, both.basis, both.theory, both.charts)


def _gain_a_round(debrief: Debrief) -> float:
    start = sum(debrief.game.start().chips)
    gains = [float(sum(score or 0 for score in play.scores) - start) / 2 for play in debrief.scored]
    rounds = [play.decisions[-1].round for play in debrief.scored]
    return statistics.fmean(gains) / statistics.fmean(rounds)
