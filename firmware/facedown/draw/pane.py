"""A rectangle of a frame that can be drawn on, either way up."""

from facedown.draw.font import SMALL, Font, load_accents

try:
    from facedown.draw.viper import blit  # type: ignore[import-not-found]
except (ImportError, ValueError):  # the bundle's machine code is for another chip or release
    from facedown.draw.blit import blit

WIDTH, HEIGHT, ROWS = 128, 64, 8
# A frame is ROWS pages of WIDTH bytes, each byte eight pixels down, as the display's memory is.
FRAME_BYTES = WIDTH * ROWS
DARK_FRAME = bytes(FRAME_BYTES)
LEFT, CENTRE, RIGHT = 0, 1, 2
LIT, INVERT, DARK = 1, 2, 3
_TURNED, _LACKING_AS_QUESTION_MARK = 4, 8
# A shape is drawn as a run of spaces, from a sheet whose only glyph is a tile four columns wide.
_SPACES = b" " * (WIDTH // 4)
SOLID = b"\xff" * 4 * ROWS
LATTICE = b"\x11\xaa\x44\xaa" * ROWS
DOTTED = b"\x55\x00\x55\x00" * ROWS


class Pane:
    """Places are as its reader sees the display: from the opposite corner, if `turned`."""

    def __init__(
        self,
        frame: bytearray,
        turned: bool = False,
        x: int = 0,
        y: int = 0,
        width: int = WIDTH,
        height: int = HEIGHT,
    ) -> None:
        self.frame = frame
        self.turn = _TURNED if turned else 0
        self.x = x
        self.y = y
        self.width = width
        self.height = height

    @property
    def columns(self) -> int:
        """How many letters of small type fit across it."""
        return self.width // SMALL.width

    @property
    def rows(self) -> int:
        """How many lines fit down it. The last may be a pixel closer to the one above."""
        return (self.height + 1) // 8

    def part(self, x: int, y: int, width: int, height: int) -> "Pane":
        return Pane(self.frame, bool(self.turn), self.x + x, self.y + y, width, height)

    def text(
        self, x: int, y: int, text: str, align: int = LEFT, font: Font = SMALL, ink: int = LIT
    ) -> None:
        """`y` is the top of its capitals, and `x` its left edge, its middle or its right edge."""
        span, codes, style = len(text) * font.width, text.encode(), ink | self.turn
        x += self.x - (span - (align == CENTRE)) * align // 2
        y += self.y - font.above
        while blit(
            self.frame, codes, font.sheet, font.last, font.width, font.height, x, y, span, style
        ):
            load_accents()
            style |= _LACKING_AS_QUESTION_MARK

    def lines(self, y: int, lines: "list[str]", align: int = LEFT, ink: int = LIT) -> None:
        """Small type, eight pixels a line from `y` down. Wrap it first: the excess is cut off."""
        x, columns = self.width * align // 2, self.columns
        for line in lines:
            if line:
                self.text(
                    x, y + 1, line[:columns] if len(line) > columns else line, align, SMALL, ink
                )
            y += 7 if y + 15 == self.height else 8  # a last row keeps its descenders

    def fill(
        self, x: int, y: int, width: int, height: int, ink: int = LIT, tile: bytes = SOLID
    ) -> None:
        x, y = self.x + x, self.y + y
        blit(self.frame, _SPACES, tile, 0x20, 4, height, x, y, width, ink | self.turn)

    def clear(self) -> None:
        self.fill(0, 0, self.width, self.height, DARK)

    def sprite(
        self, x: int, y: int, sprite: "tuple[int, int, bytes]", ink: int = LIT, rows: int = 0
    ) -> None:
        """All of it, or only its top `rows`."""
        width, height, sheet = sprite
        x, y = self.x + x, self.y + y
        blit(self.frame, _SPACES, sheet, 0x20, width, rows or height, x, y, width, ink | self.turn)
