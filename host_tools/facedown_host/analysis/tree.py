"""A round as a game tree with information sets, and what an equilibrium does in it."""

import functools
import itertools
import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from facedown.rules.state import BOTH, CHANCE, NOBODY, TABLE, A, B, State
from facedown_host.analysis.budget import Budget
from facedown_host.analysis.pivot import Mix, whole
from facedown_host.analysis.positions import position_key
from facedown_host.analysis.table import Pair, SolvedTable, Table
from facedown_host.model.chips import ChipRules
from facedown_host.model.explore import Move, moves
from facedown_host.model.formula import Number
from facedown_host.model.game import Game

NOTHING: Pair = (0, 0)
_UNITS_PER_NODE = 25
_MOST_WAYS = 40_000


@dataclass(eq=False, slots=True)
class TreeNode:
    state: State
    path: tuple[tuple[State, Move], ...]
    chance: Fraction  # the probability that the deals so far fall this way
    gain: Pair  # what the moves so far have given each role
    # For A, B and an onlooker, a number that is equal at the nodes which they cannot tell apart.
    info_sets: tuple[int, ...] = ()
    children: dict[Move, "TreeNode"] = field(default_factory=dict)
    following: "TreeNode | None" = None  # for a leaf, the next round's tree if the two are linked

    def forks(self) -> list["TreeNode"]:
        """The nodes from here on that are not leaves, each once, in the order of play."""
        found: dict[TreeNode, None] = {}
        waiting = [self]
        while waiting:
            if (node := waiting.pop()) not in found:
                found[node] = None
                waiting += [child for child in reversed(node.children.values()) if child.children]
        return list(found)

    def leaves(self) -> list["TreeNode"]:
        if not self.children:
            return [self]
        return [own for node in self.forks() for own in node.children.values() if not own.children]

    def decisions(self) -> list["TreeNode"]:
        return [node for node in self.forks() if node.state.actor != CHANCE]

    def has_deals(self) -> bool:
        return any(node.state.actor == CHANCE for node in self.forks())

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


def round_trees(game: Game, budget: Budget, merged: bool = False) -> Iterator[TreeNode]:
    """The tree of each of `Rules.rounds_alone`."""
    # The second round is never grown, but it shows which leaves would go on to it.
    firsts = game.rules.rounds_alone(repeats=2)
    return (grow(first, game.rules.sign, budget, merged=merged) for first in firsts)


def needs_merging(rules: ChipRules) -> bool:
    """Whether a round is all open turns, with too many ways through it, as in a long bargain."""

    @functools.cache
    def ways(node: int) -> int:
        return sum(
            ways(row.following) if row.following >= 0 else 1 for row in rules.nodes[node].rows
        )

    return max(rules.step_movers) < BOTH and max(map(ways, rules.entry)) > _MOST_WAYS


def grow(
    first: State, sign: int, budget: Budget, whole_game: bool = False, merged: bool = False
) -> TreeNode:
    """If `merged`, ways that lead to the same position share a node, which has the first's path."""
    met: dict[Hashable, TreeNode] = {}
    numbers: dict[object, int] = {}
    start = first.chips

    def extend(node: TreeNode, before: tuple[int, ...], news: str) -> None:
        state = node.state
        known = ((before[v], news, state.step, state.seen(v)) for v in (A, B, TABLE))
        node.info_sets = tuple(numbers.setdefault(own, len(numbers)) for own in known)
        weights = dict(state.chance_outcomes())
        deck, possible = sum(weights.values()), moves(state)
        budget.spend(len(possible) * _UNITS_PER_NODE)
        for move in possible:
            after = state.child(move)
            chance = node.chance * weights[move] / deck if weights else node.chance
            gain = sign * (after.chips[A] - start[A]), sign * (after.chips[B] - start[B])
            child = node.children[move] = TreeNode(after, (*node.path, (state, move)), chance, gain)
            if child.ends_game or not (whole_game or after.round == state.round):
                continue
            if merged:
                node.children[move] = met.setdefault((position_key(after), gain), child)
            if node.children[move] is child:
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
    is_single = len({node.info_sets for node in nodes}) == 1 and nodes[0].state.actor == BOTH
    return average_table(nodes) if is_single else None


def average_table(nodes: list[TreeNode]) -> Table:
    """Of one secret choice, over the deals that lead to it and follow it."""
    state = nodes[0].state
    chance = sum((node.chance for node in nodes), Fraction())

    def cell(move: Move) -> Pair:
        leaves = [leaf for node in nodes for leaf in node.children[move].leaves()]
        if len(leaves) == 1:
            return leaves[0].gain
        return scaled(total([scaled(leaf.gain, leaf.chance) for leaf in leaves]), 1 / chance)

    rows, columns = tuple(state.legal_actions(A)), tuple(state.legal_actions(B))
    return Table((rows, columns), tuple(tuple(cell((a, b)) for b in columns) for a in rows))


def total(pairs: list[Pair]) -> Pair:
    return sum([pair[A] for pair in pairs]), sum([pair[B] for pair in pairs])


def scaled(pair: Pair, factor: Number) -> Pair:
    return pair if factor == 1 else (pair[A] * factor, pair[B] * factor)


def whole_gains(tree: TreeNode, utility: Utility) -> dict[TreeNode, Any]:
    """Each leaf's worth times its chance, all multiplied up to whole numbers, which are quick."""
    leaves = tree.leaves()
    (chances,) = whole([[leaf.chance for leaf in leaves]])
    worths = [scaled(utility(leaf), chance) for leaf, chance in zip(leaves, chances, strict=True)]
    return dict(zip(leaves, whole(worths), strict=True))


# How often each choice is played, by role and information set.
Plan = dict[tuple[int, int], Mix]


@dataclass(frozen=True)
class Answer:
    """An equilibrium of a round: what each player does wherever they have to choose."""

    worth: Pair
    plan: Plan = field(default_factory=dict)
    # By an onlooker's information set: the payout table there, given best play afterwards.
    tables: dict[int, SolvedTable] = field(default_factory=dict)
    # If `worth` counts later rounds: the answer for each tree that may come next.
    later: "dict[TreeNode, Answer]" = field(default_factory=dict)
    is_dominant: bool = False  # whether it is known that no choice ever does better

    def mix(self, node: TreeNode, role: int) -> dict[str, Number]:
        shares = self.plan[role, node.info_sets[role]]
        return dict(zip(node.state.legal_actions(role), shares, strict=True))

    def paid(self, tree: TreeNode, utility: Utility = own_gain) -> Pair:
        """What this play gives each role on average, in this round alone."""
        return total(
            [scaled(utility(n), often) for n, often in self.visits(tree) if not n.children]
        )

    def visits(self, node: TreeNode, played: Number = 1) -> Iterator[tuple[TreeNode, Number]]:
        """Each node that play reaches, with how often."""
        yield node, node.chance if played == 1 else played * node.chance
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


def distinct(answers: list[Answer]) -> list[Answer]:
    """Keep the first answer of each worth, since earlier choices depend on nothing else."""
    if len(answers) == 1:
        return answers
    by_worth: dict[Pair, Answer] = {}
    for answer in answers:
        by_worth.setdefault(answer.worth, answer)
    return list(by_worth.values())
