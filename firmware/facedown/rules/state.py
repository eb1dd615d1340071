"""The one interface that every game has. Screens, bots, the solver and the log use only this."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Mapping, Sequence

    Pair = tuple[int, int]
    # Ids, in seat order: (A's, B's) for a secret choice or a private deal, else one alone.
    Move = tuple[str, ...]
    # Something to say: a key of the game's text, and values for its {blanks}. See words.py.
    Blanks = dict[str, object]
    Line = tuple[str, Mapping[str, object]]
    # A choice's id and its label.
    Option = tuple[str, Line]
    # What a viewer knows of a move: all of it, only their own card, or nothing.
    Known = Move | str | None
    Seen = tuple[tuple[str, Known], ...]  # each with its step's id
    # Chips that move: from where, to where, and how many. None is the house, and a str is a pile.
    Transfer = tuple[int | str | None, int | str | None, int]
    # What a move pays a seat, and the other, each as the least and the most that hidden cards
    # allow; and why the seat's payout may be cut short.
    Payout = tuple[Pair, Pair, Line | None]
    PayoutTable = list[list[Payout | None]]
    # below(n) supplies all randomness: a whole number from 0 to n - 1.
    Below = Callable[[int], int]

# Who acts. A and B are also the seats, and index every pair.
A, B, BOTH, CHANCE, NOBODY = 0, 1, 2, 3, 4
# The viewer who sees only what is public.
TABLE = 2
SEAT_NAMES = "AB"


class IllegalMove(Exception):
    pass


class Pile:
    """Chips that lie on the table. `seat` is TABLE, except for a seat's share of an offer."""

    def __init__(self, name: str, label: "Line", count: int, seat: int = TABLE) -> None:
        self.name, self.label, self.count, self.seat = name, label, count, seat


class Card:
    """A dealt card, whose `face` is None while it is face down. A private one has a `seat`."""

    def __init__(self, label: "Line", face: "Line | None", seat: int, turned: bool) -> None:
        self.label, self.face, self.seat = label, face, seat
        self.turned = turned  # whether the move that is being reported turned it up


class View:
    """What one seat, or the table, may see. Each game fills in what it has."""

    # These are public.
    roles: "tuple[str, ...]" = ()  # each seat's role id, if the game names roles
    facts: "tuple[Line, ...]" = ()  # the table in words: piles, counters, cards and open moves
    piles: "tuple[Pile, ...]" = ()
    counters: "tuple[Line, ...]" = ()  # the game's own numbers, apart from the piles
    cards: "tuple[Card, ...]" = ()  # this round's deals
    moves: "tuple[tuple[int, Line], ...]" = ()  # its open moves, by seat, unless drawn as piles
    won: "tuple[tuple[int, ...], ...]" = ((), ())  # the cards that each seat has won
    story: "tuple[Line, ...]" = ()  # longer, to be read on request
    ending: "Line | None" = None  # why the game is over
    legend: "tuple[tuple[Option, ...], ...]" = ((), ())  # each seat's keys
    amounts: "tuple[Sequence[str], ...]" = ((), ())  # in place of a legend: the numbers to type
    barred: "tuple[tuple[str, ...], ...]" = ((), ())  # those of either that cannot be played now
    # If the choices are offers: what one gives the mover, and the other.
    shares: "Callable[[str], Pair] | None" = None
    opening: "State | None" = None  # the position before this round's first move

    # These differ from seat to seat.
    secrets: "tuple[Line, ...]" = ()
    seen: "Seen" = ()  # the same for any two positions of a round that it cannot tell apart
    # Where legal choices are private, a legend id stands for a group of them, the sensible one
    # first. The key of an empty group plays `fallback`, so that no refusal gives the hand away.
    groups: "dict[str, tuple[Option, ...]]" = {}
    fallback: "Option | None" = None

    def __init__(self, state: "State") -> None:
        self.actor = state.actor
        self.round = state.round
        self.step = state.step
        self.chips = state.chips
        self.questions = ("step." + state.step,) * 2  # for each seat, a key of the game's text


