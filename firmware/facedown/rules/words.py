"""Rules hold ids and numbers. The words for them come from a game's text, only here."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Protocol

    from facedown.rules.state import Line

    class Text(Protocol):
        def get(self, __key: str, __default: str) -> str: ...


def say(text: "Text", line: "Line") -> str:
    """Look up a line and fill in its {blanks}.

    A value is a number, a key of the text, a plain word such as a seat's name, a line of its
    own, or a list of those, which is joined with spaces.
    """
    key, values = line
    return fill_blanks(text, text.get(key, key), values)


def fill_blanks(text: "Text", words: str, values: "Mapping[str, object]") -> str:
    if not values or "{" not in words:
        return words
    parts = words.split("{")
    for place in range(1, len(parts)):
        name, closed, rest = parts[place].partition("}")
        if closed and name in values:
            parts[place] = _word(text, values[name]) + rest
        else:
            parts[place] = "{" + parts[place]
    words = "".join(parts)
    # With its value left empty, `Pot: {value}` is the name of the thing.
    return words.strip(" :") if values.get("value") == "" else words


def _word(text: "Text", value: object) -> str:
    if isinstance(value, str):
        return text.get(value, value)
    if isinstance(value, tuple):
        return say(text, value)
    if isinstance(value, list):
        items = []
        for item in value:  # a comprehension would be one more call on a small stack
            items.append(_word(text, item))
        return " ".join(items)
    return str(value)
