"""A studio in a process of its own, and Chromium to open its pages.

All of it stays on loopback. Run as a module, this is `facedown`, on a computer whose "local
network" is the loopback address 127.0.0.2.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
from playwright.sync_api import sync_playwright

PRETEND_NETWORK = "127.0.0.2"
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
PHONE = {
    "viewport": {"width": 390, "height": 720},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
_CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*",
]


def until(condition):
    """Gives its result, once that is true."""
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


class RunningStudio(contextlib.AbstractContextManager):
    def __init__(self, folder, *options, port=0):
        self.folder = folder
        command = [sys.executable, "-m", __name__, "studio", folder, "--no-open", *options]
        listen = ["--listen", f"127.0.0.1:{port}"] if port is not None else []
        # The class's private folder goes beside it, and not among the user's own classes.
        env = {"FACEDOWN_CLASSES": str(Path(folder).parent / "private"), **os.environ}
        arguments = [*map(str, command), *listen]
        self.process = subprocess.Popen(arguments, stdout=subprocess.PIPE, env=env)
        self.url = self.process.stdout.readline().decode().strip()
        assert self.url, "the studio did not start"
        self.port = urlsplit(self.url).port
        self.origin = f"http://127.0.0.1:{self.port}"
        self.http = httpx2.Client(base_url=self.url, trust_env=False, timeout=120)

    def __exit__(self, *_):
        self.http.close()
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ask(self, path, **body):
        answer = self.http.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()

    def room(self):
        return self.http.get("room").json()

    def start(self, *games, **how):
        """Starts an activity, and gives its id."""
        return self.ask("activity/add", game=games, start=True, **how)["id"]

    @property
    def join_link(self):
        return f"{self.origin}/{self.room()['code']}"


class HttpPhone:
    """A student who joins, and then makes one request at a time, as a phone's page would."""

    def __init__(self, studio, name=""):
        self.studio, self.cookies = studio, httpx2.Cookies()
        self.cookies.extract_cookies(self.send("join", code=studio.room()["code"], name=name))

    def _ask(self, method, path, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        link = f"{self.studio.origin}/phone/{path}"
        answer = self.studio.http.request(method, link, headers={"cookie": cookie}, **options)
        assert answer.is_success, answer.text
        return answer

    def send(self, path, **body):
        return self._ask("POST", path, json=body)

    def page(self):
        return self._ask("GET", "page").json()

    def choose(self, choice):
        play = self.page()["play"]
        self.send("choose", play=play["id"], decision=play["decision"]["id"], choice=choice)

    def go_on(self):
        self.send("onward", play=self.page()["play"]["id"])


@contextlib.contextmanager
def chromium():
    """Raises LookupError if there is none on the PATH."""
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        raise LookupError("there is no chromium on the PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_CHROMIUM_FLAGS)
        with contextlib.closing(browser):
            yield browser


if __name__ == "__main__":
    from facedown_host.cli import main
    from facedown_host.studio import network
    from facedown_host.studio.course import register, running

    network.local_addresses = lambda: [network.Address(PRETEND_NETWORK, "Wi-Fi")]
    # On a busy computer, a slow test must not be taken for a student who has gone or stalled.
    register.STILL_HERE_S = running.SHORT_WAIT_S = running.LONG_WAIT_S = 3600
    # A test run that a shell started in the background passes on that Ctrl-C is to be ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    main()
