"""What each choice in a chip game should earn, found by trying moves on the game's own states.

The search starts from the round's opening position and the bot's own view, so it cannot see a
hidden card. Weights are whole numbers, so that a Pico and a computer choose alike.
"""

from facedown.rules.chips import first_chip_state
from facedown.rules.state import BOTH, CHANCE, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Hashable, Sequence
    from typing import TypeVar

    from facedown.rules.compiled import ChipRules
    from facedown.rules.state import Move, State, View

    T = TypeVar("T")
    # Each role's choices; both roles' payouts, row by row; and the number that multiplies those.
    Payoffs = tuple[Sequence[Sequence[str]], Sequence[Sequence[int]], int]
    # habits(step, the open move just before it or None, the other's choices) gives their weights.
    Habits = Callable[[str, str | None, Sequence[str]], list[int]]
    # A position that the bot may be in, and how likely it is.
    World = tuple[State, int]
    # Worlds that look alike to the bot, its choices there, the open move that led there if one
    # did, and how many moves it may try.
    Question = tuple[list[World], Sequence[str], str | None, int]

_CERTAIN = 1 << 18  # times any payout that a device takes, this is still a small integer
# These keep a move under a second on a Pico. A larger game is sampled, and not searched to its end.
_MOST_MOVES = 336
_MOST_WORLDS = 12
_MOST_ANSWERS = 32


