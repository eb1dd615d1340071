"""What a comparison comes to, in plain sentences."""

import math
from typing import NamedTuple

from facedown_host.charts.axes import percent
from facedown_host.common.wording import count, listed
from facedown_host.study.report import stats
from facedown_host.study.report.compare import WORTH_NOTICING, Change, Comparison
from facedown_host.study.report.groups import PLAIN, Group
from facedown_host.study.report.measures import Measure
from facedown_host.study.report.section import Section


class _Wording(NamedTuple):
    name: str  # it can follow "a change in"
    short_name: str  # for a row of a table
    verb: str  # it can follow "the average pair"


_WORDINGS = {
    "share": _Wording(
        "how often {choice} was chosen", "Chose {choice}", "chose {choice} {value} of the time"
    ),
    "mean": _Wording("the mean number chosen", "Mean number", "chose a mean of {value}"),
    "same": _Wording(
        "how often the two chose alike", "Chose alike", "chose alike in {value} of rounds"
    ),
    "score": _Wording("the score for each player", "Score each", "scored {value} each"),
}
ANSWERS = {"yes": "Yes", "no": "No", "too early": "Too early to say"}


def number(value: float, places: int = 1) -> str:
    """With no needless zeros: 4, 4.5 or 1,200."""
    text = f"{round(float(value) + 1e-9, places) + 0:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def decimal_places(span: float) -> int:
    return 2 if span < 5 else 1


def _places(measure: Measure) -> int:
    return 0 if measure.is_share else decimal_places(measure.span) if measure.kind == "mean" else 1


def amount(measure: Measure, value: float) -> str:
    return percent(value) if measure.is_share else number(value, _places(measure))


def interval(change: Change) -> str:
    """Such as `+2 to +8 points`. An end that is not zero is never rounded to zero."""
    measure, ends = change.measure, []
    for end in change.interval:
        size = abs(end) * (100 if measure.is_share else 1)
        places = _places(measure)
        if size < 1e-6:
            ends.append("0")
        else:
            places = max(places, -math.floor(math.log10(size)))
            ends.append(("+" if end > 0 else "-") + number(size, places))
    return " to ".join(ends) + (" points" if measure.is_share else "")


def choice_name(group: Group, choice: str) -> str:
    """Its label, and its id too where the label does not tell it."""
    label = group.label(choice)
    is_clear = label.casefold().split()[:1] == [choice.casefold()]
    return f'"{label}"' if is_clear else f'"{label}" ({choice})'


def called(group: Group) -> str:
    return "the plain game" if group.name == PLAIN else group.name


def measure_name(section: Section, measure: Measure, group: Group) -> str:
    return _worded(_WORDINGS[measure.kind].name, section, measure, group)


def short_name(section: Section, measure: Measure, group: Group) -> str:
    return _worded(_WORDINGS[measure.kind].short_name, section, measure, group)


def _worded(wording: str, section: Section, measure: Measure, group: Group, value: str = "") -> str:
    """With the choice in the words of `group`, and whose decision it is if that needs saying."""
    words = wording.format(choice=choice_name(group, measure.choice), value=value)
    return f"{words} ({where})" if (where := section.where(measure.question)) else words


def answer(comparison: Comparison) -> str:
    x, y = comparison.x, comparison.y
    same_words = not (x.labels or y.labels) or (x.labels, x.rev) == (y.labels, y.rev)
    cause = (
        "labels" if x.variant is y.variant else "numbers" if same_words else "numbers and labels"
    )
    return {
        "yes": f"Yes, the {cause} changed behaviour.",
        "no": f"No, the {cause} made little or no difference.",
        "too early": f"Too early to say whether the {cause} changed behaviour.",
    }[comparison.answer]


def finding(section: Section, comparison: Comparison) -> str:
    """The change that matters most, in both groups."""
    measure, y = comparison.headline.measure, comparison.y
    before, after = (amount(measure, value) for value in comparison.headline.values)
    did = _worded(_WORDINGS[measure.kind].verb, section, measure, y, after)
    said = f"The average pair {did} with {called(y)}, against {before} with {called(comparison.x)}"
    if comparison.x_pairs < comparison.x.pairs:
        said += f", in the {count(comparison.x_pairs, 'pair')} that it had by then"
    return f"{said}."


def what_follows(comparison: Comparison) -> str:
    """How large the change may be, or what would settle the answer."""
    if comparison.answer == "yes":
        return f"The true change is probably {interval(comparison.headline)}."
    if comparison.answer == "no":
        return "Any true change is under a fifth of what was possible. Try a bolder change."
    more = comparison.more_pairs()
    groups = comparison.x, comparison.y
    whose = [f"{n:,} with {called(group)}" for n, group in zip(more, groups, strict=True) if n]
    is_large = abs(comparison.headline.gap.value) >= WORTH_NOTICING
    proviso = ", if the gap is as large as it looks" if is_large else ""
    return f"About {count(sum(more), 'more pair')} would settle it{proviso}: {listed(whose)}."


def why_no_answer(section: Section) -> str:
    if len(section.played) > 1:
        return "Nothing to compare: these groups have no decision, or no team, in common."
    waiting = listed([called(group) for group in section.groups if not group.plays], "or")
    return f"Nothing to compare yet: no two people new to the game have finished {waiting}."


def luck(comparisons: int) -> str:
    """What making this many comparisons means. Empty for just one."""
    if comparisons < 2:
        return ""
    chance = percent(min(0.99, 1 - (1 - stats.ALPHA) ** comparisons))
    return (
        f"Where nothing changed, luck alone still gives a Yes 1 time in 20. With {comparisons:,}"
        f" comparisons, the chance of at least one lucky Yes is up to about {chance}, so test a"
        " surprising one again on new pairs."
    )
