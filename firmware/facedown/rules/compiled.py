"""The shape of a chip game's rules, once the host has worked out every formula.

A round is a graph of nodes. A node names its step, which says who moves, and has one row for each
move. Every pair here is in role order: the first role's value, then the second's.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any, NotRequired, TypedDict

    class Step(TypedDict, total=False):
        id: str
        mover: int  # a role, BOTH or CHANCE
        choices: Sequence[Sequence[str]]  # each role's ids
        costs: Sequence[Sequence[int]]  # the price of each of those; empty if all are free
        typed: Sequence[bool]  # whether each role's choices are amounts, to be typed
        once: bool  # whether each choice or card is used up for the rest of the game
        draws: Sequence[tuple[Sequence[str], int]]  # for a deal: the cards, and their weight
        counts: Mapping[str, int]  # how many there are of each card, if they are used up
        owner: int  # the role that alone sees a deal of one card

    class Hints(TypedDict, total=False):
        """How to show the game. Nothing here changes a payout."""

        piles: Sequence[str]  # the facts that are drawn as chips
        from_bank: Sequence[str]  # the facts whose chips are set aside from the bank
        remembered: Sequence[str]  # the piles that are memory, which only the next node can count
        sources: Mapping[str, str]  # by a step's id, a space and a reason: the pile that pays
        pots: Sequence[str]  # the steps whose costs go into a pot, which then pays
        splits: Sequence[str]  # the steps whose choices are offers to split some chips
        endings: Sequence[str]  # the reasons that have words for ending the game
        asks: Sequence[str]  # the steps that put a different question to each role

    Row = Sequence[int]
    # The step's place in `steps`; each of `facts`, or None if it is not known yet; and the rows.
    # Two more may follow: for each role, a bit for each choice that is not allowed here; and for a
    # deal whose counts vary, each draw's weight here.
    Node = Sequence[Any]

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
        # If the game goes on by chance: the weights of going on and stopping, and the most rounds.
        go_on: NotRequired[Sequence[int]]
        hints: Hints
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
# A game with memory has many ways to open a round. There, NEXT_ROUND - n opens the next at node n.
NEXT_ROUND = -5
