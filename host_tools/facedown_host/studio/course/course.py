"""A class's lessons: what the teacher does with them, and what each student sees and does."""

import re
import time
from typing import Literal, NamedTuple

from facedown_host.common.errors import UserError
from facedown_host.studio.course.lesson import Activity, Lesson
from facedown_host.studio.course.logbook import Played
from facedown_host.studio.course.plan import MAX_ACTIVITIES, Plan, Planned
from facedown_host.studio.course.play import Play, SavedPlay, plays_of
from facedown_host.studio.course.register import Register
from facedown_host.studio.course.results import Result, Standing
from facedown_host.studio.course.running import Running
from facedown_host.studio.course.students import Student
from facedown_host.studio.course.version import Version

LESSON_OVER_S = 12 * 3600  # with nothing played or collected


class Scene(NamedTuple):
    kind: Literal["lobby", "team", "pair", "wait", "play", "done"]
    activity: Activity | None
    play: Play | None = None
    seat: int = 0


class Course(Register):
    _left_out: frozenset[str] = frozenset()  # the plays that the teacher does not want counted

    def _load(self) -> None:
        super()._load()
        self._lessons = self.store.all(Lesson) or [self._blank_lesson(1, "")]
        for lesson in self._lessons:
            for activity in lesson.activities:
                activity.kept_in(self.store)
        started = [activity for activity in self.lesson.activities if activity.number]
        # The lesson's latest activity, which stays when it is over for its students' results.
        self.latest = Running(self, self.lesson, started[-1]) if started else None

    # Lessons and their plans

    @property
    def lesson(self) -> Lesson:
        return self._lessons[-1]

    def lessons(self) -> list[Lesson]:
        return self._lessons[:]

    def _blank_lesson(self, number: int, name: str) -> Lesson:
        return Lesson(number=number, name=name or f"Lesson {number}", seed=self._new_id())

    def _new_id(self) -> str:
        return f"{self.chance.getrandbits(32):08x}"

    def _save_lesson(self) -> None:
        with self.change():
            self.store.put(self.lesson.number, self.lesson)
            self.tell(self.students)

    def name_lesson(self, name: str) -> None:
        """The log tells lessons apart by name, so one that is taken gets a number after it."""
        if self.lesson.used_at:
            raise UserError(f"{self.lesson.name} has plays under that name. Begin a new lesson.")
        taken = {lesson.name.casefold() for lesson in self._lessons[:-1]}
        taken |= {name.casefold() for name in self.door.taken_lessons}
        name = stem = " ".join(name.split())
        if not name or (name.casefold() in taken and re.fullmatch(r"Lesson \d+", name)):
            name = stem = f"Lesson {len(taken) + 1}"
        for number in range(2, len(taken) + 2):
            name = f"{stem} ({number})" if name.casefold() in taken else name
        self.lesson.name = name
        self._save_lesson()

    def begin_lesson(self, name: str = "") -> None:
        """The activities that were never started are carried over."""
        self.refuse_if_running()
        with self.change():
            if (old := self.lesson).used_at:
                new = self._blank_lesson(old.number + 1, name)
                new.activities = old.planned
                old.activities = [activity for activity in old.activities if activity.number]
                self._save_lesson()
                self._lessons.append(new)
                self.latest = None
                for activity in old.activities:
                    activity.let_go()
                for student in self.enrolled:
                    student.team, student.neighbour, student.desk = None, 0, ""
                    student.stalled = False
                    self.save(student)
            self.name_lesson(name)

    def use_lesson(self) -> str:
        """The name of the lesson, for plays that are about to be logged under it."""
        with self.change():
            self.lesson.used_at = time.time()
            self.store.put(self.lesson.number, self.lesson)
        return self.lesson.name

    def load_plan(self, plan: Plan, versions: list[list[Version]]) -> None:
        """It takes the place of whatever was planned."""
        with self.change():
            self.begin_lesson(plan.title)
            self.lesson.activities = []
            for planned, own in zip(plan.activity, versions, strict=True):
                self.add(planned, own)

    def add(self, planned: Planned, versions: list[Version]) -> Activity:
        if len(self.lesson.activities) >= MAX_ACTIVITIES:
            raise UserError(f"A lesson has up to {MAX_ACTIVITIES} activities. Begin a new one.")
        with self.change():
            activity = Activity(id=self._new_id(), plan=planned).kept_in(self.store)
            activity.set_versions(versions)
            self.lesson.activities.append(activity)
            self._save_lesson()
        return activity

    def planned(self, activity_id: str) -> Activity:
        if not (found := [own for own in self.lesson.planned if own.id == activity_id]):
            raise UserError("That activity has been started or removed already.")
        return found[0]

    def replan(self, activity_id: str, planned: Planned, versions: list[Version]) -> Activity:
        activity = self.planned(activity_id)
        with self.change():
            activity.plan = planned
            activity.set_versions(versions)
            self._save_lesson()
        return activity

    def drop(self, activity_id: str) -> None:
        self.lesson.activities.remove(self.planned(activity_id))
        self._save_lesson()

    def bring_forward(self, activity_id: str) -> None:
        activities = self.lesson.activities
        at = activities.index(self.planned(activity_id))
        if at and not activities[at - 1].number:
            activities.insert(at - 1, activities.pop(at))
            self._save_lesson()

    # Running an activity

    @property
    def running(self) -> Running | None:
        return self.latest if self.latest and self.latest.activity.status == "running" else None

    @property
    def paused(self) -> bool:
        return bool(self.running and self.running.activity.paused)

    def refuse_if_running(self) -> None:
        if self.running:
            raise UserError(f"{self.running.activity.full_title} is still running. End it first.")

    def check_start(self, versions: list[Version]) -> None:
        self.refuse_if_running()
        if not versions:
            raise UserError("No team has a game that can be played. Add a team, or mend its words.")

    def start(self, activity_id: str) -> None:
        activity, activities = self.planned(activity_id), self.lesson.activities
        self.check_start(activity.versions)
        with self.change():
            activity.number = len(activities) - len(self.lesson.planned) + 1
            activity.status = "running"
            activities.remove(activity)
            activities.insert(activity.number - 1, activity)
            self.use_lesson()
            if self.latest:
                self.latest.activity.let_go()
            self.latest = Running(self, self.lesson, activity)
            self.latest.next_turn()

    def tick(self) -> None:
        """Call this about once a second."""
        with self.change():
            if self.lesson.used_at and time.time() - self.lesson.used_at > LESSON_OVER_S:
                if self.running:
                    self.running.end()
                self.begin_lesson()
            elif self.running:
                self.running.keep_going()

    # A student's side

    def scene(self, student: Student) -> Scene:
        if not (latest := self.latest):
            return Scene("lobby", next(iter(self.lesson.planned), None))
        if queue := latest.queues.get(student.number):
            seat = queue[0].saved.students.index(student.number)
            return Scene("play", latest.activity, queue[0], seat)
        if self.running:
            return Scene(latest.question_for(student) or "wait", latest.activity)
        if student.number in latest.dealer.turn_of:
            return Scene("done", latest.activity)
        return Scene("lobby", next(iter(self.lesson.planned), None))

    def choose(self, student: Student, decision: str, choice: str) -> bool:
        """False if that decision is not the one that awaits them, as when a tap comes twice."""
        _, _, play, seat = self.scene(student)
        if not (play and self.running):
            return False
        if self.paused:
            raise UserError("Your teacher has paused the game.")
        with self.change():
            if not play.choose(seat, decision, choice):
                return False
            self.lesson.used_at = time.time()
            if student.stalled:
                student.stalled = False
                self.save(student)
            self.running.save(play)
            self.running.end_turn_if_over()
        return True

    def leave(self, student: Student, play_id: str) -> None:
        """They have seen how the play ended."""
        _, _, play, seat = self.scene(student)
        if self.latest and play and play.id == play_id and play.over:
            with self.change():
                play.saved.left[seat] = True
                self.latest.queues[student.number].pop(0)
                self.latest.save(play, tell=False)
                self.tell([student.number])

    def was_replaced(self, student: Student) -> bool:
        return bool(self.latest and student.number in self.latest.replaced)

    def results(self, student: Student) -> list[Result]:
        return self.latest.results.get(student.number, []) if self.latest else []

    def standing(self, student: Student) -> Standing | None:
        """In the latest activity, once it is over."""
        if not self.latest or self.running:
            return None
        return self.latest.standings(self._left_out).get(student.number)

    def leave_out(self, plays: set[str]) -> None:
        if plays != self._left_out:
            with self.change():
                self._left_out = frozenset(plays)
                self.tell(self.students)

    # For the log

    def played(self, activity_id: str) -> list[Played]:
        """The activity's plays that are over."""
        return self._played([own for own in plays_of(self.store, activity_id) if own.status])

    def unlogged(self) -> list[Played]:
        """The oldest of them, if there are many."""
        return self._played([self.store.get(SavedPlay, play) for play in self.store.unlogged()])

    def mark_logged(self, plays: list[Played]) -> None:
        with self.change():
            self.store.mark_logged([played.saved.id for played in plays])

    def _played(self, plays: list[SavedPlay]) -> list[Played]:
        places = {own.id: (lesson, own) for lesson in self._lessons for own in lesson.activities}
        found = []
        for saved in plays:
            lesson, activity = places[saved.activity]
            a, b = (self.students[n].pseudonym if n else "" for n in saved.students)
            in_study = activity.is_workshop or len(activity.editions) > 1
            version = activity.versions[saved.version]
            found.append(Played(saved, version, lesson.name, activity.number, (a, b), in_study))
        return found
