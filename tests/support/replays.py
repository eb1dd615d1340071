"""Holds the application on real MicroPython against itself on CPython."""

import json
import runpy
import shutil
from pathlib import Path

from support.micropython import run_micropython

SCRIPT = Path(__file__).parents[1] / "play" / "replay_contacts.py"
replay = runpy.run_path(str(SCRIPT))["replay"]


def replay_on_both(sim, use, scratch):
    """`use` presses keys on a new device with seed 1. What each interpreter then made of them."""
    for name in ("cpython", "micropython"):
        shutil.copytree(sim.folder, scratch / name)
    presses, schedule = [], sim.schedule

    def note(seat, key, after, length):
        presses.append((sim.clock.us + 1000 * after, seat, key, length))
        schedule(seat, key, after, length)

    sim.schedule = note
    use(sim)
    for name in ("cpython", "micropython"):
        plan = {"profile": sim.profile, "presses": presses}
        (scratch / name / "contacts.json").write_text(json.dumps(plan))
    theirs = run_micropython(SCRIPT, scratch / "micropython").strip()
    return replay(str(scratch / "cpython")).strip(), theirs


def assert_same_on_micropython(sim, use, scratch):
    """Gives the first segment of the log that MicroPython wrote."""
    ours, theirs = replay_on_both(sim, use, scratch)
    for crash in (sim.folder / "crash", scratch / "micropython" / "crash"):
        assert not crash.exists(), crash.read_text()
    assert theirs == ours
    return bytes.fromhex("".join(theirs.split(" ")[2:]))
