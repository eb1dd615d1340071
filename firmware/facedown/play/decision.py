"""What the keys do to a decision, whichever screen is on show.

Nothing here that reaches the shared display or the piezo may depend on a secret `hand.picked`
beyond how many keys were pressed, or on a private part of a view beyond how many secrets there are.
"""

from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.signals import CLICK, LOCKED, REFUSED
from facedown.rules.state import BOTH, A, B
from facedown.ui.hand import Hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from facedown.bots.strategies import RandomBot
    from facedown.rules.state import Move, Pair, State, View
    from facedown.ui.console import Console

# More payouts than these would not fit on the display, or would be slow to work out.
_MOST_CHOICES_SHOWN, _MOST_OUTCOMES = 5, 120


def _hand(console: "Console", seat: int, view: "View") -> Hand:
    kind = Hand
    if view.amounts[seat]:
        from facedown.ui.amounts import TypedHand

        kind = TypedHand
    return kind(console.words, seat, view, console.board.digits)


class Decision:
    def __init__(
        self,
        console: "Console",
        state: "State",
        people: "list[int]",
        seen: "list[Pair]",
        bots: "Sequence[RandomBot | None]" = (None, None),
    ) -> None:
        """`people` are the seats that no bot has. `seen` lasts the play: see `has_looked`."""
        self.console = console
        self.state = state
        self.people = people
        self.seen = seen
        self.hands = [_hand(console, seat, state.view(seat)) for seat in (A, B)]
        self.movers = [self.hands[seat] for seat in state.movers()]
        self.public = self.hands[A].view  # only its public parts are read
        self.is_secret = state.actor == BOTH
        self.spent_ms = 0
        self.since: int | None = None  # when the clock was last started
        # Each bot that has yet to choose.
        self.thinking: list[tuple[int, Iterator[str | None]]] = []
        self.thought: dict[int, str] = {}
        is_small = all(0 < len(hand.options) <= _MOST_CHOICES_SHOWN for hand in self.movers)
        for hand in self.movers:
            seat, bot = hand.seat, bots[hand.seat]
            hand.locked = seat not in people
            self._pick_if_forced(hand)
            if bot:
                self.thinking.append((seat, bot.think(hand.view, state.legal_actions(seat))))
            table = state.payout_table(seat, limit=_MOST_OUTCOMES) if is_small else None
            hand.payouts = [[cell and cell[0] for cell in row] for row in table or ()]

    def think(self) -> None:
        """One short slice of a bot's thought."""
        seat, thoughts = self.thinking[0]
        choice = next(thoughts)
        if choice:
            self.thought[seat] = choice
            self.thinking.pop(0)

    def move(self) -> "Move":
        """Once it is made, and no bot is still thinking."""
        return tuple([self.thought.get(hand.seat) or hand.option()[0] for hand in self.movers])

    def press(self, seat: int, key: int) -> None:
        """A number picks, lock locks the pick, and clear takes it back."""
        hand = self.hands[seat]
        if key == CLEAR:
            hand.clear()
            self._pick_if_forced(hand)
        elif key != LOCK:
            is_first = not hand.picked
            hand.pick(key, bool(self.console.private))
            hand.page = -1  # the pick is on the last page of the secrets
            if is_first and hand.picked:  # changes of mind are silent: no clicks to count
                self.console.sound(CLICK)
        elif hand.picked and not hand.locked:
            hand.lock()
            hand.think_ms = self.elapsed_ms()
            self.console.sound(LOCKED if hand.locked else REFUSED)
            if not hand.locked:
                self._pick_if_forced(hand)

    def status(self, seat: int) -> str:
        """Where a seat stands: the name of the word for it, or else the very words."""
        hand = self.hands[seat]
        if seat not in self.people:
            return "bot"
        if hand.progress():
            return hand.progress()
        if hand.picked:
            return "locked" if hand.locked else "to_lock"
        if self.has_unseen(seat):
            return "see" if hand.has_move else "wait_see"
        return "choose" if hand.has_move else "wait"

    def is_made(self) -> bool:
        """All who have a move have locked it."""
        return self.movers[0].locked and self.movers[-1].locked

    def awaits_lock(self) -> bool:
        first, last = self.movers[0], self.movers[-1]
        return bool((first.picked and not first.locked) or (last.picked and not last.locked))

    def may_look(self, seat: int) -> bool:
        hand = self.hands[seat]
        return not self.console.private and bool(hand.picked or hand.view.secrets)

    def has_looked(self, seat: int) -> None:
        self.seen[seat] = self._secrets_so_far(seat)
        self._pick_if_forced(self.hands[seat])

    def start_clock(self, since: int) -> None:
        if self.since is None:
            self.since = since

    def stop_clock(self) -> None:
        self.spent_ms, self.since = self.elapsed_ms(), None

    def elapsed_ms(self) -> int:
        time = self.console.time
        running = 0 if self.since is None else time.ticks_diff(time.ticks_ms(), self.since)
        return self.spent_ms + max(0, running)

    def _secrets_so_far(self, seat: int) -> "Pair":
        """Grows when there is something new to see: a new round, or one more secret in it."""
        return self.public.round, len(self.hands[seat].view.secrets)

    def has_unseen(self, seat: int) -> bool:
        has_secrets = bool(self.hands[seat].view.secrets) and not self.console.private
        return has_secrets and self.seen[seat] < self._secrets_so_far(seat)

    def _pick_if_forced(self, hand: Hand) -> None:
        """Not while there is something to see first, since the lock key then asks for a look."""
        if hand.forced and not self.has_unseen(hand.seat):
            hand.picked = hand.forced
