"""The second table at work: payout cards taken, stolen and exchanged.

The host compiles each of its cells to actions, `[who, verb, which card]`, done in order.
"""

from facedown.rules.state import SEAT_NAMES
from facedown.trilemma.cards import SUITS, CardSet, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.rules.state import Blanks, Line

    Action = tuple[int, str, str]

# Who, besides the seats A and B.
HIGHER, LOWER = 2, 3
TAKES, STEALS, EXCHANGES = "takes", "steals", "exchanges"
# Which card, besides the one dealt for a suit.
LOWEST, HIGHEST, ANY = "lowest", "highest", "any"
FACE_DOWN = 2  # the place of the compromise card among those dealt
HIDDEN = -1  # in place of its rank, in all that is public


def actions_for(cards: CardSet, suits: "tuple[int, int]", higher: int) -> "tuple[Action, ...]":
    """`higher` is the seat whose card is the higher, which matters only within a suit."""
    seats = (0, 1, higher, 1 - higher)
    cell = cards.rules["second"][suits[0]][suits[1]]
    return tuple([(seats[who], verb, which) for who, verb, which in cell])


class Prizes:
    """The payout cards dealt and the two score piles, while cards move between them."""

    def __init__(
        self, cards: CardSet, dealt: "Sequence[int]", piles: "Sequence[tuple[int, ...]]"
    ) -> None:
        self.cards = cards
        self.dealt: list[int] = list(dealt)  # 0 where the card has been taken
        self.piles: list[tuple[int, ...]] = list(piles)
        self.deeds: tuple[list[Line], ...] = ([], [])  # what each seat did, for the reveal

    def run(self, actions: "tuple[Action, ...]") -> "tuple[Action, ...]":
        """Returns those left undone because a player must first pick a card."""
        for done, (seat, verb, which) in enumerate(actions):
            theirs = self.piles[1 - seat]
            if verb == TAKES:
                self._take(seat, which)
            elif not theirs or (verb == EXCHANGES and not self.piles[seat]):
                self.note(verb + ".none", seat)
            elif which == ANY:
                self.note(verb + ".due", seat)
                if any(later[0] != seat for later in actions[done:]):
                    self.note("waits", 1 - seat)
                return actions[done:]
            else:
                self.steal(seat, theirs[0 if which == LOWEST else -1], which)
        return ()

    def steal(self, seat: int, rank: int, which: str = ANY) -> None:
        self._pass(rank, seat)
        self.note("steals." + which, seat, self.cards.blanks(rank))
        self.note("loses", 1 - seat, self.cards.blanks(rank))

    def exchange(self, seat: int, taken: int, given: int) -> None:
        self._pass(taken, seat)
        self._pass(given, 1 - seat)
        self.note("exchanges.any", 1 - seat, {"taken": given, "given": taken})
        self.note("exchanges.any", seat, {"taken": taken, "given": given})

    def note(self, name: str, seat: int, values: "Blanks | None" = None) -> None:
        values = values or {}
        values["other"] = SEAT_NAMES[1 - seat]
        if self.deeds[seat]:
            self.deeds[seat].append(("moved.and", {}))
        self.deeds[seat].append(("moved." + name, values))

    def _take(self, seat: int, which: str) -> None:
        if which in SUITS:
            rank = self.dealt[SUITS.index(which)]
        else:
            left = [rank for rank in self.dealt if rank] or [0]
            rank = min(left) if which == LOWEST else max(left)
        if not rank:
            self.note("takes.none", seat)
            return
        self.dealt[self.dealt.index(rank)] = 0
        self.piles[seat] = tuple(sorted(self.piles[seat] + (rank,)))
        self.note("takes." + which, seat, self.cards.blanks(rank))

    def _pass(self, rank: int, seat: int) -> None:
        """From the other's pile to that of `seat`."""
        self.piles[1 - seat] = without(self.piles[1 - seat], rank)
        self.piles[seat] = tuple(sorted(self.piles[seat] + (rank,)))
