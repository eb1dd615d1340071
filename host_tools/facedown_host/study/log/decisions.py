"""A play's deals and moves, seen as each player's decisions. One decision is one row of the log."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from facedown.rules.state import CHANCE, TABLE
from facedown.trilemma.cards import SUITS
from facedown_host.model.explore import Move, Turn
from facedown_host.model.formula import Number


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
    think_ms: Number | None = None
    payout: Number | None = None
    chips: Number | None = None
    line: int = 0  # in the file that it was read from


def step_choices(rules: dict[str, Any]) -> dict[str, Sequence[Sequence[str]]]:
    """The decisions that a round can have, in the order of `step`, with each role's choices.

    Trilemma's picks among cards have no fixed choices.
    """
    if rules["kind"] == "trilemma":
        names = ["scenario"] * rules["players_pick"] + ["first", "second", "steal", "take", "give"]
        return {name: [SUITS if name in ("first", "second") else ()] * 2 for name in names}
    steps = [rules["steps"][place] for place in sorted({node[0] for node in rules["nodes"]})]
    return {step["id"]: step["choices"] for step in steps if step["mover"] != CHANCE}


def decisions(turns: Iterable[Turn], rules: dict[str, Any]) -> list[Decision]:
    """A payment counts toward the seat's latest decision of the round, or else its next one.

    So an offer has the payout that its acceptance brings, and a seat's payouts add up to its score.
    """
    numbers = {name: number for number, name in enumerate(step_choices(rules), 1)}
    # Roles have a column of their own, and Trilemma's hands would swamp this one.
    unlogged = "deal" if rules["kind"] == "trilemma" else "roles"
    made: list[Decision] = []
    deals: dict[int, list[Move]] = {}
    latest: dict[int, Decision] = {}
    owed, totals = [0, 0], (0, 0)

    def settle(decision: Decision) -> None:
        decision.payout = (decision.payout or 0) + owed[decision.seat]
        decision.chips, owed[decision.seat] = totals[decision.seat], 0

    for state, move, report in turns:
        if state.actor == CHANCE and state.step != unlogged:
            deals.setdefault(state.round, []).append(move)
        roles = state.view(TABLE).roles if rules.get("roles") else ()
        for seat, exact in zip(state.movers(), move, strict=False):
            choice = report.chosen[seat] or exact
            latest[seat] = Decision(state.round, numbers[state.step], seat, choice)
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
