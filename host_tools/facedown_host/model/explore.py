"""Walking through a game's positions, by way of the state interface alone."""

import itertools
from collections.abc import Iterator

from facedown.rules.state import CHANCE, NOBODY, SEAT_NAMES, Report, State
from facedown.rules.words import say
from facedown_host.common.errors import UserError
from facedown_host.model.chips import ChipRules
from facedown_host.model.formula import Number
from facedown_host.model.limits import MAX_MOVES_EXPLORED, MAX_ROUNDS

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
    return {move: state.apply(move)[1].paid for move in moves(state)}


def check_playable(rules: ChipRules, source: str) -> None:
    """Refuse a chip game that may never end, or may leave a player with no legal choice."""
    costs = [own for step in rules.steps for own in step.costs if own]
    may_be_stuck = rules.floor is not None and any(min(own) > 0 for own in costs)
    if rules.rounds and not may_be_stuck:
        return
    endless = UserError(
        f"{source}: rounds: the game may never end, or may last over {MAX_ROUNDS} rounds."
        " Add rounds = N, or an ending that every way of playing must reach."
    )
    layer, budget = [rules.first_state()], MAX_MOVES_EXPLORED
    while layer:
        following = {}
        for state in layer:
            if state.round > MAX_ROUNDS and not rules.rounds:
                raise endless
            _check_choices(state, source)
            for move in moves(state):
                after = state.apply(move)[0]
                following[after.key()] = after
                budget -= 1
            if budget < 0 and not rules.rounds:
                raise UserError(
                    f"{source}: rounds: the game may never end: it has too many positions to be"
                    " sure. Add rounds = N, as the most that it may last."
                )
            if budget < 0:
                raise UserError(
                    f"{source}: cost: the game is too large to be sure that a player can always"
                    " afford a choice. Give each step one that is free."
                )
        layer = list(following.values())


def _check_choices(state: State, source: str) -> None:
    for seat in state.movers():
        if not state.legal_actions(seat):
            raise UserError(
                f"{source}: cost: in round {state.round}, {SEAT_NAMES[seat]} may hold"
                f" {state.chips[seat]} and have no legal choice at the step `{state.step}`."
                " Add a choice that is free, or end the game sooner with [ends]."
            )
