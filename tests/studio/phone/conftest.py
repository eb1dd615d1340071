import asyncio
import functools
import json

import httpx2
import pytest

from facedown_host.formats.load import load_game
from facedown_host.studio.course.plan import Planned
from facedown_host.studio.course.version import make_version
from facedown_host.studio.phone.routes import ROUTES
from facedown_host.studio.web import make_app


@functools.cache
def version_of(name):
    return make_version(load_game(name))


class WiredPhone:
    """A client in this process, which gives an address on the classroom's network."""

    def __init__(self, room, app, number):
        wire = httpx2.ASGITransport(app, client=(f"192.0.2.{number}", 50000))
        self.room, self.tag = room, ""
        self.http = httpx2.AsyncClient(transport=wire, base_url="http://192.0.2.1:8642")

    async def send(self, path, **body):
        return await self.http.post(f"/phone/{path}", json=body)

    async def join(self, **body):
        answer = await self.send("join", **({"code": self.room.links.code} | body))
        assert answer.status_code == 204, answer.text
        return await self.page()

    async def page(self):
        answer = await self.http.get("/phone/page")
        self.tag = answer.headers["x-page"]
        return json.loads(answer.content)

    def next_answer(self):
        """The request that the studio holds until this phone's page changes."""
        return asyncio.ensure_future(self.http.get("/phone/page", params={"has": self.tag}))

    async def choose(self, choice):
        play = (await self.page())["play"]
        tap = {"play": play["id"], "decision": play["decision"]["id"], "choice": choice}
        assert (await self.send("choose", **tap)).status_code == 204
        return tap


class Wires:
    def __init__(self, room):
        self.room, self.app, self.count = room, make_app(room, ROUTES), 1

    def phone(self):
        self.count += 1
        return WiredPhone(self.room, self.app, self.count)

    def start(self, name, **plan):
        course = self.room.course
        course.start(course.add(Planned(game=[name], **plan), [version_of(name)]).id)

    async def pair(self, name, **plan):
        """Two phones at a play, in seat order."""
        phones = [self.phone(), self.phone()]
        for phone in phones:
            await phone.join()
        self.start(name, **plan)
        return phones[:: 1 if (await phones[0].page())["play"]["sides"][0]["letter"] == "A" else -1]

    @staticmethod
    async def settle():
        """Lets all that is ready to happen do so. No time needs to pass for it."""
        for _ in range(60):
            await asyncio.sleep(0)


@pytest.fixture
def wires(room):
    return Wires(room)


@pytest.fixture
def anyio_backend():
    return "asyncio"
