"""The keys of a Trilemma file, and the rules compiled from them. docs/trilemma.md explains them."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from facedown.rules.state import A, B
from facedown.trilemma.cards import SUITS
from facedown.trilemma.prizes import ANY, EXCHANGES, HIGHER, HIGHEST, LOWER, LOWEST, STEALS, TAKES
from facedown_host.common.errors import UserError
from facedown_host.common.tomlfile import Section
from facedown_host.common.wording import suggestion
from facedown_host.formats.gamefile.schema import FORMAT
from facedown_host.model.settings import Id, Pair
from facedown_host.model.trilemma import Action, FirstCell, TrilemmaRules

MAX_RANK = 30
MAX_SCENARIOS = 30
_CARDS_PLAYED = 2  # by each side in a round
_DEEDS = [
    *(f"{TAKES} {card}" for card in (*SUITS, LOWEST, HIGHEST)),
    *(f"{STEALS} {card}" for card in (LOWEST, HIGHEST, ANY)),
    f"{EXCHANGES} {ANY}",
]


def _not_blank(words: str) -> str:
    if not words.strip():
        raise ValueError("should be some text")
    return words


Suit = Literal["cooperate", "defect", "compromise"]
Points = Annotated[int, Field(ge=-99, le=99)]
Row = Annotated[
    list[Annotated[list[Points], Field(min_length=2, max_length=2)]],
    Field(min_length=3, max_length=3),
]
SuitSize = Annotated[int, Field(ge=1, le=MAX_RANK)]
Words = Annotated[str, AfterValidator(_not_blank)]


class Cards(Section):
    cooperate: SuitSize
    defect: SuitSize
    compromise: SuitSize
    hand: int = Field(ge=0)
    draw: int = Field(ge=0)
    worth: list[Points] = Field(min_length=len(SUITS), max_length=MAX_RANK)


class FirstTable(Section):
    cooperate: Row
    defect: Row
    compromise: Row
    peek: list[Suit] = []


class Options(Section):
    players_pick_scenario: bool = False
    peek_as_printed: bool = False
    steal_as_printed: bool = False


class Scenario(Section):
    title: Words
    story: Words
    cooperate: Words
    defect: Words
    compromise: Words


class TrilemmaFile(Section):
    format: int = FORMAT
    kind: Literal["trilemma"]
    id: Id | None = None
    title: str | None = None
    rounds: int = Field(ge=1)
    scores: Pair | None = None
    cooperative: Suit | None = None
    options: Options = Options()
    cards: Cards
    first: FirstTable
    second: dict[str, dict[str, Annotated[list[str], Field(max_length=4)]]]
    scenario: list[Scenario] = Field([], max_length=MAX_SCENARIOS)
    text: dict[str, Any] = {}


def trilemma_rules(file: TrilemmaFile, source: str) -> TrilemmaRules:
    sizes = [getattr(file.cards, suit) for suit in SUITS]
    _check_hands(file, sum(sizes), source)
    second = _second_table(file, source)
    return TrilemmaRules(
        rounds=file.rounds,
        cooperative=file.cooperative,
        suits=sizes,
        hand=file.cards.hand,
        draw=file.cards.draw,
        worth=file.cards.worth,
        scenarios=len(file.scenario),
        players_pick=file.options.players_pick_scenario,
        first=[[_first_cell(file, a, b) for b in SUITS] for a in SUITS],
        second=second,
        ranked=[any(action.who > B for action in second[s][s]) for s in range(len(SUITS))],
    )


def _check_hands(file: TrilemmaFile, deck: int, source: str) -> None:
    held = file.cards.hand
    for number in range(1, file.rounds + 1):
        held += file.cards.draw
        if 2 * held > deck:
            raise UserError(
                f"{source}: cards: in round {number} the two hands would hold {2 * held} cards,"
                f" and the suits have {deck}. Lower hand or draw, or make a suit longer."
            )
        held -= _CARDS_PLAYED
        if held < 0:
            raise UserError(
                f"{source}: cards: the hands would run out in round {number}, since a round takes"
                f" {_CARDS_PLAYED} cards from each. Raise hand or draw."
            )


def _first_cell(file: TrilemmaFile, a: str, b: str) -> FirstCell:
    peeks = [a in file.first.peek, b in file.first.peek]
    if file.options.peek_as_printed and peeks[A] != peeks[B]:
        peeks = [False, True]
    return FirstCell(*getattr(file.first, a)[SUITS.index(b)], *peeks)


def _second_table(file: TrilemmaFile, source: str) -> list[list[list[Action]]]:
    """The file gives each pair of suits once, and it holds whichever seat plays which."""
    cells: dict[tuple[str, str], list[Action]] = {}
    for one, row in file.second.items():
        for other, sentences in row.items():
            where = f"{source}: second.{one}.{other}"
            for name in (one, other):
                if name not in SUITS:
                    raise UserError(f"{where}: {name} is not a suit.{suggestion(name, SUITS)}")
            if (one, other) in cells:
                raise UserError(f"{where}: there is also second.{other}.{one}. Remove one.")
            for a, b in ((one, other), (other, one)):
                cells[a, b] = [_action(file, words, a, b, where) for words in sentences]
    if missing := [f"{a}.{b}" for a in SUITS for b in SUITS if (a, b) not in cells]:
        raise UserError(f"{source}: second.{missing[0]}: is missing. Add it; [] means nothing.")
    return [[cells[a, b] for b in SUITS] for a in SUITS]


def _action(file: TrilemmaFile, sentence: str, a: str, b: str, where: str) -> Action:
    if a != b:
        sides = {a: A, b: B}
    elif a == "defect" and file.options.steal_as_printed:
        sides = {"higher": A, "lower": B}
    else:
        sides = {"higher": HIGHER, "lower": LOWER}
    who, _, deed = " ".join(sentence.lower().split()).partition(" ")
    if who not in sides:
        raise UserError(f'{where}: "{sentence}" should start with {" or ".join(sides)}.')
    if deed not in _DEEDS:
        raise UserError(f'{where}: "{sentence}" should end with one of: {", ".join(_DEEDS)}.')
    return Action(sides[who], *deed.split())
