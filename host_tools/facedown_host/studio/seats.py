"""A phone's WebSocket. It sends key names, and is sent displays, tones and who is there."""

import asyncio
import contextlib
import time

from starlette.websockets import WebSocket, WebSocketDisconnect

from facedown_host.studio.guard import Allowance
from facedown_host.studio.table import KEYS, Phone, Seat

# Why a socket is closed. static/seat.js has the words for each.
TAKEN, FREED, ELSEWHERE, FLOODED = "taken", "freed", "elsewhere", "flooded"
LEAVE = "leave"
_DISMISSED = 4000
_SHUT_AFTER_FLOOD_S = 3
_MESSAGES_A_SECOND, _MESSAGES_AT_ONCE = 20, 40


async def refuse(socket: WebSocket, reason: str) -> None:
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # the phone has gone already
        await socket.close(_DISMISSED, reason)


async def attend(socket: WebSocket, seat: Seat) -> bool:
    """Serves a phone until it goes or is sent away. Returns whether it gave up its seat."""
    phone = Phone()
    seat.seat_phone(phone, ELSEWHERE)
    sender = asyncio.create_task(_send(socket, phone))
    allowance = Allowance(_MESSAGES_A_SECOND, _MESSAGES_AT_ONCE)
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if seat.phone is not phone:
                await refuse(socket, phone.dismissal)
                break
            if not allowance.spend():
                seat.shut_until = time.monotonic() + _SHUT_AFTER_FLOOD_S
                await refuse(socket, FLOODED)
                break
            if message.get("text") == LEAVE:
                await refuse(socket, FREED)
                return True
            if message.get("text") in KEYS:
                seat.tap(message["text"])
    finally:
        sender.cancel()
        if seat.phone is phone:
            seat.seat_phone(None)
    return False


async def _send(socket: WebSocket, phone: Phone) -> None:
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while not phone.dismissal:
            await phone.wake.wait()
            phone.wake.clear()
            messages, phone.waiting = phone.waiting, {}
            for message in messages.values():
                if isinstance(message, bytes):
                    await socket.send_bytes(message)
                else:
                    await socket.send_text(message)
        await refuse(socket, phone.dismissal)
