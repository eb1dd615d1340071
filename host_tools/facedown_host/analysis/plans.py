"""An equilibrium of a round: what each player does wherever they have to choose."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from facedown.rules.state import CHANCE
from facedown_host.analysis.pivot import Mix
from facedown_host.analysis.table import Pair, Table
from facedown_host.analysis.tree import Aim, Node, own_gain, scaled, total

# By role and sight.
Plan = dict[tuple[int, int], Mix]


@dataclass(frozen=True)
class Answer:
    worth: Pair
    plan: Plan = field(default_factory=dict)
    # From backward induction, by the table's sight: the choice there, with best play after it.
    tables: dict[int, Table] = field(default_factory=dict)
    later: "Answer | None" = None  # the next round's, if `worth` counts the rounds to come

    def mix(self, node: Node, role: int) -> dict[str, Fraction]:
        shares = self.plan[role, node.sights[role]]
        return dict(zip(node.state.legal_actions(role), shares, strict=True))

    def paid(self, tree: Node, aim: Aim = own_gain) -> Pair:
        """On average, in this round alone."""
        return total([scaled(aim(n), often) for n, often in self.visits(tree) if not n.children])

    def visits(self, node: Node, played: Fraction = Fraction(1)) -> Iterator[tuple[Node, Fraction]]:
        """Each node that play reaches, with how often."""
        yield node, played * node.chance
        for move, child in node.children.items():
            share = played
            if node.state.actor != CHANCE:
                for role, choice in zip(node.state.movers(), move, strict=True):
                    share *= self.mix(node, role)[choice]
            if share:
                yield from self.visits(child, share)
