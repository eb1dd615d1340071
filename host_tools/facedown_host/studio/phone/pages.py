"""The page that a student's phone should show now: the door, the lobby, or a play."""

import json
from collections.abc import Sequence

from starlette.responses import Response

from facedown_host.model.phone_words import PHONE_WORDS
from facedown_host.model.text import plain_name
from facedown_host.studio import web
from facedown_host.studio.course.course import Course, Scene
from facedown_host.studio.course.play import Play
from facedown_host.studio.course.students import Student
from facedown_host.studio.course.version import Version
from facedown_host.studio.phone.prospects import prospects_of
from facedown_host.studio.phone.seat import Seat, word_seat
from facedown_host.studio.phone.shapes import Lobby, Page, Past, Prospect
from facedown_host.studio.phone.words import Words, figure

_STATUS = {
    "lobby": "idle",
    "team": "which_team",
    "pair": "find_neighbour",
    "wait": "between",
    "done": "finished",
}


def frame(api: str, code: str = "", desk: str = "") -> Response:
    """The HTML, whose script asks `api` for pages."""
    return web.page("phone/page", api=api, code=code, desk=desk, words=json.dumps(PHONE_WORDS))


def door_page(course: Course, was_in: bool) -> Page:
    page = _blank(Words({}))
    page["door"] = {
        "isOpen": course.door.open,
        "asksName": course.door.asks_names,
        "wasIn": was_in,
        "hasMet": len(course.lessons()) > 1,
    }
    return page


def student_page(course: Course, student: Student) -> Page:
    scene = course.scene(student)
    if scene.play:
        page = play_page(scene.play, scene.seat, course.paused, "next")
        words = Words(scene.play.version.game.text)
        if scene.play.bots[1 - scene.seat]:
            why = "stand_in" if scene.play.stood_in[1 - scene.seat] else "odd"
            page["play"]["note"] = words(why)
        if course.latest and course.latest.queues[student.number][1:]:
            page["play"]["turn"], page["play"]["mood"] = words("next_ready"), "awaited"
    else:
        words = Words(_common_text(scene.activity.versions if scene.activity else []))
        page = _blank(words)
        page["lobby"] = _lobby(course, student, scene, words)
    page["who"] = {"pseudonym": student.pseudonym, "returnCode": student.return_code}
    return page


def play_page(play: Play, seat: int, paused: bool, onward: str) -> Page:
    game, other = play.version.game, 1 - seat
    own = Seat(
        play.id,
        game,
        seat,
        play.state,
        [event.report for event in play.events],
        play.decision,
        locked=play.locked[seat] or "",
        they_locked=play.has_locked(other),
        faces_bot=bool(play.bots[other]),
        stopped=play.over and not play.finished,
        paused=paused,
    )
    words = Words(game.text)
    page = _blank(words)
    page["play"], page["paused"], page["onward"] = word_seat(own), paused, words(onward)
    return page


def leads_to(play: Play, seat: int, decision: str, choice: str) -> list[Prospect]:
    """For one choice of a decision that is too large to be sent with them all."""
    if decision != play.decision or choice not in play.state.legal_actions(seat):
        return []
    found = prospects_of(play.state, seat, [choice], Words(play.version.game.text))
    return found.get(choice, []) if found else []


def _common_text(versions: Sequence[Version]) -> dict[str, str]:
    """Words in which versions differ would tell each student what others are shown."""
    texts = [set(version.game.text.items()) for version in versions]
    return dict(set.intersection(*texts)) if texts else {}


def _blank(words: Words) -> Page:
    return {"words": words.for_the_page(), "direction": words.direction}


def _lobby(course: Course, student: Student, scene: Scene, words: Words) -> Lobby:
    activity = scene.activity
    lobby: Lobby = {
        "status": words(_STATUS[scene.kind]),
        "details": [],
        "asks": "name" if course.door.asks_names and not student.name else "",
        "number": "",
        "offers": [],
        "plays": [],
        "unit": words.get("word.chips"),
    }
    if scene.kind == "lobby" and words.get("title"):
        lobby["details"].append(words("coming", title=words.get("title")))
    elif scene.kind == "team" and activity:
        lobby["asks"] = "team"
        lobby["offers"] = [(plain_name(team), team) for team in activity.teams]
        lobby["offers"].append((words("no_team"), ""))
    elif scene.kind == "pair":
        lobby["asks"], lobby["number"] = "neighbour", str(student.number)
        for asker in course.askers(student):
            lobby["offers"].append((words("accept", name=asker.pseudonym), str(asker.number)))
        if student.neighbour:
            lobby["details"].append(words("asked", number=student.neighbour))
    elif scene.kind == "wait" and course.was_replaced(student):
        lobby["details"].append(words("replaced"))
    elif scene.kind == "done" and (standing := course.standing(student)):
        place, count, mean = standing
        value = f"{mean:.1f}".removesuffix(".0").replace("-", "−")
        value = f"{value} {lobby['unit']}".strip()
        lobby["details"].append(words("standing", value=value, place=place, count=count))
    if scene.kind in ("wait", "done"):
        lobby["plays"] = _plays(course, student, words)
    if scene.kind == "wait" and lobby["plays"]:
        lobby["status"] = words("others")
    return lobby


def _plays(course: Course, student: Student, words: Words) -> list[Past]:
    plays: list[Past] = []
    for result in course.results(student):
        note = "unfinished" if not result.finished else "with_bot" if result.with_bot else ""
        chips = figure(result.mine), figure(result.theirs)
        moves = result.my_moves, result.their_moves
        plays.append(Past(title=result.title, chips=chips, moves=moves, note=note and words(note)))
    return plays
