"""Fails when text is written over other text, which `Pane.write` itself cannot know."""

import contextlib
import re
from unittest import mock

from facedown.draw.font import SMALL
from facedown.draw.pane import ROWS, WIDTH, Pane
from facedown.play.choose import Choose
from facedown.ui.console import Console

_TIMER = re.compile(r"\d+:\d\d|Time!")  # which is meant to cover a caption


@contextlib.contextmanager
def no_overlaps():
    """In a redraw, no ink may be covered. After it, only by rewriting the very same place."""
    write = Pane.write
    places, drawing = set(), []

    def from_blank(draw):
        def checked(owner):
            places.clear()
            drawing.append(owner)
            try:
                return draw(owner)
            finally:
                drawing.pop()

        return checked

    def checked_write(pane, row, text, align=0, font=SMALL, style=0):
        x = WIDTH - pane.x - pane.width if pane.turned else pane.x
        for line in range(pane.top + row, min(ROWS, pane.top + row + font.rows)):
            page = ROWS - 1 - line if pane.turned else line
            place = (id(pane.pages), page, x, pane.width)
            if any(pane.pages[page][x : x + pane.width]) and not _TIMER.fullmatch(text):
                assert place in places and not drawing, f"{text!r} covers other text"
            places.add(place)
        write(pane, row, text, align, font, style)

    with (
        mock.patch.object(Pane, "write", checked_write),
        mock.patch.object(Console, "redraw", from_blank(Console.redraw)),
        mock.patch.object(Choose, "_draw_backdrop", from_blank(Choose._draw_backdrop)),
    ):
        yield
