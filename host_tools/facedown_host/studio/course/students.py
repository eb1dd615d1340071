"""A student, and the pseudonym and codes that they are given."""

import random
import secrets
from collections.abc import Collection

from pydantic import BaseModel, Field

MAX_STUDENTS = 500
LONGEST_NAME = 60
# With no vowel they spell no word, and none is mistaken for a digit.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_RETURN_CODE_LETTERS = 6
# None is short or starts like a month, or a spreadsheet could take "Marten 12" for a date.
_ANIMALS = (
    *("Alpaca", "Badger", "Bison", "Condor", "Crane", "Dolphin", "Eagle", "Falcon", "Ferret"),
    *("Finch", "Gazelle", "Gecko", "Hare", "Heron", "Ibex", "Kestrel", "Koala", "Lark", "Lemur"),
    *("Lynx", "Moose", "Orca", "Oryx", "Osprey", "Otter", "Panda", "Pelican", "Penguin", "Puffin"),
    *("Puma", "Raven", "Robin", "Seal", "Swift", "Tiger", "Toucan", "Wren", "Zebra"),
)
_TEASED = (69, 88, 420)  # numbers that a class would make something of


class Student(BaseModel):
    number: int  # in their pseudonym, and what a neighbour types. 0 stands for a bot.
    pseudonym: str
    key: str  # what their phone shows to prove that it is theirs
    return_code: str  # typed on another phone, to get back in
    name: str = ""
    removed: bool = False
    games: set[str] = set()  # the ids of those that they have played
    tested: set[str] = set()  # the teams whose games they have been dealt
    was_odd: bool = False  # whether they were last dealt a bot
    stalled: bool = False  # whether a bot took over from them, and they have not moved since
    # These last for a lesson.
    team: str | None = None  # None until they have said, and "" if they are in none
    neighbour: int = 0  # whom they have asked to pair with
    desk: str = ""  # such as "3A"
    # These are not saved.
    connections: int = Field(default=0, exclude=True)
    seen_at: float = Field(default=float("-inf"), exclude=True)
    is_expected: bool = Field(default=False, exclude=True)  # has missed no turn since last seen


def new_key() -> str:
    return secrets.token_urlsafe(18)


def new_return_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(_RETURN_CODE_LETTERS))


def new_student(taken: Collection[int], return_code: str, chance: random.Random) -> Student:
    """The number is drawn, so as not to say who joined first, and is short while it can be."""
    limit = 100
    while limit < 1.25 * len(taken):
        limit *= 10
    while (number := chance.randrange(1, limit)) in taken or number in _TEASED:
        pass
    pseudonym = f"{chance.choice(_ANIMALS)} {number}"
    return Student(number=number, pseudonym=pseudonym, key=new_key(), return_code=return_code)


def typed_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()
