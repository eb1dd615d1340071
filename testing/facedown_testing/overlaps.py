"""Fails when text or a sprite is drawn over other ink, off the display or cut short."""

import contextlib
from unittest import mock

from facedown.draw.font import SMALL
from facedown.draw.pane import DARK, HEIGHT, INVERT, LEFT, LIT, WIDTH, Pane


def _pixels(pane, x, y, width, height):
    """The set of the values in a rectangle of `pane`."""
    left, top = pane.x + x, pane.y + y
    assert 0 <= left <= WIDTH - width and 0 <= top <= HEIGHT - height, "is off the display"
    if pane.turn:
        left, top = WIDTH - left - width, HEIGHT - top - height
    rows = (1 << height) - 1
    found = {
        int.from_bytes(pane.frame[at::WIDTH], "little") >> top & rows
        for at in range(left, left + width)
    }
    return {"dark" if bits == 0 else "lit" if bits == rows else "inked" for bits in found}


@contextlib.contextmanager
def no_overlaps():
    write, stamp, write_lines = Pane.text, Pane.sprite, Pane.lines

    def lines(pane, y, rows, *style):
        assert all(len(row) <= pane.columns for row in rows), f"{rows!r} is cut off"
        write_lines(pane, y, rows, *style)

    def text(pane, x, y, words, align=LEFT, font=SMALL, ink=LIT):
        if shown := words.strip(" "):
            span = font.width * len(words)
            left = x - (span - (align == 1)) * align // 2 + font.width * words.index(shown)
            under = _pixels(pane, left, y, font.width * len(shown) - 1, font.capitals)
            assert under == {"lit" if ink == DARK else "dark"}, f"{words!r} covers other ink"
        write(pane, x, y, words, align, font, ink)

    def sprite(pane, x, y, picture, ink=LIT, rows=0):
        if ink == INVERT:  # a chip on its way, which may pass over anything
            return stamp(pane, x, y, picture, ink, rows)
        under = _pixels(pane, x, y, picture[0], rows or picture[1])
        assert under == {"lit" if ink == DARK else "dark"}, "a sprite covers other ink"
        return stamp(pane, x, y, picture, ink, rows)

    with mock.patch.multiple(Pane, text=text, sprite=sprite, lines=lines):
        yield
