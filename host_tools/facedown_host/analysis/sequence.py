"""One exact equilibrium of a round with private cards.

This is the sequence form, solved by Lemke's algorithm (Koller, Megiddo and von Stengel). Every
move is given a vanishing least probability (Miltersen and Sorensen), so that the answer makes no
needless sacrifice, and is sensible even after the other player's mistake.
"""

from dataclasses import dataclass, field
from fractions import Fraction

from facedown.rules.state import A, B
from facedown_host.analysis.budget import Budget
from facedown_host.analysis.pivot import Tableau, as_mix, whole
from facedown_host.analysis.tree import Answer, Plan, TreeNode, Utility, valued


@dataclass
class _Sequences:
    """Both players' runs of their own choices, numbered together. 0 and 1 are the empty ones."""

    lengths: list[int] = field(default_factory=lambda: [0, 0])
    # By role and information set: the sequence that leads there, and one for each choice there.
    sets: dict[tuple[int, int], tuple[int, range]] = field(default_factory=dict)
    leaves: list[tuple[TreeNode, list[int]]] = field(default_factory=list)

    def gather(self, node: TreeNode, last: list[int]) -> None:
        if not node.children:
            self.leaves.append((node, last))
        for move, child in node.children.items():
            following = last.copy()
            for role, choice in zip(node.state.movers(), move, strict=False):
                choices, key = node.state.legal_actions(role), (role, node.info_sets[role])
                if key not in self.sets:
                    count = len(self.lengths)
                    self.sets[key] = last[role], range(count, count + len(choices))
                    self.lengths += [self.lengths[last[role]] + 1] * len(choices)
                following[role] = self.sets[key][1][choices.index(choice)]
            self.gather(child, following)


def perfect_answer(tree: TreeNode, utility: Utility, budget: Budget) -> Answer:
    sequences = _Sequences()
    sequences.gather(tree, [A, B])
    count, powers = len(sequences.lengths), max(sequences.lengths) + 1
    budget.spend((count + 2 * len(sequences.sets)) ** 3 // 3)
    tableau = _lemke(_system(sequences, utility, powers), powers)

    # A sequence's probability is a polynomial in the least probability; its first term counts.
    terms = [tableau.values(power - powers)[:count] for power in range(powers)]
    for sequence, length in enumerate(sequences.lengths):
        terms[length][sequence] += tableau.scale if length else 0
    plan: Plan = {
        key: as_mix(next(shares for term in terms if any(shares := term[own.start : own.stop])))
        for key, (_, own) in sequences.sets.items()
    }
    return valued(tree, utility, plan)


def _system(sequences: _Sequences, utility: Utility, powers: int) -> list[list[int]]:
    """Rows of w - M z - z0 = q, as z, w, z0, and q by each power of the least probability.

    z is each sequence's probability beyond its least, then two multipliers for each equation.
    """
    count = len(sequences.lengths)
    # Lemke's algorithm is sure to finish if no gain is above zero.
    most = max(max(utility(leaf)) for leaf, _ in sequences.leaves) + 1
    losses = [[Fraction()] * count for _ in range(count)]
    for leaf, last in sequences.leaves:
        for role in (A, B):
            losses[last[role]][last[1 - role]] += leaf.chance * (most - utility(leaf)[role])

    equations = [([int(n == role) for n in range(count)], 1) for role in (A, B)]
    for before, own in sequences.sets.values():
        equations.append(([(n in own) - (n == before) for n in range(count)], 0))
    equations += [([-entry for entry in row], -value) for row, value in equations]

    matrix = [row + [e[n] for e, _ in equations] for n, row in enumerate(whole(losses))]
    matrix += [[-entry for entry in row] + [0] * len(equations) for row, _ in equations]
    constants = [0] * count + [value for _, value in equations]
    rows = []
    for place, (row, constant) in enumerate(zip(matrix, constants, strict=True)):
        q = [constant] + [0] * (powers - 1)
        for entry, length in zip(row, sequences.lengths, strict=False):
            q[length] += entry if length else 0
        slacks = [int(n == place) for n in range(len(matrix))]
        rows.append([-entry for entry in row] + slacks + [-1] + q)
    return rows


def _lemke(rows: list[list[int]], powers: int) -> Tableau:
    size = len(rows)
    slacks, artificial = list(range(size, 2 * size)), 2 * size
    order = [*range(-powers, 0), *slacks]
    tableau = Tableau(rows, slacks, order)
    place = start = min(range(size), key=lambda n: [rows[n][column] for column in order])
    entering = artificial
    while True:
        leaving = tableau.basis[place]
        tableau = tableau.pivot(place, entering)
        if leaving == artificial or not any(tableau.rows[start][-powers:]):
            return tableau
        entering = (leaving + size) % (2 * size)
        place = tableau.blocking_row(entering)
