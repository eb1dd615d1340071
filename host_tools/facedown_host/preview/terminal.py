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
from facedown_sim.reading import read_runs

_SHOWN = ("rules", "round 1", "reveal")
_WIDTH = COLUMNS + 5  # a key's badge, `[1]`, takes one more letter here than on the display


def print_preview(views: Iterable[Sample]) -> None:
    """The first of each kind. It takes no more views than it needs."""
    frames: dict[str, bytes] = {}
    for view in views:
        if view.name == "rules" and frames:
            frames["table"] = view.frame  # the last of those pages
        if view.name in _SHOWN:
            frames.setdefault(view.name, view.frame)
        if view.name == _SHOWN[-1]:
            break
    panels = [
        Panel(Text(_as_text(frame), no_wrap=True), box.SQUARE, title=name, expand=False)
        for name, frame in frames.items()
    ]
    Console().print(Columns(panels))


def _as_text(frame: bytes) -> str:
    lines = [""] * ROWS
    runs = read_runs(frame)
    face_to_face = len({run.turned for run in runs}) > 1
    for run in runs:  # the far player's half is shown the right way up
        row = run.row - ROWS // 2 if run.turned and face_to_face else run.row
        column = run.x * _WIDTH // (COLUMNS * SMALL.width + 20)
        lines[row] = (lines[row] and lines[row] + " ").ljust(column) + run.text
    return "\n".join(line.ljust(_WIDTH) for line in lines)
