"""Holding a phone's request until its page is other than the one that it has.

Plain requests get through where WebSockets do not, as from some Safaris to an IP address. And the
studio keeps nothing about a connection, so a sleep or a restart needs no catching up.
"""

import asyncio
import contextlib
import hashlib
import json
from collections.abc import Callable, Hashable

from starlette.responses import Response

from facedown_host.studio.phone.shapes import Page

HELD_S = 20  # static/phone/link.js waits a little longer than this
_MOST_HELD = 4  # for one student: other tabs, and requests that a sleeping phone left behind
_NO_STORE = {"cache-control": "no-store"}


class Watchers:
    def __init__(self) -> None:
        # By whose page it is. Each future gives whether to go on waiting if that has not changed.
        self.held: dict[Hashable, list[asyncio.Future[bool]]] = {}

    def wake(self, whose: Hashable, may_wait: bool = True) -> None:
        for waiting in self.held.pop(whose, ()):
            if not waiting.done():
                waiting.set_result(may_wait)

    async def next_page(self, whose: Hashable, has: str, page: Callable[[], Page]) -> Response:
        """`has` is the tag of the page that the phone has. No news is an empty answer."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(HELD_S):
                while (answer := page_response(page())).headers["x-page"] == has:
                    if not await self._change(whose):
                        break
                else:
                    return answer
        return Response(status_code=204, headers=_NO_STORE)

    async def _change(self, whose: Hashable) -> bool:
        held = self.held.setdefault(whose, [])
        held.append(waiting := asyncio.get_running_loop().create_future())
        if len(held) > _MOST_HELD and not (oldest := held.pop(0)).done():
            oldest.set_result(False)
        try:
            return await waiting
        finally:
            if waiting in held:
                held.remove(waiting)
            if not self.held.get(whose):
                self.held.pop(whose, None)


def page_response(page: Page) -> Response:
    body = json.dumps(page, ensure_ascii=False, separators=(",", ":")).encode()
    tag = hashlib.sha256(body).hexdigest()[:16]
    return Response(body, media_type="application/json", headers=_NO_STORE | {"x-page": tag})
