"""Text as the device's font can draw it."""

import unicodedata

from facedown.draw.font import has_glyph

# What word processors put in unasked.
_PLAIN = {
    **dict.fromkeys("‘’‚‛′`´", "'"),
    **dict.fromkeys("“”„‟″", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("\u200b\u200c\u200d\u00ad\ufeff\ufe0f", ""),
    "\t": " ",
    "\n": "\n",
    "•": "·",
}


def _drawn(character: str) -> str | None:
    if character in _PLAIN:
        return _PLAIN[character]
    if has_glyph(character):
        return character
    # An ellipsis becomes three dots, and a letter loses an accent that the font lacks.
    parts = [c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c)]
    return "".join(parts) if all(has_glyph(part) for part in parts) else None


def drawable(text: str) -> str:
    """The nearest text that can be drawn, with ? for what has no likeness."""
    drawn = map(_drawn, unicodedata.normalize("NFC", text))
    return "".join("?" if part is None else part for part in drawn)


def undrawable(text: str) -> list[str]:
    """The characters that would become ?."""
    return [c for c in dict.fromkeys(unicodedata.normalize("NFC", text)) if _drawn(c) is None]
