"""Positions of a chip game with the score left out, so that a search meets each only once."""

import copy
from collections.abc import Hashable
from typing import Any

from facedown.rules.chips import ChipState
from facedown.rules.state import CHANCE, A, State
from facedown_host.model.chips import ChipRules, Ends


def position_key(state: Any) -> Hashable:
    """All that decides what may happen next, apart from the chips and the round's number."""
    steps = state.rules["steps"]
    spent = tuple(event for event in state.events if "once" in steps[event[0]])
    return state.node, state.first, state.waiting, state.used, spent


def holdings(state: Any) -> Hashable:
    """The rest of a position: the two scores and the bank."""
    return state.chips, state.bank


def without_limits(rules: ChipRules, rounds: int = 0) -> Any:
    """The stored rules with no floor, cap, bank or ending score, and this many rounds."""
    limits = {"floor": None, "cap": None, "bank": None, "ends": Ends()}
    return rules.stored | limits | {"rounds": rounds}


def restarted(state: State, stored: Any, number: int) -> State:
    """The same position in round `number` under the rules `stored`, with no chips."""
    fresh: Any = copy.copy(state)
    fresh.rules, fresh.round, fresh.chips, fresh.bank = stored, number, (0, 0), None
    return fresh  # type: ignore[no-any-return]


def in_role_order(state: Any) -> State:
    """The same start of a round, with the seats exchanged if that gives A the first role."""
    turned = ChipState(state.rules, state.round, state.node, (0, 0), None, A)
    turned.used = tuple(
        sorted(
            (step, who if who == CHANCE else who ^ state.first, name, public)
            for step, who, name, public in state.used
        )
    )
    return turned


def has_unseen_past(state: Any) -> bool:
    """Whether an earlier round used up a card that was not shown to both players."""
    return not all(public for *_, public in state.used)
