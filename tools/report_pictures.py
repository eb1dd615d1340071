"""Redraws the manual's charts, report, debrief and printed pack. The class is simulated.

Given a folder, it saves whole pages there instead, at laptop and phone size, to look at.
"""

import asyncio
import contextlib
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import load_game
from facedown_host.making.printing.booklet import booklet
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.links import Links
from facedown_host.studio.network import PhoneNetwork
from facedown_host.study.report.page import page
from facedown_host.study.report.report import make_report
from facedown_testing.activities import bargainer, play_out, start_activity
from facedown_testing.logs import at_random, write_log
from facedown_testing.pdf import page_picture
from facedown_testing.studio import LAPTOP, PROJECTOR, RunningStudio, chromium

PICTURES = Path(__file__).parents[1] / "docs" / "img"
STORY = "Two neighbours bring in the hay before a storm."
# Each revision's names for blue and red, how often its testers choose blue, and its pairs.
REVISIONS = [(None, 0.2, 8), (("Help", "Rest"), 0.4, 4), (("Share", "Keep"), 0.8, 7)]


def simulated_report(folder):
    chance, plays, games = random.Random(3), [], []
    for names, blue, pairs in REVISIONS:
        path = folder / "team-1.toml"
        if names:
            words = (
                f'title = "The Harvest"\nstory = "{STORY}"\nblue = "{names[0]}"\nred = "{names[1]}"'
            )
            path.write_text(f'game = "fake"\n{words}', encoding="utf-8")
        games.append(load_game(path if names else "fake"))
        for _ in range(pairs):
            own = chance.betavariate(5 * blue, 5 - 5 * blue)

            def player(_state, _seat, own=own):
                return "blue" if chance.random() < own else "red"

            plays.append((make_edition(games[-1]), player))
    return make_report([write_log(folder / "facedown-log.csv", plays, chance)], games)


def save(image, name):
    few_colours = image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    few_colours.save(PICTURES / name, optimize=True)


def draw_report(folder, everything_in):
    with chromium() as browser:
        tab = browser.new_page(viewport={"width": 1200, "height": 800})
        tab.set_content(page(simulated_report(folder)))
        tab.screenshot(path=folder / "page.png", full_page=True)
        if everything_in:
            for name, width in (("laptop", 1280), ("phone", 390)):
                tab.set_viewport_size({"width": width, "height": 800})
                tab.screenshot(path=everything_in / f"{name}.png", full_page=True)
            return
        top = tab.locator("h3:has-text('Did people play')").bounding_box()["y"] - 16
        bottom = tab.locator("h3:has-text('Earlier answers')").bounding_box()["y"] - 16
    whole = Image.open(folder / "page.png")
    save(whole.crop((0, round(top), whole.width, round(bottom))), "class-report.png")


def simulated_class(folder):
    chance = random.Random(2)
    with contextlib.closing(Classroom(folder, Links(folder), PhoneNetwork(8642))) as room:
        for _ in range(60):
            room.course.join()
        for games, player in (("fake fake:harbour", at_random), ("ultimatum", bargainer)):
            room.course.begin_lesson()
            start_activity(room.course, *games.split(), plays=4)
            play_out(room.course, player(chance))
        asyncio.run(room.write_log())


def draw_debrief(folder, everything_in):
    os.environ["FACEDOWN_CLASSES"] = str(folder / "private")
    (folder / "class").mkdir()
    simulated_class(folder / "class")
    with RunningStudio(folder / "class") as studio, chromium() as browser:
        tab = browser.new_page(**PROJECTOR)
        tab.goto(studio.url + "debrief")
        tab.wait_for_selector("#chart svg")
        while " after " not in tab.inner_text("#headline"):
            tab.keyboard.press("PageDown")
        tab.keyboard.press("t")
        tab.screenshot(path=(everything_in or folder) / "debrief.png")
        if not everything_in:
            save(Image.open(folder / "debrief.png").resize((960, 540)), "debrief.png")
            return
        tab = browser.new_page(**LAPTOP)
        tab.goto(studio.url + "report")
        tab.wait_for_selector(".lesson")
        tab.screenshot(path=everything_in / "report.png")


def draw_charts(folder):
    """As the manual's own commands do."""
    (folder / "stag.csv").write_text(',blue,red\nblue,"4, 4","0, 3"\nred,"3, 0","1, 1"\n')
    for name, words in (
        ("outcomes.png", "analyse fake stag.csv"),
        ("tournament.png", "tournament fake --rounds 200 --seed 1"),
    ):
        command = [sys.executable, "-m", "facedown_host", *words.split(), "--out", name]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        save(Image.open(folder / name), name)


def draw_pack():
    pdf = booklet(load_game("fake:harbour"), "a4", pairs=4)
    pages = [page_picture(pdf, number, dpi=42) for number in (1, 2, 3, 4)]
    width, height = pages[0].size
    sheet = Image.new("L", (4 * (width + 8) + 8, height + 16), 200)
    for place, picture in enumerate(pages):
        sheet.paste(picture, (8 + place * (width + 8), 8))
    save(sheet, "print.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for draw in (draw_report, draw_debrief):
            draw(Path(scratch), Path(sys.argv[1]) if sys.argv[1:] else None)
        if not sys.argv[1:]:
            draw_charts(Path(scratch))
            draw_pack()
