"""Reads a PDF back with PDFium, which shares no code with the library that wrote it."""

from pathlib import Path

from PIL import Image
from pypdfium2 import PdfDocument


def page_texts(pdf: bytes | str | Path) -> list[str]:
    with PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_bounded() for page in document]


def page_picture(pdf: bytes | str | Path, number: int, dpi: float) -> Image.Image:
    """The page in shades of grey. Pages count from 1."""
    with PdfDocument(pdf) as document:
        return document[number - 1].render(scale=dpi / 72).to_pil().convert("L")
