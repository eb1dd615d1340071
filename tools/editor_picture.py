"""Redraws the picture in docs/editor.md, by making a game in Chromium."""

import tempfile
from pathlib import Path

from facedown_testing.studio import LAPTOP, RunningStudio, chromium
from studio_pictures import PICTURES, save

CHICKEN = "\tSwerve\tStraight\nSwerve\t0, 0\t-1, 1\nStraight\t1, -1\t-10, -10"

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        RunningStudio(Path(scratch) / "Game theory") as studio,
        chromium() as browser,
    ):
        page = browser.new_context(permissions=["clipboard-write"], **LAPTOP).new_page()
        page.set_default_timeout(120_000)
        page.goto(studio.url + "edit")
        page.get_by_label("Title", exact=True).fill("Chicken")
        page.evaluate("(text) => navigator.clipboard.writeText(text)", CHICKEN)
        page.keyboard.press("ControlOrMeta+v")
        page.frame_locator("#trial").get_by_text("Straight").first.wait_for()
        save(page, PICTURES / "studio-editor.png")
