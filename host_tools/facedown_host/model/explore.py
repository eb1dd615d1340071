"""Walking through a game's positions, by way of the state interface alone."""

import itertools
from collections.abc import Iterator

from facedown.rules.state import CHANCE, NOBODY, A, B, Report, State
from facedown.rules.words import say
from facedown_host.model.formula import Number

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


def paths(state: State) -> Iterator[list[Turn]]:
    """Every sequence of moves from `state` to the end of its round."""
    for move in moves(state):
        after, report = state.apply(move)
        for rest in [[]] if report.round_over else paths(after):
            yield [(state, move, report), *rest]


def dealt_line(text: dict[str, str], state: State, move: Move) -> str:
    """What the device says when the cards of the deal `move` are turned up."""
    cards = [f"card.{card}" for card in move]
    return say(text, (f"deal.{state.step}", {"value": cards[0], "a": cards[0], "b": cards[-1]}))


def grid_payouts(state: State) -> dict[Move, tuple[Number, Number]]:
    """What each move in `state` pays A and B at once."""
    held = {move: state.child(move).chips for move in moves(state)}
    return {move: (a - state.chips[A], b - state.chips[B]) for move, (a, b) in held.items()}
