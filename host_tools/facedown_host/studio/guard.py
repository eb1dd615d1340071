"""What every request passes first: who may ask, how often, and what a page may then do."""

import hmac
import ipaddress
import time
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 200_000
_REQUESTS_A_SECOND, _REQUESTS_AT_ONCE = 30, 300
_CLIENTS_REMEMBERED = 2000
_HEADERS = {
    # No page runs a script or loads anything but the studio's own files.
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'self'"
    ),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}
_NOT_THE_TEACHER = (
    "The teacher's pages open only on the computer that runs the studio,"
    " by the link that it printed when it started."
)


class Allowance:
    """A token bucket: `at_once` things straight away, and then `a_second`."""

    def __init__(self, a_second: float, at_once: float) -> None:
        self.a_second, self.at_once = a_second, at_once
        self.left, self.counted_at = at_once, time.monotonic()

    def has_one(self) -> bool:
        now = time.monotonic()
        self.left = min(self.at_once, self.left + (now - self.counted_at) * self.a_second)
        self.counted_at = now
        return self.left >= 1

    def spend(self) -> bool:
        if not self.has_one():
            return False
        self.left -= 1
        return True


class Allowances:
    """One for each client."""

    def __init__(self, a_second: float, at_once: float) -> None:
        self.a_second, self.at_once = a_second, at_once
        self.by_client: dict[str, Allowance] = {}

    def of(self, client: str) -> Allowance:
        if len(self.by_client) > _CLIENTS_REMEMBERED:
            self.by_client.clear()
        return self.by_client.setdefault(client, Allowance(self.a_second, self.at_once))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    """`teacher` is the path, with its secret, under which the teacher's pages are."""

    def __init__(self, app: ASGIApp, teacher: str) -> None:
        self.app, self.teacher = app, teacher
        self.allowances = Allowances(_REQUESTS_A_SECOND, _REQUESTS_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "lifespan" or not (refusal := self._refusal(scope)):
            await self.app(scope, receive, send_with_headers)
        else:
            await PlainTextResponse(*refusal)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[str, int] | None:
        headers, client = Headers(scope=scope), scope["client"][0] if scope["client"] else ""
        host = headers.get("host", "")
        if not is_loopback(client) and not self.allowances.of(client).spend():
            return "That is too many requests. Wait a moment, and reload.", 429
        # A browser names the page that asks, so another site cannot act through it.
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The studio answers only its own pages.", 403
        if scope["path"].startswith("/teacher"):
            has_secret = hmac.compare_digest(
                f"{scope['path']}/"[: len(self.teacher)].encode(errors="replace"),
                self.teacher.encode(),
            )
            # The host is checked since another site's name can be made to point at loopback.
            if not (is_loopback(client) and is_loopback(_host_name(host)) and has_secret):
                return _NOT_THE_TEACHER, 403
        return None


def _host_name(host: str) -> str:
    try:
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
