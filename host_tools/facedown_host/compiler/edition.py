"""An edition: a game's rules, words and theory, compiled for the firmware to play."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from facedown.store.editions import EDITION_FORMAT, edition_name
from facedown.store.manifest import Entry
from facedown_host.analysis.theory import Theory, stored_theory, theory_of
from facedown_host.common.errors import UserError
from facedown_host.common.glyphs import drawable
from facedown_host.compiler.device_limits import KEYPAD_DIGITS, why_not_on_device, why_not_played
from facedown_host.compiler.layout import encode_edition
from facedown_host.compiler.match import match_kind, sides_of
from facedown_host.compiler.table_pages import table_pages
from facedown_host.model.editions import read_edition
from facedown_host.model.game import Game, canonical


@dataclass(frozen=True)
class Edition:
    game: Game
    data: bytes

    @cached_property
    def name(self) -> str:
        return edition_name(self.data)

    @cached_property
    def content(self) -> dict[str, Any]:
        """As the firmware's rules and bots take it. It is shared, so do not change it."""
        return read_edition(self.name, self.data)

    def entry(self, origin: str) -> Entry:
        return menu_entry(self.name, self.game, origin)


def menu_entry(edition: str, game: Game, origin: str) -> Entry:
    words = (game.title, game.text.get("about.hint", ""))
    title, hint = (" ".join(drawable(text).split()) for text in words)
    return Entry(edition, game.id, game.labels, origin, title, hint, match_kind(game.rules))


def phone_edition(game: Game, theory: Theory | None = None) -> Edition:
    """For play on this computer, with none of a device's limits. Raises UserError for fractions.

    A caller that has the game's `theory` passes it, so that the game is not solved again.
    """
    if reason := why_not_played(game):
        raise UserError(f"{game.source}: {reason}")
    return Edition(game, canonical(_content(game, theory, on_device=False)))


def make_edition(game: Game, digits: int = KEYPAD_DIGITS, theory: Theory | None = None) -> Edition:
    """For a device whose pads have `digits` number keys. Raises UserError if it cannot take it."""
    if reason := why_not_on_device(game, digits):
        raise UserError(f"{game.source}: {reason}")
    return device_edition(game, theory)


def device_edition(game: Game, theory: Theory | None = None) -> Edition:
    """Of a game that a device is known to take."""
    text = {key: drawable(words) for key, words in game.text.items()}
    content = _content(game, theory, on_device=True) | {
        "sides": sides_of(game.rules),
        "text": text,
        "rewords_screens": any(key.startswith("screen.") for key in text),
        "tables": table_pages(game.rules, text),
    }
    return Edition(game, encode_edition(content))


def _content(game: Game, theory: Theory | None, on_device: bool) -> dict[str, Any]:
    return {
        "format": EDITION_FORMAT,
        "id": game.id,
        "labels": game.labels,
        "table": game.rules_hash,
        "labels_rev": game.labels_rev,
        "rules": game.rules.stored,
        "text": game.text,
        "theory": stored_theory(theory or theory_of(game), on_device),
    }
