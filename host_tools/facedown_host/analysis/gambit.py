"""Games in Gambit's formats, which OpenSpiel reads too. Both maximise, so payoffs are gains."""

import unicodedata
from collections.abc import Iterator

from facedown.rules.state import CHANCE, SEAT_NAMES, A, B
from facedown_host.analysis.effort import QUICK, THOROUGH, Budget, TooLarge
from facedown_host.analysis.tree import (
    Aim,
    Node,
    can_end_early,
    grow,
    own_gain,
    round_tree,
    sign_of,
    single_table,
)
from facedown_host.analysis.tree import lead as lead_gain
from facedown_host.common.errors import UserError
from facedown_host.common.wording import printable
from facedown_host.model.explore import Move
from facedown_host.model.game import Game


def to_nfg(game: Game) -> str:
    """Round 1's table, in the payoff form: A's choice changes fastest."""
    table = single_table(_round(game))
    if not table:
        raise UserError(
            f"{game.source}: its round is not one simultaneous choice, so it has no single table."
            " Use --to efg."
        )
    size = f"{{ {len(table.choices[A])} {len(table.choices[B])} }}"
    lines = [" ".join(f"{a} {b}" for a, b in column) for column in zip(*table.gains, strict=True)]
    return "\n".join([f"NFG 1 R {_heading(game, [])} {size}", "", *lines, ""])


def to_efg(game: Game, lead: bool = False) -> str:
    """Round 1 as a tree; or the whole game, where a choice can end it and its tree is small.

    With `lead`, a player's payoff is their own gain less the other's.
    """
    tree, notes = _round(game), ["one round"]
    if can_end_early(tree) and game.rules["rounds"] and not game.rules["role_draws"]:
        try:
            budget = Budget(game.source, QUICK)
            tree, notes = grow(game.start(), sign_of(game), budget, whole_game=True), ["whole game"]
        except TooLarge:
            pass
    if lead:
        notes.append("for the lead")
    nodes = _Writer(lead_gain if lead else own_gain).lines(tree)
    return "\n".join([f"EFG 2 R {_heading(game, notes)}", '""', "", *nodes, ""])


def _round(game: Game) -> Node:
    if game.rules["kind"] != "chips":
        raise UserError(
            f"{game.source}: has too many deals to write out. `facedown analyse` estimates it."
        )
    return round_tree(game, Budget(game.source, THOROUGH))


def _heading(game: Game, notes: list[str]) -> str:
    if game.rules["less_is_better"]:
        notes = [*notes, "payouts negated, as less is better"]
    title = f"{game.title} ({', '.join(notes)})" if notes else game.title
    players = " ".join(map(_quoted, game.rules["roles"] or SEAT_NAMES))
    return f"{_quoted(title)} {{ {players} }}"


def _quoted(text: str) -> str:
    """Gambit takes only ASCII, and OpenSpiel has no way to escape a quote."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return '"' + " ".join(printable(plain).replace('"', "'").replace("\\", "/").split()) + '"'


class _Writer:
    def __init__(self, aim: Aim) -> None:
        self.aim = aim
        self.sets: tuple[dict[int, int], ...] = ({}, {})  # each player's, numbered from 1
        self.deals = self.outcomes = 0

    def lines(self, node: Node, chosen: Move = ()) -> Iterator[str]:
        """A secret choice is A's move and then B's, with `chosen` hidden from B."""
        state = node.state
        if not node.children:
            self.outcomes += 1
            a, b = self.aim(node)
            yield f't "" {self.outcomes} "o{self.outcomes}" {{ {a} {b} }}'
        elif state.actor == CHANCE:
            self.deals += 1
            draws = " ".join(
                f'"{"/".join(move)}" {child.chance / node.chance}'
                for move, child in node.children.items()
            )
            yield f'c "" {self.deals} "{state.step} {self.deals}" {{ {draws} }} 0'
            for child in node.children.values():
                yield from self.lines(child)
        elif chosen in node.children:
            yield from self.lines(node.children[chosen])
        else:
            seat = state.movers()[len(chosen)]
            number = self.sets[seat].setdefault(node.sights[seat], len(self.sets[seat]) + 1)
            known = [
                "?" if move is None else move if isinstance(move, str) else "/".join(move)
                for _, move in state.view(seat).seen
            ]
            name = " ".join([f"{SEAT_NAMES[seat]}{number}", *known, state.step])
            choices = " ".join(f'"{choice}"' for choice in state.legal_actions(seat))
            yield f'p "" {seat + 1} {number} "{name}" {{ {choices} }} 0'
            for choice in state.legal_actions(seat):
                yield from self.lines(node, (*chosen, choice))
