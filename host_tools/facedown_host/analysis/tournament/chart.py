"""The standings as a picture, for a slide or a handout."""

from facedown_host.analysis.tournament.standings import Standings, written
from facedown_host.charts.grid import Grid
from facedown_host.charts.picture import picture
from facedown_host.charts.series import Bars


def standings_picture(standings: Standings, suffix: str) -> bytes:
    names, places = standings.ranked, [str(n + 1) for n in range(len(standings.ranked))]
    totals = [standings.totals[name] for name in names]
    ranked = [f"{name} ({place})" for name, place in zip(names, places, strict=True)]
    bars = Bars(
        ranked, list(map(float, totals)), f"Total {standings.unit}", list(map(written, totals))
    )
    earned = [[standings.against.get((own, other)) for other in names] for own in names]
    values = [[None if chips is None else float(chips) for chips in row] for row in earned]
    texts = [["" if chips is None else f" {written(chips)} " for chips in row] for row in earned]
    grid = Grid(places, places, values, texts, "What each earned", "against each")
    size = {"width": max(1100, 150 * len(names)), "height": 220 + 46 * len(names)}
    return picture(bars, grid, title=standings.heading, suffix=suffix, **size)
