"""A studio in a process of its own, phones that play at it, and Chromium to open its pages.

All of it stays on loopback. Run as a module, this is `facedown`, on a computer whose "local
network" is the loopback address 127.0.0.2.
"""

import asyncio
import contextlib
import secrets
import shutil
import signal
import subprocess
import sys
import time
from urllib.parse import urlsplit

import httpx2
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

PRETEND_NETWORK = "127.0.0.2"
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
PHONE = {
    "viewport": {"width": 390, "height": 720},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
# Longer than any screen ignores keys for, and than the pause within an animation.
STILL_S = 0.7
_CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*",
]


class RunningStudio(contextlib.AbstractContextManager):
    def __init__(self, folder, *options, port=0):
        self.folder = folder
        command = [sys.executable, "-m", __name__, "studio", folder, "--no-open", *options]
        listen = ["--listen", f"127.0.0.1:{port}"] if port is not None else []
        self.process = subprocess.Popen([*map(str, command), *listen], stdout=subprocess.PIPE)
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

    def ask(self, path, **body):
        answer = self.http.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()

    def room(self):
        return self.http.get("room").json()

    def tables(self):
        return [device for device in self.room()["devices"] if device["seats"]]

    def seat_links(self, table=1):
        return [self.origin + seat["link"] for seat in self.tables()[table - 1]["seats"]]

    def start_study(self, *games):
        """On every table. It returns once they have had time to restart."""
        ports = [table["port"] for table in self.tables()]
        assert not self.ask("flash", games=games, ports=ports, study=True)["failed"]
        time.sleep(1)


class SocketPhone:
    """What a seat's page does, with no browser."""

    def __init__(self, link, phone_id=None):
        self.id = phone_id or secrets.token_hex(8)
        self.address = f"{link.replace('http', 'ws', 1)}/socket?phone={self.id}&take=true"
        self.displays = {}
        self.changed_at = time.monotonic()
        self.changed = asyncio.Event()

    async def __aenter__(self):
        self.socket = await connect(self.address, proxy=None)
        self.reader = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *_):
        self.reader.cancel()
        await self.socket.close()

    async def _read(self):
        with contextlib.suppress(Exception):  # `socket.close_reason` says why it ended
            async for message in self.socket:
                if isinstance(message, bytes):
                    self.displays[message[0]] = message[1:]
                    self.changed_at = time.monotonic()
                    self.changed.set()

    async def until_still(self):
        while (left := self.changed_at + STILL_S - time.monotonic()) > 0:
            await asyncio.sleep(left)

    async def tap(self, key, patience_s=1):
        """The seconds until this phone's screen changed, or None if the key did nothing."""
        await self.until_still()
        self.changed.clear()
        sent_at = time.monotonic()
        await self.socket.send(key)
        try:
            await asyncio.wait_for(self.changed.wait(), patience_s)
        except TimeoutError:
            return None
        return time.monotonic() - sent_at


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

    network.local_addresses = lambda: [network.Address(PRETEND_NETWORK, "Wi-Fi")]
    # A test run that a shell started in the background passes on that Ctrl-C is to be ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    main()
