"""A log to keep by hand, in the columns that `facedown report` reads."""

import itertools

from facedown.rules.state import BOTH, CHANCE, SEAT_NAMES
from facedown_host.model.explore import paths
from facedown_host.model.game import Game


def log_columns(game: Game) -> list[str]:
    movers = game.rules.step_movers
    extra = {
        "step": len(movers) - movers.count(CHANCE) > 1,
        "role": bool(game.rules.roles),
        "dealt": CHANCE in movers,
    }
    every = ("play", "game", "labels", "round", "step", "seat", "role", "dealt", "choice")
    return [name for name in every if extra.get(name, True)]


def log_rows(game: Game, room: int) -> list[dict[str, str]]:
    """Whole plays, with what is known in advance written in; at least one, whatever the room."""
    known = {"game": game.id, "labels": game.labels}
    if not (steps := _secret_steps(game)) or not game.rules.rounds:
        return [known] * room
    places = itertools.product(range(game.rules.rounds), range(steps), SEAT_NAMES)
    play = [
        known | {"round": str(r + 1), "step": str(s + 1), "seat": seat} for r, s, seat in places
    ]
    return play * max(1, room // len(play))


def _secret_steps(game: Game) -> int:
    """How many decisions each round has, if that is fixed and both players make them all."""
    shapes = {
        tuple(state.actor for state, _, _ in way if state.actor != CHANCE)
        for first in game.rules.rounds_alone()
        for way in paths(first)
    }
    shape = shapes.pop() if len(shapes) == 1 else ()
    return len(shape) if set(shape) == {BOTH} else 0
