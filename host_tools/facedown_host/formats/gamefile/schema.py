"""The keys of a chip game's file. docs/writing-games.md explains them."""

import dataclasses
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    WrapValidator,
    model_validator,
)

from facedown_host.common.errors import UserError
from facedown_host.common.tomlfile import Section
from facedown_host.model.limits import MAX_CHOICES, MAX_DECK, MAX_STEPS
from facedown_host.model.settings import Amount, ChipSettings, Id, Pair, checked_amount, checked_id

FORMAT = 1
SETTINGS = [key.name for key in dataclasses.fields(ChipSettings)]
# A text or an option may well be called `cooperative`.
_WHOLE_GAME = {"rounds", "continue", *SETTINGS} - {"cooperative"}


def check_format(data: Mapping[str, Any], source: str) -> None:
    version = data.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise UserError(
            f"{source}: format: the file has format {version}, and this Facedown reads format"
            f" {FORMAT}. To open it, upgrade Facedown."
        )
    if version != FORMAT:
        raise UserError(f"{source}: format: should be the number {FORMAT}, without quotes.")


def check_placement(data: Mapping[str, Any], source: str) -> None:
    """In TOML, a line added at the end of a file belongs to whichever heading came last."""
    for section in ("options", "facts", "text", "grid", "memory"):
        if not isinstance(data.get(section), dict):
            continue
        for name, value in data[section].items():
            is_row = section == "grid" and (isinstance(value, list) or name == "continue")
            if name in _WHOLE_GAME and not is_row:
                raise UserError(
                    f"{source}: {section}.{name}: to set this for the game, move it to the top of"
                    " the file, above every [heading]. Otherwise, rename it."
                )


def _expression(value: object) -> str:
    if not isinstance(value, str | int | float):
        raise ValueError("should be a number, or a formula in quotes")
    return str(value)


def _distinct(ids: list[str]) -> list[str]:
    if len(set(ids)) < len(ids):
        raise ValueError("names the same id twice")
    return ids


def _same_choices(value: object) -> object:
    return {"a": value, "b": value} if isinstance(value, list | str) else _two_roles(value)


def _two_roles(value: object) -> object:
    if isinstance(value, dict) and value.keys() - {"a", "b"}:
        raise ValueError("should have one entry for each role, under its name or under a and b")
    return value


def _by_letter(step: object, roles: list[object]) -> object:
    """A step as it was typed, with `a` and `b` where it gave something under the roles' names."""
    if not isinstance(step, dict):
        return step
    step = dict(step)
    for key in ("choices", "ask"):
        own = step.get(key)
        if isinstance(own, dict) and own.keys() != {"a", "b"} and list(own) in (roles, roles[::-1]):
            step[key] = {letter: own[role] for letter, role in zip("ab", roles, strict=True)}
    return step


class Range(list[str]):
    """Ids written as `0..20`. The list is empty until ranges.py has worked out its ends."""

    def __init__(self, text: str) -> None:
        self.text = text


def _or_range(value: object, as_list: Callable[[object], object]) -> object:
    return Range(value) if isinstance(value, str) and ".." in value else as_list(value)


class Counts(list[str]):
    """A deck written as `{ strong = 9, weak = 1 }`. ranges.py lists its ten cards.

    If the counts vary with what came before, it lists each kind of card once.
    """

    def __init__(self, counts: dict[str, str]) -> None:
        self.counts, self.vary = counts, False


def _deck(value: object, as_list: Callable[[object], object]) -> object:
    if isinstance(value, dict):
        return Counts({checked_id(card): _expression(count) for card, count in value.items()})
    return _or_range(value, as_list)


def _chance(value: Any) -> Fraction:
    is_percent = isinstance(value, str) and value.endswith("%")
    try:
        chance = Fraction(
            checked_amount(value[:-1] if is_percent else value), 100 if is_percent else 1
        )
    except ValueError:
        chance = Fraction(0)
    if not 0 < chance < 1 or chance.denominator > 10_000:
        raise ValueError('should be a chance above 0 and below 1, such as "3/4" or 0.75')
    return chance


