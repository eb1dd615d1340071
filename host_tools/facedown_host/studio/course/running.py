"""An activity under way: its turns, its plays, and keeping the class from getting stuck.

In each turn everybody who is here has one play. The next is dealt when all of those are over.
"""

import functools
import itertools
from collections import defaultdict
from typing import Literal

from facedown_host.studio.course.dealer import Dealer
from facedown_host.studio.course.lesson import Activity, Lesson
from facedown_host.studio.course.play import Play, SavedPlay, plays_of
from facedown_host.studio.course.register import Register
from facedown_host.studio.course.results import Result, result_of, standings
from facedown_host.studio.course.students import Student

# A bot takes over once a partner has been kept waiting this long by a phone that has gone, or by
# a student who stalled last time too; or for the longer time by anyone else.
SHORT_WAIT_S, LONG_WAIT_S = 60, 180
LATECOMER_WAIT_S = 20  # for another latecomer, before being dealt a bot
WAKING_S = 20  # the longest that a turn waits for sleeping phones, before it is dealt
_LONGEST_TICK_S = 5  # a longer gap is a pause, or the computer's sleep, and is nobody's stalling


class Running:
    """Its methods that change anything are called within the register's `change`."""

    def __init__(self, register: Register, lesson: Lesson, activity: Activity) -> None:
        self.register, self.lesson, self.activity = register, lesson, activity
        before = lesson.activities[: activity.number - 1]
        earlier = (saved for own in before for saved in plays_of(register.store, own.id))
        self.dealer = Dealer(activity, register.students, register.chance, earlier)
        self.open: dict[str, Play] = {}
        self.in_turn = 0  # how many plays this turn has, open or over
        self.held_up_s: dict[str, float] = {}  # how long each open play has kept somebody waiting
        self.ticked_at = register.clock()
        self.deal_by: float | None = None  # while the turn waits for phones to wake
        self.replaced: set[int] = set()  # those whose latest play a bot took over
        self.waiting_since: dict[int, float] = {}
        # The plays whose ends each student has yet to see, oldest first. No others are kept.
        self.queues: dict[int, list[Play]] = defaultdict(list)
        self.results: dict[int, list[Result]] = defaultdict(list)
        # Every phone asks at once, when the activity is over.
        self.standings = functools.lru_cache(1)(
            lambda left_out: standings(self.results, activity.versions, left_out)
        )
        for saved in plays_of(register.store, activity.id):
            self.dealer.note(saved)
            if (play := self._admit(saved)).over:
                self._count(play)
        if activity.status == "running":  # after a restart, their phones are on their way back
            for number in self.dealt:
                register.students[number].seen_at = register.clock()

    @property
    def dealt(self) -> set[int]:
        return {n for n, turn in self.dealer.turn_of.items() if turn == self.activity.turn}

    def people(self, play: Play) -> dict[int, Student]:
        """By seat, those whom no bot has replaced."""
        numbers = enumerate(play.saved.students)
        return {seat: self.register.students[n] for seat, n in numbers if not play.bots[seat]}

    def question_for(self, student: Student) -> Literal["team", "pair", ""]:
        """What they must settle before they can be dealt, if anything."""
        if self.activity.is_workshop and student.team is None:
            return "team"
        pairs_themselves = self.activity.plan.partners == "neighbour"
        return "pair" if pairs_themselves and not self.register.neighbour_of(student) else ""

    @property
    def waiting(self) -> list[Student]:
        turn, turn_of = self.activity.turn, self.dealer.turn_of
        return [student for student in self.register.here if turn_of.get(student.number) != turn]

    @property
    def sleepers(self) -> list[Student]:
        """Those for whose phones the turn is waiting."""
        if self.deal_by is None:
            return []
        return [s for s in self.register.enrolled if s.is_expected and not self.register.is_here(s)]

    def _admit(self, saved: SavedPlay) -> Play:
        version, register = self.activity.versions[saved.version], self.register
        self.open[saved.id] = play = Play(version, saved, register.chance.randrange, register.clock)
        self.in_turn += saved.turn == self.activity.turn
        self.replaced.difference_update(saved.students)
        self.replaced.update(itertools.compress(saved.students, play.stood_in))
        for seat, student in self.people(play).items():
            if not saved.left[seat]:
                self.queues[student.number].append(play)
        return play

    def _count(self, play: Play) -> None:
        del self.open[play.id]
        for seat, student in self.people(play).items():
            self.results[student.number].append(result_of(play, seat))

    def save(self, play: Play, tell: bool = True) -> None:
        register = self.register
        register.store.put(play.id, play.saved)
        if tell:
            register.tell(play.saved.students)
        self.held_up_s.pop(play.id, None)
        if play.over and play.id in self.open:
            self._count(play)
            register.store.await_log(play.id)
            if any(event.before.movers() for event in play.events):
                for number in filter(None, play.saved.students):
                    register.students[number].games.add(play.version.game.id)
                    register.save(register.students[number])

    def save_activity(self) -> None:
        self.register.store.put(self.lesson.number, self.lesson)
        self.register.tell(self.register.students)

    def next_turn(self) -> None:
        """Ends the plays that are still open, and after the last turn the activity."""
        if self.activity.turn == self.activity.plan.plays:
            self.end()
            return
        self._end_plays()
        self.activity.turn += 1
        self.lesson.deals += 1
        self.in_turn, self.deal_by = 0, self.register.clock() + WAKING_S
        self.waiting_since.clear()
        self.save_activity()
        self._deal_once_awake()

    def _deal_once_awake(self) -> None:
        """A page on plain HTTP cannot keep a phone awake, so many sleep while the teacher talks.

        If the few who are awake began at once, the turn could be over before the rest looked.
        """
        sleepers, waiting = self.sleepers, self.waiting
        if 3 * len(sleepers) > len(waiting) and self.register.clock() < (self.deal_by or 0):
            return
        for student in sleepers:
            student.is_expected = False
        if self.activity.turn > 1:
            self.deal_the_rest()
        else:
            self.deal([own for own in waiting if not self.question_for(own)], all_=True)

    def end(self) -> None:
        self._end_plays()
        self.activity.status, self.activity.paused = "over", False
        self.save_activity()

    def _end_plays(self) -> None:
        for play in list(self.open.values()):
            play.end()
            self.save(play)

    def set_paused(self, paused: bool) -> None:
        self.activity.paused = paused
        self.held_up_s.clear()
        self.waiting_since.clear()
        self.save_activity()

    def deal(self, students: list[Student], all_: bool) -> None:
        numbers, self.deal_by = [student.number for student in students], None
        for saved in self.dealer.deal(numbers, self.lesson.seed, self.lesson.deals, all_):
            play = self._admit(saved)
            self.register.save(*self.people(play).values())
            self.save(play)

    def deal_the_rest(self) -> None:
        """Those who have no neighbour get one at random. One who has named no team must wait."""
        self.deal([s for s in self.waiting if self.question_for(s) != "team"], all_=True)

    def hand_to_bot(self, play: Play, seat: int) -> None:
        """With no person left in it, the play ends instead."""
        student = self.people(play)[seat]
        if play.bots[1 - seat]:
            play.end()
        else:
            self.queues[student.number].remove(play)
            self.replaced.add(student.number)
            play.hand_to_bot(seat)
        student.stalled = True
        self.register.save(student)
        self.save(play)

    def keep_going(self) -> None:
        """Does whatever is due: a stand-in, a latecomer's deal, or the next turn."""
        if self.activity.status != "running" or self.activity.paused:
            return
        self._relieve()
        if self.deal_by is not None:
            self._deal_once_awake()
        elif 2 * len(self.open) >= self.in_turn or self._is_gathering:
            self._deal_latecomers()
        self.end_turn_if_over()

    def end_turn_if_over(self) -> None:
        if self.open or not self.in_turn or self.activity.paused:
            return
        if self.activity.status == "running" and not self._is_gathering:
            self.next_turn()

    @property
    def _is_gathering(self) -> bool:
        """The first turn waits for those who are finding a neighbour, or naming their team."""
        asks = self.activity.is_workshop or self.activity.plan.partners == "neighbour"
        if self.activity.turn > 1 or not asks:
            return False
        return any(self.question_for(s) or self.dealer.has_game(s) for s in self.waiting)

    def _deal_latecomers(self) -> None:
        waiting, now = self.waiting, self.register.clock()
        ready = [student for student in waiting if not self.question_for(student)]
        if len(waiting) == 1 and self.question_for(waiting[0]) == "pair":
            ready = waiting  # there is nobody left to pair with
        if len(ready) == 1 and ready[0].was_odd and self.in_turn and not self._is_gathering:
            return  # a bot is all that they could be dealt, and they had one last time
        self.waiting_since = {s.number: self.waiting_since.get(s.number, now) for s in ready}
        if ready:
            self.deal(ready, all_=now - min(self.waiting_since.values()) >= LATECOMER_WAIT_S)

    def _relieve(self) -> None:
        """Only time in which somebody is there to be kept waiting counts against a student. So
        when the Wi-Fi comes back, the first phone to return does not cost its partner the play."""
        register, deserted = self.register, 0
        passed = min(register.clock() - self.ticked_at, _LONGEST_TICK_S)
        self.ticked_at, in_the_room = register.clock(), len(register.here)
        for play in list(self.open.values()):
            people, awaited = self.people(play), play.awaited()
            here = [seat for seat, student in people.items() if register.is_here(student)]
            is_holding_up = any(seat not in awaited for seat in here)
            # Two who are both awaited may be talking. One who faces a bot is not.
            may_be_deserted = not here or any(play.bots)
            waited = self.held_up_s.get(play.id, 0)
            if is_holding_up or (may_be_deserted and in_the_room > len(here)):
                self.held_up_s[play.id] = waited = waited + passed
            seat = next((seat for seat in awaited if people[seat].removed), awaited[0])
            patience = SHORT_WAIT_S if seat not in here or people[seat].stalled else LONG_WAIT_S
            if people[seat].removed or (is_holding_up and waited >= patience):
                self.hand_to_bot(play, seat)
            deserted += may_be_deserted and waited >= LONG_WAIT_S
        # Plays that nobody is at are ended only when the rest of the class waits for them alone.
        if deserted == len(self.open):
            self._end_plays()
