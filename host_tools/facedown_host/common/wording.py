"""Small turns of phrase that messages share."""

import difflib
from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    """`1 play`, `2,000 plays`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], word: str = "and") -> str:
    """`a, b and c`."""
    *others, last = items
    return f"{', '.join(others)} {word} {last}" if others else last


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of `known`, or nothing."""
    near = difflib.get_close_matches(word.lower(), [name for name in known if name != word], 1)
    return f" Did you mean {near[0]}?" if near else ""


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def printable(words: str) -> str:
    """With a space for each control code, which a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in words)
