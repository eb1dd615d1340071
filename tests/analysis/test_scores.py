"""Score ranges and the best joint total, against the rules' figures and a search of every play."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from facedown.rules.state import NOBODY
from facedown_host.analysis.scores import BestTotal, ScoreRange
from facedown_host.analysis.theory import theory_of
from facedown_host.formats.load import load_game
from facedown_host.model.explore import moves
from support.solving import edited, grid_game

# Lowest score, highest, best joint total.
FIGURES = {
    "ro-sham-bo": (0, 12, 16),
    "now-or-later": (1, 12, 17),
    "high-player-bonus": (0, 12, 18),
    "guess": (0, 12, 24),
    "boost-or-pass": (0, 12, 12),
    "odd-pot": (4, 12, 24),
    "accept-or-reject": (0, 12, 12),
    "prisoners-dilemma": (0, 12, 2),
    # Together: 3 points in each of 5 rounds, and the best 10 payout cards, five 2s and five 1s.
    "trilemma": (0, 20, 30),
}
AMOUNTS = st.tuples(st.integers(-3, 4), st.integers(-3, 4))
LIMITS = st.fixed_dictionaries(
    {"rounds": st.integers(1, 4), "start": st.integers(0, 3), "less_is_better": st.booleans()},
    optional={
        "floor": st.just(0),
        "cap": st.integers(3, 8),
        "bank": st.integers(0, 9),
        "cost": st.just("mine"),
        "ends": st.just({"at_least": 6}),
        "roles": st.just({"names": ["x", "y"], "alternate": True, "first": "random"}),
    },
)


@pytest.mark.parametrize("name", FIGURES)
def test_figures(name):
    low, high, together = FIGURES[name]
    game = load_game(name)
    assert (theory_of(game).score_range(), theory_of(game).best_together()) == (
        ScoreRange(low, high, True),
        BestTotal(together, True),
    )


def test_odd_pot_without_its_cap():
    assert theory_of(edited("odd-pot", ("cap = 12", ""))).score_range().high == 15


@given(st.lists(st.lists(AMOUNTS, min_size=3, max_size=3), min_size=2, max_size=3), LIMITS)
def test_the_short_cuts_miss_nothing(grid, limits):
    game = grid_game(grid, **limits)
    layer, endings = [game.start()], set()
    while layer:
        after = [state.apply(move)[0] for state in layer for move in moves(state)]
        endings |= {state.chips for state in after if state.actor == NOBODY}
        layer = list({state.key(): state for state in after}.values())
    assert theory_of(game).score_range() == ScoreRange(
        min(map(min, endings)), max(map(max, endings)), True
    )
    best = min if limits["less_is_better"] else max
    assert theory_of(game).best_together() == BestTotal(best(map(sum, endings)), True)


def test_scores_in_games_with_memory_and_cards_that_are_used_up():
    assert theory_of(load_game("nim")).score_range() == ScoreRange(0, 1, True)
    # Both hands are alike, so a player must lose or tie once, at best on the prize of 1.
    assert theory_of(load_game("goofspiel")).score_range() == ScoreRange(0, 2 + 3 + 4, True)
    found = theory_of(edited("goofspiel", ("rounds = 4", "rounds = 9")), 50_000).best_together()
    assert not found.exact and 0 < found.total <= 45


def test_100_rounds_of_a_large_table_are_exact_but_a_search_cut_short_says_so():
    grid = [[(a * b - a, a * b - b) for b in range(8)] for a in range(8)]
    assert theory_of(grid_game(grid, rounds=100)).score_range() == ScoreRange(-700, 4200, True)
    assert not theory_of(grid_game(grid, rounds=5, bank=400), units=20_000).best_together().exact
