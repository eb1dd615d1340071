"""The routes that a phone can reach: a seat, and a team's words and report."""

import hmac
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from facedown_host.model.text import plain_name
from facedown_host.studio import seats, teams
from facedown_host.studio.web import note_visitor, page, read, report_frame, room_of

_SHORTEST_PHONE_ID = 8
_LOOKALIKES = str.maketrans("01", "ol")  # for a link that is typed: no token has a 0 or a 1


def _find(
    connection: HTTPConnection, names: Iterable[str], link_of: Callable[[str], str]
) -> str | None:
    """The seat or team whose link this is."""
    token = connection.path_params["token"].lower().translate(_LOOKALIKES).encode(errors="replace")
    for name in names:
        if hmac.compare_digest(link_of(name).rpartition("/")[2].encode(), token):
            return name
    return None


async def front_page(request: Request) -> Response:
    note_visitor(request)
    text = "The network works. To play, scan the code of a seat."
    return page("message", heading="You have reached the studio", text=text)


async def seat_page(request: Request) -> Response:
    note_visitor(request)
    room = room_of(request)
    if not (name := _find(request, room.tables.seats, room.links.seat)):
        raise HTTPException(404)
    return page("seat", table=room.tables.seats[name][0].name, letter=name[-1])


async def seat_socket(socket: WebSocket) -> None:
    room, phone = room_of(socket), socket.query_params.get("phone", "")
    name = _find(socket, room.tables.seats, room.links.seat)
    seat = room.tables.seats[name][1] if name and len(phone) >= _SHORTEST_PHONE_ID else None
    if not name or not seat or time.monotonic() < seat.shut_until:
        await socket.close()
        return
    await socket.accept()
    if not room.tables.admit(name, phone, socket.query_params.get("take") == "true"):
        await seats.refuse(socket, seats.FREED if room.links.is_free(name) else seats.TAKEN)
    elif await seats.attend(socket, seat):
        room.tables.free([name])


async def _workbook(request: Request) -> Path:
    room = room_of(request)
    if not (file := _find(request, (await room.roster()).files, room.links.team)):
        raise HTTPException(404)
    return room.folder / file


async def team_page(request: Request) -> Response:
    note_visitor(request)
    path = await _workbook(request)
    name = "report" if request.url.path.endswith("/report") else "team"
    return page(name, team=plain_name(path.stem), link=room_of(request).links.team(path.name))


async def _team_job(request: Request, job: Callable[..., Any], *args: object) -> Response:
    """Students' jobs take turns, and so leave a worker free for the teacher and the log."""
    path = await _workbook(request)
    return JSONResponse(await room_of(request).workers.in_turn(path, job, path, *args))


async def words(request: Request) -> Response:
    return await _team_job(request, teams.read_words)


async def preview(request: Request) -> Response:
    return await _team_job(request, teams.preview_words, await read(request, teams.Words))


async def save(request: Request) -> Response:
    return await _team_job(request, teams.save_words, await read(request, teams.Words))


async def report(request: Request) -> Response:
    return await report_frame(room_of(request), (await _workbook(request)).name)


ROUTES = [
    Route("/", front_page),
    Route("/s/{token}", seat_page),
    WebSocketRoute("/s/{token}/socket", seat_socket),
    Route("/t/{token}", team_page),
    Route("/t/{token}/report", team_page),
    Route("/t/{token}/words", words),
    Route("/t/{token}/preview", preview, methods=["POST"]),
    Route("/t/{token}/save", save, methods=["POST"]),
    Route("/t/{token}/report.html", report),
]
