"""The teacher's routes for a lesson: planning it, running it, and the students who are in it."""

import random
from typing import Literal

from pydantic import Base64Bytes, BaseModel, Field
from starlette.routing import BaseRoute

from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.course.plan import (
    LONGEST_TITLE,
    Plan,
    Planned,
    plan_bytes,
    plan_file_name,
    prepare,
    prepare_plan,
    read_plan,
)
from facedown_host.studio.course.rehearsal import rehearse
from facedown_host.studio.course.running import Running
from facedown_host.studio.course.students import MAX_STUDENTS, Student
from facedown_host.studio.course.version import Version
from facedown_host.studio.folder import plan_files
from facedown_host.studio.web import post

ROUTES: list[BaseRoute] = []


class NewActivity(Planned):
    start: bool = False
    id: str = ""  # that of a planned activity, for this to take its place


class Which(BaseModel):
    id: str


class Command(Which):
    """`turn` is the one that the teacher was looking at, so that two clicks do not skip two."""

    do: Literal["pause", "resume", "move on", "end", "deal"]
    turn: int = 0


class ForPlay(Which):
    bot_for: int = 0  # the student whom a bot is to replace. With none, the play is ended.


class Title(BaseModel):
    name: str = Field(default="", max_length=LONGEST_TITLE)


class PlanFile(BaseModel):
    file: str = Field(pattern=r"^[^/\\:]{1,200}$")
    data: Base64Bytes | None = None  # of a file from elsewhere, to be copied into the folder


class Saving(BaseModel):
    replace: bool = False


class ClassSize(BaseModel):
    students: int = Field(ge=1, le=MAX_STUDENTS)


class DoorChange(BaseModel):
    open: bool | None = None
    asks_names: bool | None = None


class Who(BaseModel):
    number: int
    renew: bool = False  # their return code


async def _prepared(room: Classroom, planned: Planned) -> list[Version]:
    return await room.workers.run(prepare, planned, room.folder)


def _start(room: Classroom, activity: str) -> None:
    room.course.start(activity)
    room.showing = ""


@post(ROUTES, "/activity/add", NewActivity)
async def add_activity(room: Classroom, wish: NewActivity) -> object:
    planned, course = Planned(**wish.model_dump(exclude={"start", "id"})), room.course
    versions = await _prepared(room, planned)
    if wish.start:
        course.check_start(versions)
    activity = (
        course.replan(wish.id, planned, versions) if wish.id else course.add(planned, versions)
    )
    if wish.start:
        _start(room, activity.id)
    return {"id": activity.id}


@post(ROUTES, "/activity/start", Which)
async def start_activity(room: Classroom, which: Which) -> None:
    """Its games are read again, since they may have been edited since it was planned."""
    planned = room.course.planned(which.id).plan
    room.course.replan(which.id, planned, await _prepared(room, planned))
    _start(room, which.id)


@post(ROUTES, "/activity/drop", Which)
async def drop_activity(room: Classroom, which: Which) -> None:
    room.course.drop(which.id)


@post(ROUTES, "/activity/earlier", Which)
async def bring_forward(room: Classroom, which: Which) -> None:
    room.course.bring_forward(which.id)


def _running(room: Classroom) -> Running:
    if not room.course.running:
        raise UserError("That activity is over already.")
    return room.course.running


@post(ROUTES, "/activity/command", Command)
async def command(room: Classroom, wish: Command) -> None:
    running = _running(room)
    is_stale = wish.do == "move on" and wish.turn != running.activity.turn
    if is_stale or wish.id != running.activity.id:
        raise UserError("The class had moved on already, so nothing was changed.")
    with room.course.change():
        if wish.do == "end":
            running.end()
            return
        running.set_paused(wish.do == "pause")
        if wish.do == "move on":
            running.next_turn()
        elif wish.do == "deal":
            running.deal_the_rest()


