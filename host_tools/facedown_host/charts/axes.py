"""What charts share: scales of round numbers, labelled axes, and a key."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from facedown_host.charts.canvas import LINE, THEORY, Canvas, fitted, width_of


def figure(value: float) -> str:
    """A number as it is read aloud: whole, or to about three figures."""
    value = round(value, 0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2)
    return f"{value + 0:,.2f}".rstrip("0").removesuffix(".").replace("-", "−")


def percent(value: float) -> str:
    """Only none is 0%, and only all is 100%. A half goes to the even, so two shares add to 100."""
    whole = round(round(100 * value, 6))
    return f"{min(max(whole, 1), 99) if 0 < round(value, 9) < 1 else whole}%"


def round_step(rough: float) -> float:
    """The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `rough`."""
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= rough)


class Scale:
    """Round marks that take in all the values."""

    def __init__(self, values: Iterable[float | None], as_percent: bool = False) -> None:
        known = [value for value in values if value is not None] or [0]
        low, high = min(known), max(known)
        step = round_step((high - low) / 5 or 1)
        if all(value == int(value) for value in known) and not as_percent:
            step = max(step, 1)
        first = math.floor(low / step + 1e-9)
        last = max(math.ceil(high / step - 1e-9), first + 1)
        self.low, self.high = first * step, last * step
        marks = (round(n * step, 9) for n in range(first, last + 1))
        self.marks = [(mark, percent(mark) if as_percent else figure(mark)) for mark in marks]

    def between(self, start: float, end: float, value: float) -> float:
        return start + (end - start) * (value - self.low) / (self.high - self.low)


class Entry(NamedTuple):
    """One line of a key."""

    name: str
    colour: str
    is_theory: bool = False


THEORY_ENTRY = Entry("Theory", THEORY, True)


def draw_heading(canvas: Canvas, title: str, key: Sequence[Entry] = ()) -> float:
    """The title at the top left and the key after it. Returns the height that they take."""
    title = fitted(title, canvas.width)[0]
    names = [fitted(entry.name, min(300, canvas.width - 50))[0] for entry in key]
    needed = sum(width_of(name) + 44 for name in names)
    canvas.caption(0, LINE / 2, title, "start")
    x, y = canvas.width - needed, LINE / 2
    if key and x < width_of(title):
        x, y = 0, y + LINE * bool(title)
    for entry, name in zip(key, names, strict=True):
        if x and x + width_of(name) + 24 > canvas.width:
            x, y = 0, y + LINE
        with canvas.group(class_="theory" if entry.is_theory else "key"):
            if entry.is_theory:
                canvas.diamond(x + 11, y, entry.colour, 9)
            else:
                canvas.box(x + 2, y - 9, 18, 18, fill=entry.colour)
            canvas.text(x + 28, y, name, "start")
        x += width_of(name) + 44
    return y + LINE / 2 if title or key else 0


class Frame:
    """A scale up the side, and evenly spaced labels along the bottom."""

    def __init__(
        self,
        canvas: Canvas,
        top: float,
        scale: Scale,
        labels: Sequence[str],
        along: str,
        theory_row: Sequence[str] = (),
    ) -> None:
        """`theory_row` has theory's answer under each label, in words."""
        self.scale, self.top = scale, top + 1.3 * LINE
        sides = [text for _, text in scale.marks] + ["Theory"] * any(theory_row)
        self.left = max(map(width_of, sides)) + 22
        self.apart = (canvas.width - self.left) / max(len(labels), 1)
        # Numbers in order can be thinned out. Names cannot.
        are_numbers = not any(letter.isalpha() for label in labels for letter in label)
        widest = max(map(width_of, labels), default=0) + 10
        every = int(round_step(max(1, widest / self.apart))) if are_numbers else 1
        lines = [fitted(label, self.apart * every - 4, 3) for label in labels]
        rows = max(map(len, lines), default=1)
        self.bottom = canvas.height - 8 - LINE * (rows + bool(along) + any(theory_row))

        for value, text in scale.marks:
            y = self.y(value)
            canvas.line((self.left, y), (canvas.width, y), opacity=0.15 if value else 0.6)
            canvas.caption(self.left - 10, y, text, "end")
        for place in range(0, len(labels), every):
            for row, line in enumerate(lines[place]):
                canvas.text(self.x(place), self.bottom + 20 + LINE * row, line)
        if any(theory_row):
            self._draw_theory_row(canvas, theory_row, self.bottom + 20 + LINE * rows)
        if along:
            middle, room = (self.left + canvas.width) / 2, canvas.width - self.left
            canvas.caption(middle, canvas.height - LINE / 2, fitted(along, room)[0])

    def x(self, place: float) -> float:
        return self.left + self.apart * (place + 0.5)

    def y(self, value: float) -> float:
        return self.scale.between(self.bottom, self.top, value)

    def _draw_theory_row(self, canvas: Canvas, answers: Sequence[str], y: float) -> None:
        """Neighbours with the same answer share it."""
        with canvas.group(class_="theory", fill=THEORY):
            canvas.text(self.left - 10, y, "Theory", "end")
            first = 0
            for place, answer in enumerate(answers):
                if place + 1 < len(answers) and answers[place + 1] == answer:
                    continue
                left, right = self.x(first - 0.46), self.x(place + 0.46)
                if answer:
                    canvas.box(left, y - 12, right - left, 24, opacity=0.16)
                    canvas.text((left + right) / 2, y, fitted(answer, right - left + 8)[0])
                first = place + 1
