"""Walking through a game's positions, by way of the state interface alone."""

import itertools
from collections.abc import Mapping, Sequence

from facedown.rules.position import ChipPosition
from facedown.rules.state import CHANCE, NOBODY, SEAT_NAMES, Report, State
from facedown.rules.words import say

Move = tuple[str, ...]
# One move, the position in which it was made, and what it did.
Turn = tuple[State, Move, Report]


def moves(state: State) -> list[Move]:
    """Every move that can be made in `state`, by a player or by chance."""
    if state.actor == CHANCE:
        return [move for move, _ in state.chance_outcomes()]
    if state.actor == NOBODY:
        return []
    return list(itertools.product(*(state.legal_actions(seat) for seat in state.movers())))


def dealt_line(
    text: Mapping[str, str], state: State, move: Move, titles: Sequence[str] = SEAT_NAMES
) -> str:
    """What is said when the cards of the deal `move` are turned up."""
    cards = [f"card.{card}" for card in move]
    who = ""
    if isinstance(state, ChipPosition) and "owner" in state.spec:
        who = titles[state.seat_of(state.spec["owner"])]
    blanks = {"value": cards[0], "a": cards[0], "b": cards[-1], "who": who}
    return say(text, (f"deal.{state.step}", blanks))
