"""The bots. All that one remembers comes through `observe`, so a resumed play restores it."""

from facedown.rules.state import BOTH, Report, State, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from facedown.bots.cards import TrilemmaLookahead
    from facedown.bots.cooperation import Cooperation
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

    def choose(self, view: View, legal: "Sequence[str]") -> str:
        return legal[self.below(len(legal))]

    def observe(self, report: Report) -> None:
        pass


class BestResponse(RandomBot):
    """Earns the most this round, if the other goes on choosing each thing as often as so far."""

    def choose(self, view: View, legal: "Sequence[str]") -> str:
        groups = view.groups
        if not groups:
            return self.pick(view, legal)
        name = self.pick(view, [name for name, _ in view.legend[self.seat] if groups[name]])
        return groups[name][0][0]

    def pick(self, view: View, ids: "Sequence[str]") -> str:
        """One of the legend's `ids`, which are those that can be played."""
        typed = view.amounts[self.seat]
        habits = self.loose_habits if typed else self.habits
        values = self.lookahead.values(view, self.seat, ids, habits, self.open_move)
        most = max(values)
        if typed:  # of amounts that earn the same, the least risks least
            return ids[values.index(most)]
        best = [name for name, value in zip(ids, values) if value == most]
        return best[self.below(len(best))]

    def habits(self, step: str, open_move: "str | None", ids: "Sequence[str]") -> "list[int]":
        weights = [self.counts.get((step, open_move, name), 0) for name in ids]
        return weights if any(weights) else [1] * len(ids)

    def loose_habits(self, step: str, open_move: "str | None", ids: "Sequence[str]") -> "list[int]":
        """Of many amounts only a few have been met, so each of the rest keeps a small weight."""
        return [1 + 4 * len(ids) * self.counts.get((step, open_move, name), 0) for name in ids]

    def observe(self, report: Report) -> None:
        theirs = report.chosen[1 - self.seat]
        if theirs:
            key = (report.step, self.open_move, theirs)
            self.counts[key] = self.counts.get(key, 0) + 1
        is_open = report.actor < BOTH and not report.round_over
        self.open_move = report.chosen[report.actor] if is_open else None


def situation(role: int, step: str, seen: "Seen" = (), swapped: bool = False) -> str:
    """A strategy's key. Pairs in it are in role order, so `swapped` is for B in the first role."""
    parts = [str(role), step]
    for _, known in seen:
        if isinstance(known, tuple):
            known = "/".join(reversed(known) if swapped else known)
        parts.append(known or "?")
    return " ".join(parts)


def opening_key(number: int, opening: State) -> str:
    return "%d:%s" % (number, opening.past())


class Equilibrium(BestResponse):
    """Plays the strategy that the host stored with the game. It best-responds where that is
    silent, or asks only for what cannot be played."""

    strategy: "Strategy"
    # In a game with memory, each opening of a round has its exceptions under a key of its own
    # here, so that a device reads them from flash one opening at a time.
    theory: "Mapping[str, Any]"

    def pick(self, view: View, ids: "Sequence[str]") -> str:
        number = min(view.round, len(self.strategy))
        stored = self.strategy[number - 1]
        role = self.lookahead.role(view, self.seat)
        weights = stored.get(situation(role, view.step), {})
        # Only a step that has a usual answer has exceptions to it. Trilemma's have none.
        if weights and view.opening:
            exact = situation(role, view.step, view.seen, role != self.seat)
            exceptions = self.theory.get(opening_key(number, view.opening), stored)
            weights = exceptions.get(exact, weights)
        total = sum([weights.get(name, 0) for name in ids])
        left = self.below(total) if total else 0
        for name in ids:
            left -= weights.get(name, 0)
            if left < 0:
                return name
        return super().pick(view, ids)


class Always(BestResponse):
    """Plays what it `wants` wherever the legend has that, and best-responds elsewhere."""

    choice = ""

    def wants(self, view: View) -> str:
        return self.choice

    def pick(self, view: View, ids: "Sequence[str]") -> str:
        wanted = self.wants(view)
        if wanted in ids:
            return wanted
        legend = view.amounts[self.seat] or [name for name, _ in view.legend[self.seat]]
        if wanted not in legend:
            return super().pick(view, ids)
        # It cannot be afforded, or is not held: the nearest that can be played.
        return min(ids, key=lambda name: abs(legend.index(name) - legend.index(wanted)))


class Reciprocal(Always):
    """Opens by cooperating, and from then on answers the last secret choice."""

    cooperation: "Cooperation"
    last: "Report | None" = None
    met: "tuple[str | None, ...]" = ()  # each thing that the other has chosen

    def observe(self, report: Report) -> None:
        super().observe(report)
        if report.actor == BOTH:
            self.last = report
            if report.chosen[1 - self.seat] not in self.met:
                self.met += (report.chosen[1 - self.seat],)

    def wants(self, view: View) -> str:
        role = self.lookahead.role(view, self.seat)
        return self.answer(role, self.last) if self.last else self.cooperate_if(role, True)

    def answer(self, role: int, last: Report) -> str:
        raise NotImplementedError

    def cooperate_if(self, role: int, condition: bool) -> str:
        return self.cooperation["cooperate" if condition else "defect"][role]


class TitForTat(Reciprocal):
    def answer(self, role: int, last: Report) -> str:
        theirs = last.chosen[1 - self.seat] or ""
        if self.cooperation["can_copy"]:
            return theirs
        return self.cooperate_if(role, theirs == self.cooperation["cooperate"][1 - role])


class Grudger(Reciprocal):
    def answer(self, role: int, last: Report) -> str:
        return self.cooperate_if(role, self.met == (self.cooperation["cooperate"][1 - role],))


class WinStayLoseShift(Reciprocal):
    """A win is a payout as good as that for both cooperating."""

    def answer(self, role: int, last: Report) -> str:
        cooperation = self.cooperation
        paid = self.lookahead.sign * last.paid[self.seat] * cooperation["scale"]
        cooperated = last.chosen[self.seat] == cooperation["cooperate"][role]
        return self.cooperate_if(role, cooperated == (paid >= cooperation["reward"][role]))
