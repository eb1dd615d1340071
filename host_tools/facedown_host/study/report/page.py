"""The report as one page that needs no network and runs no script. templates/ has its layout."""

import datetime
import functools
import math
import statistics
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2
import numpy as np

from facedown_host.common.wording import capitalised, count
from facedown_host.study.log.decisions import Decision
from facedown_host.study.log.plays import Play
from facedown_host.study.report import verdict
from facedown_host.study.report.compare import WORTH_NOTICING
from facedown_host.study.report.groups import Group
from facedown_host.study.report.measures import Measure, in_order, score_measure
from facedown_host.study.report.pairing import full_name
from facedown_host.study.report.report import Report, left_out_words
from facedown_host.study.report.section import Section
from facedown_host.study.report.stats import Array
from facedown_host.study.report.tally import Question

DEFAULT_PAGE = "facedown-report.html"
# Told apart with any kind of colour blindness, and each with the ink that reads on it.
_NAMED = {"blue": ("#0a6bb0", "#fff"), "red": ("#c8431c", "#fff"), "yellow": ("#f2c934", "#222")}
_OTHERS = [
    *[("#12806a", "#fff"), ("#f0a020", "#222"), ("#6b4aa8", "#fff"), ("#79c2ee", "#222")],
    *[("#b83b7c", "#fff"), ("#4a5560", "#fff"), ("#b9cf58", "#222"), ("#8a5a2b", "#fff")],
]
_DOTS_SHOWN, _DOTS_HIGH, _DOTS_ACROSS = 40, 4, 32
_SHARE_TICKS = [(n / 4, verdict.percent(n / 4)) for n in range(5)]


class Tile(NamedTuple):
    """How a choice looks, under every label set: a colour, and letters for a page in grey."""

    letters: str
    colour: str
    ink: str


def page(report: Report) -> str:
    return _template().render(report=report, today=datetime.date.today())


@functools.cache
def _template() -> jinja2.Template:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        extensions=["jinja2.ext.do"],
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = (
        verdict.percent,
        verdict.number,
        count,
        capitalised,
        _p_value,
        statistics.median,
        np.dot,
    )
    helpers: list[Callable[..., object]] = [_tiles, _rounds, _by_card, _dots, _ticks, _round_ticks]
    helpers += [left_out_words, full_name, score_measure]
    templates.filters |= {own.__name__.lstrip("_"): own for own in filters}
    templates.globals |= {own.__name__.lstrip("_"): own for own in helpers}
    templates.globals |= {"verdict": verdict, "WORTH_NOTICING": WORTH_NOTICING}
    templates.globals |= {"share_ticks": _SHARE_TICKS, "DOTS_SHOWN": _DOTS_SHOWN}
    return templates.get_template("page.html")


def _p_value(p: float) -> str:
    """Rounded up, so that a p just over 0.05 never reads as 0.05."""
    places = 3 if p < 0.1 else 2
    return (
        "< 0.001" if p < 0.001 else f"= {math.ceil(p * 10**places - 1e-9) / 10**places:.{places}f}"
    )


def _tiles(section: Section) -> dict[str, Tile]:
    """Numbers run from pale to dark. Other choices each have a colour of their own."""
    numbers = {}
    for question in section.questions:
        if (amounts := question.amounts) is not None:
            depths = (amounts - amounts.min()) / (amounts.max() - amounts.min())
            for name, depth in zip(question.choices, depths, strict=True):
                colour = f"hsl(208 {55 + 20 * depth:.0f}% {88 - 64 * depth:.0f}%)"
                numbers[name] = Tile(name, colour, "#fff" if depth > 0.58 else "#222")
    every = dict.fromkeys(choice for question in section.questions for choice in question.choices)
    names = [name for name in every if name not in numbers]
    size = next((n for n in (1, 2) if len({name[:n] for name in names}) == len(names)), 3)
    others = [name for name in names if name not in _NAMED]
    colours = _NAMED | {name: _OTHERS[n % len(_OTHERS)] for n, name in enumerate(others)}
    return numbers | {name: Tile(name[:size].capitalize(), *colours[name]) for name in names}


def _rounds(play: Play, seat: int) -> list[list[Decision]]:
    """A seat's decisions in each round that the play had."""
    rounds: dict[int, list[Decision]] = {row.round: [] for row in play.decisions}
    for row in play.decisions:
        if row.seat == seat:
            rounds[row.round].append(row)
    return list(rounds.values())


def _by_card(group: Group, question: Question) -> dict[str, Array]:
    shares = group.tally.shares_by_card(question)
    return {group.words.get(f"card.{card}", card): shares[card] for card in in_order(shares)}


def _dots(values: Sequence[float], span: float) -> list[tuple[float, float, int]]:
    """Near values, piled up: each dot's value, and its column and row in the pile.

    Of many, it is an even selection.
    """
    ordered = sorted(values)
    shown = min(len(ordered), _DOTS_SHOWN)
    piles: dict[int, list[float]] = {}
    for value in (ordered[int((n + 0.5) * len(ordered) / shown)] for n in range(shown)):
        piles.setdefault(round(value / span * _DOTS_ACROSS), []).append(value)
    dots = []
    for pile in piles.values():
        across = math.ceil(len(pile) / _DOTS_HIGH)
        dots += [
            (statistics.fmean(pile), n % across - (across - 1) / 2, n // across)
            for n in range(len(pile))
        ]
    return dots


def _ticks(measure: Measure) -> list[tuple[float, str]]:
    """The marks on a measure's axis, each with its text."""
    return _SHARE_TICKS if measure.is_share else _round_ticks(measure.low, measure.high)


def _round_ticks(low: float, high: float) -> list[tuple[float, str]]:
    """Round numbers that take in both ends."""
    rough = max((high - low) / 6, 1)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    first = math.floor(low / step)
    marks = range(first, max(math.ceil(high / step), first + 1) + 1)
    return [(n * step, verdict.number(n * step)) for n in marks]
