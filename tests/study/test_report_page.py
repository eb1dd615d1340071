"""The page, as a real browser sees it."""

import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

from support.commands import facedown
from support.logs import fake_rows, write_csv

LABEL = "<script>document.title='run'</script>"
LABELS = '"><img src=x>{{7*7}}'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += re.sub(r"\s+", " ", data)


@pytest.fixture
def page(tmp_path):
    rows = []
    for play in range(5):
        rows += fake_rows(f"p{play}", "", "rr rb rr rr")
        rows += fake_rows(f"q{play}", LABELS, "bb bb br bb", label=LABEL)
    facedown("report", write_csv(tmp_path / "log.csv", rows), "--out", tmp_path / "out")
    return tmp_path / "out" / "facedown-report.html"


def assert_sound(html):
    page = Page(html)
    assert LABEL in page.text and LABELS in page.text
    assert not page.tags & {"script", "img", "link", "iframe"}
    assert all(link.startswith("#") for link in page.links) and "url(" not in html
    parts = ["Theory", "Yes, the labels changed", "Everything measured", "Thinking time"]
    assert "--" not in re.sub(r"(?s)<style>.*</style>", "", html)  # no option is named
    places = [page.text.index(part) for part in parts]
    assert places == sorted(places)


def test_the_page_stands_alone_leads_with_the_debrief_and_keeps_labels_as_text(page):
    assert_sound(page.read_text("utf-8"))


@pytest.mark.slow
def test_in_a_browser_with_no_network(page, tmp_path):
    browser = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chrome"))), None)
    if not browser:
        pytest.skip("no Chromium on PATH")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path / 'profile'}"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    done = subprocess.run(
        [browser, *flags, "--enable-logging=stderr", "--dump-dom", page.as_uri()],
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert "<title>Facedown report</title>" in done.stdout
    assert "CONSOLE" not in done.stderr  # where a blocked request or a bad drawing is logged
    assert_sound(done.stdout)
