"""Three fixed-width fonts, whose capitals are 6, 9 and 13 pixels tall."""

from facedown.draw.glyphs import LARGE_GLYPHS, MEDIUM_GLYPHS, SMALL_GLYPHS

COLUMNS = 25  # of small type, across the display

# Small type has pictures in place of the control codes from 0x82 on. Each takes several cells.
CARD_BACK = "\x82\x83\x84"
BADGE_FACES = "0123456789*#"
_BADGES = [chr(code) + chr(code + 1) for code in range(0x88, 0xA0, 2)]


def badge(key: int) -> str:
    """A key, drawn as one. It is two cells wide."""
    return _BADGES[key]


def is_badge(text: str) -> bool:
    """Whether it starts with one."""
    return "\x88" <= text[:1] < "\xa0"


def has_glyph(character: str) -> bool:
    """Small and medium type have the Latin alphabets, the euro sign and an arrow."""
    return " " <= character <= "~" or "\xa0" <= character <= "\u017f" or character in "€→"


class Font:
    def __init__(self, sheet: bytes, width: int, height: int, above: int, capitals: int) -> None:
        self.sheet = b""
        self.width = width  # the last column is the gap to the next letter
        self.height = height
        self.above = above  # rows above a capital, for its accent
        self.capitals = capitals
        self.add(sheet)

    def add(self, glyphs: bytes) -> None:
        self.sheet += glyphs
        self.last = 0x1F + len(self.sheet) * 8 // (self.width * self.height)


SMALL = Font(SMALL_GLYPHS, 5, 8, 1, 6)
MEDIUM = Font(MEDIUM_GLYPHS, 6, 16, 4, 9)
LARGE = Font(LARGE_GLYPHS, 9, 16, 0, 13)


def load_accents() -> None:
    """They take 6 kB, which a game in English does not need."""
    if SMALL.last < 0xA0:
        from facedown.draw.accents import LARGE_ACCENTS, MEDIUM_ACCENTS, SMALL_ACCENTS

        SMALL.add(SMALL_ACCENTS)
        MEDIUM.add(MEDIUM_ACCENTS)
        LARGE.add(LARGE_ACCENTS)


def largest_font(text: str, width: int) -> Font:
    """The largest in which `text` fits on one line of `width` pixels; else small."""
    # Large type has only Latin-1, which in UTF-8 starts with no byte over 0xC3.
    if len(text) * LARGE.width <= width + 1 and max(text.encode() or b" ") <= 0xC3:
        return LARGE
    return MEDIUM if len(text) * MEDIUM.width <= width + 1 else SMALL
