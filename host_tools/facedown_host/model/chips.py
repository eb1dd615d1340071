"""The rules of a chip game, with every formula already worked out.

A round is a graph of nodes. A node is a step at one point of the round, and has a row for each
move that can be made there. Every pair in this file is in the order of the roles, not the seats.
"""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from facedown.rules.chips import first_chip_state
from facedown.rules.compiled import GAME_OVER, NEXT_ROUND
from facedown.rules.state import BOTH, CHANCE, A, B, State
from facedown_host.model.formula import Number
from facedown_host.model.limits import MAX_ROUNDS
from facedown_host.model.rules import Offer, Rules
from facedown_host.model.settings import NEVER_HASHED, ChipSettings


@dataclass(frozen=True)
class Step:
    """A decision, or a deal if its mover is CHANCE."""

    id: str
    mover: int
    choices: Sequence[Sequence[str]] = ((), ())
    costs: Sequence[Sequence[Number]] = ((), ())  # of each choice; empty if the step has no cost
    draws: Sequence[tuple[Sequence[str], int]] = ()  # the cards that may be dealt, and a weight
    typed: Sequence[bool] = ()  # whether each role types an amount; empty if neither does
    once: bool = False  # whether each choice or card is used up for the rest of the game
    counts: Mapping[str, int] | None = None  # of each card, if they are used up or put back
    owner: int | None = None  # the role that alone sees a deal of one card

    def stored(self) -> dict[str, Any]:
        """A key that the step does not use is left out, so that it changes no hash."""
        own = ("draws",) if self.mover == CHANCE else ("choices", "costs")
        values = {key: getattr(self, key.name) for key in fields(self)}
        return {k.name: v for k, v in values.items() if k.name in own or v != k.default}

    def deck(self) -> list[str]:
        """The cards that the draws are made from, with repeats."""
        if self.counts:
            return [name for name, count in self.counts.items() for _ in range(count)]
        firsts = [hand[0] for hand, weight in self.draws for _ in range(weight)]
        # When two cards are dealt from n, each card comes first in n - 1 of the n(n - 1) hands.
        hands = math.isqrt(len(firsts)) if self.draws and len(self.draws[0][0]) == 2 else 1
        return [name for name in dict.fromkeys(firsts) for _ in range(firsts.count(name) // hands)]


class Row(NamedTuple):
    """What one move does."""

    first_pay: Number
    second_pay: Number
    first_reason: int  # a place in the game's `reasons`, or -1 for none
    second_reason: int
    shown: int  # one bit for each step whose cards are face up afterwards
    following: int  # the next node, ROUND_OVER, GAME_OVER, or NEXT_ROUND less a node


class Node(NamedTuple):
    step: int  # a place in the game's `steps`
    facts: tuple[Number | None, ...]  # each of the game's `facts`, or None if not known yet
    rows: tuple[Row, ...]  # by draw or by choice; the second role's choice changes fastest
    # For each role, a bit for each choice that `allow` rules out here. Its rows are only fillers.
    barred: tuple[int, int] = (0, 0)
    # Of each draw, where a deal's counts vary. The row of one with no weight is only a filler.
    weights: tuple[int, ...] = ()

    def stored(self) -> tuple[Any, ...]:
        """The last fields are left out where they say nothing, so that they change no hash."""
        if self.weights:
            return self[:5]
        return self[:4] if any(self.barred) else self[:3]


class Ends(NamedTuple):
    """The game ends after a round in which a score or the bank reaches one of these."""

    at_least: Number | None = None
    at_most: Number | None = None
    bank_at_most: Number | None = None


class GoOn(NamedTuple):
    """After each round, chance decides by these weights whether there is another."""

    go: int
    stop: int
    most_rounds: int  # players are never told of this limit


@dataclass(frozen=True)
class Hints:
    """How to show a game, as the firmware's rules/compiled.py explains."""

    piles: Sequence[str] = ()
    from_bank: Sequence[str] = ()
    remembered: Sequence[str] = ()
    sources: Mapping[str, str] = field(default_factory=dict)
    pots: Sequence[str] = ()
    splits: Sequence[str] = ()
    endings: Sequence[str] = ()
    asks: Sequence[str] = ()

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value}


@dataclass(frozen=True, kw_only=True)
class ChipRules(ChipSettings, Rules):
    kind = "chips"
    names_a_winner = False
    replays_from_log = True
    unlogged_draw = "roles"  # they have a column of their own

    ends: Ends
    roles: Sequence[str] = field()
    role_draws: Sequence[str]  # how a transcript names each way to deal the roles, if they are
    alternate: bool  # whether the players swap roles after each round
    go_on: GoOn | None = None  # a game that has this has 0 `rounds`
    hints: Hints = field(default_factory=Hints, metadata=NEVER_HASHED)
    facts: Sequence[str]  # the names in its memory, and then its facts
    steps: Sequence[Step]
    reasons: Sequence[str]
    entry: Sequence[int]  # each round's first node; the last serves all later rounds too
    nodes: Sequence[Node]

    def first_state(self) -> State:
        return first_chip_state(self.stored)

    def rounds_alone(self, repeats: int = 1) -> list[State]:
        limits = {"floor": None, "cap": None, "bank": None, "ends": Ends()}
        alone = self.stored | limits | {"rounds": repeats, "role_draws": [], "go_on": None}
        return [first_chip_state(alone | {"entry": [node]}) for node in self.entry]

    @cached_property
    def decisions(self) -> dict[str, tuple[Offer, Offer]]:
        reached = [self.steps[place] for place in sorted({node.step for node in self.nodes})]
        return {
            step.id: (tuple(step.choices[A]), tuple(step.choices[B]))
            for step in reached
            if step.mover != CHANCE
        }

    @property
    def step_movers(self) -> list[int]:
        return [step.mover for step in self.steps]

    @cached_property
    def players_alike(self) -> bool:
        """True if no roles are named, and swapping two secret choices swaps their payouts."""
        mirrors: dict[int, int] = {}  # after independent cards, the node after the same two swapped
        for node in self.nodes:
            if (step := self.steps[node.step]).counts and not step.once:
                hands = [tuple(hand) for hand, _ in step.draws]
                after = {hand: row.following for hand, row in zip(hands, node.rows, strict=True)}
                mirrors |= {at: after[b, a] for (a, b), at in after.items() if after[b, a] >= 0}

        def is_symmetric(node: Node, mirror: Node) -> bool:
            choices = self.steps[node.step].choices
            size = len(choices[A])
            return (
                choices[A] == choices[B]
                and node.step == mirror.step
                and all(
                    node.rows[a * size + b].first_pay == mirror.rows[b * size + a].second_pay
                    for a, b in itertools.product(range(size), repeat=2)
                )
            )

        return not self.roles and all(
            is_symmetric(node, self.nodes[mirrors.get(at, at)])
            for at, node in enumerate(self.nodes)
            if self.steps[node.step].mover == BOTH
        )

    def offers(self, seat: int) -> list[Offer]:
        roles = (A, B) if self.roles_change_seats else (seat,)
        every = (tuple(step.choices[role]) for step in self.steps for role in roles)
        return list(dict.fromkeys(filter(None, every)))

    @property
    def most_choices(self) -> int:
        return max(
            0 if step.typed and step.typed[role] else len(step.choices[role])
            for step in self.steps
            for role in (A, B)
        )

    def amounts(self) -> list[Number]:
        return [*self.payouts, *self.costs, *self.start]

    def quoted(self, blank: str) -> Number | None:
        state, (a, b, *whose) = self.rounds_alone()[0], blank.split("/")
        if state.actor != BOTH or whose not in ([], ["b"]):
            return None
        if a not in state.legal_actions(A) or b not in state.legal_actions(B):
            return None
        role = B if whose else A
        return state.child((a, b)).chips[role] - state.chips[role]

    @property
    def has_ending_move(self) -> bool:
        return any(row.following == GAME_OVER for node in self.nodes for row in node.rows)

    @property
    def is_one_grid(self) -> bool:
        node, *others = self.nodes
        is_plain = not (others or any(node.barred) or self.depends_on_earlier_rounds)
        return is_plain and self.steps[node.step].mover == BOTH

    @property
    def most_rounds(self) -> int:
        """0 if only an ending stops the game."""
        return self.go_on.most_rounds if self.go_on else self.rounds

    @property
    def ends_by_chance(self) -> bool:
        return self.go_on is not None

    @property
    def has_typed_amounts(self) -> bool:
        return any(step.typed for step in self.steps)

    @property
    def has_memory(self) -> bool:
        return any(row.following <= NEXT_ROUND for node in self.nodes for row in node.rows)

    @cached_property
    def depends_on_earlier_rounds(self) -> bool:
        return self.has_memory or self.uses_up

    @property
    def uses_up(self) -> bool:
        return any(step.once for step in self.steps)

    @property
    def roles_change_seats(self) -> bool:
        return bool(self.role_draws) or self.alternate

    @cached_property
    def payouts(self) -> list[Number]:
        """Every payout of every move."""
        rows = (row for node in self.nodes for row in node.rows)
        return [pay for row in rows for pay in (row.first_pay, row.second_pay)]

    @cached_property
    def costs(self) -> list[Number]:
        """Every cost of every choice."""
        return [cost for step in self.steps for own in step.costs for cost in own]

    @property
    def floor_can_bind(self) -> bool:
        """Whether there is a floor, and a player's chips can fall towards it."""
        return self.floor is not None and (any(self.costs) or min(self.payouts) < 0)

    @property
    def limits_in_reach(self) -> list[str]:
        if (self.floor, self.cap, self.bank) == (None, None, None):
            return []
        rounds, least, most = self.most_rounds or MAX_ROUNDS, Fraction(), Fraction()
        for place, step in enumerate(self.steps):
            rows = {row[:2] for node in self.nodes if node.step == place for row in node.rows}
            pays = [0, *itertools.chain(*rows)]
            least += rounds * (min(pays) - max([0, *itertools.chain(*step.costs)]))
            most += rounds * max(pays)
        reached = {
            "floor": self.floor is not None and min(self.start) + least < self.floor,
            "cap": self.cap is not None and max(self.start) + most > self.cap,
            "bank": self.bank is not None and 2 * most > self.bank,
        }
        return [name for name, is_reached in reached.items() if is_reached]

    @property
    def choices_can_be_barred(self) -> bool:
        """Whether a player may be unable to afford a choice."""
        return self.floor is not None and any(self.costs)
