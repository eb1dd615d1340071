"""The things to cut out, at true size: pad overlays and cards."""

import re
from collections.abc import Mapping

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from facedown.draw.font import BADGE_FACES
from facedown_host.making.kit.size import BREADBOARD, Size
from facedown_host.making.printing.pieces import Card
from facedown_host.making.printing.styles import BOLD, PLAIN, Box, draw_fitted

# In millimetres.
CARD = (44, 60)
KEYPAD_BORDER = (5, 4)  # round the keys, which share the rest evenly
SWITCH_PITCH = 7 * 2.54  # seven of a breadboard's holes, both along it and across its groove
SWITCH_HOLE = 8
SCALE_BAR = 100
KEYPAD_ROWS = ("123", "456", "789", "*0#")
BUTTON_ROWS = ("0123", "45*#")
_CONTROLS = {"*": "Clear", "#": "Lock"}


def _on_key(digit: int, labels: list[str]) -> str:
    """A key shows its digit anyway, so a number card's label need not repeat it."""
    short = [re.sub(rf"^{digit}( (?=\D+$)|$)", "", label) for label in labels]
    return " /\n".join(filter(None, short)).replace(", ", ",\n") or str(digit)


def _on_card(label: str) -> str:
    return re.sub(r"^(\d+) (?=\D+$)", "\\1\n", label).replace(", ", ",\n")


class _Cutout(Flowable):  # type: ignore[misc]
    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = width * mm, height * mm

    def outline(self) -> None:
        self.canv.setLineWidth(0.5)
        self.canv.rect(0, 0, self.width, self.height)

    def text(self, words: str, box: Box, size: float, font: str = BOLD) -> None:
        x, y, width, height = box
        draw_fitted(self.canv, words, (x * mm, y * mm, width * mm, height * mm), size, font)


class _Overlay(_Cutout):
    def __init__(
        self, width: float, height: float, caption: str, labels: Mapping[int, list[str]]
    ) -> None:
        super().__init__(width, height)
        self.caption = caption
        named = {BADGE_FACES[key]: _on_key(key, own) for key, own in labels.items()}
        self.labels = named | _CONTROLS


class KeypadOverlay(_Overlay):
    """Lies on a membrane keypad, which is pressed through it."""

    def __init__(self, caption: str, labels: Mapping[int, list[str]]) -> None:
        super().__init__(Size.pad_width, Size.pad_length, caption, labels)

    def draw(self) -> None:
        self.outline()
        left, bottom = KEYPAD_BORDER
        across, down = (Size.pad_width - 2 * left) / 3, (Size.pad_length - 2 * bottom) / 4
        self.text(self.caption, (left, Size.pad_length - bottom, 3 * across, bottom), 7, PLAIN)
        for row, faces in enumerate(KEYPAD_ROWS):
            for column, face in enumerate(faces):
                x, y = left + column * across + 0.5, bottom + (3 - row) * down + 0.5
                self._key(face, (x, y, across - 1, down - 1))

    def _key(self, face: str, box: Box) -> None:
        x, y, width, height = box
        label = self.labels.get(face, "")
        self.canv.setStrokeGray(0 if label else 0.75)
        self.canv.setLineWidth(1 if label else 0.5)
        self.canv.roundRect(x * mm, y * mm, width * mm, height * mm, 2 * mm)
        if label in ("", face):
            self.text(face, box, 20 if label else 8, BOLD if label else PLAIN)
        else:
            self.text(face, (x, y + height - 4, width, 4), 8, PLAIN)
            self.text(label, (x + 0.7, y + 0.7, width - 1.4, height - 4.5), 12)


class ButtonOverlay(_Overlay):
    """Lies on a breadboard, with a hole for each switch."""

    def __init__(self, caption: str, labels: Mapping[int, list[str]]) -> None:
        super().__init__(BREADBOARD[0], BREADBOARD[1], caption, labels)

    def draw(self) -> None:
        self.outline()
        length, width = BREADBOARD[:2]
        self.text(self.caption, (4, width / 2 - 2.5, length - 8, 5), 7, PLAIN)
        room = (width - SWITCH_PITCH - SWITCH_HOLE) / 2 - 2
        for faces, side in zip(BUTTON_ROWS, (1, -1), strict=True):
            for column, face in enumerate(faces):
                x = length / 2 + (column - 1.5) * SWITCH_PITCH
                y = width / 2 + side * SWITCH_PITCH / 2
                self._hole(x, y)
                label = self.labels.get(face, "")
                self.text(face, (x - SWITCH_HOLE / 2 - 4, y - 2, 4, 4), 8, PLAIN)
                middle = y + side * (SWITCH_HOLE / 2 + 1 + room / 2)
                box = (x - SWITCH_PITCH / 2 + 0.5, middle - room / 2, SWITCH_PITCH - 1, room)
                self.text(label, box, 11)

    def _hole(self, x: float, y: float) -> None:
        left, low, side = (x - SWITCH_HOLE / 2) * mm, (y - SWITCH_HOLE / 2) * mm, SWITCH_HOLE * mm
        self.canv.rect(left, low, side, side)
        self.canv.line(left, low, left + side, low + side)
        self.canv.line(left, low + side, left + side, low)


class CardFace(_Cutout):
    def __init__(self, card: Card, title: str, pair: str) -> None:
        super().__init__(*CARD)
        self.card, self.title, self.pair = card, title, pair

    def draw(self) -> None:
        self.outline()
        width, height = CARD
        self.canv.setStrokeGray(0.7)
        self.canv.roundRect(2 * mm, 2 * mm, (width - 4) * mm, (height - 4) * mm, 2.5 * mm)
        self.text(self.title, (3, height - 10, width - 6, 7), 8, PLAIN)
        size = 48 if len(self.card.face) < 3 else 17 if ", " in self.card.face else 22
        self.text(_on_card(self.card.face), (4, 12, width - 8, height - 24), size)
        owner = " · ".join(filter(None, (self.pair, self.card.owner)))
        self.text(owner, (3, 3, width - 6, 7), 8, PLAIN)


class ScaleBar(_Cutout):
    def __init__(self) -> None:
        super().__init__(SCALE_BAR, 9)

    def draw(self) -> None:
        for step in range(0, SCALE_BAR, 10):
            self.canv.rect(step * mm, 6 * mm, 10 * mm, 3 * mm, fill=step % 20 == 0)
        advice = f"This bar must measure {SCALE_BAR} mm. Print at actual size."
        self.text(advice, (0, 0, SCALE_BAR, 5), 8, PLAIN)
