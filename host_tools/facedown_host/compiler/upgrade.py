"""Making an older release's edition again, from nothing but itself. Its hashes stay the same."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from facedown_host.common.errors import UserError
from facedown_host.compiler.edition import Edition, device_edition
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.model.chips import ChipRules, Hints
from facedown_host.model.game import Game
from facedown_host.model.shapes import with_shapes
from facedown_host.model.text import goal_template


def upgraded(edition: Mapping[str, Any], source: str) -> Edition:
    """`edition` is what `read_edition` returns."""
    game = Game.from_edition(edition, source)
    shipped = _shipped(game.id, game.rules_hash)
    if shipped and (shipped.labels, shipped.labels_rev) == (game.labels, game.labels_rev):
        return device_edition(shipped)
    return device_edition(_with_hints(game, shipped) if edition["format"] == 1 else game)


def _shipped(name: str, table: str) -> Game | None:
    """This release's own game of that name, if it has those rules."""
    with contextlib.suppress(UserError):
        if name in builtin_paths() or name in library_paths():
            game = load_game(name)
            return game if game.rules_hash == table else None
    return None


def _with_hints(game: Game, shipped: Game | None) -> Game:
    """Format 1 has no hints on what to draw, and lacks the words that go with them."""
    rules, words = game.rules, {"about.goal": goal_template(game.rules), "pile.pot": "{Word.pot}"}
    if isinstance(rules, ChipRules):
        if shipped and isinstance(shipped.rules, ChipRules):  # a label set is drawn as its game is
            hints = replace(shipped.rules.hints, endings=())
        else:  # that release set a fact of this name aside from the bank
            stake = ["stake"] if rules.bank is not None and "stake" in rules.facts else []
            hints = with_shapes(replace(rules, hints=Hints(piles=stake, from_bank=stake)))
        rules = replace(rules, hints=hints)
    names = {"word.pot": "pot"} | {k: v for k, v in game.text.items() if k.startswith("word.")}
    added = Game(game.id, game.source, rules, names | words).text
    return replace(game, rules=rules, templates=added | game.text)
