"""Holding a phone's request until its page is other than the one that it has.

Plain requests get through where WebSockets do not, as from some Safaris to an IP address. And the
studio keeps nothing about a connection, so a sleep or a restart needs no catching up.
"""

import asyncio
import contextlib
import hashlib
import json
from collections.abc import Callable, Hashable

from starlette.requests import Request
from starlette.responses import Response

from facedown_host.studio.phone.shapes import Page

HELD_S = 20  # static/phone/link.js waits a little longer than this
_MOST_HELD = 4  # for one student: other tabs, and requests that a sleeping phone left behind
_WOKEN_AT_ONCE = 2
_NO_STORE = {"cache-control": "no-store"}


class _Held:
    def __init__(self) -> None:
        self.woken, self.is_over = asyncio.Event(), False

    def end(self, _: object = None) -> None:
        self.is_over = True
        self.woken.set()


class Watchers:
    def __init__(self) -> None:
        self.held: dict[Hashable, list[_Held]] = {}  # by whose page it is
        self.due: list[Hashable] = []
        self.tags: dict[Hashable, str] = {}  # of pages that are known not to have changed

    def wake(self, whose: Hashable) -> None:
        self.tags.pop(whose, None)
        if whose in self.held:
            if not self.due:
                asyncio.get_running_loop().call_soon(self._wake_a_few)
            self.due.append(whose)

    def _wake_a_few(self) -> None:
        """The latest first, so that a tap does not wait while a whole class is told of a deal."""
        for _ in range(min(len(self.due), _WOKEN_AT_ONCE)):
            for held in self.held.get(self.due.pop(), ()):
                held.woken.set()
        if self.due:
            asyncio.get_running_loop().call_soon(self._wake_a_few)

    async def next_page(
        self, request: Request, whose: Hashable, now: Callable[[], Page]
    ) -> Response:
        """The request's `has` is the tag of the page that it has. No news is an empty answer."""
        has, others = request.query_params.get("has", ""), self.held.setdefault(whose, [])
        others.append(held := _Held())
        for earlier in others[:-_MOST_HELD]:
            earlier.end()
        hang_up = asyncio.create_task(_hang_up(request))
        hang_up.add_done_callback(held.end)
        try:
            if self.tags.get(whose) == has:
                await held.woken.wait()
            while not held.is_over:
                held.woken.clear()
                answer = page_response(now())
                self.tags[whose] = answer.headers["x-page"]
                if self.tags[whose] != has:
                    return answer
                await held.woken.wait()
            self.tags.pop(whose, None)  # some things change with time alone, such as who is here
            return Response(status_code=204, headers=_NO_STORE)
        finally:
            hang_up.cancel()
            others.remove(held)
            if not others:
                del self.held[whose]


async def _hang_up(request: Request) -> None:
    """Ends when the phone does, or when the request has been held for long enough."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(HELD_S):
            while (await request.receive())["type"] != "http.disconnect":
                pass


def page_response(page: Page) -> Response:
    body = json.dumps(page, ensure_ascii=False, separators=(",", ":")).encode()
    tag = hashlib.sha256(body).hexdigest()[:16]
    return Response(body, media_type="application/json", headers=_NO_STORE | {"x-page": tag})
