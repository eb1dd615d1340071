"""What the teacher's and the students' routes share: the app, its pages and its errors."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import jinja2
from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from facedown_host.common.errors import UserError
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.folder import without_folder
from facedown_host.studio.guard import MAX_BODY_BYTES, Guard

Body = TypeVar("Body", bound=BaseModel)

_HERE = Path(__file__).parent
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_HERE / "templates"), autoescape=True
)
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
)


class _Static(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        """Windows often has a wrong type on record for .js, and a browser then runs no module."""
        response = super().file_response(*args, **kwargs)
        if str(args[0]).endswith(".js"):
            response.headers["content-type"] = "text/javascript; charset=utf-8"
        return response


def make_app(room: Classroom, routes: Sequence[BaseRoute]) -> Starlette:
    app = Starlette(
        routes=[*routes, Mount("/static", _Static(directory=_HERE / "static"))],
        middleware=[Middleware(Guard, teacher=room.links.teacher)],
        exception_handlers={UserError: _explain, OSError: _explain, 404: _not_found},
        max_body_size=MAX_BODY_BYTES,
    )
    app.state.room = room
    return app


def room_of(connection: HTTPConnection) -> Classroom:
    room: Classroom = connection.app.state.room
    return room


def note_visitor(request: Request) -> None:
    """That a phone has got this far tells the teacher that the network lets them through."""
    network, own_address = room_of(request).network, request.scope["server"][0]
    if own_address in network.listeners and request.client and request.client.host != own_address:
        network.visitors.add(request.client.host)


async def read(request: Request, model: type[Body]) -> Body:
    try:
        return model.model_validate_json(await request.body())
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "The request"
        raise HTTPException(400, f"{place[:60]}: {fault['msg']}.") from None


def page(name: str, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(_TEMPLATES.get_template(f"{name}.html").render(values), status)


async def report_frame(room: Classroom, workbook: str = "") -> Response:
    """The class's report, or that of the team with this workbook.

    static/report.js watches the ETag, so that a reader is disturbed only when the page changes.
    """
    response = await _report_or_message(room, workbook)
    response.headers["etag"] = f'"{zlib.crc32(response.body):x}"'
    return response


async def _report_or_message(room: Classroom, workbook: str) -> Response:
    try:
        html = await room.report(workbook)
    except UserError as error:
        # The cause may quote another team's words.
        text = "Tell your teacher." if workbook else without_folder(str(error), room.folder)
        return page("message", heading="The report cannot be made", text=text)
    if not html:
        text = "The report fills in here as plays finish. A Pico's plays must be collected first."
        return page("message", heading="No plays yet", text=text)
    return HTMLResponse(html, headers={"content-security-policy": _REPORT_POLICY})


def _explain(request: Request, error: Exception) -> Response:
    message = str(error)
    if isinstance(error, OSError):
        message = f"{error.filename or 'The folder'}: {error.strerror or error}"
    return PlainTextResponse(without_folder(message, room_of(request).folder), 400)


def _not_found(request: Request, _: Exception) -> Response:
    text = "Scan the code again, or ask your teacher for one."
    if request.method != "GET":
        return PlainTextResponse(f"This link leads nowhere. {text}", 404)
    return page("message", 404, heading="This link leads nowhere", text=text)
