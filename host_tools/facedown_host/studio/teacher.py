"""The teacher's routes. The guard lets only the teacher reach them."""

import io
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Literal

import segno
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from facedown_host.common.errors import UserError
from facedown_host.common.wording import count, listed
from facedown_host.studio import editor, jobs, seats, students, teams
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.editor import Draft
from facedown_host.studio.links import MAX_TABLES
from facedown_host.studio.web import Body, make_app, page, read, report_frame, room_of

_PAGES = ("class", "games", "edit", "report", "codes", "projector")
_LESSON_S = 3 * 3600
_LONGEST_LINK = 200

ROUTES: list[Route | WebSocketRoute] = []
Handler = Callable[[Classroom, Body], Awaitable[object]]


def post(path: str, model: type[Body]) -> Callable[[Handler[Body]], None]:
    """Adds a route that takes `model` as JSON, and answers in JSON."""

    def add(handler: Handler[Body]) -> None:
        async def endpoint(request: Request) -> Response:
            return JSONResponse(await handler(room_of(request), await read(request, model)))

        ROUTES.append(Route(path, endpoint, methods=["POST"]))

    return add


class Nothing(BaseModel):
    pass


class Phones(BaseModel):
    open: bool
    address: str = ""


class TableCount(BaseModel):
    count: int = Field(ge=0, le=MAX_TABLES)


class Seats(BaseModel):
    seats: list[str]


class Flash(BaseModel):
    games: list[str] = Field(min_length=1)
    ports: list[str]
    study: bool = False


class Naming(BaseModel):
    port: str
    name: str


class TeamSetting(BaseModel):
    file: str
    key: Literal["game", "device", "plain too"]
    value: str
    was: str


class Opening(BaseModel):
    game: str


def _summary(ended: list[jobs.Progress]) -> object:
    devices = count(len(ended), "device")
    if failed := sum(own.failed for own in ended):
        return {"said": f"That failed on {failed} of {devices}. Each says why.", "failed": True}
    return {"said": f"Done, on {devices}.", "failed": False}


@post("/phones", Phones)
async def let_phones_in(room: Classroom, wish: Phones) -> None:
    room.network.chosen = wish.address or room.network.chosen
    await room.let_phones_in(make_app(room, students.ROUTES) if wish.open else None, _LESSON_S)


@post("/tables", TableCount)
async def set_tables(room: Classroom, wish: TableCount) -> object:
    await room.tables.set_count(wish.count)
    return {"said": f"The class has {count(wish.count, 'virtual table')}."}


@post("/free", Seats)
async def free_seats(room: Classroom, wish: Seats) -> None:
    room.tables.free(wish.seats)


@post("/flash", Flash)
async def flash(room: Classroom, wish: Flash) -> object:
    return _summary(await room.work(jobs.flash, wish.ports, room.folder, wish.games, wish.study))


@post("/name", Naming)
async def name_device(room: Classroom, wish: Naming) -> object:
    return _summary(await room.work(jobs.rename, [wish.port], wish.name))


@post("/pull", Nothing)
async def pull(room: Classroom, _: Nothing) -> object:
    return _summary(await room.work(jobs.collect, room.ports, room.folder))


@post("/send-words", Nothing)
async def send_words(room: Classroom, _: Nothing) -> object:
    ended = await room.work(jobs.send_words, room.ports, room.folder)
    served = {own.workbook for own in ended if not own.failed}
    if unsent := [team.name for team in (await room.roster()).teams if team.file not in served]:
        advice = "Look for a mistake in red, or for a table that is not here."
        return {"said": f"The words of {listed(unsent)} were not sent. {advice}", "failed": True}
    return _summary(ended)


@post("/add-team", Nothing)
async def add_team(room: Classroom, _: Nothing) -> object:
    device = await room.spare_device()
    team = await room.workers.run(teams.add_team, room.folder, device)
    return {"said": f"{team} plays at {device}. Its link is under Codes."}


@post("/team-setting", TeamSetting)
async def change_team(room: Classroom, wish: TeamSetting) -> None:
    if wish.file not in (await room.roster()).files:
        raise UserError(f"{wish.file} is no longer a team's workbook.")
    path = room.folder / wish.file
    await room.workers.run(teams.change_setting, path, wish.key, wish.value, wish.was)


@post("/open", Opening)
async def open_game(room: Classroom, wish: Opening) -> object:
    return await room.workers.run(editor.open_game, room.folder, wish.game)


@post("/layout", Draft)
async def lay_out(room: Classroom, draft: Draft) -> object:
    return await room.workers.run(editor.layout, draft)


@post("/preview", Draft)
async def preview(room: Classroom, draft: Draft) -> object:
    return await room.workers.run(editor.preview, draft)


@post("/save", Draft)
async def save(room: Classroom, draft: Draft) -> object:
    return await room.workers.run(editor.save, room.folder, draft)


@post("/trial", Draft)
async def start_trial(room: Classroom, draft: Draft) -> object:
    edition, bots = await room.workers.run(editor.trial, draft)
    bot = draft.bot if draft.bot in bots else next(iter(bots))
    room.tables.start_trial(edition, bot)
    return {"bot": bot, "bots": list(bots.items())}


async def trial_socket(socket: WebSocket) -> None:
    if not (table := room_of(socket).tables.trial):
        await socket.close()
        return
    await socket.accept()
    await seats.attend(socket, table.seats[0])


async def show_page(request: Request) -> Response:
    if (name := request.path_params.get("page", "class")) not in _PAGES:
        raise HTTPException(404)
    return page(name, folder=room_of(request).folder, most_tables=MAX_TABLES)


async def show_room(request: Request) -> Response:
    return JSONResponse(await room_of(request).describe())


async def game_list(request: Request) -> Response:
    return JSONResponse(list(map(asdict, await room_of(request).game_list())))


def _qr_code(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, "svg", light="#fff", border=4, omitsize=True)
    return picture.getvalue()


async def code(request: Request) -> Response:
    link = request.query_params.get("link", "")[:_LONGEST_LINK]
    return Response(await room_of(request).workers.run(_qr_code, link), media_type="image/svg+xml")


async def report(request: Request) -> Response:
    return await report_frame(room_of(request))


ROUTES += [
    Route("/room", show_room),
    Route("/game-list", game_list),
    Route("/code.svg", code),
    Route("/report.html", report),
    WebSocketRoute("/trial/socket", trial_socket),
    Route("/", show_page),
    Route("/{page}", show_page),
]
