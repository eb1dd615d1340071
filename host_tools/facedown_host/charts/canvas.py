"""Shapes and words on an SVG drawing.

The ink is the page's own text colour, so that a chart suits a light page or a dark one. There are
no style attributes, which the studio's pages forbid.
"""

import html
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from facedown_host.common.wording import printable

SIZE = 20  # of ordinary text. A smaller drawing, shown as wide, has larger words.
LINE = 25
_GAP = 30
INK, GREY, THEORY = "currentColor", "#8a939e", "#d18f00"
_COLOURS = {"blue": "#3d8bd4", "red": "#dd6064", "green": "#35a574", "purple": "#9a77d6"}
_COLOURS |= {"teal": "#2aa7b8", "pink": "#d878b8", "brown": "#a07855", "grey": GREY}
NAMED = _COLOURS | {"yellow": "#cdbb2e"}  # too near to theory's colour to be given out unasked
BLUE = _COLOURS["blue"]


def colours_for(names: Sequence[str]) -> list[str]:
    """A choice that is called Red is drawn in red, and no other is."""
    taken = {name.casefold() for name in names}
    spare = [colour for name, colour in _COLOURS.items() if name not in taken] or [GREY]
    unnamed = [name for name in names if name.casefold() not in NAMED]
    return [NAMED.get(name.casefold()) or spare[unnamed.index(name) % len(spare)] for name in names]


def width_of(text: str, size: float = SIZE) -> float:
    """A generous guess, since the reader's font is not known."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return size * (0.6 * len(text) + 0.4 * wide)


def fitted(text: str, room: float, most_lines: int = 1, size: float = SIZE) -> list[str]:
    """The text in lines no wider than `room`. What is left over becomes an ellipsis."""
    if width_of(text, size) <= room:
        return [text]
    letters = max(2, int(room * len(text) / width_of(text, size)))
    lines = textwrap.wrap(text, letters) if most_lines > 1 else [text]
    if len(lines) > most_lines or len(lines[-1]) > letters:
        last = " ".join(lines[most_lines - 1 :])[: letters - 1].rstrip()
        lines = [*lines[: most_lines - 1], last + "…"]
    return lines


class Canvas:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.parts: list[str] = []

    def add(self, tag: str, inside: str = "", /, **attributes: object) -> None:
        self.parts.append(f"<{tag}{_written(attributes)}>{inside}</{tag}>")

    @contextmanager
    def group(self, **attributes: object) -> Iterator[None]:
        self.parts.append(f"<g{_written(attributes)}>")
        yield
        self.parts.append("</g>")

    def abreast(
        self, charts: Sequence["Chart"], x: float, y: float, width: float, height: float
    ) -> None:
        """Draw the charts side by side in this area."""
        each = (width + _GAP) / len(charts)
        for place, chart in enumerate(charts):
            panel = Canvas(each - _GAP, height)
            chart.draw(panel)
            self.add("g", "".join(panel.parts), transform=f"translate({x + each * place:.0f} {y})")

    def text(
        self, x: float, y: float, words: str, anchor: str = "middle", **attributes: object
    ) -> None:
        """`y` is the middle of the line."""
        safe = html.escape(printable(words))
        self.add("text", safe, x=x, y=y, dy=".35em", text_anchor=anchor, **attributes)

    def caption(self, x: float, y: float, words: str, anchor: str = "middle") -> None:
        self.text(x, y, words, anchor, opacity=0.75)

    def box(self, x: float, y: float, width: float, height: float, **attributes: object) -> None:
        self.add("rect", x=x, y=y, width=width, height=height, rx=min(3, width / 4), **attributes)

    def line(self, *points: tuple[float, float], **attributes: object) -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        self.add("polyline", points=path, fill="none", **({"stroke": INK} | attributes))

    def dot(self, x: float, y: float, radius: float, **attributes: object) -> None:
        self.add("circle", cx=x, cy=y, r=radius, **attributes)

    def diamond(self, x: float, y: float, fill: str = THEORY, reach: int = 10) -> None:
        """The mark of theory."""
        path = f"M{x - reach:.1f} {y:.1f}l{reach} -{reach} {reach} {reach} -{reach} {reach}z"
        self.add("path", d=path, fill=fill, stroke=INK, stroke_width=1.5)


def _written(attributes: dict[str, object]) -> str:
    """`text_anchor` is written as text-anchor, and `class_` as class."""
    return "".join(
        f' {name.strip("_").replace("_", "-")}="'
        + (f"{round(value, 2):g}" if isinstance(value, float) else html.escape(str(value)))
        + '"'
        for name, value in attributes.items()
    )


class Chart(Protocol):
    def draw(self, canvas: Canvas) -> None: ...


def svg(*charts: Chart, label: str, width: int = 1000, height: int = 460) -> str:
    """The charts side by side. `label` is what a screen reader says in their place.

    All that shows theory has the class `theory`, so that a page can keep it hidden.
    """
    whole = Canvas(width, height)
    whole.abreast(charts, 0, 0, width, height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 {width} {height}"'
        f' role="img" aria-label="{html.escape(printable(label))}" fill="{INK}" font-size="{SIZE}"'
        f' font-family="system-ui, sans-serif">{"".join(whole.parts)}</svg>'
    )
