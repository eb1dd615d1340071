"""The one look-up for all that a phone says: a game's text first, and then the defaults."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from facedown.rules.words import fill_blanks, say
from facedown_host.model.phone_words import PHONE_WORDS
from facedown_host.model.text import WORDS

Line = tuple[str, Mapping[str, object]]

_DEFAULTS = WORDS | PHONE_WORDS
_MINUS = re.compile(r"(?<!\w)-(?=\d)")  # a hyphen that stands for one


class Words:
    def __init__(self, text: Mapping[str, str]) -> None:
        self.text = text

    def get(self, key: str, default: str = "") -> str:
        return self.text[key] if key in self.text else _DEFAULTS.get(key, default)

    def say(self, line: Line | None) -> str:
        return _MINUS.sub("−", say(self, line)) if line else ""

    def __call__(self, name: str, /, **blanks: object) -> str:
        """One of the phone's own. What fills a blank is worded already, so is not looked up."""
        return fill_blanks({}, self.get(f"phone.{name}"), blanks)

    def label(self, choice: str) -> str:
        """An amount may have no label but itself."""
        return _MINUS.sub("−", self.get(f"choice.{choice}", choice))

    def span(self, payouts: Collection[int]) -> str:
        low, high = signed(min(payouts)), signed(max(payouts))
        return low if low == high else self("range", low=low, high=high)

    def for_the_page(self) -> dict[str, str]:
        """Those of the phone's own that this text replaces. The page's frame has the defaults."""
        return {key: self.text[key] for key in self.text if key in PHONE_WORDS}

    @property
    def direction(self) -> str:
        """A page runs the way that the first letter of its title does."""
        kinds = (unicodedata.bidirectional(letter) for letter in self.get("title"))
        return "ltr" if next((k for k in kinds if k in ("L", "R", "AL")), "L") == "L" else "rtl"


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else figure(number)
