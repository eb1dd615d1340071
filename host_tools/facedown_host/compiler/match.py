"""What a device must know to put a game in a match, or to let its players change sides."""

import random
import statistics

from facedown.rules.state import BOTH, CHANCE, NOBODY, A, B, State, draw
from facedown.store.editions import BY_ROLE, BY_SEAT
from facedown_host.model.chips import ChipRules
from facedown_host.model.rules import Rules

MOST_TURNS = 12  # of a short game, when it is played at random
_TRIALS = 7


def sides_of(rules: Rules) -> str:
    """How the two sides differ: BY_ROLE or BY_SEAT. Empty if neither seat can have an edge."""
    if not isinstance(rules, ChipRules):
        return ""
    starts_level = rules.start[A] == rules.start[B]
    if rules.roles and not rules.role_draws:
        return BY_ROLE
    takes_turns = A in rules.step_movers or B in rules.step_movers
    is_fair = rules.role_draws or (rules.players_alike and not takes_turns)
    return "" if is_fair and starts_level else BY_SEAT


def match_kind(rules: Rules) -> str:
    """Its kind of play, by which a match varies its games. Empty if it is not for a match.

    A match takes short games in which both have a say, and which it can make fair without the
    players leaving their seats.
    """
    if not isinstance(rules, ChipRules) or sides_of(rules) == BY_SEAT:
        return ""
    chance = random.Random(0)
    plays = [_turns(rules.first_state(), chance) for _ in range(_TRIALS)]
    movers = {actor for turns in plays for actor in turns}
    if statistics.median(map(len, plays)) > MOST_TURNS or not (BOTH in movers or len(movers) > 1):
        return ""
    if any(any(step.typed) for step in rules.steps):
        return "amounts"
    if movers != {BOTH}:
        return "turns"
    return "cards" if CHANCE in rules.step_movers else "secret"


def _turns(state: State, chance: random.Random) -> list[int]:
    """Who chose at each turn of a random play, up to one turn too many."""
    turns: list[int] = []
    while state.actor != NOBODY and len(turns) <= MOST_TURNS:
        if state.actor == CHANCE:
            move = draw(state, chance.randrange)
        else:
            turns.append(state.actor)
            move = tuple(chance.choice(state.legal_actions(seat)) for seat in state.movers())
        state = state.child(move)
    return turns
