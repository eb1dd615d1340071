"""What each choice in a chip game should earn, found by trying moves on the game's own states.

The search starts from the round's opening position and the bot's own view, so it cannot see a
hidden card. Weights are whole numbers, so that a Pico and a computer choose alike. It pauses
after each move that it tries, so that a device can watch its keys meanwhile.
"""

from facedown.rules.state import BOTH, CHANCE, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Hashable, Sequence
    from typing import TypeVar

    from facedown.rules.compiled import ChipRules
    from facedown.rules.state import Move, State, View

    T = TypeVar("T")
    Thinking = Generator[None, None, T]  # it yields where it can pause, and returns its answer
    # habits(step, the open move just before it or None, the other's choices) gives their weights.
    Habits = Callable[[str, str | None, Sequence[str]], list[int]]
    # A position that the bot may be in, and how likely it is.
    World = tuple[State, int]
    # Worlds that look alike to the bot, its choices there, the open move that led there if one
    # did, and how many moves it may try.
    Question = tuple[list[World], Sequence[str], str | None, int]

_CERTAIN = 1 << 18  # times any payout that a device takes, this is still a small integer
# These keep a Pico's search to a second or two. A larger game is sampled.
_MOST_MOVES = 336
_MOST_WORLDS = 12
_MOST_ANSWERS = 32


class ChipLookahead:
    def __init__(self, rules: "ChipRules", for_lead: bool) -> None:
        """With `for_lead`, what the other earns counts against the bot."""
        self.rules = rules
        self.sign = -1 if rules["less_is_better"] else 1
        self.for_lead = for_lead

    def role(self, view: "View", seat: int) -> int:
        return self.rules["roles"].index(view.roles[seat]) if view.roles else seat

    def values(
        self,
        view: "View",
        seat: int,
        ids: "Sequence[str]",
        habits: "Habits",
        open_move: "str | None",
    ) -> "Thinking[list[int]]":
        """What each of `ids` should earn by the end of this round. More is better."""
        worlds = yield from _possible_worlds(view, seat, False)
        once = any(step["id"] == view.step and "once" in step for step in self.rules["steps"])
        if not (once and len(ids) <= self.rules["rounds"] - view.round + 1):
            return (yield from self._answer(seat, habits, (worlds, ids, open_move, _MOST_MOVES)))
        # Every choice must be spent in some round, so count what it earns beyond an average deal.
        now = yield from self._answer(seat, habits, (worlds, ids, open_move, _MOST_MOVES // 2))
        worlds = yield from _possible_worlds(view, seat, True)
        usually = yield from self._answer(seat, habits, (worlds, ids, open_move, _MOST_MOVES // 2))
        return [a - b for a, b in zip(now, usually)]

    def _answer(self, seat: int, habits: "Habits", first: "Question") -> "Thinking[list[int]]":
        """Searches wait on a list, because a Pico's stack holds only a few steps of recursion."""
        searches = [self._search(seat, habits, first)]
        answer = None
        while searches:
            try:
                question, answer = searches[-1].send(answer), None  # type: ignore[arg-type]
                if question:
                    searches.append(self._search(seat, habits, question))
            except StopIteration as finished:
                searches.pop()
                answer = finished.value
            yield
        return answer or []

    def _search(
        self, seat: int, habits: "Habits", question: "Question"
    ) -> "Generator[Question | None, list[int], list[int]]":
        """Gives the value of each choice. It yields the same question about each later step."""
        worlds, choices, open_move, budget = question
        budget = max(1, budget // len(choices))
        # If something must be sampled, it is the deal before it is the other's choice.
        answers = len(worlds[0][0].legal_actions(1 - seat)) if worlds else 0
        worlds = _sample(worlds, budget // (answers or 1) or 1)
        branches = []
        for state, weight in worlds:
            others = yield from _others(state, seat, habits, open_move)
            for move, part in _sample(_weighted(others, weight), budget // len(worlds)):
                branches.append((state, move, part))
            yield None
        values = []
        for choice in choices:
            value, mine = 0, (choice,) if choice else ()
            later: dict[tuple[str | None, Hashable], list[World]] = {}  # by what it would know
            for state, move, weight in branches:
                move = move + mine if seat == B else mine + move
                after = state.child(move)
                gain = after.chips[seat] - state.chips[seat]
                if self.for_lead:
                    gain -= after.chips[1 - seat] - state.chips[1 - seat]
                value += self.sign * weight * gain
                seen = after.seen(seat)
                if seen:  # the round goes on
                    known = move[0] if state.actor < BOTH else None, (after.step, after.chips, seen)
                    later.setdefault(known, []).append((after, weight))
                yield None
            going_on = sum([len(alike) for alike in later.values()])
            for (open_move, _), alike in later.items():
                # Putting a further question takes about as long as trying a move.
                share = max(0, budget - len(branches) - len(later)) * len(alike) // going_on
                own = list(alike[0][0].legal_actions(seat)) or [""]
                if share:
                    own = own[:: (len(own) - 1) // share + 1]
                    value += max((yield alike, own, open_move, share))
            values.append(value)
        return values


def _possible_worlds(view: "View", seat: int, any_deal: bool) -> "Thinking[list[World]]":
    """Replays the round from its opening, with each deal that fits what `seat` has seen."""
    assert view.opening
    worlds = [(view.opening.alone(), _CERTAIN)]
    for step, known in view.seen:
        fitting = []
        for state, weight in [world for world in worlds if world[0].step == step]:
            if isinstance(known, tuple) and state.actor != CHANCE:
                fitting.append(((state, known), weight))
            fits, total = [], 0
            for move, share in state.chance_outcomes():
                total += share
                if any_deal or known in (None, move, move[min(seat, len(move) - 1)]):
                    fits.append((move, share))
                yield
            fitting += [((state, move), weight * share // total) for move, share in fits]
        worlds = []
        for (state, move), weight in _sample(fitting, _MOST_WORLDS):
            state = state.child(move)
            if state.seen(seat):  # the round goes on
                worlds.append((state, weight))
            yield
    worlds = [(s, weight) for s, weight in worlds if (s.step, s.chips) == (view.step, view.chips)]
    return _weighted(worlds, _CERTAIN)


def _others(
    state: "State", seat: int, habits: "Habits", open_move: "str | None"
) -> "Generator[None, object, list[tuple[Move, int]]]":
    """What chance or the other player may do in `state`, each with its weight."""
    yield
    theirs = state.legal_actions(1 - seat)
    if not theirs:
        return state.chance_outcomes() or [((), 1)]
    yield  # with a hundred amounts, each of these lines is a pause's worth of work
    weights = habits(state.step, open_move, theirs)
    yield
    places = _sample([item for item in enumerate(weights) if item[1]], _MOST_ANSWERS)
    yield
    return [((theirs[at],), weight) for at, weight in places]


def _weighted(items: "list[tuple[T, int]]", whole: int) -> "list[tuple[T, int]]":
    """The same items, with their weights scaled to add up to `whole`."""
    total = sum([weight for _, weight in items]) or 1
    return [(item, whole * weight // total) for item, weight in items]


def _sample(items: "list[tuple[T, int]]", most: int) -> "list[tuple[T, int]]":
    """At most `most` of the items, evenly spaced by weight, to stand for them all."""
    if len(items) <= most:
        return items
    spacing = sum([weight for _, weight in items]) // most + 1
    chosen, passed = [], spacing // 2
    for item, weight in items:
        times, passed = divmod(passed + weight, spacing)
        if times:
            chosen.append((item, times * spacing))
    return chosen
