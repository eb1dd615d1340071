"""The keys that go straight from the top of a game file to its rules, each declared only here.

A line in a class below is a key of the file, a field of the rules, and an entry of what a device
stores. It counts towards the game's hash once it differs from its default, so adding a key changes
no hash. `field(metadata=...)` says otherwise.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator

from facedown_host.model.formula import exact
from facedown_host.model.limits import MAX_PAYOUT

ID_PATTERN = r"[a-z0-9][a-z0-9_-]{0,39}"

# It only presents the game or guides a bot. Plays before and after a change to it count together.
NEVER_HASHED = {"never": True}
# The first release hashed it even at its default, and logs hold those hashes.
ALWAYS_HASHED = {"always": True}


def checked_id(value: object) -> str:
    if type(value) not in (str, int) or not re.fullmatch(
        rf"{ID_PATTERN}|-[1-9]\d{{0,12}}", str(value)
    ):
        raise ValueError("should be an id: up to 40 small letters, digits, - and _, with no spaces")
    return str(value)


def checked_amount(value: Any) -> int | Fraction:
    try:
        number = exact(value.replace("−", "-") if isinstance(value, str) else value)
    except (TypeError, ValueError, ZeroDivisionError, OverflowError):
        number = None
    if number is None or isinstance(value, bool):
        raise ValueError("should be a number")
    if not -MAX_PAYOUT <= number <= MAX_PAYOUT:
        raise ValueError(f"is over the limit of {MAX_PAYOUT:,}")
    return number


def _for_both(value: object) -> object:
    return list(value) if isinstance(value, list | tuple) else [value, value]


Id = Annotated[str, PlainValidator(checked_id, json_schema_input_type=str)]
Amount = Annotated[int | Fraction, PlainValidator(checked_amount, json_schema_input_type=float)]
Pair = Annotated[list[Amount], Field(min_length=2, max_length=2)]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Those of every kind of game."""

    less_is_better: bool = field(default=False, metadata=ALWAYS_HASHED)
    # The choice that the reciprocating bots count as friendly.
    cooperative: Id | None = field(default=None, metadata=ALWAYS_HASHED | NEVER_HASHED)


@dataclass(frozen=True, kw_only=True)
class ChipSettings(Settings):
    start: Annotated[
        Sequence[Amount],
        Field(min_length=2, max_length=2, validate_default=True),
        BeforeValidator(_for_both),
    ] = field(default=(0, 0), metadata=ALWAYS_HASHED)
    floor: Amount | None = field(default=None, metadata=ALWAYS_HASHED)
    cap: Amount | None = field(default=None, metadata=ALWAYS_HASHED)
    bank: Annotated[int, Field(ge=0, le=MAX_PAYOUT)] | None = field(
        default=None, metadata=ALWAYS_HASHED
    )
