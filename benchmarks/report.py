"""Time and memory of `facedown report` as a log grows, beside merely reading the same CSV.

Run: python benchmarks/report.py (needs Linux or macOS, for a child's peak memory)
"""

import dataclasses
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from facedown_host.compiler.edition import Edition, make_edition
from facedown_host.formats.load import load_game
from facedown_testing.logs import at_random, write_log

# Fake can go 256 ways, so most plays repeat another. High for Low can go 65,536, so few do.
LOGS = [*(("fake", plays) for plays in (5_000, 20_000)), ("high-for-low", 20_000)]
REPEATS = 3
READ_CSV = "import csv, sys; rows = list(csv.DictReader(open(sys.argv[1], encoding='utf-8')))"


def three_wordings(name: str) -> list[Edition]:
    game = load_game(name)
    titled = ({**game.templates, "title": title} for title in ("One", "Two"))
    others = (dataclasses.replace(game, labels=own["title"], templates=own) for own in titled)
    return [make_edition(own) for own in (game, *others)]


def measure(*arguments: object) -> tuple[float, float]:
    """Processor seconds and peak megabytes."""
    child = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    assert status == 0, arguments
    per_megabyte = 1e6 if sys.platform == "darwin" else 1e3
    return used.ru_utime + used.ru_stime, used.ru_maxrss / per_megabyte


def main() -> None:
    print("game           plays | report s     MB  page kB | csv.DictReader s     MB | times")
    with tempfile.TemporaryDirectory() as folder:
        log, page = Path(folder, "log.csv"), Path(folder, "page.html")
        for name, plays in LOGS:
            editions, chance = three_wordings(name), random.Random(1)
            every = ((editions[n % len(editions)], at_random(chance)) for n in range(plays))
            write_log(log, every, chance)
            report = "-m", "facedown_host", "report", log, "--out", page
            # In turns, so that other work on the computer slows the two alike.
            runs = [(measure(*report), measure("-c", READ_CSV, log)) for _ in range(REPEATS)]
            (seconds, memory), (base_seconds, base_memory) = map(min, zip(*runs, strict=True))
            print(
                f"{name:12} {plays:7,} | {seconds:8.1f} {memory:6.0f}"
                f" {page.stat().st_size / 1e3:8.0f} | {base_seconds:16.2f} {base_memory:6.0f}"
                f" | {seconds / base_seconds:5.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
