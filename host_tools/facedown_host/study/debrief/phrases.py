"""The sentences that several slides share."""

from collections.abc import Iterable, Sequence

from facedown_host.analysis.advice import Advice
from facedown_host.charts.axes import figure, percent
from facedown_host.common.wording import listed
from facedown_host.study.debrief.answers import Answer, Mix, Question, mean_of, theory_for
from facedown_host.study.debrief.slide import basis

_MOST_LISTED = 4


def few(items: Sequence[str], word: str = "and") -> str:
    """`a, b and 4 more`."""
    if len(items) <= _MOST_LISTED:
        return listed(items, word)
    return listed([*items[: _MOST_LISTED - 1], f"{len(items) - _MOST_LISTED + 1} more"], word)


def resting_on(answers: Sequence[Answer]) -> str:
    return basis(len(answers), "choice", (answer.person for answer in answers))


def mix_in_words(question: Question, mix: Mix) -> str:
    played = sorted(mix, key=lambda choice: -mix[choice])
    if len(played) == 1:
        return question.quoted(played[0])
    if question.is_amount:
        return f"{figure(mean_of(mix))} on average"
    return few([f"{question.quoted(choice)} ({percent(float(mix[choice]))})" for choice in played])


def theory_line(advice: Advice, verdict: str, answers: Iterable[Answer] | None = None) -> str:
    """`verdict` is what theory says of these answers, or of the whole game. It may be empty."""
    if not verdict:
        return f"Theory has no answer here. {advice.why_none}".strip()
    is_disputed = any(a.moment.is_disputed for a in answers) if answers else advice.several
    opening = "Theory has several answers. One" if is_disputed else "Theory"
    return f"{opening}{', for a round taken alone' * bool(advice.remark)}: {verdict}."


def theory_on(question: Question, advice: Advice, answers: Sequence[Answer]) -> str:
    mix = theory_for(answers)
    return theory_line(advice, mix_in_words(question, mix) if mix else "", answers)
