"""The rules of Trilemma: its cards and its two payout tables. docs/trilemma.md explains them."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from facedown.rules.state import BOTH, CHANCE, A, B, State
from facedown.trilemma.cards import SUITS
from facedown.trilemma.state import first_trilemma_state
from facedown_host.model.rules import Offer, Rules

# The steps of a round at which both play a card.
FIRST_STEP, SECOND_STEP = "first", "second"
# Every cell of either table, as the places of A's suit and B's.
SUIT_PAIRS = [(a, b) for a in range(len(SUITS)) for b in range(len(SUITS))]
UNORDERED_PAIRS = [(a, b) for a, b in SUIT_PAIRS if a <= b]


class FirstCell(NamedTuple):
    """What a pair of first cards gives."""

    a_points: int
    b_points: int
    a_peeks: bool
    b_peeks: bool

    @property
    def points(self) -> tuple[int, int]:
        return self.a_points, self.b_points

    def mirrored(self) -> "FirstCell":
        return FirstCell(self.b_points, self.a_points, self.b_peeks, self.a_peeks)


class Action(NamedTuple):
    """One thing that a pair of second cards does. facedown.trilemma.prizes names the values."""

    who: int  # a seat, or whoever played the HIGHER or the LOWER card
    verb: str
    card: str

    def mirrored(self) -> "Action":
        return self._replace(who=1 - self.who) if self.who in (A, B) else self


@dataclass(frozen=True, kw_only=True)
class TrilemmaRules(Rules):
    kind = "trilemma"
    names_a_winner = True
    replays_from_log = False
    unlogged_draw = "deal"  # the hands would swamp the column

    suits: Sequence[int]  # how many cards each suit has
    hand: int  # cards dealt to each player before the game
    draw: int  # and before each round
    worth: Sequence[int]  # of each prize card, from rank 1 up
    scenarios: int = field()
    players_pick: bool  # whether a player picks each round's scenario
    # Both tables are indexed by the place of A's suit, and then of B's.
    first: Sequence[Sequence[FirstCell]]
    second: Sequence[Sequence[Sequence[Action]]]
    ranked: Sequence[bool]  # for each suit, whether it matters whose second card is the higher

    def first_state(self) -> State:
        return first_trilemma_state(self.stored)

    @property
    def decisions(self) -> dict[str, tuple[Offer, Offer]]:
        cards = (FIRST_STEP, SECOND_STEP)
        opening = ["scenario"] if self.players_pick else []
        steps = [*opening, *cards, "steal", "take", "give"]
        return {step: (SUITS, SUITS) if step in cards else ((), ()) for step in steps}

    @property
    def step_movers(self) -> list[int]:
        return [CHANCE, BOTH, BOTH]

    @property
    def players_alike(self) -> bool:
        """Both hold the same suits, and a study pools them even if a table favours a seat."""
        return True

    def offers(self, seat: int) -> list[Offer]:
        return [SUITS]

    def worth_runs(self) -> Iterator[tuple[str, int]]:
        """Each run of prize cards of the same worth: its ranks, as `1 to 4`, and that worth."""
        for worth, run in itertools.groupby(enumerate(self.worth, 1), lambda card: card[1]):
            first, *later = (rank for rank, _ in run)
            yield (f"{first} to {later[-1]}" if later else str(first)), worth

    @property
    def scores_seats_alike(self) -> bool:
        """Whether swapping the two players' first cards swaps their points."""
        return all(self.first[a][b].points == self.first[b][a].points[::-1] for a, b in SUIT_PAIRS)

    @property
    def treats_seats_alike(self) -> bool:
        """Whether swapping the two players' suits swaps all that either table gives them."""
        return all(
            self.first[a][b] == self.first[b][a].mirrored()
            and self.second[a][b] == [action.mirrored() for action in self.second[b][a]]
            for a, b in SUIT_PAIRS
        )
