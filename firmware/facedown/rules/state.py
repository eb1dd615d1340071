"""The one interface that every game has. Screens, bots, the solver and the log use only this."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Mapping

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
    # below(n) supplies all randomness: a whole number from 0 to n - 1.
    Below = Callable[[int], int]

# Who acts. A and B are also the seats, and index every pair.
A, B, BOTH, CHANCE, NOBODY = 0, 1, 2, 3, 4
# The viewer who sees only what is public.
TABLE = 2
SEAT_NAMES = "AB"


class IllegalMove(Exception):
    pass


class View:
    """What one seat, or the table, may see. Each game fills in what it has."""

    roles: "tuple[str, ...]" = ()  # each seat's role id, if the game names roles
    facts: "tuple[Line, ...]" = ()  # short and public: stacks, cards face up, open moves
    story: "tuple[Line, ...]" = ()  # long and public, to be read on request
    legend: "tuple[tuple[Option, ...], ...]" = ((), ())  # public: each seat's keys
    barred: "tuple[tuple[str, ...], ...]" = ((), ())  # public: the ids there that it cannot afford
    won: "tuple[tuple[int, ...], ...]" = ((), ())  # public: the cards that each seat has won
    opening: "State | None" = None  # public: the position before this round's first move

    # The rest differs from seat to seat.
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

    def group_of(self, choice: str) -> str:
        """The legend id under which a legal choice is found."""
        for name, options in self.groups.items():
            if any(option[0] == choice for option in options):
                return name
        return choice


class Report:
    """What a move made public. Pairs are in seat order."""

    chosen: "tuple[str | None, ...]" = (None, None)  # legend ids, for the seats that just moved
    played: "tuple[Line | None, ...]" = (None, None)  # what to show as each seat's card
    costs: "tuple[int, ...]" = (0, 0)
    reasons: "tuple[Line | None, ...]" = (None, None)
    notes: "tuple[Line, ...]" = ()  # cards shown or moved, and other news for both

    def __init__(self, before: "State", after: "State") -> None:
        self.actor = before.actor
        self.round = before.round
        self.step = before.step
        self.chips = after.chips
        # The actual change: net of costs, after floor and cap.
        self.paid = (after.chips[A] - before.chips[A], after.chips[B] - before.chips[B])
        self.round_over = after.actor == NOBODY or after.round != before.round


class State:
    """A position. Never changed: `apply` makes the next one."""

    actor: int
    round: int  # from 1
    step: str  # the id of the decision or deal that is due
    chips: "Pair"

    def key(self) -> "Hashable":
        """Positions of one game with equal keys have the same future."""
        raise NotImplementedError

    def legal_actions(self, seat: int) -> "tuple[str, ...]":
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

    def movers(self) -> "tuple[int, ...]":
        """The seats that act now, in the order of their parts of the move."""
        return ((A,), (B,), (A, B), (), ())[self.actor]

    def check(self, move: "Move") -> None:
        """Raise IllegalMove, with the reason, unless `move` can be made."""
        if self.actor == NOBODY:
            raise IllegalMove("the game is already over")
        if self.actor == CHANCE:
            draws = [draw for draw, _ in self.chance_outcomes()]
            if move not in draws:
                raise IllegalMove("the draw can be " + ", ".join("/".join(d) for d in draws))
            return
        seats = self.movers()
        if len(move) != len(seats):
            alone = len(seats) == 1
            raise IllegalMove(SEAT_NAMES[seats[0]] + " moves alone" if alone else "both choose")
        for seat, choice in zip(seats, move):
            if choice not in self.legal_actions(seat):
                raise IllegalMove(
                    SEAT_NAMES[seat] + " can play " + ", ".join(self.legal_actions(seat))
                )


def draw(state: State, below: "Below") -> "Move":
    """One of the chance outcomes, by its weight."""
    draws = state.chance_outcomes()
    left = below(sum(weight for _, weight in draws))
    for move, weight in draws:
        left -= weight
        if left < 0:
            return move
    raise ValueError("below(n) gave n or more")
