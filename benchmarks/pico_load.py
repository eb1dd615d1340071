"""The emulated Pico's heavier work: starting when full, playing on and on, and being flashed."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pico_results import Row

from facedown.store.editions import edition_name
from facedown.store.files import BLOCK
from facedown.store.manifest import MANIFEST, Entry, read_manifest
from facedown.store.record import FINISHED, Record, read_records
from facedown_host.compiler.builtin import builtin_editions
from facedown_host.preview.autoplay import play_to_end
from facedown_sim.reading import read_text, shows
from facedown_testing.emulator.pico import HEAP_PROBE, EmulatedPico, flash_image
from facedown_testing.emulator.plays import device_files
from facedown_testing.emulator.twin import Twin, first_random_bytes

FOUR_ROUNDS = bytes(24)  # as long as a four-round play's events; starting does not replay them
PLAYS = 30


def boot(baseline, _):
    files = device_files()
    manifest = read_manifest(files[MANIFEST])
    first, data = builtin_editions()[0]
    while len(manifest.lines) < 100:
        data += b" "
        name = edition_name(data)
        files[f"games/{name}"] = data
        manifest.lines.append(Entry(name, f"game-{name}", "", "user", f"Game {name}").line())
    files[MANIFEST] = manifest.encode()
    segments = [b""]
    for serial in range(1, 1501):
        record = Record("0badcafe", serial, serial, first.edition)
        record.status, record.events = FINISHED, FOUR_ROUNDS
        if len(segments[-1] + record.encode()) > BLOCK:
            segments.append(b"")
        segments[-1] += record.encode()
    files |= {f"log/{number:05}": segment for number, segment in enumerate(segments, 1)}
    with EmulatedPico(flash_image(files=files | {"play": b"D" + record.encode()})) as pico:
        pico.run(1000)
        frames = list(pico.frames())
    menu = frames[-1][1]
    assert shows(menu, "[1]Fake"), read_text(menu)
    ready = next(ms for ms, frame in frames if frame == menu)
    yield Row("boot_ms", "power-on to menu, 100 games and 1,500 plays", ready, 2 * baseline.boot_ms)


def growth(*_):
    files = device_files("prisoners-dilemma") | {"boot.py": HEAP_PROBE}
    with EmulatedPico(flash_image(files=files)) as pico, tempfile.TemporaryDirectory() as folder:
        twin, dice, live = Twin(pico, Path(folder), first_random_bytes(0)), random.Random(0), []
        twin.press(0, "1")
        for play in range(PLAYS):
            twin.press(0, "1" if play else "2")  # play again, or play
            list(play_to_end(twin, dice))
            live.append(pico.heap_bytes())
            pico.forget()
        log = b"".join(data for path, data in pico.files().items() if path.startswith("log/"))
    assert len(read_records(log)[0]) == PLAYS
    what = f"live heap, from the first 3 of {PLAYS} plays to the last 3"
    yield Row("heap_growth_bytes", what, max(live[-3:]) - max(live[:3]))


def flash(_, options):
    """By the computer's clock, from starting each program to its end."""
    seconds = {"facedown": [], "mpremote": [], "no link": []}
    with (
        tempfile.TemporaryDirectory() as folder,
        EmulatedPico(flash_image(files=device_files())) as pico,
    ):
        commands = {
            "facedown": ["facedown_host", "flash", "hunt.csv", "--port", pico.port],
            "mpremote": ["mpremote", "connect", pico.port, "cp", "hunt.csv", ":", "+", "reset"],
            "no link": ["facedown_host", "flash", "hunt.csv", "--port", "sim"],
        }
        # Both start from cached bytecode, as installed programs do. The first trial makes it.
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        env["FACEDOWN_SIM"] = str(Path(folder, "sim"))
        for trial in range(4 if options.quick else 10):
            table = f',stag,hare\nstag,"{trial}, 4","0, 3"\nhare,"3, 0","2, 2"\n'
            Path(folder, "hunt.csv").write_text(table)
            for name, words in commands.items():
                pico.run(700)
                start = time.perf_counter()
                subprocess.run(
                    [sys.executable, "-m", *words],
                    cwd=folder,
                    env=env,
                    check=True,
                    capture_output=True,
                )
                seconds[name].append(time.perf_counter() - start)
    ours, theirs, unlinked = (1000 * statistics.median(times[1:]) for times in seconds.values())
    yield Row("mpremote_copy_ms", "mpremote cp and reset, median", theirs)
    yield Row("flash_ms", "facedown flash of the same file", ours, 1.5 * theirs)
    yield Row("flash_unlinked_ms", "of which starting, reading and previewing", unlinked)
