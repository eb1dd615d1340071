"""The debrief and the Report page in a real browser."""

import asyncio
import contextlib
import random

import pytest
from playwright.sync_api import expect

from facedown_host.studio.classroom import Classroom
from facedown_host.studio.links import Links
from facedown_host.studio.network import PhoneNetwork
from facedown_testing.activities import bargainer, play_out, start_activity
from facedown_testing.logs import at_random
from facedown_testing.studio import LAPTOP, PROJECTOR

pytestmark = pytest.mark.slow
PATIENCE = {"timeout": 60_000}


@pytest.fixture
def studio(folder, start):
    """Twelve students have played Dictator in one lesson, and Ultimatum in the next."""
    chance = random.Random(1)
    with contextlib.closing(Classroom(folder, Links(folder), PhoneNetwork(8642))) as room:
        for _ in range(12):
            room.course.join()
        for game, player in (("dictator", at_random(chance)), ("ultimatum", bargainer(chance))):
            room.course.begin_lesson(f"{game.title()} day")
            start_activity(room.course, game)
            play_out(room.course, player)
        asyncio.run(room.write_log())
    return start()


def test_a_clicker_steps_through_the_charts_and_reveals_theory(studio, open_page):
    page = open_page(studio.url + "debrief", PROJECTOR)
    expect(page.locator("#basis")).to_have_text("6 choices by 6 people", **PATIENCE)
    first, marks = page.inner_text("#headline"), page.locator(".theory").filter(visible=True)
    expect(marks).to_have_count(0)
    page.keyboard.press("b")
    expect(page.locator("#theory")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(marks).to_have_count(0)
    page.keyboard.press("PageUp")
    expect(page.locator("#headline")).to_have_text(first)
    for _ in range(page.locator("#place option").count()):
        assert page.locator("#chart").bounding_box()["height"] > 500
        assert page.evaluate("document.body.scrollHeight") <= 1080
        page.mouse.click(900, 500)
    expect(page.locator("#next")).to_be_disabled()
    page.keyboard.press("l")
    expect(page.locator("#basis")).to_have_text("6 plays by 12 people")
    expect(page.locator("#leaders")).to_have_attribute("aria-pressed", "true")
    page.select_option("#beside", index=1)
    expect(page.locator("#title")).to_contain_text("beside Dictator", **PATIENCE)
    studio.start("fake")
    expect(page.locator("#chart svg")).to_have_count(0, **PATIENCE)
    studio.process.kill()
    expect(page.locator("#offline")).to_contain_text("does not answer", **PATIENCE)


def test_the_report_page_shows_lessons_leaves_a_play_out_and_gives_marks(studio, open_page):
    page = open_page(studio.url + "report", LAPTOP)
    report = page.frame_locator("#report")
    expect(report.locator("h2")).to_have_text(["Ultimatum"], **PATIENCE)
    page.get_by_label("Include Dictator day").check()
    expect(report.locator("h2")).to_have_text(["Ultimatum", "Dictator"], **PATIENCE)
    page.get_by_role("button", name="Dictator day").click()
    expect(report.locator("h2")).to_have_text(["Dictator"], **PATIENCE)
    page.click("#open-plays")
    page.locator("#play-list input").first.check()
    page.keyboard.press("Escape")
    expect(report.locator("header")).to_contain_text("Counted 5 plays", **PATIENCE)
    page.click("#open-records")
    with page.expect_download() as download:
        page.click("#get-marks")
    assert download.value.path().read_bytes().startswith(b"PK")
    page.keyboard.press("Escape")
    studio.process.kill()
    expect(page.locator("#offline")).to_contain_text("does not answer", **PATIENCE)
