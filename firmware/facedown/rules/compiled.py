"""The shape of a chip game's rules, once the host has worked out every formula.

A round is a graph of nodes. A node names its step, which says who moves, and has one row for each
move. Every pair here is in role order: the first role's value, then the second's.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NotRequired, TypedDict

    class Step(TypedDict, total=False):
        id: str
        mover: int  # a role, BOTH or CHANCE
        choices: Sequence[Sequence[str]]  # each role's ids
        costs: Sequence[Sequence[int]]  # the price of each of those; empty if all are free
        draws: Sequence[tuple[Sequence[str], int]]  # for a deal: the cards, and their weight

    Row = Sequence[int]
    # The step's place in `steps`, the value of each of `facts`, and the rows.
    Node = tuple[int, Sequence[int], Sequence[Row]]

    class ChipRules(TypedDict):
        rounds: int  # 0 if the number is not fixed
        less_is_better: bool
        cooperative: str | None
        start: Sequence[int]
        floor: int | None
        cap: int | None
        bank: int | None
        ends: Sequence[int | None]  # a player holds at least; at most; the bank holds at most
        roles: Sequence[str]
        role_draws: Sequence[str]  # the outcomes of the draw for roles, if there is one
        alternate: bool
        facts: Sequence[str]
        from_bank: NotRequired[Sequence[str]]  # the facts whose chips are set aside from the bank
        steps: Sequence[Step]
        reasons: Sequence[str]
        entry: Sequence[int]  # each round's first node; the last serves all later rounds
        nodes: Sequence[Node]


# The fields of a row.
PAY = 0  # and, after it, the second role's
REASON = 2  # and the second role's: a place in `reasons`, or -1
SHOWN = 4  # one bit for each step whose cards this move turns up
NEXT = 5  # the next node, or one of the following

ROUND_OVER = -1
GAME_OVER = -2
