"""Redraws the pictures in docs/studio.md, by running a small class in Chromium.

Given a folder, it saves the teacher's other pages and states there too, to look at.
"""

import random
import sys
import tempfile
from pathlib import Path

from PIL import Image

from facedown_testing.browser_phone import BrowserPhone
from facedown_testing.studio import LAPTOP, PHONE, PROJECTOR, HttpPhone, RunningStudio, chromium

PICTURES = Path(__file__).parents[1] / "docs" / "img"
STUDENTS = 23


def open_page(browser, link, screen):
    page = browser.new_context(**screen).new_page()
    page.goto(link)
    return page


def save(page, path, height=None):
    page.wait_for_timeout(1500)
    whole = {"full_page": True, "clip": {"x": 0, "y": 0, "width": 1280, "height": height}}
    page.screenshot(path=path, **(whole if height else {}))
    picture = Image.open(path).convert("RGB")
    picture.quantize(128, dither=Image.Dither.NONE).save(path, optimize=True)


def play(phones, dice):
    for phone in phones:
        if decision := phone.page().get("play", {}).get("decision"):
            phone.choose(dice.choice(decision["options"])["id"])


def draw(studio, browser, others):
    def look(page, name):
        if others:
            save(page, others / f"{name}.png", page.evaluate("document.body.scrollHeight"))

    dice = random.Random(1)
    teacher = open_page(browser, studio.url, LAPTOP)
    wall = open_page(browser, studio.url + "projector", PROJECTOR)
    teacher.wait_for_selector("#game option[value=trust]", state="attached", timeout=120_000)
    look(teacher, "empty")
    studio.ask("phones", open=True)
    studio.ask("add-team")
    studio.ask("lesson/name", name="Week 3")
    student = BrowserPhone(open_page(browser, studio.join_link, PHONE))
    student.join()
    phones = [HttpPhone(studio) for _ in range(STUDENTS - 1)]
    save(wall, PICTURES / "studio-projector.png")

    studio.start("prisoners-dilemma", plays=3, rounds=2)
    studio.ask("activity/add", game=["ultimatum"], plays=4)
    studio.ask("activity/add", game=["fake", "fake:harbour"], partners="neighbour")
    for _ in range(2):
        play(phones[:-4], dice)
    student.play_on()
    student.pick()
    save(student.page, PICTURES / "studio-phone.png")
    save(teacher, PICTURES / "studio-class.png", 1000)
    if others:
        save(wall, others / "progress.png")
        studio.ask("activity/command", id=studio.room()["running"]["id"], do="end")
        look(teacher, "over")
        save(wall, others / "debrief.png")
        studio.ask("desks", count=2)
        look(open_page(browser, studio.url + "codes", LAPTOP), "codes")
        look(open_page(browser, studio.origin + studio.room()["teams"][0]["link"], LAPTOP), "team")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        RunningStudio(Path(scratch) / "Game theory") as studio,
        chromium() as browser,
    ):
        draw(studio, browser, Path(sys.argv[1]) if sys.argv[1:] else None)
