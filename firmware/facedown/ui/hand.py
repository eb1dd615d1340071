"""One seat's part in a decision: its keys, what it has picked, and what only it may see."""

from facedown.draw.font import badge
from facedown.rules.state import SEAT_NAMES, View
from facedown.ui.keys import keys_for
from facedown.ui.words import Words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.rules.state import Below, Line, Option, Pair

_MORE = 0  # the key that turns the page of a long legend
_A_PAGE = 5


class Hand:
    # By its keys and then the other's: the least and the most that each pays it, if that is known.
    payouts: "Sequence[Sequence[Pair | None]]" = ()

    def __init__(self, words: Words, seat: int, view: View, digits: int) -> None:
        self.words = words
        self.seat = seat
        self.view = view
        self.digits = digits
        self.options = view.legend[seat]
        self.has_move = bool(self.options)
        self.first = 0  # of the legend's page
        self.picked: Option | None = None
        self.place = 0  # among the cards that the picked key stands for
        self.page = 0  # of its secrets
        self.locked = False
        self.think_ms = 0
        self.said = [words.say(line) for line in view.secrets]  # now, so that a look opens at once
        self.keyed = self._assign_keys()
        self.said_keys: list[str] = []
        self.forced = self.keyed[0][1] if len(self.keyed) == 1 else None  # its only choice

    def _assign_keys(self) -> "list[tuple[int, Option]]":
        options = self.options
        if len(options) > self.digits:
            return list(enumerate(options[self.first : self.first + _A_PAGE], 1))
        keys = keys_for([name for name, _ in options], self.digits)
        barred = self.view.barred[self.seat]
        return [(key, option) for key, option in zip(keys, options) if option[0] not in barred]

    def labels(self) -> "list[str]":
        return [self.words.say(option[1]) for _, option in self.keyed]

    def legend(self) -> "list[str]":
        """Each key's badge and label. It is the same whatever the seat holds or has picked."""
        if not self.said_keys:
            for (key, _), label in zip(self.keyed, self.labels()):
                # A number card on its own digit need not say its number twice.
                is_own = (label + " ").startswith("%d " % key)
                self.said_keys.append(badge(key) + label[2 * is_own :])
            if len(self.options) > self.digits:
                self.said_keys.append(badge(_MORE) + self.words("more"))
        return self.said_keys

    def turns_page(self, key: int) -> bool:
        if key != _MORE or len(self.options) <= self.digits:
            return False
        self.first = self.first + _A_PAGE if self.first + _A_PAGE < len(self.options) else 0
        self.keyed, self.said_keys = self._assign_keys(), []
        return True

    def pick(self, key: int, in_private: bool) -> None:
        """In private, the same key again moves on to the next card that it stands for."""
        for own_key, option in self.keyed:
            if own_key == key and not self.locked:
                self.place = self.place + in_private if option == self.picked else 0
                self.picked = option

    def clear(self) -> None:
        self.picked, self.locked = None, False

    def lock(self) -> None:
        self.locked = True

    def is_playable(self) -> bool:
        """Whether the pick can be locked. Only one that is typed may be unfit."""
        return True

    def progress(self) -> str:
        """A public word on an amount that is half typed, or was refused."""
        return ""

    def help(self) -> str:
        """More on how the keys work here, if the legend cannot say it all."""
        return ""

    def example(self, below: "Below") -> "list[int]":
        """The keys of a choice that is made at random."""
        return [self.keyed[below(len(self.keyed))][0]]

    def label(self) -> str:
        """Of the pick."""
        return self.words.say(self.option()[1])

    def option(self) -> "Option":
        """The legal choice that the picked key comes to."""
        assert self.picked
        group = self.view.groups.get(self.picked[0], (self.picked,))
        return group[self.place % len(group)] if group else self.view.fallback or self.picked

    def excuse(self, text_key: str) -> "Line | None":
        """Why another card is played, if the picked key stands for none."""
        if not self.picked or self.view.groups.get(self.picked[0], True):
            return None
        values = {"who": SEAT_NAMES[self.seat], "choice": self.picked[1], "card": self.option()[1]}
        return text_key, values
