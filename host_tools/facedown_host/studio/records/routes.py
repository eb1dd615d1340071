"""The teacher's Report page, the debrief on the projector, and each team's report."""

import time
import zlib
from collections.abc import Hashable
from typing import Annotated
from urllib.parse import quote

from pydantic import BaseModel, StringConstraints, TypeAdapter, ValidationError
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

from facedown_host.common.errors import UserError
from facedown_host.common.wording import count
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.folder import stamp, users_files, without_folder
from facedown_host.studio.records import decks, downloads, views
from facedown_host.studio.web import Nothing, page, post, room_of
from facedown_host.study.log.columns import DEFAULT_LOG
from facedown_host.study.log.left_out import left_out_file, set_left_out

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_WHILE_PLAYING_S = 20  # between reports. The log then changes all the time, and phones come first.
_PLAYS_LISTED = 100
_LOGGED_GAME = TypeAdapter(tuple[str, tuple[str, ...], str, str])

ROUTES: list[BaseRoute] = []


def _changes(room: Classroom) -> Hashable:
    log = room.folder / DEFAULT_LOG
    plays = time.monotonic() // _WHILE_PLAYING_S if room.course.running else stamp(log)
    return plays, stamp(*users_files(room.folder), left_out_file(log))


async def _view(request: Request) -> views.View:
    room, lessons = room_of(request), tuple(sorted(set(request.query_params.getlist("lesson"))))
    return await room.workers.cached(_changes(room), views.class_view, room.folder, lessons)


def _framed(html: str, error: str = "", behind: str = "") -> Response:
    """static/records/frame.js watches the ETag, so that a reader is disturbed only by a change."""
    if error:
        response = page("message", heading="The report cannot be made", text=error)
    elif html:
        response = HTMLResponse(html, headers={"content-security-policy": _POLICY})
    else:
        text = "The report fills in as plays finish. A Pico's plays must be collected first."
        response = page("message", heading="No plays yet", text=text)
    response.headers["etag"] = f'"{zlib.crc32(response.body):x}"'
    response.headers["x-behind"] = quote(behind)
    return response


async def team_report(room: Classroom, workbook: str) -> Response:
    """A cause is not given, since it may quote another team's words."""
    try:
        pages = await room.workers.cached(_changes(room), views.team_pages, room.folder)
    except UserError:
        return _framed("", "Tell your teacher.")
    return _framed(pages.get(workbook, ""), behind=room.log_problem and "Tell your teacher.")


async def _class_report(request: Request) -> Response:
    room = room_of(request)
    try:
        return _framed((await _view(request)).html, behind=room.log_problem)
    except UserError as error:
        return _framed("", without_folder(str(error), room.folder))


def _over(room: Classroom) -> dict[str, tuple[str, str]]:
    """Each activity that is over, by its id, the latest first: its title, and when it was."""
    return {
        activity.id: (activity.full_title, f"{lesson.name}, no. {activity.number}")
        for lesson in reversed(room.course.lessons())
        for activity in reversed(lesson.activities)
        if activity.status == "over"
    }


def _activities(room: Classroom) -> dict[str, str]:
    return {name: f"{title} ({when})" for name, (title, when) in _over(room).items()}


async def _records(request: Request) -> Response:
    view = await _view(request)
    shown = [*_activities(room_of(request)).items()], [*view.games.items()]
    return JSONResponse(
        {"lessons": view.lessons, "chosen": view.chosen, "activities": shown[0], "games": shown[1]}
    )


async def _plays(request: Request) -> Response:
    """Those that have every word that is looked for, with any that are left out first."""
    words = request.query_params.get("find", "").casefold().split()
    found = [
        line
        for line in (await _view(request)).plays
        if all(word in f"{line.game} {line.who} {line.moves}".casefold() for word in words)
    ]
    listed = sorted(found, key=lambda line: not line.is_out)[:_PLAYS_LISTED]
    return JSONResponse({"plays": [line._asdict() for line in listed], "found": len(found)})


class _LeftOut(BaseModel):
    name: Annotated[str, StringConstraints(pattern=r"^\S+( \S+)*$", max_length=1000)]
    is_out: bool


@post(ROUTES, "/records/leave-out", _LeftOut)
async def _leave_out(room: Classroom, play: _LeftOut) -> None:
    await room.workers.run(set_left_out, room.folder / DEFAULT_LOG, play.name, play.is_out)


@post(ROUTES, "/records/erase-names", Nothing)
async def _erase_names(room: Classroom, _: Nothing) -> None:
    room.course.erase_names()


async def _with_whole_log(request: Request) -> Classroom:
    await (room := room_of(request)).write_log()
    if room.log_problem:
        raise UserError(f"That would lack the latest plays. {room.log_problem}")
    return room


async def _raw_log(request: Request) -> Response:
    room = await _with_whole_log(request)
    return Response(await room.workers.run(downloads.raw_log, room.folder), media_type=_XLSX)


async def _marks(request: Request) -> Response:
    room = await _with_whole_log(request)
    names = {own.pseudonym: own.name for own in room.course.students.values() if not own.removed}
    return Response(await room.workers.run(downloads.marks, room.folder, names), media_type=_XLSX)


def _source(room: Classroom, name: str) -> decks.Source:
    if title := _activities(room).get(name):
        return decks.OnPhones(title, _over(room)[name][1], room.course.played(name))
    try:
        return decks.InTheLog(*_LOGGED_GAME.validate_json(name))
    except ValidationError:
        raise UserError("There is nothing to debrief until an activity is over.") from None


def _deck_state(request: Request) -> dict[str, object]:
    """While an activity runs there is only its progress: results would sway those who play."""
    room, progress = room_of(request), ""
    if running := room.course.running:
        activity, still = running.activity, count(len(running.open), "pair")
        progress = f"{activity.title}: play {activity.turn} of {activity.plan.plays}."
        progress += f" {still} still playing."
    activities = _activities(room)
    is_logged = any(name and name not in activities for name in request.query_params.values())
    changes = _changes(room) if is_logged else stamp(left_out_file(room.folder / DEFAULT_LOG))
    return {
        "progress": progress,
        "activities": [*activities.items()],
        "version": zlib.crc32(repr((changes, activities, progress)).encode()),
        "behind": room.log_problem if is_logged else "",
    }


async def _deck(request: Request) -> Response:
    """With the `version` that the page has, it is told only if that still holds."""
    room, asked, state = room_of(request), request.query_params, _deck_state(request)
    if state["progress"] or request.headers.get("x-version") == str(state["version"]):
        return JSONResponse(state)
    try:
        source = _source(room, asked.get("activity") or next(iter(_activities(room)), ""))
        other = _source(room, asked["beside"]) if asked.get("beside") else None
        is_slow = any(isinstance(own, decks.InTheLog) for own in (source, other))
        workers = room.workers if is_slow else room.debriefer
        return JSONResponse(state | await workers.run(decks.deck, room.folder, source, other))
    except UserError as error:
        why = without_folder(str(error), room.folder)
        return JSONResponse(state | {"title": "", "slides": [], "leaders": [], "why_none": why})


async def _page(request: Request) -> Response:
    return page(f"records/{request.url.path.rpartition('/')[2]}")


ROUTES += [
    Route("/report", _page),
    Route("/report.html", _class_report),
    Route("/records", _records),
    Route("/records/plays", _plays),
    Route("/records/log.xlsx", _raw_log),
    Route("/records/marks.xlsx", _marks),
    Route("/debrief", _page),
    Route("/debrief/deck", _deck),
]
