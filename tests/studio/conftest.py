import contextlib

import pytest

from facedown_host.studio.classroom import Classroom
from facedown_host.studio.links import Links
from facedown_host.studio.network import PhoneNetwork
from facedown_testing.studio import RunningStudio
from support.browser import browser_in


@pytest.fixture(autouse=True)
def private(tmp_path, monkeypatch):
    """No test touches the user's own classes."""
    monkeypatch.setenv("FACEDOWN_CLASSES", str(tmp_path / "private"))
    return tmp_path / "private"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class").mkdir()
    return tmp_path / "class"


@pytest.fixture
def room(folder):
    """A class in this process. Nothing in it happens by itself."""
    room = Classroom(folder, Links(folder), PhoneNetwork(8642))
    with contextlib.closing(room):
        yield room


@pytest.fixture
def start(folder):
    """Starts `facedown studio` on the folder, until the end of the test."""
    with contextlib.ExitStack() as stack:
        yield lambda *options, **port: stack.enter_context(RunningStudio(folder, *options, **port))


@pytest.fixture
def open_page():
    """Opens a link in a browser of its own, as on another phone. No page may log an error."""
    errors = []

    def open_page(link, screen):
        page = browser.new_context(**screen).new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(link)
        return page

    with contextlib.ExitStack() as stack:
        browser = browser_in(stack)
        yield open_page
    assert not errors
