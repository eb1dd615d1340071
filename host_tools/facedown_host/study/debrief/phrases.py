"""The sentences that several slides share."""

from collections.abc import Iterable, Sequence

from facedown_host.analysis.advice import Advice
from facedown_host.charts.axes import figure, percent
from facedown_host.common.wording import listed
from facedown_host.study.debrief.answers import Answer, Question, mean_of, person_at, theory_for
from facedown_host.study.debrief.slide import basis
from facedown_host.study.log.plays import Play

_MOST_LISTED = 4


def few(items: Sequence[str], word: str = "and") -> str:
    """`a, b and 4 more`."""
    if len(items) <= _MOST_LISTED:
        return listed(items, word)
    return listed([*items[: _MOST_LISTED - 1], f"{len(items) - _MOST_LISTED + 1} more"], word)


def resting_on(answers: Sequence[Answer]) -> str:
    return basis(len(answers), "choice", (answer.person for answer in answers))


def resting_on_plays(plays: Sequence[Play]) -> str:
    return basis(len(plays), "play", (person_at(play, seat) for play in plays for seat in (0, 1)))


def theory_in_words(question: Question, answers: Sequence[Answer]) -> str:
    """What theory would have chosen in place of these answers. Empty if it does not say."""
    if not (mix := theory_for(answers)):
        return ""
    played = sorted(mix, key=lambda choice: -mix[choice])
    if len(played) == 1:
        return question.quoted(played[0])
    if question.is_amount and (len(played) > _MOST_LISTED or _depends_on_position(answers)):
        return f"{figure(mean_of(mix))} on average"
    return few([f"{question.quoted(choice)} ({percent(float(mix[choice]))})" for choice in played])


def _depends_on_position(answers: Sequence[Answer]) -> bool:
    first, *others = filter(None, (moment.theory for moment in {own.moment for own in answers}))
    return any(mix != first for mix in others)


def theory_line(advice: Advice, verdict: str, answers: Iterable[Answer] | None = None) -> str:
    """`verdict` is what theory says of these answers, or of the whole game. It may be empty."""
    if not verdict:
        return f"Theory has no answer here. {advice.why_none}".strip()
    is_disputed = any(a.moment.is_disputed for a in answers) if answers else advice.several
    if advice.on_grudges:
        return f"Theory, if nobody holds a grudge: {verdict}."
    if is_disputed:
        return f"Theory has several answers. One: {verdict}."
    return f"{'One answer from theory' if advice.may_have_others else 'Theory'}: {verdict}."


def theory_on(question: Question, advice: Advice, answers: Sequence[Answer]) -> str:
    """An average over positions is said to be one, or it would read as advice to mix."""
    if (verdict := theory_in_words(question, answers)) and _depends_on_position(answers):
        verdict += ", in the same situations"
    return theory_line(advice, verdict, answers)
