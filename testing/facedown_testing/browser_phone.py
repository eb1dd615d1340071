"""A student at a phone's page in a real browser. It taps only what a student could."""

import os
from pathlib import Path

import pytest

_GUARD_MS = 450  # a new screen ignores its button for a little less than this
_AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def faults(page):
    """What axe-core finds wrong with a page's accessibility, by all of its rules."""
    if not _AXE.exists() and not os.environ.get("CI"):
        pytest.skip("Accessibility was not checked: run `npm ci` to install axe-core.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run().then((results) => results.violations)")
    return [(fault["id"], node["html"]) for fault in found for node in fault["nodes"]]


class BrowserPhone:
    """`page` is Playwright's, open at the class's address."""

    def __init__(self, page):
        self.page = page

    def join(self, name=None):
        """Returns the pseudonym, and keeps the return code."""
        if name:
            self.page.fill("[name=name]", name)
        self.page.get_by_role("button", name="Join as a new student").click()
        self.return_code, pseudonym = self.text(".door .big"), self.text("h1")
        self.page.click(".door .primary")
        self.page.wait_for_selector(".lobby, .play")
        return pseudonym

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    def wait_for(self, mode):
        """`mode` is rules, move, result or end."""
        self.page.wait_for_selector(f".play[data-mode={mode}]")

    def press(self):
        """The large button at the foot of a play."""
        self.page.wait_for_timeout(_GUARD_MS)
        self.page.click("footer [aria-disabled=false]")

    def play_on(self):
        """Past the rules and any results, to a decision (True) or the end (False)."""
        due = "[data-mode=move] .chooser:enabled"
        while True:
            self.page.wait_for_selector(f"{due}, .play:not([data-mode=move])")
            if (mode := self.page.get_attribute(".play", "data-mode")) in ("move", "end"):
                return mode == "move"
            self.press()

    def pick(self, choice=None):
        """By its id, or else the first."""
        if self.page.locator(".figure").count():
            if choice is None:
                self.page.locator(".step").first.click()
            else:
                self.page.fill(".figure", choice)
        else:
            wanted = f"[value='{choice}']" if choice else "input"
            self.page.locator(f".chooser label:has({wanted})").first.click()

    def choose(self, choice=None):
        assert self.play_on(), "the play is over"
        self.pick(choice)
        self.press()

    def leave(self):
        """Reads a play's last results, and goes on from its end."""
        assert not self.play_on(), "a decision is due"
        self.press()
