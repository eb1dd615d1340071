"""Listening: always on loopback, and on the local network only while phones are let in."""

import asyncio
import contextlib
import ipaddress
import socket
from collections.abc import Iterator
from dataclasses import dataclass

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from facedown_host.common.errors import UserError
from facedown_host.studio.guard import MAX_SOCKET_MESSAGE_BYTES

_MOST_CONNECTIONS = 800
_PING_S = 10
_READ_BYTES = 4096
# Adapters of virtual machines, containers and VPNs have addresses that no phone can reach.
_UNLIKELY_ADAPTERS = ("docker", "br-", "veth", "vir", "vm", "vbox", "tun", "vpn", "wg", "tailscale")


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


def local_addresses() -> list[Address]:
    """This computer's IPv4 addresses, the likeliest to be its Wi-Fi first. Nothing is sent."""
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]

    def doubt(address: Address) -> tuple[bool, bool]:
        is_virtual = any(part in address.adapter.lower() for part in _UNLIKELY_ADAPTERS)
        return is_virtual, not ipaddress.ip_address(address.ip).is_private

    return sorted(found, key=doubt)


def bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        bound = socket.create_server((host, port), family=family)
    except OSError as error:
        raise UserError(
            f"cannot listen on {host}:{port}: {error.strerror}. If another program has that port,"
            " close it, or choose another with --listen."
        ) from None
    # Its connections inherit these. No frame waits for the one before to be acknowledged, and
    # however much a phone sends, only a little of it is read between two ticks of the tables.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _READ_BYTES)
    return bound


class Listener(uvicorn.Server):
    """Serves `app` on a socket, from now until `close`."""

    def __init__(self, app: ASGIApp, bound: socket.socket) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_level="error",
            proxy_headers=False,  # or a header could claim that a phone is on loopback
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
            ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
            ws_ping_interval=_PING_S,
            ws_ping_timeout=_PING_S,
            ws_per_message_deflate=False,  # so that no frame's size says what is on it
        )
        super().__init__(config)
        self.task = asyncio.create_task(self.serve([bound]))

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is for the whole studio, not for one of its listeners."""
        yield

    async def close(self) -> None:
        self.should_exit = True
        await self.task


class PhoneNetwork:
    """The students' pages on the local network. The teacher's pages are not served there at all."""

    def __init__(self, port: int, only: str = "") -> None:
        self.port, self.only = port, only
        self.app: ASGIApp | None = None  # None while phones are not let in
        self.addresses: list[Address] = []
        self.listeners: dict[str, Listener] = {}
        self.chosen = ""
        self.problem = ""
        self.visitors: set[str] = set()

    @property
    def address(self) -> str:
        """The one that QR codes carry. It is empty while no phone could get in."""
        open_ips = [address.ip for address in self.addresses if address.ip in self.listeners]
        return self.chosen if self.chosen in open_ips else next(iter(open_ips), "")

    async def refresh(self) -> None:
        """Follows the computer's addresses, which change when it joins another network."""
        found = await asyncio.to_thread(local_addresses) if self.app else []
        self.addresses = [address for address in found if self.only in ("", address.ip)]
        wanted = [address.ip for address in self.addresses if self.app]
        self.problem = ""
        for ip in wanted:
            try:
                if self.app and ip not in self.listeners:
                    self.listeners[ip] = Listener(self.app, bind(ip, self.port))
            except UserError as error:
                self.problem = str(error)
        if self.app and not wanted:
            self.problem = (
                f"This computer does not have the address {self.only}."
                if self.only
                else "This computer is on no network. Join the Wi-Fi that the phones use."
            )
        gone = [self.listeners.pop(ip) for ip in list(self.listeners) if ip not in wanted]
        await asyncio.gather(*(listener.close() for listener in gone))
