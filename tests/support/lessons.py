"""A class with no web around it, whose clock moves only when it is told to."""

import functools
import random
from pathlib import Path

from facedown_host.studio.course.course import Course
from facedown_host.studio.course.logbook import rows_of
from facedown_host.studio.course.plan import Planned, prepare
from facedown_host.studio.course.store import Store


@functools.cache
def _versions(games, rounds):
    return prepare(Planned(game=list(games), rounds=rounds), Path())


class Class:
    """Every student's phone is connected until it is told to `go`."""

    def __init__(self, students, seed=1, path=":memory:"):
        self.now, self.path = 0, path
        self.course = Course(Store(path), random.Random(seed), lambda: self.now)
        self.students = []
        for _ in range(students):
            self.join()

    def join(self, name=""):
        self.students.append(student := self.course.join(name))
        self.course.arrive(student)
        return student

    def go(self, student):
        self.course.depart(student)
        student.seen_at -= 100

    def restart(self):
        """From what was saved, and nothing else."""
        self.course = Course(Store(self.path), self.course.chance, lambda: self.now)
        self.students = [self.course.student(student.key) for student in self.students]
        for student in self.students:
            self.course.arrive(student)

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.course.tick()

    def start(self, *games, versions=None, rounds=None, **how):
        games = games or ("ultimatum",)
        planned = Planned(game=list(games), rounds=rounds, **how)
        self.activity = self.course.add(planned, versions or _versions(games, rounds))
        self.course.start(self.activity.id)

    def play_of(self, student):
        return self.course.scene(student).play

    def seated(self, play):
        return [self.course.students.get(number) for number in play.saved.students]

    def move(self, student, choice=None):
        _, _, play, seat = self.course.scene(student)
        choice = choice or play.state.legal_actions(seat)[0]
        assert self.course.choose(student, play.decision, choice)

    def finish(self, play):
        while not play.over:
            self.move(self.seated(play)[play.awaited()[0]])
        for student in filter(None, self.seated(play)):
            self.course.leave(student, play.id)

    def finish_turn(self):
        """Gives its pairs, as numbers."""
        plays = list(self.course.running.open.values())
        for play in plays:
            self.finish(play)
        return [tuple(play.saved.students) for play in plays]

    def finish_activity(self):
        turns = []
        while self.course.running:
            turns.append(self.finish_turn())
            assert turns[-1], "the activity is stuck"
        return turns

    def rows(self):
        return [row for played in self.course.played(self.activity.id) for row in rows_of(played)]
