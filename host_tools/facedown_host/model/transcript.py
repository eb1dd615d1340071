"""A play as one line of text: `@blue blue/red; ...`."""

import re

from facedown.rules.state import BOTH, CHANCE, NOBODY, SEAT_NAMES, IllegalMove, State
from facedown_host.common.errors import UserError
from facedown_host.model.explore import Move


def referee(state: State, transcript: str) -> State:
    """The position after a transcript. Raises UserError at the first illegal move."""
    events = re.sub(r" ?/ ?", "/", " ".join(transcript.replace(";", " ").split())).split()
    for position, event in enumerate(events, 1):
        try:
            state = state.apply(read_move(state, event))[0]
        except IllegalMove as reason:
            when = "" if state.actor == NOBODY else f", in round {state.round}"
            raise UserError(f'"{event}" (move {position}{when}) is illegal: {reason}.') from None
    return state


def read_move(state: State, event: str) -> Move:
    """Read one move. Ids may be in any case, and a suit stands for its most sensible card."""
    is_draw = event.startswith("@")
    if state.actor == CHANCE and not is_draw:
        raise IllegalMove(f"a draw is due, written like @{'/'.join(state.chance_outcomes()[0][0])}")
    if is_draw and state.actor not in (CHANCE, NOBODY):
        due = "both choose" if state.actor == BOTH else f"{SEAT_NAMES[state.actor]} moves"
        raise IllegalMove(f"there is no draw here: {due}")
    parts = tuple(event.removeprefix("@").lower().split("/"))
    if is_draw:
        draws = {tuple(card.lower() for card in move): move for move, _ in state.chance_outcomes()}
        return draws.get(parts, parts)
    if state.actor == BOTH and len(parts) != 2:
        example = "/".join(state.legal_actions(seat)[-1] for seat in state.movers())
        raise IllegalMove(f"both choose here, so write A's choice and B's like {example}")
    if len(parts) != len(state.movers()):
        return parts
    return tuple(
        _exact(state, seat, part) for seat, part in zip(state.movers(), parts, strict=True)
    )


def _exact(state: State, seat: int, choice: str) -> str:
    if choice in state.legal_actions(seat):
        return choice
    group = state.view(seat).groups.get(choice)
    return group[0][0] if group else choice


def result(state: State) -> str:
    """The line that `facedown score` prints: A's chips and then B's."""
    return f"{state.chips[0]} {state.chips[1]}" + ("" if state.actor == NOBODY else " unfinished")
