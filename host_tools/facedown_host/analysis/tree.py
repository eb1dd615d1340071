"""A round as a game tree with information sets, and what an equilibrium does in it."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from facedown.rules.state import BOTH, CHANCE, NOBODY, TABLE, A, B, State
from facedown_host.analysis.budget import Budget
from facedown_host.analysis.pivot import Mix
from facedown_host.analysis.table import Pair, Table
from facedown_host.model.explore import Move, moves
from facedown_host.model.game import Game

NOTHING = (Fraction(), Fraction())
_UNITS_PER_NODE = 40


@dataclass(eq=False)
class TreeNode:
    state: State
    path: tuple[tuple[State, Move], ...]
    chance: Fraction  # the probability that the deals so far fall this way
    gain: Pair  # what the moves so far have given each role
    # For A, B and an onlooker, a number that is equal at the nodes which they cannot tell apart.
    info_sets: tuple[int, ...] = ()
    children: dict[Move, "TreeNode"] = field(default_factory=dict)
    following: "TreeNode | None" = None  # for a leaf, the next round's tree if the two are linked

    def walk(self) -> Iterator["TreeNode"]:
        yield self
        for child in self.children.values():
            yield from child.walk()

    def leaves(self) -> list["TreeNode"]:
        return [node for node in self.walk() if not node.children]

    def decisions(self) -> list["TreeNode"]:
        return [node for node in self.walk() if node.children and node.state.actor != CHANCE]

    def has_deals(self) -> bool:
        return any(node.children and node.state.actor == CHANCE for node in self.walk())

    @property
    def is_first_choice(self) -> bool:
        """Whether only deals, if anything, came before it."""
        return not any(state.movers() for state, _ in self.path)

    @property
    def ends_game(self) -> bool:
        return self.state.actor == NOBODY


# What a leaf of the tree is worth to each player.
Utility = Callable[[TreeNode], Pair]


def own_gain(leaf: TreeNode) -> Pair:
    return leaf.gain


def lead(leaf: TreeNode) -> Pair:
    ahead = leaf.gain[A] - leaf.gain[B]
    return ahead, -ahead


def round_trees(game: Game, budget: Budget) -> Iterator[TreeNode]:
    """The tree of each of `Rules.rounds_alone`."""
    # The second round is never grown, but it shows which leaves would go on to it.
    return (grow(first, game.rules.sign, budget) for first in game.rules.rounds_alone(repeats=2))


def grow(first: State, sign: int, budget: Budget, whole_game: bool = False) -> TreeNode:
    numbers: dict[object, int] = {}

    def extend(node: TreeNode, before: tuple[int, ...], news: str) -> None:
        state = node.state
        known = ((before[v], news, state.step, state.seen(v)) for v in (A, B, TABLE))
        node.info_sets = tuple(numbers.setdefault(own, len(numbers)) for own in known)
        weights = dict(state.chance_outcomes())
        deck = sum(weights.values())
        budget.spend(len(moves(state)) * _UNITS_PER_NODE)
        for move in moves(state):
            after = state.child(move)
            chance = node.chance * weights[move] / deck if weights else node.chance
            a, b = (Fraction(sign * (after.chips[seat] - first.chips[seat])) for seat in (A, B))
            child = node.children[move] = TreeNode(
                after, (*node.path, (state, move)), chance, (a, b)
            )
            if not child.ends_game and (whole_game or after.round == state.round):
                report = state.apply(move)[1]
                # A payout or its reason can give a hidden card away.
                told = report.chosen, report.paid, report.reasons, report.notes, report.cuts
                extend(child, node.info_sets, repr(told))

    root = TreeNode(first, (), Fraction(1), NOTHING)
    extend(root, (-1, -1, -1), "")
    return root


def has_private_cards(tree: TreeNode) -> bool:
    return any(len(set(node.info_sets)) > 1 for node in tree.decisions())


def can_end_early(tree: TreeNode) -> bool:
    return any(leaf.ends_game for leaf in tree.leaves())


def single_table(tree: TreeNode) -> Table | None:
    """The round's payout table, averaged over hidden deals, if it is one simultaneous choice."""
    nodes = tree.decisions()
    state = nodes[0].state if nodes else None
    if not state or state.actor != BOTH or len({node.info_sets for node in nodes}) > 1:
        return None
    chance = sum((node.chance for node in nodes), Fraction())

    def cell(move: Move) -> Pair:
        leaves = [leaf for node in nodes for leaf in node.children[move].leaves()]
        if len(leaves) == 1:
            return leaves[0].gain
        return scaled(total([scaled(leaf.gain, leaf.chance) for leaf in leaves]), 1 / chance)

    rows, columns = tuple(state.legal_actions(A)), tuple(state.legal_actions(B))
    return Table((rows, columns), tuple(tuple(cell((a, b)) for b in columns) for a in rows))


def total(pairs: list[Pair]) -> Pair:
    return sum((p[A] for p in pairs), Fraction()), sum((p[B] for p in pairs), Fraction())


def scaled(pair: Pair, factor: Fraction | int) -> Pair:
    return pair if factor == 1 else (pair[A] * factor, pair[B] * factor)


# How often each choice is played, by role and information set.
Plan = dict[tuple[int, int], Mix]


@dataclass(frozen=True)
class Answer:
    """An equilibrium of a round: what each player does wherever they have to choose."""

    worth: Pair
    plan: Plan = field(default_factory=dict)
    # By an onlooker's information set: the payout table there, given best play afterwards.
    tables: dict[int, Table] = field(default_factory=dict)
    # If `worth` counts later rounds: the answer for each tree that may come next.
    later: "dict[TreeNode, Answer]" = field(default_factory=dict)

    def mix(self, node: TreeNode, role: int) -> dict[str, Fraction]:
        shares = self.plan[role, node.info_sets[role]]
        return dict(zip(node.state.legal_actions(role), shares, strict=True))

    def paid(self, tree: TreeNode, utility: Utility = own_gain) -> Pair:
        """What this play gives each role on average, in this round alone."""
        return total(
            [scaled(utility(n), often) for n, often in self.visits(tree) if not n.children]
        )

    def visits(
        self, node: TreeNode, played: Fraction = Fraction(1)
    ) -> Iterator[tuple[TreeNode, Fraction]]:
        """Each node that play reaches, with how often."""
        yield node, played * node.chance
        if node.state.actor == CHANCE or not node.children:
            for child in node.children.values():
                yield from self.visits(child, played)
            return
        mixes = [self.mix(node, role) for role in node.state.movers()]
        for move in itertools.product(*([c for c in mix if mix[c]] for mix in mixes)):
            share = math.prod(mix[choice] for mix, choice in zip(mixes, move, strict=True))
            yield from self.visits(node.children[move], played * share)


def valued(tree: TreeNode, utility: Utility, plan: Plan) -> Answer:
    return Answer(Answer(NOTHING, plan).paid(tree, utility), plan)
