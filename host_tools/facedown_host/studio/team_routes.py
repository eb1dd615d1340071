"""The routes that a team's link opens: its words, and its part of the report."""

from collections.abc import Callable
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from facedown_host.model.text import plain_name
from facedown_host.studio import teams
from facedown_host.studio.links import ends_with
from facedown_host.studio.phone.trial import trial_link
from facedown_host.studio.records.routes import team_report
from facedown_host.studio.web import note_visitor, page, read, room_of
from facedown_host.studio.workers import Result


async def _workbook(request: Request) -> Path:
    room = room_of(request)
    for file in (await room.roster()).files:
        if ends_with(room.links.team(file), request.path_params["token"]):
            return room.folder / file
    raise HTTPException(404)


async def team_page(request: Request) -> Response:
    note_visitor(request)
    path = await _workbook(request)
    name = "records/team" if request.url.path.endswith("/report") else "team"
    return page(name, team=plain_name(path.stem), link=room_of(request).links.team(path.name))


async def _with_typed_words(request: Request, job: Callable[[Path, teams.Words], Result]) -> Result:
    """Students' jobs take turns, and so leave a worker free for the teacher and the log."""
    path, typed = await _workbook(request), await read(request, teams.Words)
    return await room_of(request).workers.in_turn(path, job, path, typed)


async def words(request: Request) -> Response:
    """Every open page asks again and again, to see what teammates have saved."""
    room, path = room_of(request), await _workbook(request)
    return JSONResponse(await room.workers.cached(await room.changes(), teams.read_words, path))


async def preview(request: Request) -> Response:
    return JSONResponse(await _with_typed_words(request, teams.preview_words))


async def save(request: Request) -> Response:
    return JSONResponse(await _with_typed_words(request, teams.save_words))


async def trial(request: Request) -> Response:
    return JSONResponse(trial_link(await _with_typed_words(request, teams.playable)))


async def report(request: Request) -> Response:
    return await team_report(room_of(request), (await _workbook(request)).name)


ROUTES = [
    Route("/t/{token}", team_page),
    Route("/t/{token}/report", team_page),
    Route("/t/{token}/words", words),
    Route("/t/{token}/preview", preview, methods=["POST"]),
    Route("/t/{token}/save", save, methods=["POST"]),
    Route("/t/{token}/trial", trial, methods=["POST"]),
    Route("/t/{token}/report.html", report),
]
