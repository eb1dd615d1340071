"""A few screens as text, read back from their pixels."""

from collections.abc import Iterable

from rich import box
from rich.columns import Columns
from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from facedown.draw.font import COLUMNS, SMALL
from facedown.draw.pane import ROWS
from facedown_host.preview.trial import Sample
from facedown_sim.reading import read_lines

_SHOWN = ("rules", "round 1", "reveal")
_WIDTH = COLUMNS + 5  # a key's badge, `[1]`, takes one more letter here than on the display


def print_preview(views: Iterable[Sample]) -> None:
    """The first of each kind. It takes no more views than it needs."""
    frames: dict[str, bytes] = {}
    pages = 0
    for view in views:
        if view.name == "rules":
            pages += 1
            if pages == 2:  # the first is much the same for every game
                frames[view.name] = view.frame
        elif view.name in _SHOWN:
            frames.setdefault(view.name, view.frame)
        if view.name == _SHOWN[-1]:
            break
    panels = [
        Panel(Text(_as_text(frame), no_wrap=True), box.SQUARE, title=name, expand=False)
        for name, frame in frames.items()
    ]
    Console().print(Columns(panels))


def _as_text(frame: bytes) -> str:
    lines = []
    for runs in read_lines(frame):
        line = ""
        for run in runs:
            column = run.x * _WIDTH // (COLUMNS * SMALL.width + 20)
            line = (line and line + " ").ljust(column) + run.text
        lines.append(line)
    return "\n".join(line.ljust(_WIDTH) for line in lines + [""] * (ROWS - len(lines)))
