"""Three fixed-width fonts, whose capitals are 6, 9 and 13 pixels tall."""

from facedown.draw.glyphs import LARGE_GLYPHS, MEDIUM_GLYPHS, SMALL_GLYPHS

COLUMNS = 25  # of small type, across the display

# Small type has pictures in place of the control codes from 0x82 on. Each takes several cells.
CARD_BACK, GRID = "\x82\x83\x84", "\x85\x86"
BADGE_FACES = "0123456789*#"
_FIRST_BADGE = 0x88


def badge(key: int) -> str:
    """A key, drawn as one. It is two cells wide."""
    return chr(_FIRST_BADGE + 2 * key) + chr(_FIRST_BADGE + 2 * key + 1)


def has_glyph(character: str) -> bool:
    """Small and medium type have the Latin alphabets, the euro sign and an arrow."""
    return " " <= character <= "~" or "\xa0" <= character <= "\u017f" or character in "€→"


class Font:
    def __init__(self, sheet: bytes, width: int, height: int, above: int, capitals: int) -> None:
        self.sheet = sheet
        self.width = width  # the last column is the gap to the next letter
        self.height = height
        self.above = above  # rows above a capital, for its accent
        self.capitals = capitals
        self.last = 0x1F + len(sheet) * 8 // (width * height)


SMALL = Font(SMALL_GLYPHS, 5, 8, 1, 6)
MEDIUM = Font(MEDIUM_GLYPHS, 6, 16, 4, 9)
LARGE = Font(LARGE_GLYPHS, 9, 16, 0, 13)


def largest_font(text: str, width: int) -> Font:
    """The largest in which `text` fits on one line of `width` pixels; else small."""
    if len(text) * LARGE.width <= width + 1 and ord(max(text + " ")) <= LARGE.last:
        return LARGE
    return MEDIUM if len(text) * MEDIUM.width <= width + 1 else SMALL
