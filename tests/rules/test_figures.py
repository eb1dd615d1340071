"""The published figures of the twelve chip games, by enumerating every complete play."""

import pytest

from facedown.rules.state import NOBODY
from facedown_host.common.tomlfile import read_toml
from facedown_host.formats.load import compile_game, game_path, load_game
from facedown_host.model.explore import moves

# Lowest and highest final score, complete plays, best joint total.
FIGURES = {
    "ro-sham-bo": (0, 12, 6_561, 16),
    "blue-red": (0, 12, 256, 20),
    "now-or-later": (1, 12, 16, 17),
    "high-player-bonus": (0, 12, 729, 18),
    "guess": (0, 12, 108_653_028, 24),
    "boost-or-pass": (0, 12, 2_376_000, 12),
    "fake": (0, 12, 256, 16),
    "odd-pot": (4, 12, 14_269_151, 24),
    "chance": (0, 12, 4_096, 24),
    "limbo": (0, 12, 4_096, 18),
    "high-for-low": (0, 12, 65_536, 16),
    "accept-or-reject": (0, 12, 4_096, 12),
}


def figures(state, known):
    if state.actor == NOBODY:
        return min(state.chips), max(state.chips), 1, sum(state.chips)
    if state.key() not in known:
        below = [figures(state.apply(move)[0], known) for move in moves(state)]
        lows, highs, plays, joints = zip(*below, strict=True)
        known[state.key()] = min(lows), max(highs), sum(plays), max(joints)
    return known[state.key()]


@pytest.mark.parametrize("name", FIGURES)
def test_figures(name):
    state = load_game(name).start()
    # The first draw of identity or opener is not counted, so it must not matter.
    starts = [state.apply(move)[0] for move in moves(state)] if state.step == "roles" else [state]
    assert {figures(start, {}) for start in starts} == {FIGURES[name]}


def test_odd_pot_reaches_15_without_its_cap():
    data = read_toml(game_path("odd-pot"))
    del data["cap"]
    assert figures(compile_game(data, "odd-pot", "odd-pot").start(), {})[1] == 15
