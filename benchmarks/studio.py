"""A class at play: 30 virtual tables and 60 sockets on loopback, for five minutes.

    python benchmarks/studio.py [--seconds 60] [--tables 30] [--nuisance] [--json]

Each pair plays Fake over and over, and taps as soon as its displays have stood still for 0.7 s.
The teacher's page asks for the state of the class every second. The baseline is a bare WebSocket
that answers with one frame. It reads processes from /proc, so it needs Linux.
"""

import argparse
import asyncio
import contextlib
import csv
import json
import multiprocessing
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import WebSocketException

from facedown.rules.state import A, B
from facedown.store.record import FINISHED, read_records
from facedown_testing.studio import RunningStudio, SocketPhone

FRAME = bytes(1025)
PAGES_OF_RULES, ROUNDS = 3, 4
PATIENCE_S = 5
LATER_PULLS = 50


def usage(pid):
    """Processor seconds and resident megabytes, of the studio and of its workers."""
    children = Path(f"/proc/{pid}/task").glob("*/children")
    found = []
    for process in [pid, *(child for path in children for child in path.read_text().split())]:
        fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
        ticks, pages = int(fields[11]) + int(fields[12]), int(fields[21])
        found.append((ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1e6))
    return found[0], tuple(map(sum, zip(*found[1:], strict=True)))


def taps_of_a_play(dice):
    """Each seat and key that takes a new pair through a study of Fake, up to the next pair."""
    yield from [(A, "1"), (B, "1")]  # neither has played it before
    yield from [(A, "#")] * PAGES_OF_RULES
    for _ in range(ROUNDS):
        yield from [(A, dice.choice("12")), (B, dice.choice("12"))]
        yield from [(A, "#"), (B, "#")] * 2  # they lock, and then go on from the reveal
    yield A, "2"  # new players


async def play(links, until, dice, waits):
    async with SocketPhone(links[A]) as a, SocketPhone(links[B]) as b:
        await asyncio.sleep(dice.uniform(1, 20))  # so that plays do not all end at once
        while True:
            for seat, key in taps_of_a_play(dice):
                wait = None
                while wait is None:  # as a player would, it taps again if nothing happened
                    await a.until_still()
                    await b.until_still()
                    if time.monotonic() > until:
                        return
                    waits.append(wait := await (a, b)[seat].tap(key, PATIENCE_S))


def be_a_nuisance(links, seconds):
    """At a table of their own, one phone never reads, and one floods, is cut off and comes back."""

    async def pester():
        until = time.monotonic() + seconds
        async with connect(SocketPhone(links[0]).address, proxy=None, ping_interval=None) as idle:
            idle.transport.pause_reading()
            flooder = SocketPhone(links[1]).address
            while time.monotonic() < until:
                with contextlib.suppress(WebSocketException):
                    async with connect(flooder, proxy=None, close_timeout=0.1) as socket:
                        for _ in range(5000):
                            await socket.send("1")
                await asyncio.sleep(1 / 30)  # as often as the guard lets a phone on the network ask

    asyncio.run(pester())


async def watch(studio, until, samples):
    while time.monotonic() < until:
        await asyncio.to_thread(studio.room)
        samples.append((time.monotonic(), *usage(studio.process.pid)))
        await asyncio.sleep(1)


async def bare_socket(until, waits):
    async def answer(socket):
        async for _ in socket:
            await socket.send(FRAME)

    async with serve(answer, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        async with connect(f"ws://127.0.0.1:{port}", proxy=None) as socket:
            while (sent_at := time.monotonic()) < until:
                await socket.send("1")
                await socket.recv()
                waits.append(time.monotonic() - sent_at)
                await asyncio.sleep(0.1)


async def lesson(studio, seconds, nuisance):
    links = [[studio.origin + seat["link"] for seat in table["seats"]] for table in studio.tables()]
    if nuisance:
        spawn = multiprocessing.get_context("spawn")
        spawn.Process(target=be_a_nuisance, args=(links.pop(), seconds), daemon=True).start()
    until, waits, bare, samples = time.monotonic() + seconds, [], [], []
    await asyncio.gather(
        watch(studio, until, samples),
        bare_socket(until, bare),
        *(play(own, until, random.Random(seed), waits) for seed, own in enumerate(links)),
    )
    return waits, bare, samples


def finished_on_the_tables(folder):
    segments = folder.glob("tables/*/log/*")
    records = [record for path in segments for record in read_records(path.read_bytes())[0]]
    return sum(record.status == FINISHED for record in records)


def finished_in_the_log(folder):
    if not (log := folder / "facedown-log.csv").exists():
        return 0
    with log.open(encoding="utf-8-sig", newline="") as file:
        return len({row["play"] for row in csv.DictReader(file) if row["finished"] == "1"})


def workers_mb_after_pulls(studio):
    """With no new play the log stays the same size, so any growth here would be a leak."""
    for _ in range(LATER_PULLS):
        studio.ask("pull")
    return round(usage(studio.process.pid)[1][1], 1)


def percentile_ms(waits, percent):
    return round(1000 * statistics.quantiles(waits, n=100)[percent - 1], 1)


def measure(tables, seconds, nuisance):
    tables += nuisance
    with tempfile.TemporaryDirectory() as name, RunningStudio(name, "--tables", tables) as studio:
        studio.start_study("fake")
        waits, bare, samples = asyncio.run(lesson(studio, seconds, nuisance))
        time.sleep(10)  # for the studio to collect the last plays by itself
        plays = finished_on_the_tables(Path(name)), finished_in_the_log(Path(name))
        later_mb = [workers_mb_after_pulls(studio) for _ in range(5)]
    answered = [wait for wait in waits if wait is not None]
    (began, *first), (ended, *last) = samples[0], samples[-1]
    cores = [
        (after[0] - before[0]) / (ended - began) for before, after in zip(first, last, strict=True)
    ]
    fifths = [samples[len(samples) * fifth // 5 - 1] for fifth in range(1, 6)]
    return {
        "taps": len(answered),
        "taps_that_changed_nothing": len(waits) - len(answered),
        "tap_median_ms": percentile_ms(answered, 50),
        "tap_p99_ms": percentile_ms(answered, 99),
        "bare_socket_p99_ms": percentile_ms(bare, 99),
        "cores": round(sum(cores), 3),
        "cores_of_workers": round(cores[1], 3),
        "studio_mb_by_fifths": [round(own[1], 1) for _, own, _ in fifths],
        "workers_mb_by_fifths": [round(workers[1], 1) for *_, workers in fifths],
        "workers_mb_by_later_pulls": later_mb,
        "plays_finished": plays[0],
        "plays_in_the_log": plays[1],
        "load_average": round(os.getloadavg()[0], 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--tables", type=int, default=30)
    parser.add_argument("--nuisance", action="store_true", help="add a flood and a stalled phone")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    found = measure(options.tables, options.seconds, options.nuisance)
    lines = (f"{name.replace('_', ' '):28}{value}" for name, value in found.items())
    print(json.dumps(found) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
