"""Where every card is in a game of Trilemma, and what can be done next."""

from facedown.rules.state import BOTH, CHANCE, TABLE, State
from facedown.trilemma.cards import KEEP, SUITS, CardSet, payout_id
from facedown.trilemma.prizes import FACE_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Sequence

    from facedown.rules.state import Line, Move, Seen
    from facedown.trilemma.prizes import Action


class TrilemmaPosition(State):
    chips = (0, 0)
    points = (0, 0)  # from the first table
    hands: "tuple[tuple[str, ...], ...]" = ((), ())
    deck: "tuple[str, ...]" = ()
    discards: "tuple[str, ...]" = ()
    piles: "tuple[tuple[int, ...], ...]" = ((), ())
    payout_deck: "tuple[int, ...]" = ()
    payout_discards: "tuple[int, ...]" = ()
    unplayed: "tuple[str, ...]" = ()  # scenarios

    # Of this round.
    to_deal = 0
    scenario = ""
    reading: "tuple[Line, ...]" = ()  # the scenario's lines, kept since every view has them
    peeks = (False, False)
    dealt: "tuple[int, ...]" = ()  # payout cards, by suit; 0 once taken
    actions: "tuple[Action, ...]" = ()  # of the second table, waiting for a pick
    taking = 0  # the card asked for in an exchange
    deeds: "tuple[Sequence[Line], ...]" = (
        (),
        (),
    )  # what the last move had each seat do

    def __init__(self, cards: CardSet) -> None:
        self.cards = cards

    def key(self) -> "Hashable":
        cards = self.hands, self.deck, self.discards
        payouts = self.piles, self.payout_deck, self.payout_discards, self.dealt
        turn = self.round, self.step, self.to_deal, self.peeks, self.actions, self.taking
        return cards, payouts, turn, self.points, self.scenario, self.unplayed

    def legal_actions(self, seat: int) -> "tuple[str, ...]":
        if self.actor == BOTH:
            return self.hands[seat]
        if self.actor != seat:
            return ()
        if self.step == "scenario":
            return self.cards.scenarios
        pile = self.piles[seat if self.step == "give" else 1 - seat]
        return tuple([payout_id(rank) for rank in pile]) + ((KEEP,) if self.step == "take" else ())

    def chance_outcomes(self) -> "list[tuple[Move, int]]":
        if self.actor != CHANCE:
            return []
        if self.step == "payout":
            return [((payout_id(rank),), 1) for rank in self.payout_deck]
        return self.cards.outcomes(self.deck if self.step == "deal" else self.unplayed)

    def seen(self, viewer: int) -> "Seen":
        shown = len(SUITS) if viewer != TABLE and self.peeks[viewer] else FACE_DOWN
        return (
            ("deal", None if viewer == TABLE else self.hands[viewer]),
            ("payout", tuple([payout_id(rank) for rank in self.dealt[:shown] if rank])),
        )
