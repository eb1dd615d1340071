"""A round's outcomes as points: one player's payout across, the other's up."""

from collections.abc import Iterable
from dataclasses import replace

from facedown.rules.state import A, B
from facedown_host.analysis.explain.chips import first_choice
from facedown_host.analysis.explain.findings import Findings
from facedown_host.analysis.table import Pair, unbeaten
from facedown_host.charts.axes import Entry
from facedown_host.charts.canvas import BLUE, GREY, THEORY
from facedown_host.charts.picture import picture
from facedown_host.charts.points import Plane, Point
from facedown_host.common.errors import UserError

_MOST_NAMED = 20


def outcomes_picture(games: list[Findings], suffix: str) -> bytes:
    """One game, or two side by side on the same scales."""
    planes = list(map(_plane, games))
    reach = [point for plane in planes for _, points in plane.sets for point in points]
    title = f"{' (left) and '.join(found.game.title for found in games)}: {_scope(games[0])}"
    panels = [replace(plane, reach=reach) for plane in planes]
    return picture(*panels, title=title, suffix=suffix, width=850 * len(games), height=760)


def _scope(found: Findings) -> str:
    if not (found.solution and found.solution.is_linked):
        return "outcomes of a round" if found.solution else "outcomes of the first table"
    return "round 1, with best play afterwards" if found.solved else "outcomes of round 1 alone"


def _plane(found: Findings) -> Plane:
    words, (outcomes, predicted) = found.words, _outcomes(found)
    if not outcomes:
        raise UserError(f"{found.game.source}: was not solved, so there is no chart of it.")

    def points(pairs: Iterable[Pair]) -> list[Point]:
        return [(float(words.sign * a), float(words.sign * b)) for a, b in pairs]

    best = unbeaten(outcomes)
    sets = [
        (Entry("Outcome", GREY), points(sorted(outcomes.keys() - set(best)))),
        (Entry("Pareto-best", BLUE), points(best)),
        (Entry("Equilibrium", THEORY, is_theory=True), points(predicted)),
    ]
    lines = [
        own if len(own) < 4 else [*own[:2], f"and {len(own) - 2} more"] for own in outcomes.values()
    ]
    names = list(zip(points(outcomes), lines, strict=True)) if len(lines) <= _MOST_NAMED else []
    sure = None if found.solution and found.solution.is_linked else found.guarantees
    unit = words.chips + " (less is better)" * (words.sign < 0)
    up, along = (f"{words.titles[role]}: {unit}" for role in (B, A))
    return Plane(sets, up, along, names, ("Guaranteed", points([sure])[0]) if sure else None)


def _outcomes(found: Findings) -> tuple[dict[Pair, list[str]], list[Pair]]:
    """Each outcome with the choices that give it, and what each equilibrium pays on average."""
    words, solution, solved = found.words, found.solution, found.solved
    if solution and solved and solution.is_linked:
        solved = first_choice(solution)
    ways: list[tuple[Pair, list[tuple[str, ...]]]] = []
    predicted = []
    if solved:
        ways = [(solved.table[cell], [solved.table.ids(cell)]) for cell in solved.table.cells]
        predicted = [worth for _, worth in solved.equilibria]
    elif solution:
        tree = solution.trees[0]
        ways = [(own.gain, [m for state, m in own.path if state.movers()]) for own in tree.leaves()]
        predicted = [answer.paid(tree) for answer in solution.rounds[0].answers]
    outcomes: dict[Pair, dict[str, None]] = {}
    for gains, moves in ways:
        name = ", ".join(" v ".join(map(words.label, move)) for move in moves)
        outcomes.setdefault(gains, {})[name] = None
    return {gains: list(names) for gains, names in outcomes.items()}, predicted
