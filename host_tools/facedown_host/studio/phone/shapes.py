"""What a phone is sent. static/phone/shapes.js has the same, for the page.

All of it is worded already. A pair is the phone's own seat first, and then the other's.
"""

from typing import Literal, NamedTuple, TypedDict


class Card(NamedTuple):
    label: str
    face: str  # empty while it is face down
    note: str = ""
    is_private: bool = False  # whether the other sees only its back


class Pile(TypedDict):
    label: str
    count: str


class Side(TypedDict):
    letter: str  # the seat, which a game's own words may name
    name: str
    role: str
    chips: str
    cards: list[Card]  # those dealt to it in this round, and then its open moves
    won: list[str]


class Prospect(NamedTuple):
    """What a choice would lead to, if the other's is `against`."""

    against: str
    mine: str
    theirs: str
    note: str = ""


class Option(TypedDict):
    id: str
    label: str
    short: str  # on a card in a hand, its rank; for an amount, the number
    group: str  # in a hand, its suit
    prospects: list[Prospect]


class Decision(TypedDict):
    id: str  # a tap names it, and so cannot land on another
    kind: Literal["buttons", "amount", "hand"]
    question: str
    hint: str
    options: list[Option]
    isLarge: bool  # if so, the phone asks for one option's prospects at a time


class Outcome(TypedDict):
    played: Card | None
    paid: str
    reason: str
    sums: str  # how a cost, floor, cap or bank went into what was paid
    before: str
    after: str


class Result(TypedDict):
    number: int
    caption: str
    outcomes: list[Outcome]
    cards: list[Card]


class Round(TypedDict):
    number: int
    dealt: str
    held: list[list[str]]  # each seat's cards, if they were turned up
    played: list[list[str]]
    paid: list[str]


class Table(TypedDict):
    piles: list[Pile]
    cards: list[Card]
    facts: list[str]
    story: list[str]


class Play(TypedDict):
    id: str
    title: str
    rules: list[list[str]]  # sections of paragraphs
    tables: list[list[str]]  # the payouts in words, for a game whose rules leave them out
    caption: str
    turn: str
    mood: str  # "due", "awaited" by a person, "waiting" for one, or "idle"
    note: str
    unit: str
    sides: list[Side]
    table: Table
    decision: Decision | None
    locked: str  # the id of this seat's own choice
    results: list[Result]  # since this seat last moved, for the phone to show one by one
    rounds: list[Round]
    ending: list[str]  # empty until it is over


class Past(TypedDict):
    title: str
    chips: tuple[str, str]
    moves: tuple[str, str]
    note: str


class Who(TypedDict):
    pseudonym: str
    returnCode: str


class Lobby(TypedDict):
    status: str
    details: list[str]
    asks: Literal["", "name", "team", "neighbour"]
    number: str  # what a neighbour types
    offers: list[tuple[str, str]]  # answers that take one tap: each one's label, and its value
    plays: list[Past]
    unit: str


class Door(TypedDict):
    isOpen: bool
    asksName: bool
    wasIn: bool  # this browser was a student's, and is no longer
    hasMet: bool  # in an earlier lesson, so that most who come have joined already


class Page(TypedDict, total=False):
    """It has one of `door`, `lobby` and `play`."""

    words: dict[str, str]  # in place of the frame's
    direction: str
    paused: bool
    onward: str  # on the button that leaves a play
    who: Who
    door: Door
    lobby: Lobby
    play: Play
