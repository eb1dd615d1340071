"""The routes of the shelf and the editor. The guard lets only the teacher reach them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field
from pydantic_core import to_jsonable_python
from starlette.routing import BaseRoute, Route

from facedown.rules.state import B
from facedown_host.common.errors import UserError
from facedown_host.studio import jobs
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.editor import devices, new_table, opening, pasting, shelf
from facedown_host.studio.editor.draft import Draft, as_text, layout_of
from facedown_host.studio.editor.preview import preview
from facedown_host.studio.phone.trial import trial_link
from facedown_host.studio.web import Body, Nothing, page, post

ROUTES: list[BaseRoute] = [
    Route("/games", lambda _: page("editor/games")),
    Route("/edit", lambda _: page("editor/edit")),
]


class Opening(BaseModel):
    """With neither, it is a new game."""

    game: str = ""
    words: str = ""  # a game to start a label set for


class Trial(Draft):
    bot: str = ""


class Paste(Draft):
    text: str
    row: int = Field(ge=0)
    column: int = Field(ge=0)


class Saving(Draft):
    as_copy: bool = False


class Named(BaseModel):
    game: str
    title: str = ""


def _in_worker(path: str, model: type[Body]) -> Callable[[Callable[[Path, Body], object]], Any]:
    """Adds a route that another process answers, so that no phone waits for the editor."""

    def add(work: Callable[[Path, Body], object]) -> object:
        @post(ROUTES, path, model)
        async def handler(room: Classroom, wish: Body) -> object:
            return to_jsonable_python(await room.workers.run(work, room.folder, wish))

        return work

    return add


def _state(folder: Path, draft: Draft) -> dict[str, object]:
    """All that the page is drawn from. A text that is no game yet has no layout."""
    layout = layout_of(folder, draft)
    draft.table = draft.table or layout.table
    return {"draft": Draft(**dict(draft)), "layout": layout if layout.title else None}


@_in_worker("/games/open", Opening)
def open_game(folder: Path, wish: Opening) -> object:
    if wish.game:
        draft, notes = opening.open_game(folder, wish.game)
        return _state(folder, draft) | {"notes": notes}
    draft = opening.new_words(folder, wish.words) if wish.words else opening.new_game(folder)
    return _state(folder, draft) | {"notes": []}


@_in_worker("/games/as-text", Draft)
def show_text(_: Path, draft: Draft) -> object:
    return as_text(draft)


@_in_worker("/games/as-form", Draft)
def show_form(folder: Path, draft: Draft) -> object:
    if not (state := _state(folder, draft))["layout"]:
        raise UserError("The file has a mistake. Put it right, or undo.")
    return state


@_in_worker("/games/as-table", Draft)
def as_table(folder: Path, draft: Draft) -> object:
    return _state(folder, new_table.as_table(folder, draft))


@_in_worker("/games/paste", Paste)
def paste(folder: Path, wish: Paste) -> object:
    pasted = pasting.paste(wish.text, wish.row, wish.column)
    if pasted.table and wish.table:
        draft = new_table.with_table(wish, pasted.table, pasted.edits)
        return _state(folder, draft) | {"notes": pasted.notes}
    block = pasted.table.cells if pasted.table else pasted.block
    return {"block": block, "top": pasted.top, "left": pasted.left, "notes": pasted.notes}


@_in_worker("/games/save", Saving)
def save(folder: Path, draft: Saving) -> object:
    name = shelf.save(folder, draft, draft.as_copy)
    return _state(folder, opening.open_game(folder, name)[0])


@_in_worker("/games/rename", Named)
def rename(folder: Path, wish: Named) -> None:
    shelf.rename(folder, wish.game, wish.title)


@_in_worker("/games/copy", Named)
def copy(folder: Path, wish: Named) -> object:
    return shelf.copy(folder, wish.game)


@_in_worker("/games/delete", Named)
def delete(folder: Path, wish: Named) -> None:
    shelf.delete(folder, wish.game)


@_in_worker("/games/restore", Named)
def restore(folder: Path, wish: Named) -> None:
    shelf.restore(folder, wish.game)


@post(ROUTES, "/games/shelf", Nothing)
async def show_shelf(room: Classroom, _: Nothing) -> object:
    deleted = await room.workers.run(shelf.deleted, room.folder)
    return to_jsonable_python({"games": await room.game_list(), "deleted": deleted})


@post(ROUTES, "/games/preview", Trial)
async def show_preview(room: Classroom, draft: Trial) -> object:
    found, version = await room.workers.run(preview, room.folder, draft)
    if not version:
        return found
    bot = draft.bot if draft.bot in found["bots"] else version.stand_in(B)
    return found | {"bot": bot, "trial": trial_link(version, bot)}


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
