"""Charts of values over a row of labels: columns, lines, and bars that lie down."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from facedown_host.charts.axes import (
    THEORY_ENTRY,
    Entry,
    Frame,
    Scale,
    draw_heading,
    figure,
    percent,
)
from facedown_host.charts.canvas import BLUE, NAMED, THEORY, Canvas, colours_for, fitted, width_of


@dataclass(frozen=True)
class Series:
    """A value for each label, or None where there is none."""

    name: str
    values: Sequence[float | None]
    theory: Sequence[float | None] = ()


@dataclass(frozen=True)
class _OverLabels:
    labels: Sequence[str]
    series: Sequence[Series]
    up: str = ""  # what the values are
    along: str = ""  # what the labels are
    as_percent: bool = False

    @property
    def colours(self) -> list[str]:
        return colours_for([series.name for series in self.series])

    @property
    def has_theory(self) -> bool:
        return any(value is not None for series in self.series for value in series.theory)

    def written(self, value: float) -> str:
        return percent(value) if self.as_percent else figure(value)

    def frame(self, canvas: Canvas, also: Sequence[float], theory_row: Sequence[str] = ()) -> Frame:
        """`also` are further values for the scale to take in."""
        key = [Entry(s.name, c) for s, c in zip(self.series, self.colours, strict=True) if s.name]
        if self.has_theory:
            key.append(THEORY_ENTRY)
        values = [value for s in self.series for value in (*s.values, *s.theory)]
        scale = Scale([*values, *also], self.as_percent)
        top = draw_heading(canvas, self.up, key)
        return Frame(canvas, top, scale, self.labels, self.along, theory_row)


@dataclass(frozen=True)
class Columns(_OverLabels):
    """The series stand side by side, or on one another."""

    stacked: bool = False
    notes: Sequence[str] = ()  # over each stack, in place of its height
    theory_row: Sequence[str] = ()  # theory's answer under each label
    theory_at: int | None = None  # the place of the one label that is theory's answer

    @property
    def has_theory(self) -> bool:
        return super().has_theory or self.theory_at is not None

    def draw(self, canvas: Canvas) -> None:
        piled = zip(*(series.values for series in self.series), strict=True)
        totals = [sum(value or 0 for value in values) for values in piled] if self.stacked else []
        frame = self.frame(canvas, [0, *totals], self.theory_row)
        abreast = 1 if self.stacked else len(self.series)
        width = min(0.82 * frame.apart / abreast, 170)
        bases = [0.0] * len(self.labels)
        tops: list[tuple[float, float, str]] = []
        marks: list[tuple[float, float]] = []
        for order, (series, colour) in enumerate(zip(self.series, self.colours, strict=True)):
            shift = 0 if self.stacked else width * (order - (abreast - 1) / 2)
            for place, value in enumerate(series.values):
                x = frame.x(place) + shift
                if series.theory and (theory := series.theory[place]) is not None:
                    marks.append((x, frame.y(theory)))
                if value is None:
                    continue
                ends = frame.y(bases[place]), frame.y(bases[place] + value)
                fill = colour if series.name else NAMED.get(self.labels[place].casefold(), colour)
                canvas.box(x - width / 2, min(ends), width, abs(ends[1] - ends[0]), fill=fill)
                if self.stacked:
                    bases[place] += value
                else:
                    tops.append((x, min(ends), self.written(value)))
        for place, total in enumerate(totals):
            if total:
                note = self.notes[place] if self.notes else self.written(total)
                tops.append((frame.x(place), frame.y(total), note))
        _write_values(canvas, tops, frame.apart / abreast)
        with canvas.group(class_="theory"):
            for x, y in marks:
                # To one side, where it cannot cover the column's own figure.
                canvas.line((x - width / 2, y), (x - width / 4, y), stroke=THEORY, stroke_width=4)
                canvas.diamond(x - width / 2, y)
            if self.theory_at is not None:
                x = frame.x(self.theory_at)
                line = (x, frame.top), (x, frame.bottom)
                canvas.line(*line, stroke=THEORY, stroke_width=3, stroke_dasharray="8 7")
                canvas.diamond(x, frame.bottom)


@dataclass(frozen=True)
class Lines(_OverLabels):
    # Behind the lines: how many answers had each value, by the label's place and that value.
    cloud: Mapping[tuple[int, float], int] = field(default_factory=dict)

    def draw(self, canvas: Canvas) -> None:
        reach = [0, 1] if self.as_percent else [0, *(value for _, value in self.cloud)]
        frame = self.frame(canvas, reach)
        most = max([4, *self.cloud.values()])
        for (place, height), times in self.cloud.items():
            radius = max(3, min(20, frame.apart / 2) * math.sqrt(times / most))
            canvas.dot(frame.x(place), frame.y(height), radius, fill=BLUE, opacity=0.3)

        def points(values: Sequence[float | None]) -> list[tuple[float, float]]:
            return [(frame.x(at), frame.y(v)) for at, v in enumerate(values) if v is not None]

        is_alone, is_sparse = len(self.series) == 1, frame.apart > 30
        for series, colour in zip(self.series, self.colours, strict=True):
            with canvas.group(class_="theory"):
                tint, marks = THEORY if is_alone else colour, points(series.theory)
                canvas.line(*marks, stroke=tint, stroke_width=2.5, stroke_dasharray="8 7")
                for x, y in marks if is_sparse else marks[-1:]:
                    canvas.diamond(x, y, tint, 8)
            canvas.line(*points(series.values), stroke=colour, stroke_width=4)
            for x, y in points(series.values):
                canvas.dot(x, y, 7 if is_sparse else 3, fill=colour)
            if is_alone:
                texts = [self.written(value) for value in series.values if value is not None]
                placed, diamonds = zip(points(series.values), texts, strict=True), dict(marks)
                tops = [(x, _clear_of(diamonds.get(x), y, frame), text) for (x, y), text in placed]
                _write_values(canvas, tops, frame.apart)


def _clear_of(diamond: float | None, point: float, frame: Frame) -> float:
    """Where a point's figure stands: over it, unless theory's diamond is there."""
    if diamond is None or not point - 44 < diamond < point:
        return point - 8
    return point + 40 if point + 40 < frame.bottom else diamond - 8


def _write_values(canvas: Canvas, tops: list[tuple[float, float, str]], room: float) -> None:
    """All of them, in smaller type if need be, or else none."""
    widest = max((width_of(text, 1) for _, _, text in tops), default=1)
    if (size := min(22, room / widest)) >= 14:
        for x, y, text in tops:
            canvas.text(x, y - 15, text, font_size=size, font_weight="bold")


@dataclass(frozen=True)
class Bars:
    """A bar for each name, from the top down. It suits long names and rankings."""

    names: Sequence[str]
    values: Sequence[float]
    title: str = ""
    texts: Sequence[str] = ()  # in place of each value's own figure

    def draw(self, canvas: Canvas) -> None:
        top = draw_heading(canvas, self.title) + 8
        apart = min(64, (canvas.height - top) / max(len(self.names), 1))
        names = [fitted(name, canvas.width * 0.5)[0] for name in self.names]
        texts = self.texts or [figure(value) for value in self.values]
        left = max(map(width_of, names), default=0) + 12
        right = canvas.width - max(map(width_of, texts), default=0) - 20
        low, high = min([0, *self.values]), max([0, *self.values])
        unit = (right - left) / (high - low or 1)
        for place, (name, value, text) in enumerate(zip(names, self.values, texts, strict=True)):
            y, start = top + apart * (place + 0.5), left + unit * (min(value, 0) - low)
            canvas.text(left - 12, y, name, "end")
            canvas.box(start, y - apart * 0.36, unit * abs(value), apart * 0.72, fill=BLUE)
            canvas.text(start + unit * abs(value) + 10, y, text, "start", font_weight="bold")
