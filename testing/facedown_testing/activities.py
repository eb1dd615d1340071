"""Whole activities played straight on a class's model, with no phones."""

import random

from facedown_host.formats.load import load_game
from facedown_host.studio.course.course import Course
from facedown_host.studio.course.lesson import Activity
from facedown_host.studio.course.plan import Planned
from facedown_host.studio.course.version import make_version
from facedown_testing.logs import Player


def start_activity(course: Course, *games: str, plays: int = 1) -> Activity:
    for student in course.enrolled:
        course.arrive(student)
    versions = [make_version(load_game(game)) for game in games]
    activity = course.add(Planned(game=list(games), plays=plays), versions)
    course.start(activity.id)
    return activity


def play_out(course: Course, player: Player) -> None:
    """Every student plays as `player` does, until the activity is over."""
    while course.running:
        course.tick()
        for student in course.enrolled:
            _, _, play, seat = course.scene(student)
            if play and play.over:
                course.leave(student, play.id)
            elif play and seat in play.awaited():
                course.choose(student, play.decision, player(play.state, seat))


def bargainer(chance: random.Random) -> Player:
    """For Ultimatum: offers of up to a half, of which the low ones are often refused."""

    def choose(state, seat):
        if "accept" not in state.legal_actions(seat):
            return chance.choice("1223334445555")
        offer = int(state.events[-1][1][0])
        return "accept" if chance.random() < offer / 4.5 else "reject"

    return choose
