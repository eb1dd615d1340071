"""A table whose cells are shaded by their values."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from facedown_host.charts.axes import THEORY_ENTRY, draw_heading
from facedown_host.charts.canvas import BLUE, INK, LINE, THEORY, Canvas, fitted, width_of

Place = tuple[int, int]  # a row and a column


@dataclass(frozen=True)
class Grid:
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float | None]]  # by row. The higher, the darker.
    texts: Sequence[Sequence[str]]
    down: str = ""  # what the rows are
    across: str = ""  # what the columns are
    marked: Collection[Place] = ()  # drawn with a border
    theory: Collection[Place] = ()

    def draw(self, canvas: Canvas) -> None:
        top = draw_heading(canvas, self.down, [THEORY_ENTRY] if self.theory else []) + 8
        names = [fitted(name, canvas.width * 0.3)[0] for name in self.rows]
        left = max(map(width_of, names)) + 24
        width = (canvas.width - left - 2) / len(self.columns)
        heads = [fitted(name, width, 2) for name in self.columns]
        bottom = canvas.height - 8 - LINE * (max(map(len, heads)) + bool(self.across))
        height = (bottom - top) / len(self.rows)
        known = [value for row in self.values for value in row if value is not None]
        low, high = min([0, *known]), max(known, default=1)
        widest = max(1, *(width_of(text, 1) for row in self.texts for text in row))
        size = min(34, (width - 8) / widest, height * 0.7)

        for row, name in enumerate(names):
            y = top + height * row
            canvas.text(left - 12, y + height / 2, name, "end")
            for column, value in enumerate(self.values[row]):
                x = left + width * column
                cell = x + 2, y + 2, width - 4, height - 4
                if value is not None:
                    depth = (value - low) / (high - low or 1)
                    canvas.box(*cell, fill=BLUE, opacity=0.08 + 0.67 * depth)
                if (row, column) in self.marked:
                    canvas.box(*cell, fill="none", stroke=INK, stroke_width=3)
                if (row, column) in self.theory:
                    with canvas.group(class_="theory"):
                        canvas.box(*cell, fill="none", stroke=THEORY, stroke_width=4)
                        canvas.diamond(x + 4, y + 4, reach=8)
                if text := self.texts[row][column]:
                    canvas.text(x + width / 2, y + height / 2, text, font_size=size)
        for column, lines in enumerate(heads):
            for place, line in enumerate(lines):
                canvas.text(left + width * (column + 0.5), bottom + 20 + LINE * place, line)
        across = fitted(self.across, canvas.width - left)[0]
        canvas.caption((left + canvas.width) / 2, canvas.height - LINE / 2, across)