class Report:
    """What a move made public. Pairs are in seat order."""

    chosen: "tuple[str | None, ...]" = (None, None)  # legend ids, for the seats that just moved
    played: "tuple[Line | None, ...]" = (None, None)  # what to show as each seat's card
    costs: "tuple[int, ...]" = (0, 0)
    reasons: "tuple[Line | None, ...]" = (None, None)
    cuts: "tuple[Line | None, ...]" = (None, None)  # why a floor, cap or bank changed a payout
    notes: "tuple[Line, ...]" = ()  # cards shown or moved, and other news for both
    piles: "tuple[Pile, ...]" = ()  # as they stood before the move
    cards: "tuple[Card, ...]" = ()  # this round's deals, as they stand after it
    transfers: "Sequence[Transfer]" = ()  # in order. For each seat, they add up to `paid`.

    def __init__(self, before: "State", after: "State") -> None:
        self.actor = before.actor
        self.round = before.round
        self.step = before.step
        self.chips = after.chips
        # The actual change: net of costs, after floor and cap.
        self.paid = (after.chips[A] - before.chips[A], after.chips[B] - before.chips[B])
        self.round_over = after.actor == NOBODY or after.round != before.round

    def is_revealed(self) -> bool:
        """An open move with no effect gets no reveal: it just appears on the next screen."""
        if any(self.paid) or any(self.reasons) or any(self.cuts):
            return True
        return self.actor != CHANCE and (bool(self.notes) or self.actor == BOTH or self.round_over)


class State:
    """A position. Never changed: `apply` makes the next one."""

    actor: int
    round: int  # from 1
    step: str  # the id of the decision or deal that is due
    chips: "Pair"

    def key(self) -> "Hashable":
        """Positions of one game with equal keys have the same future."""
        raise NotImplementedError

    def legal_actions(self, seat: int) -> "Sequence[str]":
        """What `seat` may do now; nothing if it is not to act. The log stores places in this."""
        raise NotImplementedError

    def chance_outcomes(self) -> "list[tuple[Move, int]]":
        """What chance may do now, each with its weight. The log stores places in this too."""
        raise NotImplementedError

    def child(self, move: "Move") -> "State":
        """The position after a move that is known to be legal. A search has no need of reports."""
        return self.apply(move)[0]

    def apply(self, move: "Move") -> "tuple[State, Report]":
        """The next position, and what the move made public. Raises IllegalMove."""
        raise NotImplementedError

    def view(self, viewer: int) -> View:
        raise NotImplementedError

    def seen(self, viewer: int) -> "Seen":
        """What `viewer` knows of this round so far: their information state."""
        raise NotImplementedError

    def alone(self) -> "State":
        """At a round's opening: that round as the game's last, which is quicker to search."""
        raise NotImplementedError

    def with_sides_changed(self) -> "State":
        """At the start of a game that names its roles: the same, with B in the first role."""
        raise NotImplementedError

    def past(self) -> str:
        """At a round's opening: what earlier rounds left, as a name that suits either seating."""
        return ""

    def payout_table(
        self,
        seat: int,
        viewer: int = TABLE,
        choices: "Sequence[str] | None" = None,
        limit: int = 0,
    ) -> "PayoutTable | None":
        """What this step really pays, net of costs, as far as `viewer` can know.

        There is a row for each of the seat's `choices`, or else for all that are legal. There is
        a column for each that is legal for the other, or just one if the seat moves alone. A cell
        is None if its move only leads to the next step. There is no table if the seat has no
        move, or if more than `limit` outcomes would have to be read.
        """
        return None

    def movers(self) -> "tuple[int, ...]":
        """The seats that act now, in the order of their parts of the move."""
        return ((A,), (B,), (A, B), (), ())[self.actor]

    def check(self, move: "Move") -> None:
        """Raise IllegalMove, with the reason, unless `move` can be made."""
        if self.actor == NOBODY:
            raise IllegalMove("the game is already over")
        if self.actor == CHANCE:
            draws = self.chance_outcomes()
            for draw, _ in draws:
                if draw == move:
                    return
            raise IllegalMove("the draw can be " + ", ".join("/".join(d) for d, _ in draws))
        seats = self.movers()
        if len(move) != len(seats):
            alone = len(seats) == 1
            raise IllegalMove(SEAT_NAMES[seats[0]] + " moves alone" if alone else "both choose")
        for seat, choice in zip(seats, move):
            if choice not in self.legal_actions(seat):
                legal = tuple(self.legal_actions(seat))
                if len(legal) > 16 and legal[-1].lstrip("-").isdigit():
                    legal = legal[:3] + ("...", legal[-1])
                raise IllegalMove(SEAT_NAMES[seat] + " can play " + ", ".join(legal))


def draw(state: State, below: "Below") -> "Move":
    """One of the chance outcomes, by its weight."""
    draws = state.chance_outcomes()
    left = below(sum(weight for _, weight in draws))
    for move, weight in draws:
        left -= weight
        if left < 0:
            return move
    raise ValueError("below(n) gave n or more")