class ChipLookahead:
    # Hears how many moves have been tried, and of how many at most. A short heap slows a search.
    progress: "Callable[[int, int], None] | None" = None
    tried = 0

    def __init__(self, rules: "ChipRules") -> None:
        self.rules = rules
        self.sign = -1 if rules["less_is_better"] else 1
        self.decisions = [step for step in rules["steps"] if step["mover"] != CHANCE]

    def choices(self, seat: "int | None") -> "list[Sequence[str]]":
        """Each set of ids that `seat` may choose from; with None, that either seat may."""
        swapped = self.rules["role_draws"] or self.rules["alternate"]
        roles = (A, B) if seat is None or swapped else (seat,)
        return [step["choices"][role] for step in self.decisions for role in roles]

    def role(self, view: "View", seat: int) -> int:
        return self.rules["roles"].index(view.roles[seat]) if view.roles else seat

    def payoffs(self) -> "Payoffs | None":
        """Round 1's table, net of costs and over all deals, if a round has one secret choice."""
        if len(self.decisions) != 1 or self.decisions[0]["mover"] != BOTH:
            return None
        # No one table describes a round in which things are used up or values are private.
        if any(key in step for step in self.rules["steps"] for key in ("once", "counts", "owner")):
            return None
        plain = self.rules.copy()
        plain.update({"floor": None, "cap": None, "bank": None, "role_draws": ()})
        ids = self.decisions[0]["choices"]
        moves = [(a, b) for a in ids[A] for b in ids[B]]
        cells = [[0, 0] for _ in moves]
        total = 0
        worlds = [(first_chip_state(plain), 1)]
        while worlds:
            state, weight = worlds.pop()
            for move, share in state.chance_outcomes():
                after = state.child(move)
                if after.events:
                    worlds.append((after, weight * share))
            if state.actor == BOTH:
                if any(state.barred):
                    return None
                total += weight
                for move, cell in zip(moves, cells):
                    chips = state.child(move).chips
                    for seat in (A, B):
                        cell[seat] += weight * (chips[seat] - state.chips[seat])
        return (ids, cells, total) if total else None

    def values(
        self,
        view: "View",
        seat: int,
        ids: "Sequence[str]",
        habits: "Habits",
        open_move: "str | None",
    ) -> "list[int]":
        """What each of `ids` should earn by the end of this round. More is better."""
        worlds = _possible_worlds(view, seat)
        once = any(step["id"] == view.step and "once" in step for step in self.decisions)
        if not (once and 1 < len(ids) <= self.rules["rounds"] - view.round + 1):
            return self._answer(seat, habits, (worlds, ids, open_move, _MOST_MOVES))
        # Every choice must be spent in some round, so count what it earns beyond an average deal.
        now, usually = [
            self._answer(seat, habits, (own, ids, open_move, _MOST_MOVES // 2))
            for own in (worlds, _possible_worlds(view, seat, any_deal=True))
        ]
        return [a - b for a, b in zip(now, usually)]

    def _answer(self, seat: int, habits: "Habits", question: "Question") -> "list[int]":
        """Searches wait on a list, because a Pico's stack holds only a few steps of recursion."""
        self.tried = 0
        searches = [self._search(seat, habits, question)]
        answer = None
        while searches:
            try:
                question = searches[-1].send(answer)  # type: ignore[arg-type]
                searches.append(self._search(seat, habits, question))
                answer = None
            except StopIteration as finished:
                searches.pop()
                answer = finished.value
        return answer or []

    def _search(
        self, seat: int, habits: "Habits", question: "Question"
    ) -> "Generator[Question, list[int], list[int]]":
        """Gives the value of each choice. It yields the same question about each later step."""
        worlds, choices, open_move, budget = question
        budget = max(1, budget // len(choices))
        # If something must be sampled, it is the deal before it is the other's choice.
        answers = len(worlds[0][0].legal_actions(1 - seat)) if worlds else 0
        worlds = _sample(worlds, budget // (answers or 1) or 1)
        branches = [
            (state, move, part)
            for state, weight in worlds
            for move, part in _sample(
                _weighted(_others(state, seat, habits, open_move), weight), budget // len(worlds)
            )
        ]
        values = []
        for choice in choices:
            if self.progress:
                self.tried += len(branches)
                self.progress(self.tried, _MOST_MOVES)
            value, mine = 0, (choice,) if choice else ()
            later: dict[tuple[str | None, Hashable], list[World]] = {}  # by what it would know
            for state, move, weight in branches:
                move = move + mine if seat == B else mine + move
                after = state.child(move)
                value += self.sign * weight * (after.chips[seat] - state.chips[seat])
                seen = after.seen(seat)
                if seen:  # the round goes on
                    known = move[0] if state.actor < BOTH else None, (after.step, after.chips, seen)
                    later.setdefault(known, []).append((after, weight))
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


def _possible_worlds(view: "View", seat: int, any_deal: bool = False) -> "list[World]":
    """Replays the round from its opening, with each deal that fits what `seat` has seen."""
    assert view.opening
    worlds = [(view.opening.alone(), _CERTAIN)]
    for step, known in view.seen:
        fitting = []
        for state, weight in [world for world in worlds if world[0].step == step]:
            if isinstance(known, tuple) and state.actor != CHANCE:
                fitting.append(((state, known), weight))
            outcomes = state.chance_outcomes()
            total = sum(share for _, share in outcomes)
            for move, share in outcomes:
                if any_deal or known in (None, move, move[min(seat, len(move) - 1)]):
                    fitting.append(((state, move), weight * share // total))
        worlds = [(s.child(move), weight) for (s, move), weight in _sample(fitting, _MOST_WORLDS)]
        worlds = [(state, weight) for state, weight in worlds if state.seen(seat)]
    worlds = [(s, weight) for s, weight in worlds if (s.step, s.chips) == (view.step, view.chips)]
    return _weighted(worlds, _CERTAIN)


def _others(
    state: "State", seat: int, habits: "Habits", open_move: "str | None"
) -> "list[tuple[Move, int]]":
    """What chance or the other player may do in `state`, each with its weight."""
    theirs = state.legal_actions(1 - seat)
    if not theirs:
        return state.chance_outcomes() or [((), 1)]
    places = [item for item in enumerate(habits(state.step, open_move, theirs)) if item[1]]
    return [((theirs[at],), weight) for at, weight in _sample(places, _MOST_ANSWERS)]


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