def _questions(value: object, as_roles: Callable[[object], object]) -> object:
    if not isinstance(value, str | dict):
        raise ValueError('should be some text in quotes, or { a = "...", b = "..." }')
    return value if isinstance(value, str) else as_roles(_two_roles(value))


Expression = Annotated[str, PlainValidator(_expression, json_schema_input_type=str)]
Ids = Annotated[list[Id], Field(min_length=1, max_length=MAX_CHOICES), AfterValidator(_distinct)]
Cards = Annotated[list[Id], Field(min_length=1, max_length=MAX_DECK)]
Chance = Annotated[Fraction, PlainValidator(_chance, json_schema_input_type=str)]


class Choices(Section):
    a: Annotated[Ids, WrapValidator(_or_range)]
    b: Annotated[Ids, WrapValidator(_or_range)]


class Questions(Section):
    a: str
    b: str


class ByTotal(Section):
    total: list[int]
    each: list[Amount]
    bonus: list[Amount]


class Case(Section):
    """One outcome of a step. Each player gets the first case whose `when` holds for them."""

    id: Id
    when: Expression = "True"
    pay: Expression | None = None
    say: str | None = None
    show: Id | None = None
    then: Literal["next round", "end"] | None = None
    ending: str | None = None


class Decision(Section):
    """The keys of a step that a one-step game may give at the top of its file."""

    choices: Annotated[Choices, BeforeValidator(_same_choices)] | None = None
    mover: Id = "both"
    ask: Annotated[Questions, WrapValidator(_questions)] | None = None  # or one str for both
    called: str = ""  # a noun for the amount that is chosen, such as bid
    allow: Expression | None = None
    once: bool = False
    set: dict[str, Expression] = {}
    cost: Expression | None = None
    pay: Expression | None = None
    grid: dict[str, list[Pair]] | None = None
    by_total: ByTotal | None = None
    case: list[Case] = Field([], max_length=40)


class StepSection(Decision):
    id: Id
    when: Expression = "True"
    deal: Annotated[Cards, WrapValidator(_deck)] | None = None
    to: Id = "dealer"
    reveal: bool | None = None
    independent: bool = False


class Roles(Section):
    names: Annotated[Ids, Field(min_length=2, max_length=2)]
    first: Literal["a", "random"] = "a"
    alternate: bool = False


class EndsSection(Section):
    at_least: Amount | None = None
    at_most: Amount | None = None
    bank_at_most: Amount | None = None


class DrawSection(Section):
    """Each of these is worked out from the game if it is left out."""

    piles: list[str] | None = None
    pots: list[str] | None = None
    splits: list[str] | None = None


class ChipFile(Decision, ChipSettings):  # type: ignore[misc]  # pydantic takes only the fields
    """With the keys in model/settings.py, which need no working out."""

    format: int = FORMAT
    kind: Literal["chips"] = "chips"
    id: Id | None = None
    title: str | None = None
    hint: str | None = None
    rounds: int | None = Field(None, ge=1)
    go_on: Chance | None = Field(None, alias="continue")
    scores: Pair | None = None
    roles: Roles | None = None
    ends: EndsSection = EndsSection()
    options: dict[str, bool | Amount] = {}
    memory: dict[str, Expression] = Field({}, max_length=4)
    draw: DrawSection = DrawSection()
    from_bank: list[str] = []
    facts: dict[str, Expression] = Field({}, max_length=4)
    step: list[StepSection] = Field([], max_length=MAX_STEPS)
    text: dict[str, Any] = {}

    @model_validator(mode="before")
    @classmethod
    def _roles_by_letter(cls, data: dict[str, Any]) -> object:
        match data:
            case {"roles": {"names": [_, _] as roles}, "step": list(steps)}:
                return data | {"step": [_by_letter(step, roles) for step in steps]}
            case {"roles": {"names": [_, _] as roles}}:
                return _by_letter(data, roles)
        return data

    def steps(self) -> list[StepSection]:
        if self.step:
            return self.step
        keys = {name: getattr(self, name) for name in Decision.model_fields}
        return [StepSection.model_construct(id="choose", **keys)]

    def role_names(self) -> list[str]:
        return self.roles.names if self.roles else ["a", "b"]
