"""Listening: always on loopback, and on the local network only while phones are let in."""

import asyncio
import contextlib
import errno
import ipaddress
import socket
from collections.abc import Iterator
from dataclasses import dataclass

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from facedown_host.common.errors import UserError

# A phone holds one connection open, and for a moment up to six, as it loads the page.
_MOST_CONNECTIONS = 3500
_SWEEP_S = 0.1
# Adapters of virtual machines, containers and VPNs have addresses that no phone can reach.
_UNLIKELY_ADAPTERS = (
    *("docker", "br-", "bridge1", "veth", "vir", "vm", "vbox"),
    *("tun", "vpn", "wg", "tailscale"),
)
_WINDOWS_HOTSPOT = "wi-fi direct"  # in full, a "Virtual Adapter"
# On a network that has only IPv6, a Mac makes up an address in this block for itself (RFC 7335).
_MADE_UP = ipaddress.ip_network("192.0.0.0/29")
_NO_NETWORK = "This computer is on no network. Join the Wi-Fi that the phones use."
_ONLY_IPV6 = (
    "This network gives the computer no address that phones can reach. Join another Wi-Fi,"
    " or use another phone's hotspot."
)


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


def local_addresses() -> list[Address]:
    """This computer's IPv4 addresses, the likeliest to reach phones first. Nothing is sent."""
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]

    def doubt(address: Address) -> tuple[bool, bool, bool]:
        name = address.adapter.lower()
        is_virtual = any(part in name for part in _UNLIKELY_ADAPTERS)
        return (
            _WINDOWS_HOTSPOT not in name,
            is_virtual,
            not ipaddress.ip_address(address.ip).is_private,
        )

    return sorted(found, key=doubt)


class NoSuchAddress(UserError):
    pass


def bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        bound = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise NoSuchAddress(f"This computer does not have the address {host}.") from None
        raise UserError(
            f"The studio cannot listen on {host}:{port}: {error.strerror}."
            " If another program has that port, close it."
        ) from None
    # Its connections inherit this, so that no answer's body waits for its head to be acknowledged.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return bound


class Listener(uvicorn.Server):
    """Serves `app` on a socket, from now until `close`."""

    def __init__(self, app: ASGIApp, bound: socket.socket) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,  # or a header could claim that a phone is on loopback
            limit_concurrency=_MOST_CONNECTIONS,
            ws="none",
        )
        super().__init__(config)
        self.bound, self.place = bound, bound.getsockname()[:2]
        self.task = asyncio.create_task(self.serve([bound]))

    async def on_tick(self, counter: int) -> bool:
        """On Windows, asyncio closes the listening socket if a client resets as it is accepted."""
        if self.bound.fileno() < 0 and not self.should_exit:
            with contextlib.suppress(UserError):  # the next tick tries again
                self.bound = bind(*self.place)
                await self.startup([self.bound])
        return await super().on_tick(counter)

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is for the whole studio, not for one of its listeners."""
        yield

    async def close(self) -> None:
        """An open connection would hold this up for good, and one may be accepted meanwhile."""
        self.should_exit = True
        while not self.task.done():
            for connection in list(self.server_state.connections):
                connection.transport.close()
            await asyncio.wait([self.task], timeout=_SWEEP_S)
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
        found = [address for address in found if self.only in ("", address.ip)]
        usable, self.problem = [], ""
        for address in found:
            if not self.app or ipaddress.ip_address(address.ip) in _MADE_UP:
                continue
            try:
                if address.ip not in self.listeners:
                    self.listeners[address.ip] = Listener(self.app, bind(address.ip, self.port))
                usable.append(address)
            except NoSuchAddress:
                pass  # Windows goes on listing the address that an unplugged adapter last had
            except UserError as error:
                self.problem = str(error)
        self.addresses = usable
        if self.app and not usable and not self.problem:
            self.problem = self._why_none(found)
        wanted = {address.ip for address in usable}
        gone = [self.listeners.pop(ip) for ip in list(self.listeners) if ip not in wanted]
        await asyncio.gather(*(listener.close() for listener in gone))

    def _why_none(self, found: list[Address]) -> str:
        if any(ipaddress.ip_address(address.ip) in _MADE_UP for address in found):
            return _ONLY_IPV6
        return f"This computer does not have the address {self.only}." if self.only else _NO_NETWORK
