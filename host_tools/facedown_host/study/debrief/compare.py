"""Two debriefs side by side, such as a dilemma played once and played ten times."""

import dataclasses
import statistics
from collections.abc import Iterator

from facedown_host.charts.axes import figure, percent
from facedown_host.charts.series import Columns, Lines, Series
from facedown_host.common.wording import capitalised
from facedown_host.study.debrief.answers import Question, counts_of, theory_for
from facedown_host.study.debrief.debrief import Debrief
from facedown_host.study.debrief.decisions import choice_slide, columns_of, shares_in
from facedown_host.study.debrief.phrases import resting_on_plays, theory_line
from facedown_host.study.debrief.slide import Slide
from facedown_host.study.debrief.trends import in_turns, level

Named = tuple[str, Debrief]


def side_by_side(first: Named, second: Named) -> list[Slide]:
    """Decisions with the same choices share a chart. Any others stand beside one another."""
    (_, x), (_, y) = first, second
    names = (first[0], second[0]) if first[0] != second[0] else ("the first", "the second")
    slides: list[Slide] = []
    for a, b in zip(x.questions, y.questions, strict=False):
        both = _beside(names, choice_slide(a, x.advice), choice_slide(b, y.advice))
        slides += _together(names, a, b, both) if a.choices == b.choices else [both]
    if x.scored and y.scored:
        slides.append(_earnings(names, x, y))
    return slides


def _joined(names: tuple[str, str], x: str, y: str) -> str:
    """Two sentences, each after its name. One will do if they are the same."""
    if x == y:
        return x
    return " ".join(
        f"{capitalised(name)}: {own}" for name, own in zip(names, (x, y), strict=True) if own
    )


def _bases(names: tuple[str, str], x: str, y: str) -> str:
    return f"{x} in each" if x == y else f"{x} in {names[0]}; {y} in {names[1]}"


def _beside(names: tuple[str, str], a: Slide, b: Slide) -> Slide:
    topic = a.topic if a.topic == b.topic else f"{a.topic} · {b.topic}"
    headline, theory = _joined(names, a.headline, b.headline), _joined(names, a.theory, b.theory)
    charts = [
        dataclasses.replace(chart, up=capitalised(name))
        for name, slide in zip(names, (a, b), strict=True)
        for chart in slide.charts
        if isinstance(chart, Columns)
    ]
    return Slide(topic, headline, _bases(names, a.basis, b.basis), theory, tuple(charts))


def _together(names: tuple[str, str], a: Question, b: Question, both: Slide) -> Iterator[Slide]:
    def gap(choice: str) -> float:
        return round(abs(level(a, a.answers, choice) - level(b, b.answers, choice)), 9)

    choice = a.choices[0] if a.is_amount else max(a.choices, key=gap)
    subject, written = (
        ("The average choice", figure) if a.is_amount else (a.quoted(choice), percent)
    )

    def compared(x: float, y: float) -> str:
        was = f"was {figure(x)}" if a.is_amount else f"was chosen {percent(x)} of the time"
        return f"{subject} {was} in {names[0]}, and {written(y)} in {names[1]}."

    series = []
    for name, question in zip(names, (a, b), strict=True):
        shares = shares_in(question, counts_of(question.answers))
        mix = None if a.is_amount else theory_for(question.answers)
        expected = [share or None for share in shares_in(question, mix)] if mix else []
        series.append(Series(capitalised(name), shares, expected))
    columns = Columns(columns_of(a)[0], series, "Share of choices", as_percent=True)
    headline = compared(*(level(own, own.answers, choice) for own in (a, b)))
    yield Slide(both.topic, headline, both.basis, both.theory, (columns,))

    turns = [in_turns(own.answers, lambda answer: answer.round) for own in (a, b)]
    rounds = sorted({*turns[0], *turns[1]})
    if len(rounds) > 1 and all(rounds[0] in own for own in turns):
        lines = [
            Series(
                capitalised(name), [level(a, own[n], choice) if n in own else None for n in rounds]
            )
            for name, own in zip(names, turns, strict=True)
        ]
        up = "Average choice" if a.is_amount else f"Share of {subject}"
        trend = Lines([str(n) for n in rounds], lines, up, "Round", not a.is_amount)
        opening = compared(*(own.values[0] or 0 for own in lines))
        headline = f"Round {rounds[0]}: {opening}"
        yield Slide(both.topic, headline, both.basis, "", (trend,))


def _earnings(names: tuple[str, str], x: Debrief, y: Debrief) -> Slide:
    """By the round, since one game may be much the longer."""
    (a, due_a), (b, due_b) = gains = _gain_a_round(x), _gain_a_round(y)
    chips = x.game.text["word.chips"]
    headline = f"On average a round brought each player {figure(a)} {chips} in {names[0]}"
    headline += f", and {figure(b)} {y.game.text['word.chips']} in {names[1]}."
    theories = (
        "" if due is None else theory_line(own.advice, f"{figure(due)} a round")
        for own, (_, due) in zip((x, y), gains, strict=True)
    )
    series = Series("", [a, b], [due_a, due_b])
    chart = Columns(
        [capitalised(name) for name in names], [series], "Each player's gain in a round"
    )
    rests_on = _bases(names, resting_on_plays(x.scored), resting_on_plays(y.scored))
    return Slide("What they earned", headline, rests_on, _joined(names, *theories), (chart,))


def _gain_a_round(debrief: Debrief) -> tuple[float, float | None]:
    """The class's, and theory's if it is known how many rounds theory would take."""
    start, advice = sum(debrief.game.start().chips), debrief.advice
    gains = [float(sum(score or 0 for score in play.scores) - start) / 2 for play in debrief.scored]
    rounds = [play.decisions[-1].round for play in debrief.scored]
    gain = statistics.fmean(gains) / statistics.fmean(rounds)
    if not (advice.scores and advice.rounds):
        return gain, None
    return gain, float((sum(advice.scores) - start) / 2 / advice.rounds)
