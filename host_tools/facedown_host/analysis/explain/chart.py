"""A round's outcomes as points: one player's payout across, the other's up."""

import textwrap
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from facedown.rules.state import A, B
from facedown_host.analysis.charts import BLUE, save_figure
from facedown_host.analysis.explain.chips import first_choice
from facedown_host.analysis.explain.findings import Findings
from facedown_host.analysis.explain.trilemma import TrilemmaFindings
from facedown_host.analysis.table import Pair, unbeaten
from facedown_host.common.errors import UserError

_MOST_LABELS = 20
_GREY, _ORANGE = "#8a8f98", "#d9730d"


def save_chart(games: list[Findings], path: Path) -> None:
    figure = Figure(figsize=(6.4 * len(games), 6.4), layout="constrained")
    panels = figure.subplots(1, len(games), sharex=True, sharey=True, squeeze=False)[0]
    for axes, found, when in zip(panels, games, ("Before: ", "After: "), strict=False):
        _draw(axes, found, (when if len(games) > 1 else "") + found.game.title)
    key = panels[0].get_legend_handles_labels()
    figure.legend(*key, loc="outside lower center", ncols=4, fontsize=9, columnspacing=1.2)
    save_figure(figure, path)


def _draw(axes: Axes, found: Findings, title: str) -> None:
    words = found.words
    outcomes, predicted, scope = _points(found)
    if not outcomes:
        raise UserError(f"{found.game.source}: was not solved, so there is no chart of it.")

    def place(gains: list[Pair]) -> tuple[list[float], list[float]]:
        a, b = ([float(words.sign * pair[role]) for pair in gains] for role in (A, B))
        return a, b

    best = unbeaten(outcomes)
    axes.scatter(*place([p for p in outcomes if p not in best]), color=_GREY, label="Outcome")
    axes.scatter(*place(best), color=BLUE, label="Pareto-best")
    axes.scatter(
        *place(predicted), s=260, fc="none", ec=_ORANGE, lw=2, label="Equilibrium, on average"
    )
    if found.guarantees and not (found.solution and found.solution.is_linked):
        (across,), (up,) = place([found.guarantees])
        axes.axvline(across, color=_GREY, ls=":", zorder=0, label="Guaranteed")
        axes.axhline(up, color=_GREY, ls=":", zorder=0)
    for gains, names in outcomes.items() if len(outcomes) <= _MOST_LABELS else ():
        (x,), (y,) = place([gains])
        lines = names if len(names) <= 3 else [*names[:2], f"and {len(names) - 2} more"]
        label = "\n".join(textwrap.shorten(line, 40, placeholder="...") for line in lines)
        axes.annotate(
            label,
            (x, y),
            (0, 12),
            bbox={"fc": "white", "ec": "none", "pad": 0.5},
            textcoords="offset points",
            ha="center",
            size=8,
            parse_math=False,
        )
    better = " (less is better)" if words.sign < 0 else ""
    axes.set_xlabel(f"{words.titles[A]}: {words.chips}{better}", parse_math=False)
    axes.set_ylabel(f"{words.titles[B]}: {words.chips}{better}", parse_math=False)
    axes.set_title(f"{title}\n{scope}", parse_math=False)
    axes.margins(0.16)
    axes.spines[["top", "right"]].set_visible(False)


def _points(found: Findings) -> tuple[dict[Pair, list[str]], list[Pair], str]:
    """The outcomes with the choices that give them, theory's payouts, and what they cover."""
    words, solution, solved = found.words, found.solution, found.solved
    outcomes: dict[Pair, list[str]] = {}
    predicted, scope = [], "Outcomes of a round"
    if isinstance(found, TrilemmaFindings):
        scope = "Outcomes of the first phase"
    elif solution and solved and solution.is_linked:
        solved, scope = first_choice(solution), "Outcomes of round 1, with best play afterwards"
    if solved:
        table, predicted = solved.table, [worth for _, worth in solved.equilibria]
        for a, b in table.cells:
            name = f"{words.label(table.choices[A][a])} v {words.label(table.choices[B][b])}"
            outcomes.setdefault(table[a, b], []).append(name)
    elif solution:
        tree = solution.trees[0]
        scope = "Outcomes of round 1 alone" if solution.is_linked else scope
        for leaf in tree.leaves():
            chosen = [move for state, move in leaf.path if state.movers()]
            name = ", ".join(" v ".join(map(words.label, move)) for move in chosen)
            if name not in outcomes.setdefault(leaf.gain, []):
                outcomes[leaf.gain].append(name)
        predicted = [answer.paid(tree) for answer in solution.rounds[0].answers]
    return outcomes, predicted, scope
