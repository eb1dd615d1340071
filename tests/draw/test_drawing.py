"""The drawing routine, against Pillow's pasting of the same glyph sheets."""

import random
import runpy
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from facedown.draw.font import LARGE, MEDIUM, SMALL
from facedown.draw.pane import DARK, FRAME_BYTES, INVERT, LEFT, LIT, Pane
from facedown_sim.pictures import bitmap
from facedown_sim.reading import read_text

FONTS = Path(__file__).parents[2] / "firmware" / "fonts"
SAMPLES = [(SMALL, "small", "Żółć 12"), (MEDIUM, "medium", "Añejo"), (LARGE, "large", "Señal")]
MIXES = {LIT: ImageChops.logical_or, INVERT: ImageChops.logical_xor}
MIXES[DARK] = lambda ground, ink: ImageChops.logical_xor(ImageChops.logical_or(ground, ink), ink)


def pasted(font, name, text, x, y):
    sheet, picture = Image.open(FONTS / f"{name}.png").convert("1"), Image.new("1", (128, 64))
    for place, letter in enumerate(text):
        row, column = divmod(ord(letter) - 0x20, 32)
        left, top = column * font.width, row * font.height
        glyph = sheet.crop((left, top, left + font.width, top + font.height))
        picture.paste(glyph, (x + place * font.width, y - font.above))
    return picture


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("font, name, text", SAMPLES)
def test_text_lands_anywhere_in_any_ink_and_is_cut_at_the_edges(font, name, text, turned):
    dice = random.Random(1)
    for _ in range(60):
        x, y, ink = dice.randrange(-40, 140), dice.randrange(-20, 80), dice.choice(list(MIXES))
        frame = bytearray(dice.randbytes(FRAME_BYTES))
        expected = MIXES[ink](bitmap(frame), pasted(font, name, text, x, y).rotate(180 * turned))
        Pane(frame, turned).text(x, y, text, LEFT, font, ink)
        assert bitmap(frame).tobytes() == expected.tobytes()


@pytest.mark.parametrize("turned", [False, True])
def test_a_fill_covers_just_its_rectangle(turned):
    dice = random.Random(1)
    for _ in range(60):
        x, y, width, height = (dice.randrange(limit) for limit in (128, 64, 129, 65))
        frame, expected = bytearray(FRAME_BYTES), Image.new("1", (128, 64))
        expected.paste(1, (x, y, x + width, y + height))
        Pane(frame, turned).fill(x, y, width, height)
        assert bitmap(frame).tobytes() == expected.rotate(180 * turned).tobytes()


def test_a_letter_that_the_font_lacks_is_a_question_mark():
    frame = bytearray(FRAME_BYTES)
    Pane(frame).text(3, 21, "Tea 桌🎲\t 5€ → ok")
    assert read_text(bytes(frame)) == "Tea ??? 5€ → ok"


def test_the_glyph_module_is_current():
    maker = runpy.run_path(str(FONTS / "make_glyphs.py"))
    assert all(path.read_text() == source for path, source in maker["module_sources"]().items())
