"""The routes of a student's phone. A cookie says which student it is."""

import weakref
from collections.abc import Callable

from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from facedown_host.common.errors import UserError
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.course.course import Course
from facedown_host.studio.course.students import Student
from facedown_host.studio.phone import trial
from facedown_host.studio.phone.guesses import Guesses
from facedown_host.studio.phone.pages import door_page, frame, leads_to, student_page
from facedown_host.studio.phone.shapes import Page
from facedown_host.studio.phone.trial import Tap
from facedown_host.studio.phone.watch import Watchers, page_response
from facedown_host.studio.web import note_visitor, read, room_of

# Safari clears what a script stores after a week away, but leaves a cookie that the server sets.
_COOKIE_S = 365 * 24 * 3600
_LONGEST_CODE = 12


class Joining(BaseModel):
    code: str = Field("", max_length=100)
    desk: str = Field("", max_length=100)
    name: str = Field("", max_length=100)


class Answer(BaseModel):
    value: str = Field(max_length=200)


class _Phones:
    """What the studio knows of one class's phones. None of it needs to outlive a restart."""

    def __init__(self, course: Course) -> None:
        self.watchers, self.guesses = Watchers(), Guesses()
        course.listeners.append(lambda student: self.watchers.wake(student.number))


_phones: weakref.WeakKeyDictionary[Course, _Phones] = weakref.WeakKeyDictionary()


def _phones_of(request: Request) -> _Phones:
    course = room_of(request).course
    if course not in _phones:
        _phones[course] = _Phones(course)
    return _phones[course]


def _cookie(request: Request) -> str:
    """Each class has its own, since a browser sends one host's cookies to all of its ports."""
    return f"student-{room_of(request).links.id}"


def _student(request: Request) -> Student | None:
    return room_of(request).course.student(request.cookies.get(_cookie(request), ""))


def _client(request: Request) -> str:
    return request.client.host if request.client else ""


def _admit(request: Request, student: Student) -> Response:
    response = Response(status_code=204)
    response.set_cookie(_cookie(request), student.key, _COOKIE_S, httponly=True)
    return response


async def _frame(request: Request) -> Response:
    """A code in the address only fills in the form, so opening links is no way to guess it."""
    note_visitor(request)
    code, desk = (request.path_params.get(name, "") for name in ("code", "desk"))
    if (
        len(code) > _LONGEST_CODE
        or "." in code
        or (desk and not room_of(request).links.desk_of(desk))
    ):
        raise HTTPException(404)
    return frame("/phone", code.upper(), desk)


async def _page(request: Request) -> Response:
    course = room_of(request).course

    def now() -> Page:
        if student := _student(request):
            return student_page(course, student)
        return door_page(course, _cookie(request) in request.cookies)

    if not (student := _student(request)):
        return page_response(now())
    course.arrive(student)
    try:
        return await _phones_of(request).watchers.next_page(request, student.number, now)
    finally:
        course.depart(student)


async def _join(request: Request) -> Response:
    body, room = await read(request, Joining), room_of(request)
    if student := _student(request):  # in another tab
        return _admit(request, student)
    with _phones_of(request).guesses.attempt(_client(request)):
        if not (room.links.is_code(body.code) or room.links.desk_of(body.desk)):
            raise UserError("That is not this class's code. Look at the screen again.")
    return _admit(request, room.course.join(body.name))


async def _return(request: Request) -> Response:
    body = await read(request, Answer)
    with _phones_of(request).guesses.attempt(_client(request)):
        return _admit(request, room_of(request).course.rejoin(body.value))


def _known(request: Request) -> tuple[Course, Student]:
    if not (student := _student(request)):
        raise HTTPException(403, "Join the class first.")
    return room_of(request).course, student


async def _choose(request: Request) -> Response:
    """A repeat or a stale tap is answered like any other: the phone's page says how things are."""
    tap, (course, student) = await read(request, Tap), _known(request)
    course.choose(student, tap.decision, tap.choice)
    return Response(status_code=204)


async def _prospects(request: Request) -> Response:
    tap, (course, student) = await read(request, Tap), _known(request)
    _, _, play, seat = course.scene(student)
    return JSONResponse(leads_to(play, seat, tap.decision, tap.choice) if play else [])


async def _onward(request: Request) -> Response:
    tap, (course, student) = await read(request, Tap), _known(request)
    course.leave(student, tap.play)
    return Response(status_code=204)


def _answering(path: str, act: Callable[[Classroom, Student, str], object]) -> Route:
    async def answer(request: Request) -> Response:
        body = await read(request, Answer)
        act(room_of(request), _known(request)[1], body.value)
        return Response(status_code=204)

    return Route(f"/phone/{path}", answer, methods=["POST"])


def _ask_neighbour(room: Classroom, student: Student, typed: str) -> None:
    if not typed.strip().isdecimal():
        raise UserError("Type the number that is on your neighbour's phone.")
    room.course.ask_neighbour(student, int(typed))


def _sit(room: Classroom, student: Student, token: str) -> None:
    if not (desk := room.links.desk_of(token)):
        raise UserError("That is not one of this class's desk codes.")
    room.course.sit(student, desk)


ROUTES = [
    Route("/phone/page", _page),
    Route("/phone/choose", _choose, methods=["POST"]),
    Route("/phone/onward", _onward, methods=["POST"]),
    Route("/phone/prospects", _prospects, methods=["POST"]),
    Route("/phone/join", _join, methods=["POST"]),
    Route("/phone/return", _return, methods=["POST"]),
    _answering("name", lambda room, student, name: room.course.set_name(student, name)),
    _answering("team", lambda room, student, team: room.course.set_team(student, team)),
    _answering("neighbour", _ask_neighbour),
    _answering("desk", _sit),
    *trial.ROUTES,
    Route("/", _frame),
    Route("/s/{desk}", _frame),
    Route("/{code}", _frame),
]
