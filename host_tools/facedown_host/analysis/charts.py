"""What the charts of an analysis and of a tournament share."""

import warnings
from pathlib import Path

from matplotlib.figure import Figure

BLUE = "#2b6a99"


def save_figure(figure: Figure, path: Path) -> None:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a label in a script that the font lacks
        figure.savefig(path, dpi=120)
