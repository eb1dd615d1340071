"""Time and memory of `facedown report` as a log doubles, beside merely reading the same CSV.

Run: python benchmarks/report.py (needs Linux or macOS, for a child's peak memory)
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from facedown.rules.state import NOBODY
from facedown.store.record import FINISHED, FIRST_TIME, Record
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import load_game
from facedown_host.study.log.columns import COLUMNS
from facedown_host.study.log.records import record_rows

SIZES = (100, 5_000, 10_000, 20_000, 40_000)
READ_CSV = "import csv, sys; rows = list(csv.DictReader(open(sys.argv[1], encoding='utf-8')))"


def write_log(path: Path, plays: int) -> None:
    """Fake in three sets of words, played at random, each play by a new pair."""
    names = ("fake", "fake:harbour", "fake:trading-floor")
    editions, chance = [make_edition(load_game(name)) for name in names], random.Random(1)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        for serial in range(1, plays + 1):
            edition = editions[serial % len(editions)]
            record, state = Record("0badcafe", serial, serial, edition.name), edition.game.start()
            record.status, record.answers = FINISHED, (FIRST_TIME, FIRST_TIME)
            while state.actor != NOBODY:
                move = tuple(chance.choice(state.legal_actions(seat)) for seat in (0, 1))
                after, report = state.apply(move)
                record.add(state, move, tuple(chance.sample(range(500, 9000), 2)), report)
                state = after
            writer.writerows(record_rows(record, edition.data, "Team 1", "2026-01-01 09:00:00"))


def measure(*arguments: object) -> tuple[float, float]:
    """Processor seconds and peak megabytes."""
    child = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    assert status == 0, arguments
    per_megabyte = 1e6 if sys.platform == "darwin" else 1e3
    return used.ru_utime + used.ru_stime, used.ru_maxrss / per_megabyte


def main() -> None:
    print("  plays  log MB | report s     MB  page kB | csv.DictReader s     MB")
    with tempfile.TemporaryDirectory() as folder:
        log, page = Path(folder, "log.csv"), Path(folder, "page.html")
        for plays in SIZES:
            write_log(log, plays)
            seconds, memory = measure("-m", "facedown_host", "report", log, "--out", page)
            base_seconds, base_memory = measure("-c", READ_CSV, log)
            print(
                f"{plays:7,} {log.stat().st_size / 1e6:7.1f} | {seconds:8.1f} {memory:6.0f}"
                f" {page.stat().st_size / 1e3:8.0f} | {base_seconds:16.1f} {base_memory:6.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
