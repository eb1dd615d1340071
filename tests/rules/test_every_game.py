"""What the state interface promises, for every game."""

import functools
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facedown.rules.state import CHANCE, NOBODY, TABLE, A, B, IllegalMove
from facedown.rules.words import say
from facedown_host.formats.load import load_game
from facedown_host.model.explore import moves
from facedown_host.model.text import WORDS
from facedown_host.model.transcript import referee
from facedown_testing.simulators import GAMES
from facedown_testing.transcripts import write_transcript

PUBLIC = ("actor", "round", "step", "chips", "roles", "facts", "story", "legend", "barred")
PUBLIC += ("amounts", "counters", "moves", "shares", "questions", "ending")
game_named = functools.cache(load_game)


def check_views(state):
    table = state.view(TABLE)
    assert not table.secrets and not table.groups
    lines = [*table.facts, *table.story, *(card.label for card in table.cards)]
    for seat in (A, B):
        view = state.view(seat)
        assert all(getattr(view, name) == getattr(table, name) for name in PUBLIC)
        assert bool(state.legal_actions(seat)) == (seat in state.movers())
        keys = {*dict(view.legend[seat]), *view.amounts[seat]} - set(view.barred[seat])
        groups = {choice: name for name, options in view.groups.items() for choice, _ in options}
        assert {groups.get(choice, choice) for choice in state.legal_actions(seat)} <= keys
        lines += [*view.secrets, *(line for _, line in view.legend[seat])]
    return lines


def check_transfers(report):
    """Chips arrive as they were paid, and never leave a pile that lacks them."""
    held = Counter({pile.name: pile.count for pile in report.piles})
    for source, target, count in report.transfers:
        held[source] -= count
        held[target] += count
        assert count > 0 and all(held[pile.name] >= 0 for pile in report.piles)
    assert (held[A], held[B]) == report.paid


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=12)
@given(dice=st.randoms(use_true_random=True))
def test_any_play(name, dice):
    game = game_named(name)
    state, made = game.start(), []
    while state.actor != NOBODY:
        key, lines = state.key(), check_views(state)
        assert state.actor != CHANCE or all(weight > 0 for _, weight in state.chance_outcomes())
        with pytest.raises(IllegalMove):
            state.apply(("nonsense",) * len(moves(state)[0]))
        made.append(dice.choice(moves(state)))
        after, report = state.apply(made[-1])

        assert state.key() == key, "a state is never changed"
        assert hash(after.key()) == hash(state.apply(made[-1])[0].key())
        assert after.chips == tuple(map(sum, zip(state.chips, report.paid, strict=True)))
        if state.step != "continue" != after.step:
            assert after.round == state.round + (report.round_over and after.actor != NOBODY)
        if game.rules.kind == "chips":
            check_transfers(report)
        for line in filter(None, [*lines, *report.played, *report.reasons, *report.notes]):
            assert line[0] in game.text and "{" not in say(game.text, line)
        state = after

    assert not moves(state) and state.view(TABLE).ending[0] in game.text | WORDS
    with pytest.raises(IllegalMove):
        state.apply(made[-1])
    if game.stated_scores:
        assert all(game.stated_scores[0] <= chips <= game.stated_scores[1] for chips in state.chips)
    assert referee(game.start(), write_transcript(game.start(), made)).key() == state.key()
