"""Phones joined straight to the studio's app, in a class whose ticks the test counts out."""

import asyncio

from facedown_host.studio.table import OWN, TICK_MS

from facedown.store.files import OPEN, PLAY
from facedown.store.record import Record
from facedown_host.device import menu
from facedown_host.device.fleet import open_device
from facedown_host.device.ports import simulator_port
from facedown_host.studio import students
from facedown_host.studio.web import make_app
from facedown_testing.simulators import edition


def stage_play(storage, game, moves=()):
    """Leave a play with these moves in a table's storage. The table resumes it when it restarts."""
    record, state = Record("00000001", 1, 1, edition(game).name), edition(game).game.start()
    for move in moves:
        after, report = state.apply(move)
        record.add(state, move, (0,) * len(state.movers()), report)
        state = after
    (storage / PLAY).write_bytes(OPEN + record.encode())
    with open_device(simulator_port(storage)) as device:
        menu.flash(device, [edition(game)], study=True)


async def pass_time(room, ms):
    for _ in range(ms // TICK_MS):
        await room.tables.tick()
        await asyncio.sleep(0)


class WiredPhone:
    """`received` has every message that it was sent, with the tick at which that happened."""

    def __init__(self, room, seat, phone_id=None, take=True):
        self.room, self.table = room, room.tables.seats[seat][0]
        self.received, self.closed_for = [], None
        self.outgoing = asyncio.Queue()
        self.reading = asyncio.Event()
        self.reading.set()
        self.outgoing.put_nowait({"type": "websocket.connect"})
        scope = {
            "type": "websocket",
            "path": f"{room.links.seat(seat)}/socket",
            "query_string": f"phone={phone_id or seat * 4}&take={str(take).lower()}".encode(),
            "headers": [(b"host", b"192.0.2.1:8642")],
            "client": ("192.0.2.7", 50000),
        }
        app = make_app(room, students.ROUTES)
        self.task = asyncio.create_task(app(scope, self.outgoing.get, self._receive))

    async def _receive(self, message):
        await self.reading.wait()
        if message["type"] == "websocket.close":
            self.closed_for = message["reason"] or "refused"
            self.hang_up()
        elif message["type"] == "websocket.send":
            self.received.append((self.table.ticks, message.get("bytes") or message["text"]))

    def send(self, *keys):
        for key in keys:
            self.outgoing.put_nowait({"type": "websocket.receive", "text": key})

    def hang_up(self):
        self.outgoing.put_nowait({"type": "websocket.disconnect", "code": 1001})

    async def press(self, keys):
        """As a person does, with time for each to take effect."""
        for key in keys:
            self.send(key)
            await pass_time(self.room, 600)

    @property
    def own_frames(self):
        return [message for _, message in self.received if message[:1] == OWN]
