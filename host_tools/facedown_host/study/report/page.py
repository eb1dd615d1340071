"""The report as one page that needs no network and runs no script. templates/ has its layout."""

import datetime
import math
import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2

from facedown_host.analysis.budget import QUICK
from facedown_host.analysis.theory import theory_of
from facedown_host.common.wording import count
from facedown_host.study.log.decisions import Decision
from facedown_host.study.log.plays import Play
from facedown_host.study.report import verdict
from facedown_host.study.report.findings import Findings, final_scores, thinking_seconds
from facedown_host.study.report.stats import share_estimate
from facedown_host.study.report.study import Study, left_out_words

# Told apart with any kind of colour blindness, and each with the ink that reads on it.
_NAMED = {"blue": ("#0a6bb0", "#fff"), "red": ("#c8431c", "#fff"), "yellow": ("#f2c934", "#222")}
_OTHERS = [
    *[("#12806a", "#fff"), ("#f0a020", "#222"), ("#6b4aa8", "#fff"), ("#79c2ee", "#222")],
    *[("#b83b7c", "#fff"), ("#4a5560", "#fff"), ("#b9cf58", "#222"), ("#8a5a2b", "#fff")],
]
_DOTS_SHOWN = 60


class Tile(NamedTuple):
    """How a choice looks, under every label set: a colour, and letters for a page in grey."""

    letters: str
    colour: str
    ink: str


def page(study: Study, found: Sequence[Findings]) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        extensions=["jinja2.ext.do"],
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"percent": verdict.percent, "points": verdict.points, "count": count}
    templates.filters |= {"p_value": verdict.p_value, "number": _number, "dots": _dots}
    templates.filters |= {"mean": statistics.fmean, "median": statistics.median}
    helpers = (_tiles, _rounds, _axis, _best_each, final_scores, thinking_seconds, share_estimate)
    templates.globals |= {helper.__name__.lstrip("_"): helper for helper in helpers}
    templates.globals |= {"left_out_words": left_out_words}
    return templates.get_template("page.html").render(
        study=study, found=found, answers=verdict.ANSWERS, today=datetime.date.today()
    )


def _tiles(findings: Findings) -> dict[str, Tile]:
    names = list(dict.fromkeys(c for question in findings.questions for c in question.choices))
    distinct = (n for n in (1, 2, 3) if len({name[:n] for name in names}) == len(names))
    size = next(distinct, 3)
    others = [name for name in names if name not in _NAMED]
    colours = _NAMED | {name: _OTHERS[n % len(_OTHERS)] for n, name in enumerate(others)}
    return {name: Tile(name[:size].capitalize(), *colours[name]) for name in names}


def _rounds(play: Play, seat: int) -> list[list[Decision]]:
    """A seat's decisions in each round that the play had."""
    rounds: dict[int, list[Decision]] = {row.round: [] for row in play.decisions}
    for row in play.decisions:
        if row.seat == seat:
            rounds[row.round].append(row)
    return list(rounds.values())


def _number(value: float) -> str:
    return f"{round(float(value), 1):,g}"


def _dots(values: Sequence[float], span: float) -> list[tuple[float, int]]:
    """Each value with a place either side of a line, so that near ones do not hide each other.

    Of many, an even selection.
    """
    ordered = sorted(values)
    ordered = ordered[:: math.ceil(len(ordered) / _DOTS_SHOWN) or 1]
    stacked: Counter[int] = Counter()
    dots = []
    for value in ordered:
        stacked[near := round(value / span * 40)] += 1
        dots.append((value, min(stacked[near] // 2, 3) * (-1) ** stacked[near]))
    return dots


def _axis(values: Sequence[float]) -> list[float]:
    """Round numbers that take in zero and all of `values`."""
    low, high = min(0, *values), max(0, *values)
    rough = (high - low) / 6 or 1
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _best_each(findings: Findings) -> float | None:
    """Half of the best total that two players can reach, if that is known for sure."""
    best = findings.variant.game and theory_of(findings.variant.game).best_together(QUICK)
    return float(best.total) / 2 if best and best.exact else None
