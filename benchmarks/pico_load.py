"""The emulated Pico's heavier work: starting, drawing every game, holding the largest, flashing."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pico_rig import HEAP_PROBE, Row, device_files, heap_bytes

from facedown.store.editions import edition_name
from facedown.store.files import BLOCK
from facedown.store.manifest import MANIFEST, Entry, read_manifest
from facedown.store.record import FINISHED, Record, read_records
from facedown_host.compiler.builtin import builtin_editions
from facedown_host.preview.autoplay import play_through
from facedown_sim.reading import read_text, shows
from facedown_testing.emulator.pico import EmulatedPico, flash_image
from facedown_testing.emulator.twin import Twin, first_random_bytes

FOUR_ROUNDS = bytes(24)  # as long as a four-round play's events; starting does not replay them
SEED = 1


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
    yield Row("power-on to menu, 100 games and 1,500 plays", ready, "ms", 2 * baseline.boot_ms)


def touring(game, extra=None, **settings):
    """Plays `game` through, giving the Pico and the screen's name at each screen."""
    files = device_files(game, debrief=True, **settings) | (extra or {})
    pico = EmulatedPico(flash_image(files=files), seed=SEED)
    with pico, tempfile.TemporaryDirectory() as folder:
        twin = Twin(pico, Path(folder), first_random_bytes(SEED))
        for name, frame in play_through(twin, SEED):
            if name == "end":
                assert pico.frame() == frame, f"{game} went astray:\n{read_text(pico.frame())}"
            yield pico, name


def changes_of_screen(pico):
    """(start, end, whether it saved) of each change since the last call.

    One runs from the last look at the keys before it is drawn to its last byte on the bus.
    """
    bursts = []
    for write in pico.writes:
        if write.data[0] == 0:  # only commands
            continue
        if not bursts or write.ms - bursts[-1][1] > 30:
            start = max(ms for ms, _ in pico.blind_spells if ms < write.ms)
            bursts.append([start, write.ms])
        bursts[-1][1] = write.ms
    saves = [ms for ms, _ in pico.flash_writes]
    pico.forget()
    return [(start, end, any(start <= ms <= end for ms in saves)) for start, end in bursts]


def screens(baseline, options):
    games = [entry.game for entry, _ in builtin_editions()]
    drawn, saved, loaded = [], [], []
    for game in options.games or (["fake", "trilemma"] if options.quick else games):
        for seating in ("side", "face"):
            own = []
            for pico, name in touring(game, seating=seating):
                for start, end, with_save in changes_of_screen(pico):
                    if name != "menu":  # that is the boot
                        kind = saved if with_save else loaded if name == "game" else own
                        kind.append((end - start, f"{game}, {seating}, on the way to {name}"))
            yield Row(f"  {max(own)[1]}", max(own)[0], "ms")
            drawn += own
    limit = 1.5 * baseline.redraw_ms
    over = sum(ms > limit for ms, _ in drawn)
    yield Row(
        f"slowest of {len(drawn)} changes of screen ({over} over)", max(drawn)[0], "ms", limit
    )
    yield Row(f"slowest that loads a game: {max(loaded)[1].split(',')[0]}", max(loaded)[0], "ms")
    yield Row(f"slowest that also saves: {max(saved)[1]}", max(saved)[0], "ms")


def heap(_, options):
    probe = {"boot.py": HEAP_PROBE}
    largest = max(builtin_editions(), key=lambda pair: len(pair[1]))[0].game
    for game in dict.fromkeys([largest, "trilemma"]):
        peak = max(heap_bytes(pico) for pico, _ in touring(game, probe))
        yield Row(f"peak live heap, over the screens of {game}", peak / 1000, "kB", 96)

    with EmulatedPico(flash_image(files=device_files("prisoners-dilemma") | probe)) as pico:
        pico.run(700)
        pico.press("a", "1", then=700)
        live = []
        for play in range(options.plays):
            pico.press("a", "1" if play else "2", then=900)  # play again, or play
            for key, pause in (("1", 350), ("#", 2400), ("#", 1100)):
                pico.plan_press("b", key)
                pico.press("a", key, then=pause)
            live.append(heap_bytes(pico))
            pico.forget()
        log = b"".join(data for path, data in pico.files().items() if path.startswith("log/"))
    assert len(read_records(log)[0]) == options.plays
    tenth = max(2, len(live) // 10)
    growth = max(live[-tenth:]) - max(live[:tenth])
    yield Row(f"live heap after {len(live):,} plays", live[-1] / 1000, "kB")
    yield Row("  growth, from their first tenth to their last", growth, "bytes")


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
    yield Row("mpremote cp and reset, median", theirs, "ms")
    yield Row("facedown flash of the same file", ours, "ms", 1.5 * theirs)
    yield Row("  of which starting, reading and previewing (--port sim)", unlinked, "ms")
