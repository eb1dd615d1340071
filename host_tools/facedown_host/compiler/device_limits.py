"""Why a game cannot be played, or cannot be played on a device. Each reason says what to do."""

import math
from collections.abc import Iterator
from fractions import Fraction

from facedown_host.compiler.layout import encode_edition
from facedown_host.model.chips import ChipRules
from facedown_host.model.game import Game

KEYPAD_DIGITS = 10
MAX_DEVICE_PAYOUT = 999
MAX_EDITION_BYTES = 250_000  # of rules and words. Any 101 amounts against 101 take less
MAX_DEVICE_DRAWS = 625  # different cards or pairs of cards, over all of a round's deals
MAX_DEVICE_DRAWS_USED_UP = 200  # what is left of such a deck has to be listed in memory


def why_not_played(game: Game) -> str | None:
    """None if the game can be played on phones. A play's record holds only whole chips."""
    fractions = [number for number in _fractions(game.rules.stored) if number.denominator > 1]
    if not fractions:
        return None
    multiplier = math.lcm(*(number.denominator for number in fractions))
    return (
        f"has the fraction {fractions[0]}, and a play counts whole chips."
        f" Multiply every payout by {multiplier}: the best way to play stays the same."
    )


def why_not_on_device(game: Game, digits: int = KEYPAD_DIGITS) -> str | None:
    """None if a device whose pads have `digits` number keys can take it. It solves nothing."""
    return too_few_keys(game, digits) or why_not_played(game) or next(_past_limits(game), None)


def too_few_keys(game: Game, digits: int) -> str | None:
    if (most := game.rules.most_choices) <= digits:
        return None
    return (
        f"has {most} choices, and this board's pads have keys for {digits}."
        f" Remove {most - digits}. Numbers that are written as a range need no key each."
        " Phones and `facedown analyse` take the table as it is."
    )


def _past_limits(game: Game) -> Iterator[str]:
    rules = game.rules
    steps = rules.steps if isinstance(rules, ChipRules) else ()
    for step in steps:
        typed = [ids for ids, is_typed in zip(step.choices, step.typed, strict=False) if is_typed]
        amounts = [int(amount) for ids in typed for amount in ids]
        if (lowest := min(amounts, default=0)) < 0:
            yield (
                f"has the negative amount {lowest}, and a device's pads have no minus key."
                " Start the range at 0, or play it on phones."
            )
        if (highest := max(amounts, default=0)) > MAX_DEVICE_PAYOUT:
            yield (
                f"has the amount {highest} to choose, and a device takes up to {MAX_DEVICE_PAYOUT}."
                " Count in larger units, or play it on phones."
            )
    largest = max(map(int, rules.amounts()), key=abs, default=0)
    if abs(largest) > MAX_DEVICE_PAYOUT:
        yield (
            f"has the amount {largest}, and a device shows up to {MAX_DEVICE_PAYOUT}."
            " Divide every amount by the same number, or play it on phones."
        )
    is_used_up = any(step.once and step.draws for step in steps)
    most = MAX_DEVICE_DRAWS_USED_UP if is_used_up else MAX_DEVICE_DRAWS
    if (draws := sum(len(step.draws) for step in steps)) > most:
        yield (
            f"deal: has {draws:,} different cards or pairs of cards, and a device takes {most}."
            " Deal from fewer kinds of card, or play it on phones."
        )
    size = len(encode_edition({"rules": rules.stored, "text": game.text}))
    if size > MAX_EDITION_BYTES:
        yield (
            f"compiles to {size:,} bytes, and a device takes {MAX_EDITION_BYTES:,}."
            " Use fewer choices or fewer rounds that differ, or play it on phones."
        )


def _fractions(value: object) -> Iterator[Fraction]:
    if isinstance(value, Fraction):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            if type(part) is not int:  # nearly all are, and a large game has 100,000
                yield from _fractions(part)
