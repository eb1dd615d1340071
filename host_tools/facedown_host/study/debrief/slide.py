"""One chart with its words."""

from collections.abc import Iterable
from dataclasses import dataclass

from facedown_host.charts.canvas import Chart, svg
from facedown_host.common.wording import count


@dataclass(frozen=True)
class Slide:
    topic: str  # what the chart is about
    headline: str  # what it shows. It never gives theory away.
    basis: str  # how many people it rests on
    theory: str  # for a page to reveal together with the chart's marks of theory
    charts: tuple[Chart, ...]

    def svg(self, width: int = 1000, height: int = 460) -> str:
        label = f"{self.topic}. {self.headline}"
        return svg(*self.charts, label=label, width=width, height=height)


def quoted(label: str) -> str:
    """A label of several words would run into the sentence around it."""
    return f"“{label}”" if " " in label else label


def basis(number: int, noun: str, people: Iterable[object]) -> str:
    """`76 choices by 38 people`. A person counts once, however often they are named."""
    heads = len(set(people))
    return f"{count(number, noun)} by {heads:,} {'person' if heads == 1 else 'people'}"
