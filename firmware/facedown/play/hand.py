"""One seat's part in a decision: its keys, what it has picked, and what only it may see."""

from facedown.draw.font import badge
from facedown.draw.wrap import wrap
from facedown.play.game import LoadedGame
from facedown.rules.state import SEAT_NAMES, View
from facedown.ui.keys import keys_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.rules.state import Option

_MORE = 0  # the key that turns the page of a long legend
_A_PAGE = 5


class Hand:
    def __init__(self, game: LoadedGame, seat: int, view: View, digits: int, columns: int) -> None:
        """`columns` is the width of the pane on which its secrets are shown."""
        self.game = game
        self.seat = seat
        self.view = view
        self.digits = digits
        self.options = view.legend[seat]  # none, if the seat has no move now
        self.first = 0  # of the legend's page
        self.picked: Option | None = None
        self.place = 0  # among the cards that the picked key stands for
        self.turns = 0  # of the page on the seat's own display
        self.locked = False
        self.think_ms = 0
        self.keyed = self._assign_keys()
        # A line about what a key stands for starts with that key.
        keys = {"own." + option[0]: badge(key) for key, option in self.keyed if view.secrets}
        self.said = [
            (line[0], _fit(keys.get(line[0], "") + game.say(line), columns))
            for line in view.secrets
        ]

    def _assign_keys(self) -> "list[tuple[int, Option]]":
        options = self.options
        if len(options) > self.digits:
            options = options[self.first : self.first + _A_PAGE]
            return list(enumerate(options, 1))
        keys = keys_for([name for name, _ in options], self.digits)
        barred = self.view.barred[self.seat]
        return [(key, option) for key, option in zip(keys, options) if option[0] not in barred]

    def legend(self) -> "list[str]":
        """Public: it is the same whatever the seat holds or has picked."""
        items = []
        for key, (_, line) in self.keyed:
            label = self.game.say(line)
            # A number card on its own digit need not say its number twice.
            if (label + " ").startswith("%d " % key):
                label = label[2:]
            items.append(badge(key) + label)
        return items + [badge(_MORE) + "more"] * (len(self.options) > self.digits)

    def turns_page(self, key: int) -> bool:
        if key != _MORE or len(self.options) <= self.digits:
            return False
        self.first = self.first + _A_PAGE if self.first + _A_PAGE < len(self.options) else 0
        self.keyed = self._assign_keys()
        return True

    def pick(self, key: int, in_private: bool) -> None:
        """In private, the same key again moves on to the next card that it stands for."""
        for own_key, option in self.keyed:
            if own_key == key and not self.locked:
                self.place = self.place + in_private if option == self.picked else 0
                self.picked = option

    def option(self) -> "Option":
        """The legal choice that the picked key comes to."""
        assert self.picked
        group = self.view.groups.get(self.picked[0], (self.picked,))
        return group[self.place % len(group)] if group else self.view.fallback or self.picked

    def excuse(self, text_key: str) -> str:
        """Why another card is played, if the picked key stands for none."""
        if not self.picked or self.view.groups.get(self.picked[0], True):
            return ""
        values = {"who": SEAT_NAMES[self.seat], "choice": self.picked[1], "card": self.option()[1]}
        return self.game.say((text_key, values))

    def secrets(self, about: str = "") -> "list[list[str]]":
        """Each one's lines. `about` asks for just what one key stands for."""
        return [words for key, words in self.said if not about or key == "own." + about]

    def own_pick(self) -> str:
        if not self.picked:
            return ""
        return self.excuse("line.lacking") or "→ " + self.game.say(self.option()[1])


def _fit(secret: str, columns: int) -> "list[str]":
    """On one line if it fits; only otherwise is it broken where its text says."""
    return wrap(secret.replace("\n", " ") if len(secret) <= columns else secret, columns)
