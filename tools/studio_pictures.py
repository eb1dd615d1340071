"""Redraws the pictures in docs/studio.md, by running a small class in Chromium.

Given a folder, it saves every page there instead, at laptop, projector and phone size, to look at.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image

from facedown_testing.browser_phone import BrowserPhone
from facedown_testing.studio import (
    LAPTOP,
    PHONE,
    PRETEND_NETWORK,
    PROJECTOR,
    RunningStudio,
    chromium,
)

PICTURES = Path(__file__).parents[1] / "docs" / "img"
SCREENS = {"laptop": LAPTOP, "projector": PROJECTOR, "phone": PHONE}
WORDS = {
    "title": "The Harvest",
    "story": "Two neighbours bring in the hay before a storm.",
    "choice.blue": "Share",
    "choice.red": "Keep",
    "word.chips": "bales",
}


def open_page(browser, link, screen):
    page = browser.new_context(**screen).new_page()
    page.goto(link)
    return page


def save(page, path, whole=False):
    page.wait_for_timeout(2500)
    page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
    page.screenshot(path=path, full_page=whole)
    Image.open(path).convert("RGB").quantize(128, dither=Image.Dither.NONE).save(
        path, optimize=True
    )


def set_the_scene(studio, browser):
    """Two teams, a pair in mid-game at the first table, and one player at the next."""
    studio.ask("add-team")
    studio.ask("add-team")
    team_link = studio.origin + studio.room()["teams"][0]["link"]
    studio.ask(f"{team_link}/save", edits=WORDS)
    studio.ask("team-setting", file="team-1.xlsx", key="plain too", value="no", was="yes")
    studio.ask("send-words")
    links = [*studio.seat_links(1), studio.seat_links(2)[0]]
    links = [link.replace("127.0.0.1", PRETEND_NETWORK) for link in links]
    a, b, _ = (BrowserPhone(open_page(browser, link, PHONE)) for link in links)
    while studio.tables()[0]["doing"] != "Round 2":
        for phone, keys in ((a, "1#"), (b, "2#")):
            phone.until_still()
            phone.tap(keys)
    for phone, keys in ((b, "#"), (a, "#"), (b, "1#"), (a, "2")):
        phone.until_still()
        phone.tap(keys)
    return a.page, team_link


def draw(studio, browser, everything_in):
    phone, team_link = set_the_scene(studio, browser)
    if everything_in:
        names = ("", "games", "edit?game=fake", "edit?game=guess", "codes", "projector", "report")
        links = {name.replace("?game=", "-") or "class": studio.url + name for name in names}
        links |= {"team": team_link, "front": studio.origin}
        for size, screen in SCREENS.items():
            phone.set_viewport_size(screen["viewport"])
            save(phone, everything_in / f"{size}-seat.png")
            for name, link in links.items():
                with open_page(browser, link, screen) as page:
                    save(page, everything_in / f"{size}-{name}.png", whole=True)
        return
    save(phone, PICTURES / "studio-phone.png")
    teacher = open_page(browser, studio.url, LAPTOP)
    teacher.wait_for_selector(".team option[value=limbo]", state="attached", timeout=120_000)
    teacher.locator("#folder").evaluate("line => line.remove()")
    save(teacher, PICTURES / "studio-class.png", whole=True)
    save(open_page(browser, studio.url + "projector", LAPTOP), PICTURES / "studio-projector.png")
    editor = open_page(browser, studio.url + "edit?game=fake", LAPTOP)
    editor.get_by_label("Title", exact=True).fill("Stag Hunt")
    editor.get_by_label("The name of Blue").first.fill("Stag")
    editor.get_by_label("The name of Red").first.fill("Hare")
    editor.get_by_label("Blue against Blue").fill("4, 4")
    save(editor, PICTURES / "studio-editor.png")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        RunningStudio(Path(scratch) / "class", "--phones") as studio,
        chromium() as browser,
    ):
        draw(studio, browser, Path(sys.argv[1]) if sys.argv[1:] else None)
