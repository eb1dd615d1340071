"""What a phone's page does on the wire, with no browser.

Hundreds of these share a computer with the server that they measure, so they speak just enough
HTTP, where a full client would take more processor time than the server does.
"""

import asyncio
import json
from typing import NamedTuple


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Browser:
    """It keeps its cookie, and opens another connection only when none is idle."""

    def __init__(self, port):
        self.port, self.cookie, self.idle = port, "", []

    async def ask(self, path, body=None, kind="application/json"):
        """With a `body` this is a POST."""
        while self.idle and self.idle[-1][0].at_eof():
            self.idle.pop()[1].close()
        is_reused = bool(self.idle)
        reader, writer = line = (
            self.idle.pop() if is_reused else await asyncio.open_connection("127.0.0.1", self.port)
        )
        method, data = ("GET", b"") if body is None else ("POST", body.encode())
        writer.write(
            f"{method} {path} HTTP/1.1\r\nhost: 127.0.0.1:{self.port}\r\ncookie: {self.cookie}\r\n"
            f"content-type: {kind}\r\ncontent-length: {len(data)}\r\n\r\n".encode()
            + data
        )
        try:
            first, *rest = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (h.split(": ", 1) for h in rest)}
            if "transfer-encoding" in headers:  # oTree's redirects, which are empty
                await reader.readuntil(b"0\r\n\r\n")
            content = await reader.readexactly(int(headers.get("content-length", 0)))
        except BaseException as error:
            writer.close()
            if is_reused and isinstance(error, (EOFError, ConnectionError)):
                return await self.ask(path, body, kind)  # it was closed for being idle
            raise
        self.idle.append(line)
        self.cookie = headers.get("set-cookie", self.cookie).partition(";")[0]
        return Answer(int(first.split()[1]), headers, content)

    def close(self):
        while self.idle:
            self.idle.pop()[1].close()


class ScriptedPhone:
    def __init__(self, port):
        self.browser, self.page, self.changed = Browser(port), {}, asyncio.Event()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self.watcher.cancel()
        self.browser.close()

    async def enter(self, path, **body):
        """By "join" or "return"."""
        await self.send(path, **body)
        self.watcher = asyncio.create_task(self._watch())
        await self.until(lambda page: page)

    async def send(self, path, **body):
        answer = await self.browser.ask(f"/phone/{path}", json.dumps(body))
        assert answer.status == 204, answer

    async def until(self, wanted):
        """Waits for a page of which `wanted` gives something true, and returns that."""
        while not (found := wanted(self.page)):
            self.changed.clear()
            await self.changed.wait()
        return found

    async def _watch(self):
        tag = ""
        while True:
            answer = await self.browser.ask(f"/phone/page?has={tag}")
            if answer.status == 200:
                tag, self.page = answer.headers["x-page"], json.loads(answer.body)
                self.changed.set()
