"""The routes of the shelf and the editor. The guard lets only the teacher reach them."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter
from starlette.routing import BaseRoute, Route

from facedown.rules.state import B
from facedown_host.studio import jobs
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.editor import devices, opening, pasting, preview, shelf
from facedown_host.studio.editor.draft import Draft, layout_of
from facedown_host.studio.phone.trial import trial_link
from facedown_host.studio.web import Nothing, page, post

ROUTES: list[BaseRoute] = [
    Route("/games", lambda _: page("editor/games")),
    Route("/edit", lambda _: page("editor/edit")),
]
_JSON = TypeAdapter[Any](Any)


class Opening(BaseModel):
    """With neither, it is a new game."""

    game: str = ""
    words: str = ""  # a game to start a label set for


class Trial(Draft):
    bot: str = ""


class Paste(BaseModel):
    draft: Draft
    text: str
    row: int = Field(ge=0)
    column: int = Field(ge=0)


class Saving(Draft):
    as_copy: bool = False


class Named(BaseModel):
    game: str
    title: str = ""


def _with_layout(folder: Path, draft: Draft, **more: object) -> object:
    layout = layout_of(folder, draft)
    draft.table = draft.table or layout.table
    return _JSON.dump_python({"draft": draft, "layout": layout, **more}, mode="json")


def _open(folder: Path, wish: Opening) -> object:
    if wish.game:
        draft, notes = opening.open_game(folder, wish.game)
        return _with_layout(folder, draft, notes=notes)
    draft = opening.new_words(folder, wish.words) if wish.words else opening.new_game(folder)
    return _with_layout(folder, draft, notes=[])


def _paste(folder: Path, wish: Paste) -> object:
    pasted = pasting.paste(wish.text, wish.row, wish.column)
    if pasted.table and wish.draft.table:
        draft = preview.with_table(wish.draft, pasted.table, pasted.edits)
        return _with_layout(folder, draft, notes=pasted.notes)
    block = pasted.table.cells if pasted.table else pasted.block
    return {"block": block, "top": pasted.top, "left": pasted.left, "notes": pasted.notes}


def _as_table(folder: Path, draft: Draft) -> object:
    return _with_layout(folder, preview.as_table(folder, draft))


@post(ROUTES, "/games/open", Opening)
async def open_game(room: Classroom, wish: Opening) -> object:
    return await room.workers.run(_open, room.folder, wish)


@post(ROUTES, "/games/layout", Draft)
async def lay_out(room: Classroom, draft: Draft) -> object:
    return _JSON.dump_python(await room.workers.run(layout_of, room.folder, draft), mode="json")


@post(ROUTES, "/games/paste", Paste)
async def paste(room: Classroom, wish: Paste) -> object:
    return await room.workers.run(_paste, room.folder, wish)


@post(ROUTES, "/games/as-table", Draft)
async def as_table(room: Classroom, draft: Draft) -> object:
    return await room.workers.run(_as_table, room.folder, draft)


@post(ROUTES, "/games/preview", Trial)
async def show_preview(room: Classroom, draft: Trial) -> object:
    found, version = await room.workers.run(preview.preview, room.folder, draft)
    if not version:
        return found
    bot = draft.bot if draft.bot in dict(found["bots"]) else version.stand_in(B)
    return found | {"bot": bot, "trial": trial_link(version, bot)}


@post(ROUTES, "/games/save", Saving)
async def save(room: Classroom, draft: Saving) -> object:
    return await room.workers.run(shelf.save, room.folder, draft, draft.as_copy)


@post(ROUTES, "/games/shelf", Nothing)
async def show_shelf(room: Classroom, _: Nothing) -> object:
    games, deleted = await room.game_list(), await room.workers.run(shelf.deleted, room.folder)
    return {"games": list(map(asdict, games)), "deleted": list(map(asdict, deleted))}


@post(ROUTES, "/games/rename", Named)
async def rename(room: Classroom, wish: Named) -> None:
    await room.workers.run(shelf.rename, room.folder, wish.game, wish.title)


@post(ROUTES, "/games/copy", Named)
async def copy(room: Classroom, wish: Named) -> object:
    return await room.workers.run(shelf.copy, room.folder, wish.game)


@post(ROUTES, "/games/delete", Named)
async def delete(room: Classroom, wish: Named) -> None:
    await room.workers.run(shelf.delete, room.folder, wish.game)


@post(ROUTES, "/games/restore", Named)
async def restore(room: Classroom, wish: Named) -> None:
    await room.workers.run(shelf.restore, room.folder, wish.game)


def _outcome(ended: list[jobs.Progress]) -> object:
    """`studying` are the devices that were left alone, for the page to ask about."""
    studying = [own.port for own in ended if own.failed and devices.IN_A_STUDY in own.text.lower()]
    return {"summary": jobs.summary(ended), "studying": studying}


@post(ROUTES, "/flash", devices.Order)
async def put_on(room: Classroom, order: devices.Order) -> object:
    return _outcome(await room.work(devices.put_on, order.ports, room.folder, order))


@post(ROUTES, "/unflash", devices.Order)
async def take_off(room: Classroom, order: devices.Order) -> object:
    return _outcome(await room.work(devices.take_off, order.ports, order))
