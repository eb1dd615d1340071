"""A chart as a file of its own, for a slide or a handout."""

import io
from dataclasses import dataclass

import resvg_py
from PIL import Image

from facedown_host.charts import FONTS
from facedown_host.charts.canvas import Canvas, Chart, fitted, svg

_MARGIN, _TITLE = 20, 26
_ZOOM = {".png": 1.5, ".pdf": 3}


@dataclass(frozen=True)
class _Page:
    title: str
    charts: tuple[Chart, ...]

    def draw(self, canvas: Canvas) -> None:
        canvas.add("rect", width=canvas.width, height=canvas.height, fill="white")
        title = fitted(self.title, canvas.width - 2 * _MARGIN, size=1.1 * _TITLE)[0]
        canvas.text(_MARGIN, _MARGIN + 12, title, "start", font_size=_TITLE, font_weight="bold")
        top = 2 * _MARGIN + _TITLE
        size = canvas.width - 2 * _MARGIN, canvas.height - top - _MARGIN
        canvas.abreast(self.charts, _MARGIN, top, *size)


def picture(*charts: Chart, title: str, suffix: str, width: int = 1000, height: int = 560) -> bytes:
    """The charts under a title, as a `.svg`, `.png` or `.pdf` file holds them."""
    drawing = svg(_Page(title, charts), label=title, width=width, height=height)
    if (suffix := suffix.lower()) == ".svg":
        return drawing.encode()
    png = resvg_py.svg_to_bytes(
        drawing, zoom=_ZOOM[suffix], font_dirs=[str(FONTS)], sans_serif_family="DejaVu Sans"
    )
    if suffix == ".png":
        return png
    pdf = io.BytesIO()
    Image.open(io.BytesIO(png)).convert("RGB").save(pdf, "PDF", resolution=300, quality=95)
    return pdf.getvalue()
