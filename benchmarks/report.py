"""What a long log costs: a report, a pull of one play, and the debrief of a class on phones.

Run: python benchmarks/report.py [report|pull|debrief] (needs Linux or macOS, for peak memory)
"""

import asyncio
import contextlib
import dataclasses
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx2

from facedown_host.compiler.edition import Edition, make_edition
from facedown_host.formats.load import load_game
from facedown_host.formats.sheets.sheet import read_sheets
from facedown_host.formats.sheets.write import list_bytes
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.links import Links
from facedown_host.studio.network import PhoneNetwork
from facedown_host.studio.records import decks
from facedown_host.studio.teacher import teachers_app
from facedown_host.study.log.columns import amount_cell
from facedown_testing.activities import play_out, start_activity
from facedown_testing.logs import at_random, write_log

# Fake can go 256 ways, so most plays repeat another. High for Low can go 65,536, so few do.
LOGS = [*(("fake", plays) for plays in (5_000, 20_000)), ("high-for-low", 20_000)]
REPEATS = 3
READ_CSV = "import csv, sys; rows = list(csv.DictReader(open(sys.argv[1], encoding='utf-8')))"
USAGE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)"""


def three_wordings(name: str) -> list[Edition]:
    game = load_game(name)
    titled = ({**game.templates, "title": title} for title in ("One", "Two"))
    others = (dataclasses.replace(game, labels=own["title"], templates=own) for own in titled)
    return [make_edition(own) for own in (game, *others)]


def measure(*arguments: object) -> tuple[float, float]:
    """Processor seconds and peak megabytes."""
    # Through a small process, since a child's peak starts at its parent's size.
    command = [sys.executable, "-c", USAGE, sys.executable, *map(str, arguments)]
    seconds, memory = map(float, subprocess.check_output(command).split())
    return seconds, memory / (1e6 if sys.platform == "darwin" else 1e3)


def reports() -> None:
    """Beside merely reading the same CSV."""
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


def fake_log(path: Path, plays: int) -> Path:
    chance = random.Random(1)
    return write_log(path, [(make_edition(load_game("fake")), at_random(chance))] * plays, chance)


def pulls() -> None:
    """Workbooks beside CSV. Each is pulled into twice, to show that the second costs no more."""
    print("pull of one play into | plays | first s, MB | second s, MB")
    with tempfile.TemporaryDirectory() as folder:
        keys = Path(folder, "keys.txt")
        keys.write_text("a 2\n" + "a 1 #\nb 2 #\na #\nb #\n" * 4)
        devices = [f"sim:{folder}/{name}" for name in ("first", "second")]
        for device in devices:
            os.environ["FACEDOWN_SIM"] = device.removeprefix("sim:")
            measure("-m", "facedown_host", "sim", "fake", "--script", keys)
        for plays in (2_000, 5_000):
            (sheet,) = read_sheets(fake_log(Path(folder, f"{plays}.csv"), plays), 10**9)
            rows = [list(map(amount_cell, row.cells)) for row in sheet.rows]
            for log in (Path(folder, f"log{suffix}") for suffix in (".csv", ".xlsx", ".ods")):
                before = log.write_bytes(list_bytes(rows, log.suffix, "Log"))
                pull = "-m", "facedown_host", "pull", "--out", log, "--port"
                costs = ["{:7.1f} {:4.0f}".format(*measure(*pull, device)) for device in devices]
                assert log.stat().st_size != before
                print(f"{log.suffix:21} | {plays:5,} | {' | '.join(costs)}", flush=True)


async def debrief_seconds(room: Classroom, game: str, plays: int) -> float:
    """From the last move until the projector has its slides, while the log is being written."""
    activity = start_activity(room.course, game, plays=plays)
    await room.debriefer.run(decks.warm_up, activity.versions)  # as the studio does meanwhile
    play_out(room.course, at_random(random.Random(1)))
    began, logging = time.monotonic(), asyncio.ensure_future(room.write_log())
    link = f"http://127.0.0.1:8642{room.links.teacher}"
    async with httpx2.AsyncClient(transport=httpx2.ASGITransport(teachers_app(room))) as client:
        assert (await client.get(f"{link}debrief/deck")).json()["slides"]
    seconds = time.monotonic() - began
    await logging
    return seconds


def debriefs() -> None:
    print("debrief of 300 students | plays each | s, with a log of 0 and of 20,000 plays")
    games = ("ultimatum", 4), ("fake", 4), ("second-price", 1), ("trilemma", 1)
    seconds: dict[tuple[str, int], list[float]] = {game: [] for game in games}
    for logged in (0, 20_000):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["FACEDOWN_CLASSES"] = scratch + "/private"
            (folder := Path(scratch, "class")).mkdir()
            fake_log(folder / "facedown-log.csv", logged)
            with contextlib.closing(Classroom(folder, Links(folder), PhoneNetwork(8642))) as room:

                async def lesson(room: Classroom = room) -> None:
                    await room.write_log()
                    for _ in range(300):
                        room.course.join()
                    for game in games:
                        seconds[game].append(await debrief_seconds(room, *game))

                asyncio.run(lesson())
    for (game, plays), (short, long) in seconds.items():
        print(f"{game:23} | {plays:10} | {short:4.2f} {long:5.2f}")


if __name__ == "__main__":
    parts = {"report": reports, "pull": pulls, "debrief": debriefs}
    for name in sys.argv[1:] or parts:
        parts[name]()
