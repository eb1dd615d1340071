"""A play's deals and moves, seen as each player's decisions. One decision is one row of the log."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from facedown.rules.state import CHANCE, TABLE, State
from facedown_host.model.explore import Move, Turn
from facedown_host.model.formula import Number
from facedown_host.model.rules import Rules

GO_ON = "continue"  # the step at which chance decides whether there is another round


@dataclass(slots=True)
class Decision:
    round: int
    step: int
    seat: int
    choice: str  # the id on the key legend
    role: str = ""
    dealt: str = ""
    card: str = ""  # the very card, where a choice stands for a group of them
    label: str = ""
    payout: Number | None = None
    chips: Number | None = None
    line: int = 0  # in the file that it was read from
    state: State | None = field(default=None, compare=False)  # where it was made, once replayed


def decisions(turns: Iterable[Turn], rules: Rules) -> list[Decision]:
    """A payment counts toward the seat's latest decision of the round, or else its next one.

    So an offer has the payout that its acceptance brings, and a seat's payouts add up to its score.
    """
    numbers = {name: number for number, name in enumerate(rules.decisions, 1)}
    made: list[Decision] = []
    deals: dict[int, list[Move]] = {}
    latest: dict[int, Decision] = {}
    owed, totals = [0, 0], (0, 0)

    def settle(decision: Decision) -> None:
        decision.payout = (decision.payout or 0) + owed[decision.seat]
        decision.chips, owed[decision.seat] = totals[decision.seat], 0

    for state, move, report in turns:
        if state.actor == CHANCE and state.step not in (rules.unlogged_draw, GO_ON):
            deals.setdefault(state.round, []).append(move)
        roles = state.view(TABLE).roles if rules.roles else ()
        for seat, exact in zip(state.movers(), move, strict=False):
            choice = report.chosen[seat] or exact
            latest[seat] = Decision(state.round, numbers[state.step], seat, choice, state=state)
            latest[seat].role = roles[seat] if roles else ""
            latest[seat].card = "" if exact == choice else exact
            made.append(latest[seat])
        owed, totals = [a + b for a, b in zip(owed, report.paid, strict=True)], report.chips
        for decision in latest.values():
            if decision.round == state.round:
                settle(decision)
    for decision in latest.values():
        settle(decision)
    if deals:
        _add_deals(made, deals)
    return made


def _add_deals(made: list[Decision], deals: dict[int, list[Move]]) -> None:
    """Each row has its own seat's card, or both cards if the other seat has no row that round."""
    present = {(decision.round, decision.seat) for decision in made}
    for decision in made:
        shared = (decision.round, 1 - decision.seat) in present
        decision.dealt = " ".join(
            move[decision.seat] if len(move) == 2 and shared else "/".join(move)
            for move in deals.get(decision.round, ())
        )
