"""The bots. All that one remembers comes through `observe`, so a resumed play restores it.

Each has a rule that draws up a shortlist. If that leaves several choices, it searches for the best.
"""

from facedown.rules.state import BOTH, Report, State, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any

    from facedown.bots.cards import TrilemmaLookahead
    from facedown.bots.lookahead import ChipLookahead
    from facedown.rules.state import Below, Seen

    Lookahead = ChipLookahead | TrilemmaLookahead
    # For each round, the last serving all later ones: by situation, each choice's weight.
    Strategy = Sequence[Mapping[str, dict[str, int]]]


class RandomBot:
    def __init__(self, lookahead: "Lookahead", seat: int, below: "Below") -> None:
        self.lookahead = lookahead
        self.seat = seat
        self.below = below
        # How often the other has made each choice: by step, the open move before it, and choice.
        self.counts: dict[tuple[str, str | None, str], int] = {}
        self.open_move: str | None = None

    def think(self, view: View, legal: "Sequence[str]") -> "Iterator[str | None]":
        """Yields None after each small piece of work, and last of all its choice."""
        yield legal[self.below(len(legal))]

    def choose(self, view: View, legal: "Sequence[str]") -> str:
        """Thinks without a pause."""
        thinking, choice = self.think(view, legal), None
        while choice is None:
            choice = next(thinking)
        return choice

    def observe(self, report: Report) -> None:
        theirs = report.chosen[1 - self.seat]
        if theirs:
            key = (report.step, self.open_move, theirs)
            self.counts[key] = self.counts.get(key, 0) + 1
        is_open = report.actor < BOTH and not report.round_over
        self.open_move = report.chosen[report.actor] if is_open else None


class BestResponse(RandomBot):
    """Earns the most this round, if the other goes on choosing each thing as often as so far."""

    def think(self, view: View, legal: "Sequence[str]") -> "Iterator[str | None]":
        groups = view.groups
        if groups:
            legal = [name for name, _ in view.legend[self.seat] if groups[name]]
        ids = self.shortlist(view, legal)
        choice = ids[0]
        if len(ids) > 1:
            typed = view.amounts[self.seat]
            habits = self.loose_habits if typed else self.habits
            values = yield from self.lookahead.values(view, self.seat, ids, habits, self.open_move)
            most = max(values)
            best = [at for at, value in enumerate(values) if value == most]
            # Of amounts that earn the same, the least risks least.
            choice = ids[best[0 if typed else self.below(len(best))]]
        yield groups[choice][0][0] if groups else choice

    def shortlist(self, view: View, ids: "Sequence[str]") -> "Sequence[str]":
        """Some of the legend's `ids`, which are those that can be played."""
        return ids

    def habits(self, step: str, open_move: "str | None", ids: "Sequence[str]") -> "list[int]":
        weights = [self.counts.get((step, open_move, name), 0) for name in ids]
        return weights if any(weights) else [1] * len(ids)

    def loose_habits(self, step: str, open_move: "str | None", ids: "Sequence[str]") -> "list[int]":
        """Of many amounts only a few have been met, so each of the rest keeps a small weight."""
        met = 4 * len(ids)
        return [1 + met * self.counts.get((step, open_move, name), 0) for name in ids]


class Easy(BestResponse):
    """Two times in three, it does not stop to think."""

    def shortlist(self, view: View, ids: "Sequence[str]") -> "Sequence[str]":
        return (ids[self.below(len(ids))],) if self.below(3) else ids


def situation(role: int, step: str, seen: "Seen" = (), swapped: bool = False) -> str:
    """A strategy's key. Pairs in it are in role order, so `swapped` is for B in the first role."""
    parts = [str(role), step]
    for _, known in seen:
        if isinstance(known, tuple):
            known = "/".join(reversed(known) if swapped else known)
        parts.append(known or "?")
    return " ".join(parts)


def opening_key(aim: str, number: int, opening: State) -> str:
    return "%s%d:%s" % (aim if aim == "lead" else "", number, opening.past())


class Equilibrium(BestResponse):
    """Plays a strategy that the host stored with the game. It searches where that is silent, or
    asks only for what cannot be played."""

    def follow(self, theory: "Mapping[str, Any]", aim: str) -> None:
        """`aim` names one: "strategy" is for one's own chips, and "lead" for beating the other."""
        self.theory, self.aim = theory, aim
        self.strategy: Strategy = theory.get(aim) or [{}]

    def shortlist(self, view: View, ids: "Sequence[str]") -> "Sequence[str]":
        number = min(view.round, len(self.strategy))
        stored = self.strategy[number - 1]
        role = self.lookahead.role(view, self.seat)
        weights = stored.get(situation(role, view.step), {})
        # Only a step that has a usual answer has exceptions to it. Trilemma's have none.
        if weights and view.opening:
            # In a game with memory, each opening of a round has its exceptions under a key of its
            # own, so that a device reads them from flash one opening at a time.
            exceptions = self.theory.get(opening_key(self.aim, number, view.opening), stored)
            exact = situation(role, view.step, view.seen, role != self.seat)
            weights = exceptions.get(exact, weights)
        allowed = sorted([name for name in weights if name in ids], key=ids.index)
        left = self.below(sum([weights[name] for name in allowed])) if allowed else 0
        for name in allowed:
            left -= weights[name]
            if left < 0:
                return (name,)
        return ids


class Always(BestResponse):
    """Plays what it `wants` wherever the legend has that, and searches elsewhere."""

    choice = ""

    def wants(self, view: View) -> str:
        return self.choice

    def shortlist(self, view: View, ids: "Sequence[str]") -> "Sequence[str]":
        wanted = self.wants(view)
        if wanted in ids:
            return (wanted,)
        legend = view.amounts[self.seat] or [name for name, _ in view.legend[self.seat]]
        if wanted not in legend:
            return ids
        # It cannot be afforded, or is not held: the nearest that can be played.
        place = legend.index(wanted)
        return (min(ids, key=lambda name: abs(legend.index(name) - place)),)
