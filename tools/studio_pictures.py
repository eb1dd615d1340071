"""Redraws the pictures in docs/studio.md, by running a small class in Chromium."""

import random
import tempfile
from pathlib import Path

from PIL import Image

from facedown_testing.browser_phone import BrowserPhone
from facedown_testing.studio import LAPTOP, PHONE, HttpPhone, RunningStudio, chromium

PICTURES = Path(__file__).parents[1] / "docs" / "img"
STUDENTS = 23


def open_page(browser, link, screen):
    page = browser.new_context(**screen).new_page()
    page.goto(link)
    return page


def save(page, name, height=None):
    path = PICTURES / name
    page.wait_for_timeout(1500)
    whole = {"full_page": True, "clip": {"x": 0, "y": 0, "width": 1280, "height": height}}
    page.screenshot(path=path, **(whole if height else {}))
    picture = Image.open(path).convert("RGB")
    picture.quantize(128, dither=Image.Dither.NONE).save(path, optimize=True)


def play(phones, dice):
    for phone in phones:
        if decision := phone.page().get("play", {}).get("decision"):
            phone.choose(dice.choice(decision["options"])["id"])


def draw(studio, browser):
    dice = random.Random(1)
    studio.ask("lesson/name", name="Week 3")
    student = BrowserPhone(open_page(browser, studio.join_link, PHONE))
    student.join()
    phones = [HttpPhone(studio) for _ in range(STUDENTS - 1)]
    studio.start("prisoners-dilemma", plays=3, rounds=2)
    studio.ask("activity/add", game=["ultimatum"], plays=4)
    studio.ask("activity/add", game=["fake", "fake:harbour"], partners="neighbour")
    for _ in range(2):
        play(phones[:-3], dice)

    teacher = open_page(browser, studio.url, LAPTOP)
    teacher.wait_for_selector("#games input")
    save(teacher, "studio-class.png", height=1130)
    wall = open_page(browser, studio.url + "projector", LAPTOP)
    wall.wait_for_selector("#pairs .over")
    save(wall, "studio-projector.png")
    student.play_on()
    student.pick()
    save(student.page, "studio-phone.png")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        RunningStudio(Path(scratch) / "Game theory", "--phones") as studio,
        chromium() as browser,
    ):
        draw(studio, browser)
