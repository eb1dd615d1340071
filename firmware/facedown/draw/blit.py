"""The one routine that sets pixels.

A device gets it twice: compiled by MicroPython's viper emitter to Arm code, and as bytecode for a
build that cannot load that. So it uses only what viper has, which is whole numbers and `ptr8`.
Viper checks no bounds: nothing is written until its place is known to be in the frame.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    ptr8 = bytearray | bytes
else:
    ptr8 = object  # CPython evaluates annotations


def blit(
    frame: ptr8,
    text: ptr8,
    sheet: ptr8,
    last: int,
    width: int,
    height: int,
    x: int,
    y: int,
    span: int,
    style: int,
) -> int:
    """Draw the first `span` columns of `text`, which is UTF-8, with its top left at `x`, `y`.

    `sheet` has glyphs of `width` by `height` for the code points from the space to `last`.
    `style` adds up from 1 to light their pixels, 2 to invert them then, and 4 to turn the frame.
    A character that the sheet lacks stops it, and it gives 1. With 8 in `style`, a ? is drawn.
    """
    rows = (height + 7) >> 3
    light = 0 - (style & 1)
    invert = 0 - (style >> 1 & 1)
    turned = style & 4
    for row in range(rows):
        mask = 0xFF if height >= 8 * row + 8 else (1 << (height & 7)) - 1
        top = 56 - y - 8 * row if turned else y + 8 * row
        at = source = glyph_end = 0
        for column in range(x, x + span):
            if source == glyph_end:
                code = text[at]
                at += 1
                if code >= 0xC0:
                    more = 1 if code < 0xE0 else 2 if code < 0xF0 else 3
                    code &= 0x3F >> more
                    for _ in range(more):
                        code = code << 6 | text[at] & 0x3F
                        at += 1
                    # The euro sign and the arrow are kept in place of two control codes.
                    code = 0x80 if code == 0x20AC else 0x81 if code == 0x2192 else code
                if code < 0x20 or code > last:
                    if not style & 8:
                        return 1
                    code = 0x3F
                source = ((code - 0x20) * rows + row) * width
                glyph_end = source + width
            bits = sheet[source] & mask
            source += 1
            if bits and not column >> 7:
                if turned:
                    bits = (bits & 0x0F) << 4 | bits >> 4
                    bits = (bits & 0x33) << 2 | bits >> 2 & 0x33
                    bits = (bits & 0x55) << 1 | bits >> 1 & 0x55
                to = (top >> 3 << 7) + (127 - column if turned else column)
                bits <<= top & 7
                while bits:
                    if not to >> 10:
                        frame[to] = ((frame[to] | bits & light) ^ bits & invert) & 0xFF  # type: ignore[index]
                    bits >>= 8
                    to += 128
    return 0
