"""Type for the PDF. Its standard fonts lack most accents, so DejaVu Sans is embedded."""

import functools
import unicodedata
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from facedown_host.charts import FONTS

PLAIN, BOLD = "DejaVuSans", "DejaVuSans-Bold"
TITLE = ParagraphStyle("title", fontName=BOLD, fontSize=24, leading=29, spaceAfter=10)
HEADING = ParagraphStyle(
    "heading", fontName=BOLD, fontSize=13, leading=16, spaceBefore=12, spaceAfter=5, keepWithNext=1
)
BODY = ParagraphStyle("body", fontName=PLAIN, fontSize=11, leading=15, spaceAfter=6)
SMALL = ParagraphStyle("small", fontName=PLAIN, fontSize=9, leading=12, spaceAfter=6)
CELL = ParagraphStyle("cell", fontName=PLAIN, fontSize=10, leading=12, alignment=TA_CENTER)
SHADE, RULE = Color(0.93, 0.93, 0.93), Color(0.55, 0.55, 0.55)
WIDTH = 176 * mm  # fits either paper
_SMALLEST = 3.0

Box = tuple[float, float, float, float]  # x, y, width, height


@functools.cache
def load_fonts() -> None:
    for name in (PLAIN, BOLD):
        pdfmetrics.registerFont(TTFont(name, str(FONTS / f"{name}.ttf")))
    pdfmetrics.registerFontFamily(PLAIN, bold=BOLD)


def cell_styles(size: float) -> tuple[ParagraphStyle, ParagraphStyle]:
    """For a table's cells, and for its headings."""
    plain = ParagraphStyle("cell", CELL, fontSize=size, leading=size * 1.2)
    return plain, ParagraphStyle("head", plain, fontName=BOLD)


def unprintable(text: str) -> list[str]:
    """The letters that the font lacks, and those that run right to left: they print reversed."""
    load_fonts()
    known = pdfmetrics.getFont(PLAIN).face.charToGlyph
    letters = (c for c in dict.fromkeys(text) if not c.isspace())
    return [
        c for c in letters if ord(c) not in known or unicodedata.bidirectional(c) in ("R", "AL")
    ]


def paragraph(text: str, style: ParagraphStyle = BODY) -> Paragraph:
    """A paragraph of users' text, which is never read as markup."""
    return Paragraph(escape(text).replace("\n", "<br/>"), style)


def draw_fitted(canvas: Canvas, text: str, box: Box, size: float, font: str = BOLD) -> None:
    """Centre the text in the box, as large as fits up to `size`, breaking no word if possible."""
    x, y, width, height = box
    while True:
        style = ParagraphStyle("fit", CELL, fontName=font, fontSize=size, leading=size * 1.12)
        block = paragraph(text, style)
        unbroken = block.minWidth() <= width
        tall = block.wrap(width, height)[1]
        if (unbroken and tall <= height) or size <= _SMALLEST:
            break
        size *= 0.93
    block.drawOn(canvas, x, y + (height - tall) / 2 + size * 0.12)
