"""Who has a seat, and what one phone can do to a table."""

import asyncio
import json
import threading

from facedown.store.journal import last_record
from facedown_host.common.locks import locked
from facedown_host.device.ports import simulator_port
from facedown_testing.simulators import edition
from support.sockets import WiredPhone, pass_time, stage_play


async def in_fake(room, number=1):
    stage_play(room.folder / "tables" / str(number), "fake")
    phones = WiredPhone(room, f"{number}A"), WiredPhone(room, f"{number}B")
    await pass_time(room, 2000)
    return phones


def moves(phone):
    record = last_record(phone.table.simulator.files)
    return [move for _, move, *_ in record.replay(edition("fake").game.start())]


def states(room):
    return [s["state"] for table in room.tables for s in room.tables.describe_seats(table)]


def test_a_seat_stays_with_its_phone_until_the_teacher_frees_it(room):
    async def scenario():
        first = WiredPhone(room, "1A", "first-phone")
        await pass_time(room, 100)
        assert states(room) == ["here", "free", "free", "free"]
        first.hang_up()
        thief = WiredPhone(room, "1A", "other-phone")
        await pass_time(room, 100)
        assert (thief.closed_for, thief.received, states(room)[0]) == ("taken", [], "away")

        woken = WiredPhone(room, "1A", "first-phone", take=False)
        await pass_time(room, 100)
        assert woken.own_frames == first.own_frames != []

        room.tables.free(["1A"])
        await pass_time(room, 100)
        in_a_pocket = WiredPhone(room, "1A", "first-phone", take=False)
        await pass_time(room, 100)
        assert (woken.closed_for, in_a_pocket.closed_for) == ("freed", "freed")
        newcomer = WiredPhone(room, "1A", "other-phone")
        await pass_time(room, 100)
        assert newcomer.own_frames

    asyncio.run(scenario())


def test_leaving_or_moving_to_another_table_frees_a_seat(room):
    async def scenario():
        mover, leaver = WiredPhone(room, "1A", "the-mover"), WiredPhone(room, "1B")
        await pass_time(room, 100)
        mover.hang_up()
        leaver.send("leave")
        await pass_time(room, 100)
        WiredPhone(room, "2B", "the-mover")
        await pass_time(room, 100)
        assert states(room) == ["free", "free", "free", "here"]

    asyncio.run(scenario())


def test_a_second_tab_takes_over_from_the_first(room):
    async def scenario():
        first = WiredPhone(room, "1A")
        await pass_time(room, 100)
        second = WiredPhone(room, "1A")
        await pass_time(room, 100)
        assert (first.closed_for, second.closed_for, states(room)[0]) == ("elsewhere", None, "here")

    asyncio.run(scenario())


def test_taps_that_arrive_in_one_burst_all_count_in_their_order(room):
    async def scenario():
        a, b = await in_fake(room)
        assert a.table.doing == "Round 1"
        a.send("1", "*", "2", "#")
        b.send("2", "nonsense", "", "1", "#")
        await pass_time(room, 5000)
        assert moves(a) == [("red", "blue")] and a.table.doing == "Round 2"
        assert any("tones" in json.loads(text) for _, text in a.received if isinstance(text, str))

    asyncio.run(scenario())


def test_a_restart_keeps_every_reveal_and_asks_again_for_a_lone_lock(room):
    """As pulling a device's cable does: a secret choice is saved once both have locked."""

    async def scenario():
        a, b = await in_fake(room)
        await a.press("2#")
        await b.press("1#")
        await pass_time(room, 3000)
        await a.press("#")
        await b.press("#")
        await a.press("1#")
        assert a.table.simulator.shows("LOCKED")
        await room.tables.set_count(0)
        await room.tables.set_count(1)
        a, b = WiredPhone(room, "1A"), WiredPhone(room, "1B")
        await pass_time(room, 3000)
        assert (a.table.doing, moves(a)) == ("Round 2", [("red", "blue")])
        assert a.table.simulator.shows("Red met Blue")
        await a.press("#")
        await b.press("#")
        assert a.table.simulator.shows("A choose")

    asyncio.run(scenario())


def test_the_first_tap_after_a_long_talk_counts(room):
    async def scenario():
        a, b = await in_fake(room)
        await pass_time(room, 95_000)
        await a.press("2#")
        await b.press("2#")
        await pass_time(room, 3000)
        assert moves(a) == [("red", "red")]

    asyncio.run(scenario())


def test_a_flood_is_cut_off_and_a_stalled_phone_holds_up_nobody(room):
    async def scenario():
        flooder, _ = await in_fake(room, 2)
        a, b = await in_fake(room, 1)
        b.reading.clear()
        flooder.send(*"12" * 500)
        await pass_time(room, 40)
        at_once_again = WiredPhone(room, "2A")
        await a.press("1#")
        await b.press("2#")
        seen = len(a.received)
        await pass_time(room, 5000)
        assert (flooder.closed_for, at_once_again.closed_for) == ("flooded", "refused")
        assert moves(a) == [("blue", "red")] and len(a.received) > seen

        backlog = len(b.received)
        b.reading.set()
        await pass_time(room, 40)
        assert len(b.received) - backlog <= 8  # the newest of each kind, and no history
        assert b.own_frames[-1][1:] == b.table.frames[2]

    asyncio.run(scenario())


def test_a_table_whose_storage_is_in_use_waits_by_itself(room):
    async def scenario():
        busy, other = await in_fake(room, 1), await in_fake(room, 2)
        storage, held, done = busy[0].table.folder, threading.Event(), threading.Event()

        def worker():
            with locked(storage):
                held.set()
                done.wait(60)

        threading.Thread(target=worker).start()
        held.wait()
        with room.tables.sharing([simulator_port(storage)]):
            for phone in (*busy, *other):
                phone.send("1", "#")
            await pass_time(room, 4000)
            assert (moves(busy[0]), moves(other[0])) == ([], [("blue", "blue")])
            done.set()
        await pass_time(room, 4000)
        assert moves(busy[0]) == [("blue", "blue")]

    asyncio.run(scenario())