@post(ROUTES, "/play", ForPlay)
async def step_in(room: Classroom, wish: ForPlay) -> None:
    running = _running(room)
    if not (play := running.open.get(wish.id)):
        raise UserError("That play is over already.")
    awaited = {play.saved.students[seat]: seat for seat in play.awaited()}
    if wish.bot_for and wish.bot_for not in awaited:
        raise UserError("They have just moved, so nothing was changed.")
    with room.course.change():
        if wish.bot_for:
            running.hand_to_bot(play, awaited[wish.bot_for])
        else:
            play.end()
            running.save(play)
        running.end_turn_if_over()


@post(ROUTES, "/project", Which)
async def project(room: Classroom, which: Which) -> None:
    room.showing = which.id


@post(ROUTES, "/lesson/new", Title)
async def begin_lesson(room: Classroom, wish: Title) -> None:
    room.course.begin_lesson(wish.name)


@post(ROUTES, "/lesson/name", Title)
async def name_lesson(room: Classroom, wish: Title) -> None:
    room.course.name_lesson(wish.name)


@post(ROUTES, "/lesson/load", PlanFile)
async def load_plan(room: Classroom, wish: PlanFile) -> object:
    name = wish.file if wish.data is None else plan_file_name(wish.file.split(".")[0])
    path, is_new = room.folder / name, False
    if wish.data is not None:
        if (is_new := not path.exists()) or path.read_bytes() != wish.data:
            if not is_new:
                raise UserError(f"The folder has another {name}. Rename one of the two.")
            replace_file(path, wish.data)
    elif path not in plan_files(room.folder):
        raise UserError(f"{name} is no longer in the folder.")
    try:
        plan, versions = await room.workers.run(prepare_plan, path)
    except UserError:
        if is_new:  # it will be mended where it came from
            path.unlink()
        raise
    room.course.load_plan(plan, versions)
    return {"said": f"Loaded {plan.title}."}


def _plan(room: Classroom) -> Plan:
    lesson = room.course.lesson
    if not lesson.activities:
        raise UserError("The lesson has no activities yet. Add one to the plan first.")
    title = lesson.name[:LONGEST_TITLE]
    return Plan(title=title, activity=[activity.plan for activity in lesson.activities])


@post(ROUTES, "/lesson/save", Saving)
async def save_plan(room: Classroom, wish: Saving) -> object:
    plan = _plan(room)
    path = room.folder / plan_file_name(plan.title)
    try:
        is_saved = read_plan(path) == plan  # and it may have the teacher's comments
    except UserError:
        is_saved = False
    if not is_saved:
        if path.exists() and not wish.replace:
            return {"ask": f"The folder has another plan called {path.name}. Replace it?"}
        replace_file(path, plan_bytes(plan))
    return {"said": f"Saved as {path.name}, in the class's folder."}


@post(ROUTES, "/lesson/rehearse", ClassSize)
async def rehearse_plan(room: Classroom, wish: ClassSize) -> object:
    plan = _plan(room)
    versions = [await _prepared(room, planned) for planned in plan.activity]
    done = await room.workers.run(rehearse, plan, versions, wish.students, random.getrandbits(32))
    return {"lines": done.summary}


@post(ROUTES, "/door", DoorChange)
async def change_door(room: Classroom, wish: DoorChange) -> None:
    room.course.set_door(room.course.door.model_copy(update=wish.model_dump(exclude_none=True)))


def _student(room: Classroom, who: Who) -> Student:
    if not (student := room.course.students.get(who.number)) or student.removed:
        raise UserError("That student is no longer in the class.")
    return student


@post(ROUTES, "/student/code", Who)
async def return_code(room: Classroom, who: Who) -> object:
    """Only on request, since the Class page may be seen over the teacher's shoulder."""
    student = _student(room, who)
    if who.renew:
        room.course.renew_return_code(student)
    return {"code": student.return_code}


@post(ROUTES, "/student/ask-team", Who)
async def ask_team_again(room: Classroom, who: Who) -> None:
    room.course.set_team(_student(room, who), None)


@post(ROUTES, "/student/remove", Who)
async def remove_student(room: Classroom, who: Who) -> None:
    room.course.remove(_student(room, who))
    room.course.tick()
