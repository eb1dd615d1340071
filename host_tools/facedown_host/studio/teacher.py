"""The teacher's pages, and the routes for phones, Picos, teams and classes.

The guard lets only the teacher reach them.
"""

import io
import re
from dataclasses import asdict
from pathlib import Path
from typing import Literal

import segno
from pydantic import BaseModel, Field
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from facedown_host.common.errors import UserError
from facedown_host.common.locks import claimed
from facedown_host.common.tomlfile import MAX_FILE_BYTES
from facedown_host.common.wording import listed
from facedown_host.model.limits import MAX_ROUNDS
from facedown_host.studio import jobs, lesson_routes, overview, team_routes, teams
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.course.plan import MAX_PLAYS
from facedown_host.studio.course.students import MAX_STUDENTS
from facedown_host.studio.editor import routes as editor
from facedown_host.studio.links import MAX_DESKS, Links, known_classes
from facedown_host.studio.phone import routes as phone
from facedown_host.studio.records import routes as records
from facedown_host.studio.web import Nothing, make_app, page, post, room_of
from facedown_host.study.workshop.folder import REMOVED_TEAMS

_PAGES = ("class", "codes", "projector")
_LESSON_S = 3 * 3600
_LONGEST_LINK = 200
_LIMITS = {
    "most_bytes": MAX_FILE_BYTES,
    "most_desks": MAX_DESKS,
    "most_plays": MAX_PLAYS,
    "most_rounds": MAX_ROUNDS,
    "most_students": MAX_STUDENTS,
}

ROUTES: list[BaseRoute] = []


def students_app(room: Classroom) -> Starlette:
    return make_app(room, [*team_routes.ROUTES, *phone.ROUTES])


def teachers_app(room: Classroom) -> Starlette:
    """Students' and teams' pages open on the teacher's own computer too."""
    own = Mount(
        room.links.teacher[:-1],
        routes=[*lesson_routes.ROUTES, *records.ROUTES, *editor.ROUTES, *ROUTES],
    )
    return make_app(room, [own, *team_routes.ROUTES, *phone.ROUTES])


class Phones(BaseModel):
    open: bool
    address: str = ""


class Desks(BaseModel):
    count: int = Field(ge=0, le=MAX_DESKS)


class Naming(BaseModel):
    port: str
    name: str


class WhichTeam(BaseModel):
    file: str


class TeamSetting(WhichTeam):
    key: Literal["game", "device", "plain too"]
    value: str
    was: str


class OtherClass(BaseModel):
    folder: str = ""  # one that is known
    name: str = Field(default="", max_length=60)  # or else that of a new one, beside this


@post(ROUTES, "/phones", Phones)
async def let_phones_in(room: Classroom, wish: Phones) -> None:
    room.network.chosen = wish.address or room.network.chosen
    await room.let_phones_in(students_app(room) if wish.open else None, _LESSON_S)


@post(ROUTES, "/desks", Desks)
async def set_desks(room: Classroom, wish: Desks) -> None:
    room.links.saved.tables = wish.count
    room.links.save()


@post(ROUTES, "/name", Naming)
async def name_device(room: Classroom, wish: Naming) -> object:
    return jobs.summary(await room.work(jobs.rename, [wish.port], wish.name))


@post(ROUTES, "/pull", Nothing)
async def pull(room: Classroom, _: Nothing) -> object:
    return jobs.summary(
        await room.work(jobs.collect, room.ports, room.folder, room.course.use_lesson())
    )


@post(ROUTES, "/send-words", Nothing)
async def send_words(room: Classroom, _: Nothing) -> object:
    ended = await room.work(jobs.send_words, room.ports, room.folder, room.course.use_lesson())
    served = {own.workbook for own in ended if not own.failed}
    if unsent := [team.name for team in (await room.roster()).teams if team.file not in served]:
        advice = "Look for a mistake in red, or for a device that is not plugged in."
        return {"said": f"The words of {listed(unsent)} were not sent. {advice}", "failed": True}
    return jobs.summary(ended)


@post(ROUTES, "/add-team", Nothing)
async def add_team(room: Classroom, _: Nothing) -> object:
    await room.roster()
    team = await room.workers.run(teams.add_team, room.folder, room.links.mark.last_team)
    await room.roster()
    return {"said": f"Added {team}. Its link is under Codes."}


async def _workbook(room: Classroom, team: WhichTeam) -> Path:
    if team.file not in (await room.roster()).files:
        raise UserError(f"{team.file} is no longer a team's workbook.")
    return room.folder / team.file


@post(ROUTES, "/remove-team", WhichTeam)
async def remove_team(room: Classroom, team: WhichTeam) -> object:
    await room.workers.run(teams.remove_team, await _workbook(room, team))
    return {"said": f"Moved {team.file} to {REMOVED_TEAMS}, in the class's folder."}


@post(ROUTES, "/team-setting", TeamSetting)
async def change_team(room: Classroom, wish: TeamSetting) -> None:
    path = await _workbook(room, wish)
    await room.workers.run(teams.change_setting, path, wish.key, wish.value, wish.was)


@post(ROUTES, "/switch", OtherClass)
async def switch_class(room: Classroom, wish: OtherClass) -> object:
    """Answers with the other class's link, at which the studio will be in a moment."""
    room.course.refuse_if_running()
    folder = Path(wish.folder)
    if folder not in known_classes():
        name = " ".join(wish.name.split())
        if not re.fullmatch(r'[^.<>:"/\\|?*\x00-\x1f]+', name):
            raise UserError("A class's name is also its folder's. Use letters, digits and spaces.")
        folder = room.folder.with_name(name)
        if folder.exists() and not (folder / ".studio").is_dir():
            raise UserError(f"There is something else called {name} beside this class's folder.")
        folder.mkdir(exist_ok=True)
    with claimed(folder, f"{folder.name} is open already."):
        links = Links(folder)
        links.saved.phones_until = room.links.saved.phones_until
        links.save()
    await room.write_log()
    room.next_folder = folder
    return {"link": links.teacher}


async def show_page(request: Request) -> Response:
    if (name := request.path_params.get("page", "class")) not in _PAGES:
        raise HTTPException(404)
    return page(name, folder=room_of(request).folder, classes=known_classes(), **_LIMITS)


async def show_room(request: Request) -> Response:
    return JSONResponse(await overview.class_page(room_of(request)))


async def show_wall(request: Request) -> Response:
    return JSONResponse(overview.projector(room_of(request)))


async def chairs(request: Request) -> Response:
    return JSONResponse(room_of(request).links.chairs)


async def game_list(request: Request) -> Response:
    return JSONResponse(list(map(asdict, await room_of(request).game_list())))


def code(request: Request) -> Response:
    """Not in a worker, where it could wait behind a report while the room looks at a blank."""
    link, picture = request.query_params.get("link", "")[:_LONGEST_LINK], io.BytesIO()
    segno.make_qr(link).save(picture, "svg", light="#fff", border=4, omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


ROUTES += [
    Route("/room", show_room),
    Route("/wall", show_wall),
    Route("/chairs", chairs),
    Route("/game-list", game_list),
    Route("/code.svg", code),
    Route("/", show_page),
    Route("/{page}", show_page),
]
