"""The typed model: what it says of each kind of game, and that a stored edition gives it back."""

import json
from pathlib import Path

import pytest

from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import builtin_paths, compile_game, load_game
from facedown_host.model.editions import read_edition
from facedown_host.model.game import Game

# The `table` and `labels_rev` that release 50aa426 logged for each game and set that it shipped.
LOGGED = json.loads(Path(__file__).with_name("hashes-50aa426.json").read_bytes())


@pytest.mark.parametrize("name", [*builtin_paths(), "fake:harbour"])
def test_a_stored_edition_gives_back_its_game(name):
    game = load_game(name)
    edition = make_edition(game)
    stored = read_edition(edition.name, edition.data)
    again = Game.from_edition(stored, "stored")
    assert (again.full_id, again.text) == (name, stored["text"])
    assert (again.rules_hash, again.labels_rev) == (stored["table"], stored["labels_rev"])
    assert again.rules.decisions == game.rules.decisions
    assert again.rules.players_alike == game.rules.players_alike
    assert again.start().key() == game.start().key()


@pytest.mark.parametrize(("swapping", "offered"), [({}, 1), ({"alternate": True}, 2)])
def test_a_seat_is_offered_the_choices_of_each_role_that_it_may_take(swapping, offered):
    data = {"rounds": 2, "choices": {"a": ["up", "down"], "b": ["left", "centre", "right"]}}
    rules = compile_game(data | {"roles": {"names": ["x", "y"], **swapping}}, "g", "g").rules
    assert rules.offers(0) == [("up", "down"), ("left", "centre", "right")][:offered]
    assert rules.most_choices == 3


@pytest.mark.parametrize("to", ["dealer", "each"])
def test_a_deal_remembers_its_deck(to):
    steps = [{"id": "dealt", "deal": ["k", "q", "q", "j"], "to": to}, {"id": "go", "choices": [1]}]
    rules = compile_game({"rounds": 1, "step": steps}, "g", "g").rules
    assert rules.steps[0].deck() == ["k", "q", "q", "j"]
    assert list(rules.decisions) == ["go"]


def test_every_shipped_game_still_pools_with_the_last_release_s_plays():
    games = {name: load_game(name) for name in LOGGED}
    assert {name: [game.rules_hash, game.labels_rev] for name, game in games.items()} == LOGGED
