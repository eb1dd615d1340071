"""Dealing students into an activity's plays: their partners, sides and versions."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from facedown.rules.state import A, B
from facedown.store.record import FIRST_TIME, NOT_ASKED, PLAYED_BEFORE
from facedown_host.studio.course.lesson import Activity
from facedown_host.studio.course.matching import BOT, Pair, match, seated
from facedown_host.studio.course.play import SavedPlay
from facedown_host.studio.course.students import Student

# What a pair costs. Each is worse than any number of the one below it that a class could have.
_ODD_AGAIN = _NO_GAME_TO_TEST = 10**9
_STALE_GAME = 10**6
_MET_IN_THE_ACTIVITY = 10**3
_MET_IN_THE_LESSON = 1


def _both(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


class Dealer:
    """All that it remembers comes through `note`, so a restarted studio deals on as it would.

    `earlier` is the plays of the lesson's earlier activities.
    """

    def __init__(
        self,
        activity: Activity,
        students: Mapping[int, Student],
        chance: random.Random,
        earlier: Iterable[SavedPlay],
    ) -> None:
        self.activity, self.students, self.chance = activity, students, chance
        self.serial = 0
        self.met: Counter[Pair] = Counter()
        self.met_earlier = {_both(*play.students) for play in earlier}
        self.first_play: dict[Pair, int] = {}
        self.partner: dict[int, int] = {}  # the last person that each student was dealt
        self.lead: Counter[int] = Counter()  # how many more times each has been A than B
        self.uses: Counter[tuple[int, bool]] = Counter()  # by version, and whether with a bot
        self.turn_of: dict[int, int] = {}  # the last turn that each student was dealt into
        # Each team's versions, by their places. Outside a workshop, all are under "".
        self.arms: dict[str, list[int]] = defaultdict(list)
        for place, (_, team, _) in enumerate(activity.editions):
            self.arms[team].append(place)

    def note(self, play: SavedPlay) -> None:
        a, b = play.students
        self.serial = play.serial
        self.met[_both(a, b)] += 1
        self.first_play.setdefault(_both(a, b), play.serial)
        self.lead.update({a: 1, b: -1})
        self.uses[play.version, BOT in (a, b)] += 1
        self.turn_of |= {number: play.turn for number in (a, b) if number}
        if a and b:
            self.partner |= {a: b, b: a}

    def deal(self, waiting: Sequence[int], seed: str, turn: int, all_: bool) -> list[SavedPlay]:
        """With `all_`, everybody gets a play. Otherwise only good pairs of people do.

        `seed` and `turn` say which turn of which round robin this is.
        """
        pairs = self._regulars(waiting)
        rest = set(waiting).difference(*pairs)
        if self.activity.plan.partners == "same":  # one whose partner is away waits for no other
            alone = sorted(number for number in rest if number in self.partner)
            pairs += [(number, BOT) for number in alone]
            rest.difference_update(alone)
        # Where most of the class must meet, a step off the round robin could force a repeat later.
        avoided = self.met_earlier if 2 * self.activity.plan.plays <= len(rest) else set()

        def cost(a: int, b: int) -> int:
            return self._cost(a, b) + _MET_IN_THE_LESSON * (_both(a, b) in avoided)

        drawn = match(rest, cost, seed, turn)
        if not all_:
            pairs = [pair for pair in pairs if BOT not in pair]
            drawn = [pair for pair in drawn if BOT not in pair and not cost(*pair)]
        taken = {_both(*pair) for pair in drawn}

        def later_cost(a: int, b: int) -> int:
            return self.met[_both(a, b)] + (_both(a, b) in taken)

        following = match(rest, later_cost, seed, turn + 1)
        pairs = seated(pairs + drawn, following, self.lead)
        pairs = [own for pair in pairs for own in self._playable(pair)]
        # The verdict on labels counts pairs who are new to the game, so those are shared out first.
        self.chance.shuffle(pairs)
        pairs.sort(key=lambda pair: (BOT in pair, not self._is_fresh(pair)))
        return [self._play_of(pair) for pair in pairs]

    def has_game(self, student: Student) -> bool:
        return bool(self._others_teams([student]))

    def _regulars(self, waiting: Sequence[int]) -> list[Pair]:
        """The pairs that are settled already: by an earlier draw, or by the students."""
        partners, here = self.activity.plan.partners, set(waiting)
        wishes = self.partner if partners == "same" else {}
        if partners == "neighbour":
            wishes = {number: self.students[number].neighbour for number in waiting}
        pairs = ((number, wishes.get(number, BOT)) for number in waiting)
        return [(a, b) for a, b in pairs if a < b and b in here and wishes.get(b) == a]

    def _cost(self, a: int, b: int) -> int:
        cost = _MET_IN_THE_ACTIVITY * self.met[_both(a, b)]
        if BOT in (a, b):
            return cost + _ODD_AGAIN * self.students[a or b].was_odd
        if self.activity.is_workshop:
            people = self._people((a, b))
            games = (_STALE_GAME * self._staleness(t, people) for t in self._others_teams(people))
            cost += min(games, default=_NO_GAME_TO_TEST)
        return cost

    def _people(self, pair: Pair) -> list[Student]:
        return [self.students[number] for number in pair if number != BOT]

    def _others_teams(self, people: Sequence[Student]) -> list[str]:
        own = {student.team for student in people} if self.activity.is_workshop else ()
        return [team for team in self.arms if team not in own]

    def _staleness(self, team: str, people: Sequence[Student]) -> int:
        """0 if the team's game is new to them all, 1 if only its story is, and otherwise 2."""
        game = self.activity.versions[self.arms[team][0]].game.id
        if not any(game in student.games for student in people):
            return 0
        return 1 + any(team in student.tested for student in people)

    def _is_fresh(self, pair: Pair) -> bool:
        ids = {version.game.id for version in self.activity.versions}
        return all(ids.isdisjoint(student.games) for student in self._people(pair))

    def _playable(self, pair: Pair) -> list[Pair]:
        """Nobody tests their own team's game. Two who wrote all of them each play a bot."""
        if self._others_teams(self._people(pair)):
            return [pair]
        apart = [(pair[A], BOT), (BOT, pair[B])] if BOT not in pair else []
        return [own for own in apart if self._others_teams(self._people(own))]

    def _version_for(self, people: Sequence[Student]) -> int:
        """The least dealt, of the team that is newest to them and has had the fewest testers."""

        def uses(*places: int) -> tuple[int, int, float]:
            with_bots = sum(self.uses[place, True] for place in places)
            counted = sum(self.uses[place, False] for place in places)
            if len(people) == 1:  # a play with a bot must not upset the balance between people
                counted += with_bots
            return counted, with_bots, self.chance.random()

        team = min(
            self._others_teams(people),
            key=lambda team: (self._staleness(team, people), uses(*self.arms[team])),
        )
        return min(self.arms[team], key=uses)

    def _play_of(self, pair: Pair) -> SavedPlay:
        people, serial = self._people(pair), self.serial + 1
        place = self._version_for(people)
        version = self.activity.versions[place]
        play = SavedPlay(
            activity=self.activity.id,
            serial=serial,
            pair=serial if self.activity.is_workshop else self.first_play.get(_both(*pair), serial),
            turn=self.activity.turn,
            version=place,
            students=list(pair),
            answers=[self._answer(number, version.game.id) for number in pair],
            bots=["" if number else version.stand_in(seat) for seat, number in enumerate(pair)],
        )
        for student in people:
            student.was_odd = BOT in pair
            if version.team:
                student.tested.add(version.team)
        self.note(play)
        return play

    def _answer(self, number: int, game: str) -> int:
        """What a device would have to ask."""
        if number == BOT:
            return NOT_ASKED
        return PLAYED_BEFORE if game in self.students[number].games else FIRST_TIME
