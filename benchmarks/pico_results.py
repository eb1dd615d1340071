"""What the parts of the Pico benchmark share: the baseline, and rows of results."""

from typing import NamedTuple

from facedown_testing.emulator.pico import EmulatedPico, flash_image

BASELINE_PROGRAM = b"""
import time
from machine import I2C
from ssd1306 import SSD1306_I2C
display = SSD1306_I2C(128, 64, I2C(0, freq=400000))
display.text("hello", 0, 0)
display.show()
start = time.ticks_us()
display.fill(0)
for row in range(8):
    display.text("0123456789abcdef", 0, 8 * row)
display.show()
print(time.ticks_diff(time.ticks_us(), start))
"""


class Baseline(NamedTuple):
    boot_ms: float
    redraw_ms: float


class Row(NamedTuple):
    """`key` is the figure's name in the JSON, and ends in its unit."""

    key: str
    what: str
    value: float
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self):
        verdict = ""
        if self.at_most is not None:
            verdict = f"<= {self.at_most:5.1f} {'met' if self.value <= self.at_most else 'MISSED'}"
        elif self.at_least is not None:
            verdict = f">= {self.at_least:5.1f} {'MISSED' if self.value < self.at_least else 'met'}"
        return f"{self.key:<24}{self.value:8.1f}  {verdict:<17}{self.what}".rstrip()


def measure_baseline(driver):
    files = {"main.py": BASELINE_PROGRAM, "ssd1306.py": driver.read_bytes()}
    with EmulatedPico(flash_image(files=files)) as pico:
        pico.run(600)
        _cleared, hello, _ = (write.ms for write in pico.writes if len(write.data) > 1024)
        return Baseline(hello, int(pico.printed.split()[0]) / 1000)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
