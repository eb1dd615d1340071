"""An activity under way: its turns, its plays, and keeping the class from getting stuck.

In each turn everybody who is here has one play. The next is dealt when all of those are over.
"""

from collections import defaultdict
from typing import NamedTuple

from facedown.rules.state import A, B
from facedown_host.studio.course.dealer import Dealer
from facedown_host.studio.course.lesson import Activity, Lesson
from facedown_host.studio.course.play import Play, SavedPlay
from facedown_host.studio.course.register import Register
from facedown_host.studio.course.students import Student

# A bot takes over once a partner has been kept waiting this long by a phone that has gone, or by
# a student who stalled last time too; or for the longer time by anyone else.
SHORT_WAIT_S, LONG_WAIT_S = 60, 180
LATECOMER_WAIT_S = 20  # for another latecomer, before being dealt a bot


class Result(NamedTuple):
    title: str
    mine: int
    theirs: int
    with_bot: bool
    finished: bool


class Running:
    """Its methods that change anything are called within the register's `change`."""

    def __init__(self, register: Register, lesson: Lesson, activity: Activity) -> None:
        self.register, self.lesson, self.activity = register, lesson, activity
        self.dealer = Dealer(activity, register.students, register.chance)
        self.open: dict[str, Play] = {}
        self.in_turn = 0  # how many plays this turn has, open or over
        self.ended = 0  # in all turns
        self.moved_at: dict[str, float] = {}  # for each open play
        self.waiting_since: dict[int, float] = {}
        # The plays whose ends each student has yet to see, oldest first. No others are kept.
        self.queues: dict[int, list[Play]] = defaultdict(list)
        self.results: dict[int, list[Result]] = defaultdict(list)
        for saved in register.store.all(SavedPlay, f"x{activity.id}"):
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

    def question_for(self, student: Student) -> str:
        """What they must settle before they can be dealt: "team", "pair", or nothing."""
        if self.activity.is_workshop and student.team is None:
            return "team"
        pairs_themselves = self.activity.plan.partners == "neighbour"
        return "pair" if pairs_themselves and not self.register.neighbour_of(student) else ""

    @property
    def waiting(self) -> list[Student]:
        turn, turn_of = self.activity.turn, self.dealer.turn_of
        return [student for student in self.register.here if turn_of.get(student.number) != turn]

    def _admit(self, saved: SavedPlay) -> Play:
        play = Play(self.activity.versions[saved.version], saved, self.register.chance.randrange)
        self.open[play.id], self.moved_at[play.id] = play, self.register.clock()
        self.in_turn += saved.turn == self.activity.turn
        for seat, student in self.people(play).items():
            if not saved.left[seat]:
                self.queues[student.number].append(play)
        return play

    def _count(self, play: Play) -> None:
        del self.open[play.id], self.moved_at[play.id]
        self.ended += 1
        title, chips, with_bot = play.version.game.title, play.state.chips, any(play.bots)
        for seat, student in self.people(play).items():
            result = Result(title, chips[seat], chips[1 - seat], with_bot, play.finished)
            self.results[student.number].append(result)

    def save(self, play: Play, tell: bool = True) -> None:
        register = self.register
        register.store.put(play.id, play.saved)
        if tell:
            register.tell(play.saved.students)
        if play.id not in self.open:
            return
        self.moved_at[play.id] = register.clock()
        if play.over:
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
        self.in_turn = 0
        self.waiting_since.clear()
        self.save_activity()
        if self.activity.turn > 1:
            self.deal_the_rest()
        else:
            self.deal([own for own in self.waiting if not self.question_for(own)], all_=True)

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
        self.moved_at = dict.fromkeys(self.open, self.register.clock())
        self.waiting_since.clear()
        self.save_activity()

    def deal(self, students: list[Student], all_: bool) -> None:
        numbers = [student.number for student in students]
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
            play.hand_to_bot(seat)
        student.stalled = True
        self.register.save(student)
        self.save(play)

    def keep_going(self) -> None:
        """Does whatever is due: a stand-in, a latecomer's deal, or the next turn."""
        if self.activity.status != "running" or self.activity.paused:
            return
        self._relieve()
        if 2 * len(self.open) >= self.in_turn or self._is_gathering:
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
        self.waiting_since = {s.number: self.waiting_since.get(s.number, now) for s in ready}
        if ready:
            self.deal(ready, all_=now - min(self.waiting_since.values()) >= LATECOMER_WAIT_S)

    def _relieve(self) -> None:
        deserted = []
        for play in list(self.open.values()):
            people, awaited = self.people(play), play.awaited()
            waited = self.register.clock() - self.moved_at[play.id]
            away = {seat: self.register.seconds_away(own) for seat, own in people.items()}
            seat = next((seat for seat in awaited if people[seat].removed), awaited[0])
            other = people.get(B if seat == A else A)
            is_holding_up = other and len(awaited) == 1 and self.register.is_here(other)
            is_gone = people[seat].stalled or away[seat] >= SHORT_WAIT_S
            patience = SHORT_WAIT_S if is_gone else LONG_WAIT_S
            if people[seat].removed or (is_holding_up and waited >= patience):
                self.hand_to_bot(play, seat)
            elif min(waited, *away.values()) >= LONG_WAIT_S:
                deserted.append(play)
        # Plays that nobody is at are ended only when the rest of the class waits for them alone.
        if deserted and len(deserted) == len(self.open) and self.register.here:
            self._end_plays()
