"""The picture in the window: the device from above. It is never told which key is down.

Places are given as in a window of the usual `SIZE`, and are scaled as they are drawn.
"""

import math

import pygame
from pygame import Rect

from facedown_sim.hardware.panel import Panel
from facedown_sim.keyboard import BLOCKS, BUTTONS, KEYPAD, LIFT_HOOD_NAMES
from facedown_sim.pictures import GLASS, LIGHT, bitmap

Colour = tuple[int, int, int]
SIZE = (1180, 560)
_FELT, _CASE, _EDGE = (30, 72, 62), (226, 220, 206), (168, 160, 144)
_HOOD, _ROOF, _CAP = (40, 42, 50), (64, 67, 78), (240, 238, 232)
_INK, _FAINT, _CHALK = (36, 38, 44), (104, 98, 88), (196, 222, 210)
_KEY_COLOURS = {"*": (196, 78, 66), "#": (52, 140, 92)}
_DIGIT_COLOUR, _LED_COLOUR = (62, 110, 176), (90, 230, 110)
_MIDDLE = SIZE[0] // 2
_OLED = Rect(0, 0, 640, 320).move_to(center=(_MIDDLE, 226))
_HOODS = (Rect(36, 56, 204, 424), Rect(SIZE[0] - 240, 56, 204, 424))
_HELP = (
    "Press the keyboard key printed under each pad key, or click it.",
    "A number chooses.   # locks.   * takes back.   Hold * to pause.",
)


class Scene:
    """The device as large as fits a window of `size`, in the middle of it."""

    def __init__(self, size: tuple[int, int], digits: int, has_private: bool) -> None:
        self.size = size
        self.zoom = min(size[0] / SIZE[0], size[1] / SIZE[1])
        self.margin = (pygame.Vector2(size) - self.zoom * pygame.Vector2(SIZE)) / 2
        self.fonts = {
            height: pygame.font.Font(None, max(6, round(height * self.zoom)))
            for height in (20, 24, 30, 40)
        }
        self.keys: list[tuple[Rect, int, str]] = []
        self.ground = ground = pygame.Surface(size)
        ground.fill(_FELT)
        case = Rect(16, 30, SIZE[0] - 32, 476)
        self._box(ground, _EDGE, case.move(0, 7), 26)
        self._box(ground, _CASE, case, 26)
        self._box(ground, GLASS, _OLED.inflate(28, 28), 10)
        for row, line in enumerate(_HELP):
            self._print(ground, line, 24, _FAINT if row else _INK, (_MIDDLE, 426 + 27 * row))
        footnote = "F5 cuts the power and restores it.   Esc quits."
        self._print(ground, footnote, 20, _CHALK, (_MIDDLE, 537))
        for seat in (0, 1):
            self._draw_pad(seat, KEYPAD if digits == 10 else BUTTONS, has_private)

    def key_at(self, point: tuple[int, int]) -> tuple[int, str] | None:
        return next(((seat, key) for cap, seat, key in self.keys if cap.collidepoint(point)), None)

    def draw(
        self, target: pygame.Surface, panels: list[Panel], lifted: set[int], led: bool, typist: int
    ) -> None:
        """A seat's private display shows only while its hood is `lifted`."""
        target.blit(self.ground, (0, 0))
        self._show(target, panels[0], _OLED)
        self._box(target, _LED_COLOUR if led else _EDGE, Rect(_OLED.right, 36, 10, 10), 5)
        note = f"Typing # or * presses it on Player {'AB'[typist]}'s pad."
        self._print(target, note, 24, _FAINT, (_MIDDLE, 480))
        for seat in lifted if len(panels) > 1 else ():
            place = Rect(0, 0, 256, 128).move_to(midtop=_HOODS[seat].move(0, -14).midtop)
            self._box(target, GLASS, place.inflate(12, 12), 6)
            self._show(target, panels[1 + seat], place)

    def _draw_pad(self, seat: int, layout: tuple[str, ...], has_private: bool) -> None:
        ground, hood = self.ground, _HOODS[seat]
        self._box(ground, _HOOD, hood, 16)
        self._box(ground, _ROOF, Rect(hood.topleft, (hood.width, 104)), 16)
        self._print(ground, f"Player {'AB'[seat]}", 40, _CAP, (hood.centerx, hood.top + 40))
        note = (
            f"Hold {LIFT_HOOD_NAMES[seat]} for your display"
            if has_private
            else "Presses stay hidden"
        )
        self._print(ground, note, 20, _CHALK, (hood.centerx, hood.top + 76))
        for row, (keys, caps) in enumerate(zip(layout, BLOCKS[seat], strict=True)):
            for column, (key, cap) in enumerate(zip(keys, caps, strict=True)):
                place = Rect(hood.left + 14 + 61 * column, hood.top + 118 + 75 * row, 54, 66)
                if key != " ":
                    self._draw_key(place, key, cap)
                    self.keys.append((self._scaled(place), seat, key))

    def _draw_key(self, place: Rect, key: str, cap: str) -> None:
        ground = self.ground
        self._box(ground, _KEY_COLOURS.get(key, _DIGIT_COLOUR), place, 8)
        self._print(ground, key, 40, _CAP, (place.centerx, place.top + (28 if key == "*" else 22)))
        label = Rect(0, 0, 26, 21).move_to(midbottom=(place.centerx, place.bottom - 4))
        self._box(ground, _CAP, label, 4)
        self._print(ground, cap, 30 if cap in ",." else 20, _INK, label.center)

    def _scaled(self, place: Rect) -> Rect:
        corner = self.margin + self.zoom * pygame.Vector2(place.topleft)
        return Rect(round(corner), round(self.zoom * pygame.Vector2(place.size)))

    def _box(self, target: pygame.Surface, colour: Colour, place: Rect, corner: int) -> None:
        pygame.draw.rect(target, colour, self._scaled(place), 0, round(corner * self.zoom))

    def _print(
        self, target: pygame.Surface, text: str, size: int, colour: Colour, centre: tuple[int, int]
    ) -> None:
        words = self.fonts[size].render(text, True, colour)
        target.blit(words, words.get_rect(center=self._scaled(Rect(centre, (0, 0))).topleft))

    def _show(self, target: pygame.Surface, panel: Panel, place: Rect) -> None:
        """Enlarge by a whole number and then shrink to fit, so that pixels stay sharp and even."""
        place = self._scaled(place)
        picture = bitmap(panel.frame()).convert("L")
        glass = pygame.image.frombytes(picture.tobytes(), picture.size, "P")
        glow = 0.35 + 0.65 * (panel.contrast / 255) ** 0.35
        glass.set_palette([GLASS] + [tuple(int(part * glow) for part in LIGHT)] * 255)
        glass = pygame.transform.scale_by(glass.convert(32), math.ceil(place.width / picture.width))
        target.blit(pygame.transform.smoothscale(glass, place.size), place)
