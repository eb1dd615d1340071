"""Runs the scripts in docs/screens. Run this file to redraw the manual's screenshots.

A script's comment lines may say what comes first, as `# first: facedown flash ... --port sim`,
and how to start the simulator, as `# options: --board private --seed 1`.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
SCRIPTS = sorted((DOCS / "screens").glob("*.txt"))


def draw_pictures(script, out):
    text = script.read_text(encoding="utf-8")
    options = " ".join(re.findall(r"^# options: (.*)", text, re.MULTILINE))
    commands = [shlex.split(c) for c in re.findall(r"^# first: facedown (.*)", text, re.MULTILINE)]
    commands.append(["sim", "--script", str(script), "--out", str(out), *shlex.split(options)])
    with tempfile.TemporaryDirectory() as storage:
        for command in commands:
            subprocess.run(
                [sys.executable, "-m", "facedown_host", *command],
                env=os.environ | {"FACEDOWN_SIM": storage},
                cwd=script.parent,
                stdout=subprocess.DEVNULL,
                check=True,
            )


def draw_window(path):
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    import pygame

    from facedown_sim.window import Window, open_screen
    from facedown_testing.simulators import A, B, in_game, play_round, press

    with tempfile.TemporaryDirectory() as folder:
        sim = in_game(Path(folder), "ro-sham-bo")
        play_round(sim, "2", "2")
        press(sim, A, "1#")
        press(sim, B, "2#")
        window = Window(open_screen(), sim)
        window.paint()
        pygame.image.save(window.screen, path)


if __name__ == "__main__":
    draw_window(DOCS / "img" / "window.png")
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else SCRIPTS:
        draw_pictures(path.resolve(), DOCS / "img")
