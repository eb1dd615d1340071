"""The table of what a whole round pays, which the device's pages, paper and the terminal share."""

import pytest

from facedown_host.compiler.table_pages import table_pages
from facedown_host.formats.load import compile_game, load_game
from facedown_host.model.payouts import payout_table


def table_of(name, most=150):
    game = load_game(name)
    return payout_table(game.rules, game.text, most)


def test_it_covers_deals_rounds_and_moves_in_turn():
    chance, store = table_of("chance"), table_of("chain-store")
    assert chance.is_symmetric and chance.paid[("Dealer has Red",), "red", "red"] == (2, 2)
    assert store.columns == ["share", "fight"] and store.paid[(), "out", ""] == (1, 5)
    assert table_of("now-or-later").paid[("Round 5",), "now", "later"] == (12, 5)
    assert table_of("dictator").paid[(), "3", ""] == (7, 3)


def test_the_last_table_says_so_if_it_serves_later_rounds_too():
    data = {"rounds": 5, "choices": [0, 1], "pay": "mine + (9 if round == 1 else 0)"}
    game = compile_game(data, "game", "game")
    assert payout_table(game.rules, game.text, 150).cases == [("Round 1",), ("Round 2+",)]


def test_there_is_none_if_it_is_too_large_or_a_player_chooses_twice():
    assert table_of("travellers-dilemma") is None
    assert table_of("guess", 10_000) is None


@pytest.mark.parametrize(
    ("name", "limit"), [("odd-pot", "above 12"), ("high-player-bonus", "below 0"), ("fake", "")]
)
def test_a_limit_goes_with_the_table_only_if_it_can_cut_a_payout(name, limit):
    game = load_game(name)
    last_page = table_pages(game.rules, game.text)[0][-1]
    assert limit in last_page and ("Nobody" in last_page) == bool(limit)
