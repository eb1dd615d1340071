"""Who is in the class: joining, getting back in, being here, and finding a neighbour."""

import contextlib
import random
import time
from collections.abc import Callable, Iterable, Iterator

from pydantic import BaseModel

from facedown_host.common.errors import UserError
from facedown_host.common.wording import printable
from facedown_host.studio.course.store import Store
from facedown_host.studio.course.students import (
    LONGEST_NAME,
    MAX_STUDENTS,
    Student,
    new_key,
    new_return_code,
    new_student,
    typed_code,
)

STILL_HERE_S = 45  # after their phone was last heard from


class Door(BaseModel):
    open: bool = True
    asks_names: bool = False
    # What the log had already, as when the folder came from another computer.
    taken_numbers: set[int] = set()  # of pseudonyms
    taken_lessons: set[str] = set()


class Register:
    """Every change is saved before its method returns, and only then are `listeners` told.

    `chance` makes every draw, and `clock` gives seconds. A rehearsal or a test has its own.
    """

    def __init__(
        self,
        store: Store,
        chance: random.Random | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.store, self.chance, self.clock = store, chance or random.SystemRandom(), clock
        self.listeners: list[Callable[[Student], None]] = []
        self._to_tell: set[int] | None = None  # None outside a change
        self.students: dict[int, Student] = {}
        self._load()

    def _load(self) -> None:
        self.door = next(iter(self.store.all(Door)), Door())
        before = self.students
        self.students = {student.number: student for student in self.store.all(Student)}
        for number in before.keys() & self.students.keys():
            self.students[number].seen_at = before[number].seen_at
        self._by_key = {student.key: student for student in self.enrolled}

    @contextlib.contextmanager
    def change(self) -> Iterator[None]:
        """One change, which may have others within it. If it cannot be saved, it is undone."""
        if self._to_tell is not None:
            yield
            return
        to_tell: set[int] = set()
        self._to_tell = to_tell
        try:
            yield
            self.store.db.commit()
        except UserError:  # a refusal, which comes before anything is changed
            raise
        except Exception as error:
            self.store.db.rollback()
            self._load()
            raise UserError(f"The teacher's computer could not save that: {error}.") from error
        finally:
            self._to_tell = None
        for number in to_tell & self.students.keys():
            for listener in self.listeners:
                listener(self.students[number])

    def tell(self, numbers: Iterable[int]) -> None:
        assert self._to_tell is not None
        self._to_tell.update(numbers)

    def save(self, *students: Student) -> None:
        with self.change():
            for student in students:
                self.store.put(student.number, student)
                self.tell([student.number])

    @property
    def enrolled(self) -> list[Student]:
        return [student for student in self.students.values() if not student.removed]

    def set_door(self, door: Door) -> None:
        with self.change():
            self.door = door
            self.store.put("", door)
            self.tell(self.students)

    def join(self, name: str = "") -> Student:
        if not self.door.open:
            raise UserError("This class is closed to newcomers. Ask your teacher to let you in.")
        if len(self._by_key) >= MAX_STUDENTS:
            raise UserError(
                f"This class is full: the studio takes {MAX_STUDENTS} students. Tell your teacher."
            )
        taken = self.students.keys() | self.door.taken_numbers
        student = new_student(taken, self._new_return_code(), self.chance)
        student.name, student.seen_at = self._tidy(name), self.clock()
        self.students[student.number] = self._by_key[student.key] = student
        self.save(student)
        return student

    def student(self, key: str) -> Student | None:
        return self._by_key.get(key)

    def rejoin(self, return_code: str) -> Student:
        """Any other phone that they had is signed out, so that nobody else sees their cards."""
        code = typed_code(return_code)
        if not (student := next((s for s in self.enrolled if s.return_code == code), None)):
            raise UserError("Nobody in this class has that code. Your teacher can look yours up.")
        del self._by_key[student.key]
        student.key = new_key()
        self._by_key[student.key] = student
        self.save(student)
        return student

    def renew_return_code(self, student: Student) -> None:
        """For one whose code somebody else has seen."""
        student.return_code = self._new_return_code()
        self.save(student)

    def _new_return_code(self) -> str:
        taken = {student.return_code for student in self.students.values()}
        while (code := new_return_code()) in taken:
            pass
        return code

    def remove(self, student: Student) -> None:
        """Their plays stay in the log, and their pseudonym is given to nobody else."""
        student.removed = True
        self._by_key.pop(student.key, None)
        self.save(student)

    def _tidy(self, name: str) -> str:
        # Joiners are not printable, and some scripts cannot be spelt without them.
        kept = (letter if letter in "\u200c\u200d" else printable(letter) for letter in name)
        return " ".join("".join(kept).split())[:LONGEST_NAME] if self.door.asks_names else ""

    def set_name(self, student: Student, name: str) -> None:
        student.name = self._tidy(name) or student.name
        self.save(student)

    def erase_names(self) -> None:
        with self.change():
            self.set_door(self.door.model_copy(update={"asks_names": False}))
            for student in self.students.values():
                student.name = ""
                self.save(student)
        self.store.shred()

    def arrive(self, student: Student) -> None:
        student.connections += 1
        student.seen_at, student.is_expected = self.clock(), True

    def depart(self, student: Student) -> None:
        student.connections -= 1
        student.seen_at = self.clock()

    def is_here(self, student: Student) -> bool:
        is_near = student.connections or self.clock() - student.seen_at < STILL_HERE_S
        return bool(is_near) and not student.removed

    @property
    def here(self) -> list[Student]:
        return list(filter(self.is_here, self.students.values()))

    def set_team(self, student: Student, team: str | None) -> None:
        """With None, they are asked again."""
        student.team = team
        self.save(student)

    def neighbour_of(self, student: Student) -> Student | None:
        """Two are neighbours once each has asked for the other, while both are here."""
        other = self.students.get(student.neighbour)
        return (
            other if other and other.neighbour == student.number and self.is_here(other) else None
        )

    def askers(self, student: Student) -> list[Student]:
        return [other for other in self.here if other.neighbour == student.number]

    def ask_neighbour(self, student: Student, number: int) -> None:
        """With 0, they ask for nobody."""
        other = self.students.get(number)
        if number == student.number:
            raise UserError("That is your own number. Type your neighbour's.")
        if number and not (other and self.is_here(other)):
            raise UserError(f"Nobody here has the number {number}. Look at your neighbour's phone.")
        if other and self.neighbour_of(other) not in (None, student):
            raise UserError(f"{other.pseudonym} has a neighbour already.")
        with self.change():
            self.tell([student.neighbour, number])
            student.neighbour = number
            self.save(student)

    def sit(self, student: Student, desk: str) -> None:
        """At a desk's chair, such as "3A". Whoever has its other chair is their neighbour."""
        with self.change():
            self.tell([student.neighbour])
            student.desk, student.neighbour = desk, 0
            at_desk = [s for s in self.enrolled if s.desk[:-1] == desk[:-1] and s is not student]
            for other in at_desk:
                if other.desk == desk:
                    other.desk, other.neighbour = "", 0
                else:
                    other.neighbour, student.neighbour = student.number, other.number
            self.save(student, *at_desk)
