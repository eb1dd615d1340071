"""What the teacher's and the students' routes share: the app, its pages and its errors."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import jinja2
from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from facedown_host.common.errors import UserError
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.folder import without_folder
from facedown_host.studio.guard import MAX_BODY_BYTES, Guard

Body = TypeVar("Body", bound=BaseModel)
Handler = Callable[[Classroom, Body], Awaitable[object]]

_HERE = Path(__file__).parent
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_HERE / "templates"), autoescape=True
)
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Nothing(BaseModel):
    pass


class _Static(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        """Windows often has wrong types on record, and a browser then refuses the file."""
        response = super().file_response(*args, **kwargs)
        if kind := _TYPES.get(Path(args[0]).suffix):
            response.headers["content-type"] = f"{kind}; charset=utf-8"
        return response


def make_app(room: Classroom, routes: Sequence[BaseRoute]) -> Starlette:
    app = Starlette(
        routes=[Mount("/static", _Static(directory=_HERE / "static")), *routes],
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


def post(routes: list[BaseRoute], path: str, model: type[Body]) -> Callable[[Handler[Body]], None]:
    """Adds to `routes` one that takes `model` as JSON, and answers in JSON."""

    def add(handler: Handler[Body]) -> None:
        async def endpoint(request: Request) -> Response:
            return JSONResponse(await handler(room_of(request), await read(request, model)))

        routes.append(Route(path, endpoint, methods=["POST"]))

    return add


def page(name: str, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(_TEMPLATES.get_template(f"{name}.html").render(values), status)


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
