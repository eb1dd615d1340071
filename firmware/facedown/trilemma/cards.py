"""The cards of one game, with all that never changes about them looked up once."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict, TypeVar

    from facedown.rules.state import Blanks, Move, Option

    T = TypeVar("T")

    class TrilemmaRules(TypedDict):
        """The tables are indexed by A's suit and then by B's."""

        rounds: int
        hand: int  # the cards that each side starts with
        draw: int  # and draws in each round
        suits: list[int]  # how many cards each has
        worth: list[int]  # of each payout card
        scenarios: int
        players_pick: bool  # whether they choose the scenario
        first: list[list[tuple[int, int, bool, bool]]]  # A's and B's points, and who earns a peek
        second: list[list[list[tuple[int, str, str]]]]  # actions: see prizes.py
        ranked: list[bool]  # for each suit, whether the higher card matters when both play it


SUITS = ("cooperate", "defect", "compromise")
# A card's id is a letter and its rank: Service, Knowledge or Technology, or p for a payout card.
_LETTERS = "skt"
KEEP = "keep"  # declines an exchange


class CardSet:
    def __init__(self, rules: "TrilemmaRules") -> None:
        self.rules = rules
        self.face: dict[str, tuple[int, int]] = {}  # a card's suit and rank
        self.option: dict[str, Option] = {}
        cards = []
        for suit, size in enumerate(rules["suits"]):
            label = "card." + SUITS[suit]
            for rank in range(1, size + 1):
                card = _LETTERS[suit] + str(rank)
                cards.append(card)
                self.face[card] = (suit, rank)
                self.option[card] = (card, (label, {"rank": rank}))
        self.deck = tuple(cards)
        # A payout card is held as its rank, which indexes these.
        self.worth = [0] + rules["worth"]
        self.payouts = tuple(range(1, len(self.worth)))
        self.scenarios = tuple([str(n + 1) for n in range(rules["scenarios"])])
        self.suit_legend: tuple[Option, ...] = tuple([(s, ("choice." + s, {})) for s in SUITS])
        self.last_outcomes: tuple[tuple[str, ...], list[tuple[Move, int]]] = (), []

    def outcomes(self, deck: "tuple[str, ...]") -> "list[tuple[Move, int]]":
        """The last are kept, since one deal asks three times: to draw, to check and to record."""
        last = self.last_outcomes
        if last[0] is not deck:
            last = self.last_outcomes = deck, [((name,), 1) for name in deck]
        return last[1]

    def add(self, cards: "tuple[str, ...]", card: str) -> "tuple[str, ...]":
        """Kept by suit and rank, so that no key or view depends on the order of the deal."""
        face, at = self.face, len(cards)
        while at and face[cards[at - 1]] > face[card]:
            at -= 1
        return cards[:at] + (card,) + cards[at:]

    def value(self, pile: "tuple[int, ...]") -> int:
        return sum([self.worth[rank] for rank in pile])

    def blanks(self, rank: int) -> "Blanks":
        """What a line about a payout card can say."""
        return {"rank": rank, "worth": self.worth[rank]}


def payout_id(rank: int) -> str:
    return "p" + str(rank)


def payout_rank(card: str) -> int:
    return int(card[1:])


def without(cards: "tuple[T, ...]", card: "T") -> "tuple[T, ...]":
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]
