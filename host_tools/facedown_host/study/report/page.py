"""The report as one page that needs no network and runs no script. templates/ has its layout."""

import datetime
import functools
import math
import statistics
from collections.abc import Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup

from facedown_host.charts.axes import Scale
from facedown_host.charts.canvas import BLUE, GREY, svg
from facedown_host.charts.points import Dots, Interval, Pile
from facedown_host.charts.series import Lines, Series
from facedown_host.common.wording import capitalised, count
from facedown_host.study.report import verdict
from facedown_host.study.report.compare import WORTH_NOTICING, Change
from facedown_host.study.report.debriefs import answer_slide, slides_of, transcript
from facedown_host.study.report.groups import Group
from facedown_host.study.report.measures import Measure
from facedown_host.study.report.report import Report

DEFAULT_PAGE = "facedown-report.html"


def page(report: Report) -> str:
    return _template().render(report=report, today=datetime.date.today())


@functools.cache
def _template() -> jinja2.Template:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = verdict.number, count, capitalised, _p_value
    helpers = slides_of, transcript, answer_slide, _gap_chart, _trend_chart, _time_chart
    templates.filters |= {own.__name__.lstrip("_"): own for own in filters}
    templates.globals |= {own.__name__.lstrip("_"): own for own in helpers} | {"verdict": verdict}
    return templates.get_template("page.html")


def _p_value(p: float) -> str:
    """Rounded up, so that a p just over 0.05 never reads as 0.05."""
    places = 3 if p < 0.1 else 2
    return (
        "< 0.001" if p < 0.001 else f"= {math.ceil(p * 10**places - 1e-9) / 10**places:.{places}f}"
    )


def _time_chart(groups: Sequence[Group]) -> Markup | None:
    """Each pair's seconds over a choice. None if the log has no times."""
    piles = [
        Pile(group.name, own, middle := statistics.median(own), f"{verdict.number(middle)} s")
        for group in groups
        if (own := group.tally.thinking_seconds)
    ]
    chart = Dots(piles, Scale([0, *(max(pile.values) for pile in piles)]))
    label = ". ".join(f"{pile.name}: {pile.text}" for pile in piles)
    return (
        Markup(svg(chart, label=label, width=620, height=100 * len(piles) + 50)) if piles else None
    )


def _gap_chart(change: Change) -> Markup:
    gap = change.gap
    chart = Interval(
        gap.value, gap.low, gap.high, WORTH_NOTICING, BLUE if change.is_found else GREY
    )
    return Markup(svg(chart, label=verdict.interval(change), width=220, height=22))


def _trend_chart(name: str, measure: Measure, groups: Sequence[Group]) -> Markup:
    means = [float(measure.known_values(group).mean()) for group in groups]
    chart = Lines([group.name for group in groups], [Series("", means)], "", "", measure.is_share)
    return Markup(svg(chart, label=name, width=max(900, 170 * len(groups)), height=300))
