"""A game as a device stores it: rules, words that its font can draw, tables and theory."""

import math
from dataclasses import dataclass
from fractions import Fraction

from facedown.bots.roster import cooperation_in
from facedown.store.editions import EDITION_FORMAT, edition_name
from facedown.store.manifest import Entry
from facedown_host.analysis.theory import Theory, stored_theory, theory_of
from facedown_host.common.errors import UserError
from facedown_host.common.glyphs import drawable
from facedown_host.compiler.layout import encode_edition
from facedown_host.compiler.table_pages import table_pages
from facedown_host.model.chips import ChipRules
from facedown_host.model.game import Game
from facedown_host.model.limits import (
    MAX_DEVICE_DRAWS,
    MAX_DEVICE_DRAWS_USED_UP,
    MAX_DEVICE_PAYOUT,
    MAX_EDITION_BYTES,
)

KEYPAD_DIGITS = 10


@dataclass(frozen=True)
class Edition:
    game: Game
    data: bytes

    @property
    def name(self) -> str:
        return edition_name(self.data)

    def entry(self, origin: str) -> Entry:
        words = (self.game.title, self.game.text.get("about.hint", ""))
        title, hint = (" ".join(drawable(text).split()) for text in words)
        return Entry(self.name, self.game.id, self.game.labels, origin, title, hint)


def make_edition(game: Game, digits: int = KEYPAD_DIGITS, theory: Theory | None = None) -> Edition:
    """Raises UserError if the game does not fit a device whose pads have `digits` number keys.

    A caller that has the game's `theory` passes it, so that the game is not solved again.
    """
    check_choices(game, digits)
    _check_numbers(game)
    _check_deals(game)
    text = {key: drawable(words) for key, words in game.text.items()}
    content = {
        "format": EDITION_FORMAT,
        "id": game.id,
        "labels": game.labels,
        "table": game.rules_hash,
        "labels_rev": game.labels_rev,
        "rules": game.rules.stored,
        "text": text,
        "rewords_screens": any(key.startswith("screen.") for key in text),
        "tables": [],
        "theory": {},
    }
    _checked_size(game, encode_edition(content))  # before the rest, which can take seconds
    # A device would take seconds to find this in a large table. In one round, no bot needs it.
    found = cooperation_in(content) if game.rules.rounds != 1 else None
    cooperation: dict[str, object] = {"cooperation": found or {}}
    content |= {"tables": table_pages(game.rules, text), "theory": cooperation}
    solved = stored_theory(theory or theory_of(game))
    data = encode_edition(content | {"theory": solved | cooperation})
    if len(data) > MAX_EDITION_BYTES:  # a game can be played without its theory
        data = _checked_size(game, encode_edition(content))
    return Edition(game, data)


def _checked_size(game: Game, data: bytes) -> bytes:
    if len(data) > MAX_EDITION_BYTES:
        raise UserError(
            f"{game.source}: compiles to at least {len(data):,} bytes, and a device takes"
            f" {MAX_EDITION_BYTES:,}. Use fewer choices, or fewer rounds that differ."
        )
    return data


def check_choices(game: Game, digits: int) -> None:
    if (most := game.rules.most_choices) > digits:
        raise UserError(
            f"{game.source}: has {most} choices, and this board's pads have keys for {digits}."
            f" Remove {most - digits}. Numbers that are written as a range need no key each."
            " `facedown analyse` takes the table as it is."
        )


def _check_deals(game: Game) -> None:
    steps = game.rules.steps if isinstance(game.rules, ChipRules) else ()
    is_used_up = any(step.once and step.draws for step in steps)
    most = MAX_DEVICE_DRAWS_USED_UP if is_used_up else MAX_DEVICE_DRAWS
    if (draws := sum(len(step.draws) for step in steps)) > most:
        raise UserError(
            f"{game.source}: deal: has {draws:,} different cards or pairs of cards, and a device"
            f" takes {most}. Deal from fewer kinds of card."
        )


def _numbers(value: object) -> list[int | Fraction]:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [number for part in parts for number in _numbers(part)]
    return [value] if isinstance(value, int | Fraction) else []


def _check_numbers(game: Game) -> None:
    numbers = _numbers(game.rules.stored)
    multiplier = math.lcm(*(number.denominator for number in numbers))
    if multiplier > 1:
        example = next(number for number in numbers if number.denominator > 1)
        raise UserError(
            f"{game.source}: has the fraction {example}, and a device counts whole chips."
            f" Multiply every payout by {multiplier}: the best way to play stays the same."
        )
    largest = max(map(int, game.rules.amounts()), key=abs, default=0)
    if abs(largest) > MAX_DEVICE_PAYOUT:
        raise UserError(
            f"{game.source}: has the amount {largest}, and a device shows up to"
            f" {MAX_DEVICE_PAYOUT}. Divide every amount by the same number."
        )
