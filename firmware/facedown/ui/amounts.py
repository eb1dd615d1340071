"""A choice that is typed as a number. Only games that have one load this.

In secret, every amount takes the same number of presses, so short ones start with zeros. The
shared display shows only how many have been pressed. An amount is refused when it is locked and
not as it is typed, since an early refusal would tell the other player how a legal one starts.

A pad of buttons has only 0 to 5. There each digit is two keys that add up to it. Two keys also
make ten, so 0 to 10 needs one such pair, and 0 to 100 two.
"""

from facedown.draw.font import badge
from facedown.rules.state import BOTH, View
from facedown.ui.hand import Hand
from facedown.ui.words import Words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.rules.state import Below

_MOST_LISTED = 8


class TypedHand(Hand):
    def __init__(self, words: Words, seat: int, view: View, digits: int) -> None:
        super().__init__(words, seat, view, digits)
        self.has_move = True
        amounts, barred = view.amounts[seat], set(view.barred[seat])
        self.amounts, self.barred = amounts, barred
        self.count = len(amounts) - len(barred)
        self.low, self.high = self._first_legal(0, 1), self._first_legal(-1, -1)
        if self.count == 1:
            self.forced = self.low, ("choice." + self.low, {})
        self.is_secret = view.actor == BOTH
        self.adds = digits < 10  # whether each digit is two keys
        top = int(amounts[-1])
        self.presses = 2 * len(str(top - 1)) if self.adds else len(str(top))
        self.typed: list[int] = []
        self.was_refused = False

    def legal(self) -> "list[str]":
        """This is not kept, since two long lists of amounts would fill a small heap."""
        return [name for name in self.amounts if name not in self.barred]

    def pick(self, key: int, in_private: bool) -> None:
        """A key too many spoils the amount, so that a slip cannot leave another ready to lock."""
        if self.locked:
            return
        self.typed = self.typed[: self.presses] + [key]
        self.was_refused = False
        amount, size = 0, 1 + self.adds
        for first in range(0, len(self.typed), size):
            amount = 10 * amount + sum(self.typed[first : first + size])
        self.picked = str(amount), ("choice." + str(amount), {})

    def clear(self) -> None:
        super().clear()
        self.typed, self.was_refused = [], False

    def is_playable(self) -> bool:
        name = self.option()[0]
        is_whole = not self._is_short() and len(self.typed) <= self.presses
        return is_whole and name in self.amounts and name not in self.barred

    def lock(self) -> None:
        if self.is_playable():
            self.locked = True
        else:
            self.clear()
            self.was_refused = True

    def label(self) -> str:
        """What has been typed, until that is an amount that can be played."""
        if self.is_playable():
            return super().label()
        return self.option()[0] + "_" * self._is_short()

    def progress(self) -> str:
        if self._is_short():
            return self.words("typed", value=len(self.typed), count=self.presses)
        if len(self.typed) > self.presses:
            return self.words("too_long")
        return self.words("refused") if self.was_refused else ""

    def legend(self) -> "list[str]":
        """How to type, and the amounts that can be played."""
        low, high, words = self.low, self.high, self.words
        if self.forced:
            return [words("only", value=low)]
        if self.adds:
            how = words("add_keys" if self.presses == 2 else "add_digits")
        elif self.is_secret and self.presses > 1:
            how = words("type_digits", count=self.presses)
            low, high = [("0" * self.presses + end)[-self.presses :] for end in (low, high)]
        else:
            how = words("type")
        step = int(self.amounts[1]) - int(self.amounts[0])
        span = words("range" if step == 1 else "range_by", low=low, high=high, step=step)
        # A range would hide the gaps that used amounts leave, so a few are listed.
        if self.count <= _MOST_LISTED and int(high) - int(low) >= step * self.count:
            span = " ".join(["0" * (len(low) - len(name)) + name for name in self.legal()])
        return [how, span]

    def help(self) -> str:
        if not self.adds:
            return ""
        examples = {"seven": (5, 2), "three": (3, 0), "ten": (5, 5)}
        return self.words("adding", **{n: badge(a) + badge(b) for n, (a, b) in examples.items()})

    def example(self, below: "Below") -> "list[int]":
        return self.keys_for(int(self.legal()[below(self.count)]))

    def keys_for(self, amount: int) -> "list[int]":
        """What to press for it."""
        if not self.adds:
            zeros = "0" * self.presses * self.is_secret
            return [int(digit) for digit in (zeros + str(amount))[-self.presses :]]
        keys = []
        for power in range(self.presses // 2 - 1, -1, -1):
            digit = min(amount // 10**power, 10)
            amount -= digit * 10**power
            keys += [min(digit, 5), max(digit - 5, 0)]
        return keys

    def _first_legal(self, place: int, step: int) -> str:
        while self.amounts[place] in self.barred:
            place += step
        return self.amounts[place]

    def _is_short(self) -> bool:
        return self.is_secret and 0 < len(self.typed) < self.presses
