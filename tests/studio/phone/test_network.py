"""Laptops as classrooms have them. Every adapter is a mock, and every socket is on loopback."""

import asyncio
import errno
import socket
from types import SimpleNamespace

import pytest
from starlette.responses import PlainTextResponse

from facedown_host.studio import network
from facedown_testing.scripted_phone import Browser

APP = PlainTextResponse("here")


@pytest.fixture
def laptop(monkeypatch):
    """Gives the network of a laptop with these adapters. Binding one of `failing` raises."""
    create_server = socket.create_server

    def laptop(adapters, failing=None):
        def pretend(place, **options):
            if number := (failing or {}).get(place[0]):
                raise OSError(number, "refused by the mock")
            return create_server(("127.0.0.1", 0))

        listed = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in adapters.items()
        ]
        monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: listed)
        monkeypatch.setattr(network.socket, "create_server", pretend)

        async def look():
            phones = network.PhoneNetwork(8642)
            phones.app = APP
            await phones.refresh()
            seen = phones.address, phones.problem, [address.ip for address in phones.addresses]
            phones.app = None
            await phones.refresh()
            assert not phones.listeners
            return seen

        return asyncio.run(look())

    return laptop


def test_a_mac_on_a_network_with_only_ipv6_is_told_that_phones_cannot_reach_it(laptop):
    address, problem, _ = laptop({"en0": "192.0.0.2"})
    assert address == ""
    assert "no address that phones can reach" in problem


def test_windows_own_hotspot_comes_first(laptop):
    adapters = {
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "Intel(R) Ethernet": "10.0.0.5",
        "Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1",
    }
    assert laptop(adapters)[2] == ["192.168.137.1", "10.0.0.5", "172.20.0.1"]


def test_a_macs_virtual_machines_come_after_even_a_public_address(laptop):
    assert laptop({"bridge100": "192.168.64.1", "en0": "100.70.1.2"})[0] == "100.70.1.2"


def test_the_old_address_of_an_unplugged_adapter_is_no_problem(laptop):
    adapters = {"Ethernet": "10.0.0.5", "Wi-Fi": "10.0.1.6"}
    assert laptop(adapters, {"10.0.0.5": errno.EADDRNOTAVAIL}) == ("10.0.1.6", "", ["10.0.1.6"])
    assert "no network" in laptop({"Ethernet": "10.0.0.5"}, {"10.0.0.5": errno.EADDRNOTAVAIL})[1]
    assert "cannot listen" in laptop(adapters, {"10.0.1.6": errno.EADDRINUSE})[1]


def test_the_studio_listens_again_if_asyncio_closes_its_socket():
    async def scenario():
        bound = network.bind("127.0.0.1", 0)
        browser, listener = Browser(bound.getsockname()[1]), network.Listener(APP, bound)
        assert (await browser.ask("/")).body == b"here"
        browser.close()
        listener.servers[0].close()  # as Windows' loop does, when a client resets during accept
        assert bound.fileno() < 0
        async with asyncio.timeout(30):
            while listener.bound is bound:
                await asyncio.sleep(0.02)
        assert (await browser.ask("/")).body == b"here"
        browser.close()
        await listener.close()
        assert listener.bound.fileno() < 0

    asyncio.run(scenario())


def test_a_connection_that_is_accepted_as_the_listener_closes_is_closed_too():
    async def close_on_a_latecomer():
        listener = network.Listener(APP, network.bind("127.0.0.1", 0))
        while not listener.started:
            await asyncio.sleep(0.01)
        closing = asyncio.create_task(listener.close())
        while listener.servers[0].is_serving():
            await asyncio.sleep(0)
        config, (ours, browsers) = listener.config, socket.socketpair()
        protocol = config.http_protocol_class(config, listener.server_state, {})
        with browsers:
            await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, ours)
            await asyncio.wait_for(closing, 20)
            assert browsers.recv(1) == b""

    asyncio.run(close_on_a_latecomer())
