"""Swap a secret for another, and the other seat's socket carries the same bytes at the same ticks.

So does all that the teacher's pages are told about the table.
"""

import asyncio
import contextlib
import tempfile
from pathlib import Path

import pytest

from facedown_host.studio.classroom import Classroom
from facedown_host.studio.links import Links
from facedown_host.studio.network import PhoneNetwork
from facedown_host.studio.table import OWN, VirtualTable
from support.sockets import WiredPhone, pass_time, stage_play


def watch(game, deals, owner, keys):
    """What the owner of the secret is sent, and what everybody else is, while they press `keys`."""

    async def scenario(room):
        await room.tables.set_count(1)
        stage_play(room.folder / "tables" / "1", game, deals)
        own, other = (WiredPhone(room, f"1{seat}") for seat in (owner, "AB".replace(owner, "")))
        await pass_time(room, 3000)
        await own.press(keys)
        await pass_time(room, 1500)
        return own.own_frames, (other.received, own.table.doing, own.table.frames[0])

    with tempfile.TemporaryDirectory() as name:
        room = Classroom(Path(name), Links(Path(name)), PhoneNetwork(0))
        with contextlib.closing(room):
            return asyncio.run(scenario(room))


def dealt(text):
    return [tuple(draw.split("/")) for draw in text.split()]


SECRETS = {
    "A's choice": [("fake", [], "A", "1#"), ("fake", [], "A", "2#")],
    "B's choice": [("limbo", [], "B", "0#"), ("limbo", [], "B", "3#")],
    "a change of mind": [("ro-sham-bo", [], "A", "13*2#"), ("ro-sham-bo", [], "A", "21*3#")],
    "A's card": [("boost-or-pass", dealt(deal), "A", "#") for deal in ("A 1/2", "A 3/2")],
    "B's card": [("boost-or-pass", dealt(deal), "B", "#") for deal in ("A 1/2", "A 1/3")],
}


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_reaches_its_owner_and_nobody_else(secret):
    (own, others), (own_then, others_then) = (watch(*case) for case in SECRETS[secret])
    assert own != own_then
    assert others == others_then and len(others[0]) > 5


def test_the_dealers_card_reaches_nobody():
    assert watch("guess", dealt("1"), "A", "2#") == watch("guess", dealt("3"), "A", "2#")


def show_both_pads(table):
    for seat in table.seats:
        if seat.phone:
            seat.phone.show(OWN, table.frames[1])


def take_longer(table):
    table.ticks += len(set(table.frames[1])) + sum(table.frames[1]) % 7


@pytest.mark.parametrize("leak", [show_both_pads, take_longer])
def test_a_planted_leak_is_found(leak, monkeypatch):
    publish = VirtualTable.publish
    monkeypatch.setattr(VirtualTable, "publish", lambda table: (publish(table), leak(table)))
    first, second = (watch(*case)[1] for case in SECRETS["A's choice"])
    assert first != second


def test_a_ticks_messages_leave_before_any_table_works_on_the_next(room, monkeypatch):
    """So how long the firmware takes over a secret cannot show in when a message arrives."""
    advance, unsent = VirtualTable.advance, []

    def checked(table):
        unsent.extend(
            seat.phone.waiting for seat in table.seats if seat.phone and seat.phone.waiting
        )
        advance(table)

    async def scenario():
        stage_play(room.folder / "tables" / "1", "fake")
        a, b = WiredPhone(room, "1A"), WiredPhone(room, "1B")
        await pass_time(room, 2000)
        monkeypatch.setattr(VirtualTable, "advance", checked)
        seen = len(b.received)
        await a.press("1#")
        assert len(b.received) > seen and not unsent

    asyncio.run(scenario())
