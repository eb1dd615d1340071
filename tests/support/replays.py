"""Holds the application on real MicroPython against itself on CPython."""

import json
import runpy
import shutil
from pathlib import Path

from support.micropython import run_micropython

SCRIPT = Path(__file__).parents[1] / "play" / "replay_contacts.py"
replay = runpy.run_path(str(SCRIPT))["replay"]


def replay_on_both(bench, use, scratch):
    """`use` presses keys on a new device with seed 1. What each interpreter then made of them."""
    for name in ("cpython", "micropython"):
        shutil.copytree(bench.folder, scratch / name)
    presses, schedule = [], bench.schedule

    def note(seat, key, after, length):
        presses.append((bench.clock.us + 1000 * after, seat, key, length))
        schedule(seat, key, after, length)

    bench.schedule = note
    use(bench)
    for name in ("cpython", "micropython"):
        plan = {"profile": bench.profile, "presses": presses}
        (scratch / name / "contacts.json").write_text(json.dumps(plan))
    theirs = run_micropython(SCRIPT, scratch / "micropython").strip()
    return replay(str(scratch / "cpython")).strip(), theirs


def assert_same_on_micropython(bench, use, scratch):
    """Gives the first segment of the log that MicroPython wrote."""
    ours, theirs = replay_on_both(bench, use, scratch)
    for crash in (bench.folder / "crash", scratch / "micropython" / "crash"):
        assert not crash.exists(), crash.read_text()
    assert theirs == ours
    return bytes.fromhex("".join(theirs.split(" ")[2:]))
