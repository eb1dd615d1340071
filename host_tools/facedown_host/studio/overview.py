"""What the teacher's pages and the projector show of the class. None of it is a player's secret."""

import asyncio
from dataclasses import asdict
from typing import Any

from facedown_host.model.text import plain_name
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.course.course import Course
from facedown_host.studio.course.lesson import Activity
from facedown_host.studio.course.play import Play
from facedown_host.studio.course.running import Running
from facedown_host.studio.folder import plan_files
from facedown_host.studio.teams import Roster

Json = dict[str, Any]


async def class_page(room: Classroom) -> Json:
    """static/room.js has its types."""
    course = room.course
    try:
        roster, plans = await room.roster(), await asyncio.to_thread(plan_files, room.folder)
    except OSError as error:  # as when a shared drive drops out. The lesson does not need it.
        roster, plans = (
            Roster([], [f"The class's folder cannot be read: {error.strerror}."], []),
            [],
        )
    notes = roster.notes[:]
    if room.links.copy_of:
        notes.append(f"This folder is a copy of {room.links.copy_of}, so it is a new class.")
    return {
        "code": room.links.code,
        "door": course.door.model_dump(include={"open", "asks_names"}),
        "students": [
            s.model_dump(include={"number", "pseudonym", "name"})
            | {"here": course.is_here(s), "team": s.team and plain_name(s.team)}
            for s in course.enrolled
        ],
        "lesson": {"name": course.lesson.name, "begun": bool(course.lesson.used_at)},
        "activities": list(map(_activity, course.lesson.activities)),
        "running": course.running and _progress(course.running) | _pairs(course, course.running),
        "projected": _projected(room),
        "plans": [path.name for path in plans],
        "desks": room.links.saved.tables,
        "devices": [
            {"port": key, "name": room.names.get(key, ""), "doing": port}
            | {"job": asdict(room.progress[key]) if key in room.progress else None}
            for key, port in room.picos.items()
        ],
        "teams": [asdict(team) | {"link": room.links.team(team.file)} for team in roster.teams],
        "phones": _phones(room),
        "problems": [*roster.problems, *filter(None, [room.log_problem, room.save_problem])],
        "notes": notes,
    }


def projector(room: Classroom) -> Json:
    """The room can see this, so it has no name, no version's title and no result."""
    course = room.course
    return {
        "lesson": course.lesson.name,
        "code": room.links.code,
        "origin": _phones(room)["origin"],
        "problem": room.network.problem,
        "door_open": course.door.open,
        "here": len(course.here),
        "projected": _projected(room),
        "has_more": bool(course.running or (course.latest and course.latest.results)),
        "running": course.running and _progress(course.running),
        "next": next(({"id": own.id, "title": own.title} for own in course.lesson.planned), None),
    }


def _projected(room: Classroom) -> str:
    """One of "code", "progress" and the id of an activity to debrief."""
    latest = room.course.latest
    if room.showing == "code" or not latest:
        return "code"
    if room.course.running:
        return "progress"
    shown = [own.id for own in room.course.lesson.activities if own.id == room.showing]
    return next(iter(shown), latest.activity.id if latest.results else "code")


def _phones(room: Classroom) -> Json:
    network = room.network
    return {
        "open": network.app is not None,
        "origin": network.address and f"http://{network.address}:{network.port}",
        "address": network.address,
        "addresses": list(map(asdict, network.addresses)),
        "visitors": len(network.visitors),
        "problem": network.problem,
    }


def _activity(activity: Activity) -> Json:
    fields = activity.model_dump(include={"id", "status", "plan"})
    return fields | {"title": activity.full_title}


def _progress(running: Running) -> Json:
    activity = running.activity
    return {
        "id": activity.id,
        "title": activity.title,
        "turn": activity.turn,
        "turns": activity.plan.plays,
        "paused": activity.paused,
        "dealt": running.in_turn,
        "over": running.in_turn - len(running.open),
        "asleep": len(running.sleepers),
        "unpaired": sum(running.question_for(own) == "pair" for own in running.waiting),
    }


def _pairs(course: Course, running: Running) -> Json:
    waiting = [
        {"number": student.number, "question": running.question_for(student)}
        for student in running.waiting
    ]
    plays = [_play(course, running, play) for play in running.open.values()]
    return {"plays": plays, "waiting": waiting}


def _play(course: Course, running: Running, play: Play) -> Json:
    people, awaited = running.people(play), play.awaited()
    return {
        "id": play.id,
        "version": play.version.game.title if len(running.activity.editions) > 1 else "",
        "round": play.state.round,
        "rounds": play.version.edition["rules"]["rounds"],
        "seconds": round(course.clock() - play.asked_at),
        "seats": [
            {"number": people[seat].number if seat in people else 0, "awaited": seat in awaited}
            for seat in (0, 1)
        ],
    }
