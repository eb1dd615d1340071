"""The standings as a picture, for a slide or a handout."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from facedown_host.analysis.charts import BLUE, save_figure
from facedown_host.analysis.tournament.standings import Standings, written


def save_chart(standings: Standings, path: Path) -> None:
    names = standings.ranked
    places = range(len(names))
    size = (7 + 0.6 * len(names), 1.6 + 0.45 * len(names))
    figure = Figure(figsize=size, layout="constrained")
    bars, grid = figure.subplots(1, 2, sharey=True, width_ratios=[4, 0.6 * len(names) + 1])
    figure.suptitle(standings.heading, fontweight="bold", parse_math=False)

    totals = [standings.totals[name] for name in names]
    drawn = bars.barh(places, list(map(float, totals)), color=BLUE)
    bars.bar_label(drawn, list(map(written, totals)), padding=3)
    bars.set_yticks(places, [f"{name}  {place + 1}" for place, name in enumerate(names)])
    bars.set_xlabel(f"Total {standings.unit}", parse_math=False)
    bars.margins(x=0.15)
    bars.spines[["top", "right"]].set_visible(False)

    earned = np.full((len(names), len(names)), np.nan)
    for (own, other), chips in standings.against.items():
        row, column = names.index(own), names.index(other)
        earned[row, column] = chips
        grid.text(column, row, written(chips), ha="center", va="center", fontsize=9)
    grid.imshow(earned, cmap="Blues", alpha=0.55, aspect="auto")
    grid.set_xticks(places, [str(place + 1) for place in places])
    grid.set_xlabel("Earned against")
    grid.tick_params(length=0)
    grid.spines[:].set_visible(False)

    save_figure(figure, path)
