"""Making an edition of format 1 again, from nothing but itself. Its two hashes stay the same."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from facedown_host.compiler.edition import Edition, make_edition
from facedown_host.formats.load import builtin_paths, load_game
from facedown_host.model.chips import ChipRules
from facedown_host.model.game import Game
from facedown_host.model.shapes import with_shapes
from facedown_host.model.text import fill, goal_template


def upgraded(edition: Mapping[str, Any], source: str) -> Edition:
    """Raises UserError if a device could not take the result."""
    game = Game.from_edition(edition, source)
    rules, words = game.rules, {"about.goal": goal_template(game.rules), "pile.pot": "{Word.pot}"}
    if isinstance(rules, ChipRules):
        hints = with_shapes(rules)
        # A label set on a built-in game is drawn as that game is.
        builtin = load_game(game.id) if game.id in builtin_paths() else game
        if builtin is not game and builtin.rules_hash == game.rules_hash:
            assert isinstance(builtin.rules, ChipRules)
            hints = replace(builtin.rules.hints, endings=())
        rules = replace(rules, hints=hints)
    names = {"word.pot": "pot"} | {k: v for k, v in game.text.items() if k.startswith("word.")}
    added = fill(names | words, {}, {}, source)
    return make_edition(replace(game, rules=rules, templates=added | game.text))
