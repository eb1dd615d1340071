"""Charts of single points: on a plane, piled along a line, or with an interval."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from facedown_host.charts.axes import Entry, Frame, Scale, draw_heading
from facedown_host.charts.canvas import (
    BLUE,
    GREY,
    INK,
    LINE,
    THEORY,
    Canvas,
    fitted,
    width_of,
)

Point = tuple[float, float]
_SMALL = 14
_DOTS_SHOWN, _DOTS_ACROSS, _DOTS_HIGH = 60, 30, 4


@dataclass(frozen=True)
class Plane:
    """Sets of points, each with its entry in the key. Those of theory are drawn as diamonds."""

    sets: Sequence[tuple[Entry, Sequence[Point]]]
    up: str
    along: str
    names: Sequence[tuple[Point, Sequence[str]]] = ()  # lines to write over a point
    crosshair: tuple[str, Point] | None = None  # a name, and a point to draw dotted lines through
    reach: Sequence[Point] = ()  # also in view, so that two planes can have the same scales

    def draw(self, canvas: Canvas) -> None:
        shown = [*self.reach, *(point for _, points in self.sets for point in points)]
        shown += [self.crosshair[1]] if self.crosshair else []
        across, scale = (Scale(point[axis] for point in shown) for axis in (0, 1))
        top = draw_heading(canvas, self.up, [entry for entry, _ in self.sets])
        frame = Frame(canvas, top + LINE * bool(self.names), scale, [""], self.along)
        ends = frame.left + 60, canvas.width - 60

        def at(point: Point) -> Point:
            return across.between(*ends, point[0]), frame.y(point[1])

        for value, text in across.marks:
            canvas.caption(across.between(*ends, value), frame.bottom + 20, text)
        if self.crosshair:
            x, y = at(self.crosshair[1])
            for line in ((x, frame.top), (x, frame.bottom)), ((frame.left, y), (canvas.width, y)):
                canvas.line(*line, stroke=GREY, stroke_width=2, stroke_dasharray="2 5")
            canvas.text(x + 6, frame.bottom - 12, self.crosshair[0], "start", font_size=_SMALL)
        for entry, points in sorted(self.sets, key=lambda own: not own[0].is_theory):
            with canvas.group(class_="theory" if entry.is_theory else "points"):
                for point in points:
                    if entry.is_theory:
                        canvas.diamond(*at(point), entry.colour, 15)
                    else:
                        canvas.dot(*at(point), 7, fill=entry.colour)
        for point, lines in self.names:
            x, y = at(point)
            for place, words in enumerate(reversed(lines)):
                words = fitted(words, 260, size=_SMALL)[0]
                half = width_of(words, _SMALL) / 2
                middle = min(max(x, frame.left + half), canvas.width - half)
                canvas.text(middle, y - 25 - 16 * place, words, font_size=_SMALL)


@dataclass(frozen=True)
class Pile:
    """One row of a dot plot."""

    name: str
    values: Sequence[float]
    centre: float  # such as their mean
    text: str  # the centre, in words


@dataclass(frozen=True)
class Dots:
    """A row for each group, with a dot for each value. It wants a height of 100 a row, and 50."""

    piles: Sequence[Pile]
    scale: Scale
    line: tuple[str, float] | None = None  # a name and a value to measure the dots against

    def draw(self, canvas: Canvas) -> None:
        def x(value: float) -> float:
            return self.scale.between(50, canvas.width - 50, value)

        base = canvas.height - 2 * LINE
        for value, text in self.scale.marks:
            canvas.caption(x(value), base + LINE / 2, text)
        for place, pile in enumerate(self.piles):
            floor = base * (place + 1) / len(self.piles) - 16
            colour = GREY if place == 0 and len(self.piles) > 1 else BLUE
            name = fitted(pile.name, canvas.width - width_of(pile.text) - 40)[0]
            canvas.text(0, floor - 66, f"{name}: {pile.text}", "start", font_weight="bold")
            canvas.line((20, floor), (canvas.width - 20, floor), opacity=0.6)
            for value, _ in self.scale.marks:
                canvas.line((x(value), floor), (x(value), floor - 50), opacity=0.15)
            for value, column, row in _piled(pile.values, self.scale.high - self.scale.low):
                canvas.dot(x(value) + 12.5 * column, floor - 8 - 12.5 * row, 5.5, fill=colour)
            canvas.add("path", d=f"M{x(pile.centre):.1f} {floor + 1:.1f}l8 12h-16z")
            if self.line:
                ends = (x(self.line[1]), floor + 14), (x(self.line[1]), floor - 50)
                canvas.line(*ends, stroke=THEORY, stroke_width=2, stroke_dasharray="6 5")
        if self.line:
            half = width_of(self.line[0]) / 2
            middle = min(max(x(self.line[1]), half), canvas.width - half)
            canvas.text(middle, canvas.height - LINE / 2, self.line[0], fill=THEORY)


def _piled(values: Sequence[float], span: float) -> list[tuple[float, float, int]]:
    """Each dot's value, and its column and row among those near it. Of many, an even selection."""
    ordered = sorted(values)
    shown = min(len(ordered), _DOTS_SHOWN)
    piles: dict[int, list[float]] = {}
    for value in (ordered[int((n + 0.5) * len(ordered) / shown)] for n in range(shown)):
        piles.setdefault(round(value / span * _DOTS_ACROSS), []).append(value)
    dots = []
    for pile in piles.values():
        across, mean = math.ceil(len(pile) / _DOTS_HIGH), statistics.fmean(pile)
        dots += [(mean, n % across - (across - 1) / 2, n // across) for n in range(len(pile))]
    return dots


@dataclass(frozen=True)
class Interval:
    """A change from -1 to 1 and its interval, over the band in which it is too small to matter."""

    value: float
    low: float
    high: float
    band: float
    colour: str = BLUE

    def draw(self, canvas: Canvas) -> None:
        def x(part: float) -> float:
            return canvas.width / 2 + (canvas.width / 2 - 10) * part

        y = canvas.height / 2
        canvas.box(x(-self.band), 0, x(self.band) - x(-self.band), 2 * y, fill=INK, opacity=0.1)
        canvas.line((x(-1), y), (x(1), y), opacity=0.15)
        canvas.line((x(0), 0), (x(0), 2 * y))
        canvas.line((x(self.low), y), (x(self.high), y), stroke=self.colour, stroke_width=4)
        canvas.dot(x(self.value), y, 5.5, fill=self.colour)
