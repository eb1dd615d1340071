"""Numbers along a chart's axis: one by one if they are few, and otherwise in round bands."""

import math
from collections.abc import Iterable

from facedown_host.charts.axes import figure, round_step


class Bands:
    """Evenly spaced, from the least of the numbers to the greatest, so that a gap shows."""

    def __init__(self, numbers: Iterable[int], most: int) -> None:
        numbers = set(numbers)
        low, high = min(numbers), max(numbers)
        step = math.gcd(*(number - low for number in numbers)) or 1
        self.is_exact = (high - low) // step < most
        self._step = step if self.is_exact else int(round_step((high - low + 1) / (most - 1)))
        self._first = low if self.is_exact else low // self._step * self._step
        self.labels = []
        for start in range(self._first, high + 1, self._step):
            ends = max(start, low), start if self.is_exact else min(start + self._step - 1, high)
            self.labels.append((" to " if low < 0 else "–").join(map(figure, dict.fromkeys(ends))))

    def place(self, number: int) -> int:
        return (number - self._first) // self._step
