"""A round as a tree, with what each player knows at each point. Grown through the rules core."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from facedown.rules.state import BOTH, CHANCE, NOBODY, TABLE, A, B, State
from facedown_host.analysis.effort import Budget
from facedown_host.analysis.table import Pair, Table
from facedown_host.model.chips import ChipRules
from facedown_host.model.explore import Move, moves
from facedown_host.model.game import Game

NOTHING = (Fraction(), Fraction())
_UNITS_PER_NODE = 40


@dataclass(eq=False)
class Node:
    state: State
    path: tuple[tuple[State, Move], ...]
    chance: Fraction  # that the deals so far fall this way
    gain: Pair  # so far
    # For A, B and the table, a number that is equal at the nodes which they cannot tell apart.
    sights: tuple[int, ...] = ()
    children: dict[Move, "Node"] = field(default_factory=dict)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children.values():
            yield from child.walk()

    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if not node.children]

    def decisions(self) -> list["Node"]:
        return [node for node in self.walk() if node.children and node.state.actor != CHANCE]

    def has_deals(self) -> bool:
        return any(node.children and node.state.actor == CHANCE for node in self.walk())

    @property
    def ends_game(self) -> bool:
        return self.state.actor == NOBODY


# What each player is after, at the end of a way through the tree.
Aim = Callable[[Node], Pair]


def own_gain(leaf: Node) -> Pair:
    return leaf.gain


def lead(leaf: Node) -> Pair:
    ahead = leaf.gain[A] - leaf.gain[B]
    return ahead, -ahead


def sign_of(game: Game) -> int:
    """Turns a payout into a gain, and back."""
    return -1 if game.rules["less_is_better"] else 1


def round_tree(game: Game, budget: Budget, number: int = 1) -> Node:
    """With A in the first role, and no floor, cap or bank."""
    # A second round is never grown, but shows which leaves would go on to it.
    assert isinstance(game.rules, ChipRules)
    return grow(game.rules.rounds_alone(2)[number - 1], sign_of(game), budget)


def grow(first: State, sign: int, budget: Budget, whole_game: bool = False) -> Node:
    numbers: dict[object, int] = {}

    def extend(node: Node, before: tuple[int, ...], news: str) -> None:
        state = node.state
        known = ((before[v], news, state.step, state.view(v).seen) for v in (A, B, TABLE))
        node.sights = tuple(numbers.setdefault(sight, len(numbers)) for sight in known)
        weights = dict(state.chance_outcomes())
        deck = sum(weights.values())
        budget.spend(len(moves(state)) * _UNITS_PER_NODE)
        for move in moves(state):
            after, report = state.apply(move)
            chance = node.chance * weights[move] / deck if weights else node.chance
            gain = node.gain[A] + sign * report.paid[A], node.gain[B] + sign * report.paid[B]
            child = node.children[move] = Node(after, (*node.path, (state, move)), chance, gain)
            if not (child.ends_game if whole_game else report.round_over):
                # A payout or its reason can give a hidden card away.
                told = report.chosen, report.paid, report.reasons, report.notes
                extend(child, node.sights, repr(told))

    root = Node(first, (), Fraction(1), NOTHING)
    extend(root, (-1, -1, -1), "")
    return root


def has_private_cards(tree: Node) -> bool:
    return any(len(set(node.sights)) > 1 for node in tree.decisions())


def can_end_early(tree: Node) -> bool:
    return any(leaf.ends_game for leaf in tree.leaves())


def single_table(tree: Node) -> Table | None:
    """If the round is one simultaneous choice: its table, averaged over the hidden deals."""
    nodes = tree.decisions()
    state = nodes[0].state if nodes else None
    if not state or state.actor != BOTH or len({node.sights for node in nodes}) > 1:
        return None
    chance = sum((node.chance for node in nodes), Fraction())

    def cell(move: Move) -> Pair:
        leaves = [leaf for node in nodes for leaf in node.children[move].leaves()]
        return scaled(total([scaled(leaf.gain, leaf.chance) for leaf in leaves]), 1 / chance)

    rows, columns = state.legal_actions(A), state.legal_actions(B)
    return Table((rows, columns), tuple(tuple(cell((a, b)) for b in columns) for a in rows))


def total(pairs: list[Pair]) -> Pair:
    return sum((p[A] for p in pairs), Fraction()), sum((p[B] for p in pairs), Fraction())


def scaled(pair: Pair, factor: Fraction | int) -> Pair:
    return pair[A] * factor, pair[B] * factor
