"""Seeded lessons in which anything happens at any moment."""

import contextlib
import random
from collections import Counter

import pytest

from facedown_host.common.errors import UserError
from facedown_host.studio.course.logbook import rows_of
from facedown_host.studio.phone.pages import student_page
from support.lessons import Class


class Unruly(Class):
    def __init__(self, seed, path):
        self.dice, self.taps = random.Random(seed), Counter()
        super().__init__(self.dice.randint(1, 9), seed, path)

    def anybody(self):
        return self.dice.choice(self.students)

    def tap(self, student):
        _, _, play, seat = self.course.scene(student)
        if play and play.over:
            self.course.leave(student, play.id)
        elif play and seat in play.awaited() and not self.course.paused:
            self.move(student, self.dice.choice(play.state.legal_actions(seat)))
            self.taps[play.id, student.pseudonym] += 1

    def come_or_go(self):
        student = self.anybody()
        (self.go if student.connections else self.course.arrive)(student)

    def remove(self):
        if len(self.students) > 1:
            self.course.remove(self.students.pop(self.dice.randrange(len(self.students))))

    def pair_up(self):
        a, b = self.anybody(), self.anybody()
        with contextlib.suppress(UserError):
            self.course.ask_neighbour(a, b.number)
            self.course.ask_neighbour(b, a.number)

    def step_in(self):
        running = self.course.running
        steps = [running.next_turn, running.deal_the_rest, lambda: None]
        for play in list(running.open.values())[:2]:
            steps.append(lambda play=play: running.hand_to_bot(play, play.awaited()[0]))
        with self.course.change():
            running.set_paused(self.dice.random() < 0.2)
            self.dice.choice(steps)()

    def shown(self):
        return [student_page(self.course, student).get("play") for student in self.students]

    def crash(self):
        before = self.shown()
        self.restart()
        assert self.shown() == before

    def something_happens(self):
        weights = {
            lambda: self.tap(self.anybody()): 60,
            lambda: self.wait(self.dice.choice([1, 1, 25, 70])): 10,
            lambda: self.course.sit(self.anybody(), self.dice.choice(["1A", "1B", "2A"])): 2,
            self.come_or_go: 8,
            self.pair_up: 5,
            self.step_in: 3,
            self.join: 2,
            self.crash: 2,
            self.remove: 1,
        }
        self.dice.choices(list(weights), list(weights.values()))[0]()

    def settle_down(self):
        """Those who are still here play on, and the teacher need only pair the unpaired."""
        if not any(student.connections for student in self.students):
            self.course.arrive(self.students[0])
        for _ in range(200):
            if not (running := self.course.running):
                return
            with self.course.change():
                if running.activity.paused:
                    running.set_paused(False)
                if any(map(running.question_for, running.waiting)):
                    running.deal_the_rest()
            for student in self.course.here:
                self.tap(student)
            self.wait(10)
        pytest.fail("the activity is stuck")


@pytest.mark.parametrize("seed", range(20))
def test_no_lesson_gets_stuck_or_loses_or_doubles_a_move(seed, tmp_path):
    room = Unruly(seed, tmp_path / "saved")
    for partners in room.dice.sample(["strangers", "same", "neighbour"], 3):
        game = room.dice.choice(["ultimatum", "prisoners-dilemma", "first-price"])
        room.start(game, partners=partners, plays=3, rounds=2)
        for _ in range(80):
            if running := room.course.running:
                seated = [
                    s.number
                    for play in running.open.values()
                    for s in running.people(play).values()
                ]
                assert len(seated) == len(set(seated))
                room.something_happens()
        room.settle_down()

    rows = [row for played in room.course.unlogged() for row in rows_of(played)]
    logged = Counter((row["play"], row["player"]) for row in rows if not row["bot"])
    finished = {row["play"] for row in rows if row["finished"]}
    for play, player in {*room.taps, *logged}:
        # A lone lock in a play that was ended is no move.
        may_lack = (0,) if play in finished else (0, 1)
        assert room.taps[play, player] - logged[play, player] in may_lack
