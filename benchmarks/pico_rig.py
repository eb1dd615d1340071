"""What the parts of the Pico benchmark share: devices to measure, the baseline and result rows."""

from typing import NamedTuple

from facedown.store.manifest import MANIFEST, read_manifest
from facedown.store.settings import SETTINGS, encode_settings
from facedown_host.common.profiles import load_profile
from facedown_host.device.install import fresh_files
from facedown_testing.emulator.pico import GROUND, EmulatedPico, flash_image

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

# A boot.py that prints the heap in use when a spare pin is grounded, so the firmware is untouched.
COLLECT_PIN, COUNT_PIN = 27, 28
HEAP_PROBE = f"""
import gc
from machine import Pin
def count(_):
    print(gc.mem_alloc())
def collect(_):
    gc.collect()
    count(_)
Pin({COLLECT_PIN}, Pin.IN, Pin.PULL_UP).irq(collect, Pin.IRQ_FALLING)
Pin({COUNT_PIN}, Pin.IN, Pin.PULL_UP).irq(count, Pin.IRQ_FALLING)
""".encode()


class Baseline(NamedTuple):
    boot_ms: float
    redraw_ms: float


class Row(NamedTuple):
    what: str
    value: float
    unit: str
    limit: float | None = None

    def __str__(self):
        text = f"{self.what:<68} {self.value:8.1f} {self.unit:<7}"
        if self.limit is None:
            return text.rstrip()
        return f"{text} target {self.limit:5.1f}  {'met' if self.value <= self.limit else 'MISSED'}"


def measure_baseline(driver):
    files = {"main.py": BASELINE_PROGRAM, "ssd1306.py": driver.read_bytes()}
    with EmulatedPico(flash_image(files=files)) as pico:
        pico.run(600)
        _cleared, hello, _ = (write.ms for write in pico.writes if len(write.data) > 1024)
        return Baseline(hello, int(pico.printed.split()[0]) / 1000)


def device_files(first="fake", board="keypad", **settings):
    """A new device's files, with its wiring confirmed and `first` at the top of the menu."""
    files = fresh_files(load_profile(board))
    manifest = read_manifest(files[MANIFEST])
    manifest.lines.sort(key=lambda line: line.split("\t")[1] != first)
    settings = encode_settings({"confirmed": board} | settings)
    return files | {MANIFEST: manifest.encode(), SETTINGS: settings}


def heap_bytes(pico, pin=COLLECT_PIN):
    pico.printed = ""
    pico.set_switch([pin, GROUND], True)
    pico.set_switch([pin, GROUND], False, after=1)
    while not pico.printed.endswith("\n"):
        pico.run(10)
    return int(pico.printed)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
