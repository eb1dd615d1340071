"""`facedown studio` in a process of its own, with real sockets."""

import asyncio
import socket
import time

import httpx2
import pytest
from websockets.exceptions import ConnectionClosedError

from facedown_testing.studio import PRETEND_NETWORK, SocketPhone
from support.commands import facedown, facedown_json, spawn
from support.logs import read_csv
from support.sockets import stage_play


def is_listening(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def test_phones_get_in_only_while_the_teacher_lets_them(start, folder):
    studio = start("--tables", 1)
    assert not is_listening(PRETEND_NETWORK, studio.port)
    studio.ask("phones", open=True)
    origin = studio.room()["phones"]["origin"]
    assert origin == f"http://{PRETEND_NETWORK}:{studio.port}"
    assert httpx2.get(origin, trust_env=False).status_code == 200
    assert studio.room()["phones"]["visitors"] == 1
    assert httpx2.get(studio.url.replace(studio.origin, origin), trust_env=False).status_code == 404
    studio.ask("phones", open=False)
    assert not is_listening(PRETEND_NETWORK, studio.port)

    again = spawn("studio", folder, "--no-open")
    assert again.returncode == 1 and studio.url in again.stderr
    assert "studio ." in (folder / "Open studio.command").read_text()
    studio.__exit__()
    assert studio.process.returncode == 0


def test_the_commands_reach_a_virtual_table(start, folder):
    studio = start("--tables", 1, "--phones")
    assert is_listening(PRETEND_NETWORK, studio.port)
    port = ("--port", f"sim:{folder / 'tables' / '1'}")
    assert facedown_json("devices", *port)[0]["board"] == "private"
    facedown("config", "--name", "Window", *port)
    until(lambda: studio.tables()[0]["name"] == "Window")


def test_a_message_that_is_too_long_ends_only_its_own_socket(start):
    studio = start("--tables", 1)

    async def scenario(a_link, b_link):
        async with SocketPhone(a_link) as a, SocketPhone(b_link) as b:
            await a.socket.send("1" * 1000)
            await a.socket.wait_closed()
            assert a.socket.close_code == 1009
            assert await b.tap("1", patience_s=30)
            with pytest.raises(ConnectionClosedError):
                await a.socket.send("1")

    asyncio.run(scenario(*studio.seat_links()))


@pytest.mark.slow
def test_after_a_kill_the_same_links_carry_on_with_the_play(start, folder):
    studio = start("--tables", 1)
    studio.ask("phones", open=True)
    stage_play(folder / "tables" / "1", "fake", [("blue", "blue")] * 2)
    until(lambda: studio.tables()[0]["doing"] == "Round 3")
    links = [link.replace("127.0.0.1", PRETEND_NETWORK) for link in studio.seat_links()]

    async def play(keys, finished):
        async with (
            SocketPhone(links[0], "phone-of-a") as a,
            SocketPhone(links[1], "phone-of-b") as b,
        ):
            for _ in range(10):
                for phone, key in ((a, keys[0]), (b, keys[1]), (a, "#"), (b, "#")):
                    await phone.tap(key)
                await a.until_still()
                if studio.tables()[0]["doing"] == finished:
                    return

    asyncio.run(play("21", "Round 4"))
    studio.process.kill()
    studio.process.wait()
    first_url, studio = studio.url, start(port=None)
    assert studio.url == first_url
    assert [seat["state"] for seat in studio.tables()[0]["seats"]] == ["away", "away"]
    asyncio.run(play("22", "Finished"))

    log = folder / "facedown-log.csv"
    rows = until(lambda: log.exists() and read_csv(log))
    assert [row["choice"] for row in rows] == ["blue"] * 4 + ["red", "blue", "red", "red"]
    assert [row["chips"] for row in rows[-2:]] == ["8", "5"]
