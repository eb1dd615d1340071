"""The firmware's speed and memory on the emulated Pico, beside a plain display driver's.

    python benchmarks/pico.py [--quick] [--json] [--stock-driver ssd1306.py] [PART...]

Times are by the emulator's clock. It has no flash cache misses, so a real Pico is no faster.
"""

import argparse
import json
import sys
from pathlib import Path

import pico_keys
import pico_limits
import pico_load
import pico_plays
from pico_results import Row, measure_baseline

from facedown_testing.emulator.parts import Unavailable, gather

PARTS = {
    "plays": pico_plays.plays,
    "heap": pico_plays.heap,
    "lock": pico_keys.lock,
    "presses": pico_keys.presses,
    "animation": pico_keys.presses_in_animation,
    "collection": pico_keys.presses_in_collection,
    "idle": pico_keys.idle,
    "boot": pico_load.boot,
    "growth": pico_load.growth,
    "flash": pico_load.flash,
    "limits": pico_limits.limits,
}
SLOW_PARTS = ("growth", "flash", "limits")


def rows(options):
    baseline = measure_baseline(options.stock_driver)
    yield Row("redraw_baseline_ms", f"{options.stock_driver.name}: 8 lines", baseline.redraw_ms)
    yield Row("boot_baseline_ms", "power-on to its first word", baseline.boot_ms)
    usual = [name for name in PARTS if not (options.quick and name in SLOW_PARTS)]
    for name in options.parts or usual:
        yield from PARTS[name](baseline, options)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="fewer trials and games")
    parser.add_argument("--json", action="store_true", help="print only the figures, by name")
    parser.add_argument("--games", nargs="+", help="to play in place of all")
    parser.add_argument("--jobs", type=int, help="plays at a time; one for each core by default")
    parser.add_argument(
        "--stock-driver",
        type=Path,
        default=Path(__file__).with_name("pico_baseline.py"),
        help="MicroPython's own ssd1306.py, in place of the equivalent here",
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    try:
        gather()
    except Unavailable as reason:
        sys.exit(f"error: {reason}")

    figures = {}
    for row in rows(options):
        figures[row.key] = round(row.value, 2)
        print(row, file=sys.stderr if options.json else sys.stdout, flush=True)
    if options.json:
        print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
