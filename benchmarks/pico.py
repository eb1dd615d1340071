"""The firmware's speed and memory on the emulated Pico, beside a plain display driver's.

    python benchmarks/pico.py [--quick] [--stock-driver ssd1306.py] [PART...]

Times are by the emulator's clock. It has no flash cache misses, so a real Pico is no faster.
"""

import argparse
import sys
from pathlib import Path

import pico_keys
import pico_load
import pico_rig

from facedown_testing.emulator.parts import Unavailable, gather

PARTS = {
    "boot": pico_load.boot,
    "lock": pico_keys.lock,
    "presses": pico_keys.presses,
    "screens": pico_load.screens,
    "heap": pico_load.heap,
    "idle": pico_keys.idle,
    "flash": pico_load.flash,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="fewer trials and games")
    parser.add_argument("--games", nargs="+", help="for the screens; all of them by default")
    parser.add_argument("--plays", type=int, default=30, help="over which the heap must be flat")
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

    baseline = pico_rig.measure_baseline(options.stock_driver)
    print(f"baseline ({options.stock_driver.name}): ", end="")
    print(f"boot {baseline.boot_ms:.1f} ms, redraw {baseline.redraw_ms:.1f} ms")
    for name in options.parts or PARTS:
        for row in PARTS[name](baseline, options):
            print(row, flush=True)


if __name__ == "__main__":
    main()
