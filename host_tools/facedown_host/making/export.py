"""A chip game for other programs: as a spreadsheet's rows, or in Gambit's formats.

OpenSpiel reads Gambit's formats too. Both programs maximise, so their payoffs are gains.
"""

import contextlib
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from facedown.rules.state import CHANCE, SEAT_NAMES, A, B
from facedown_host.analysis.budget import QUICK, THOROUGH, Budget, Unsolved
from facedown_host.analysis.cooperation import cooperation_in
from facedown_host.analysis.tree import (
    TreeNode,
    Utility,
    can_end_early,
    grow,
    own_gain,
    round_trees,
    single_table,
)
from facedown_host.analysis.tree import lead as lead_gain
from facedown_host.common.errors import UserError
from facedown_host.common.wording import printable
from facedown_host.formats.sheets.table import DEFAULT_ROUNDS
from facedown_host.model.chips import ChipRules, Ends
from facedown_host.model.explore import Move
from facedown_host.model.formula import as_typed, exact
from facedown_host.model.game import Game
from facedown_host.model.limits import MAX_ROUNDS
from facedown_host.model.text import id_from_name

_TOO_MANY_DEALS = "has too many deals to write out. `facedown analyse` estimates it."
_NO_TREE = (
    "each round depends on those before it, and the whole game is too large to write out."
    " Try it with fewer rounds or smaller numbers, or use `facedown analyse`."
)
_NO_GRID = (
    "its round is not one secret choice, so no grid can hold it."
    " `facedown new NAME --from` copies it as TOML."
)


def to_nfg(game: Game) -> str:
    """Round 1's table, in the payoff form: A's choice changes fastest."""
    rules, tree = _first_round(game, _TOO_MANY_DEALS)
    if not (table := single_table(tree)):
        raise UserError(
            f"{game.source}: its round is not one simultaneous choice, so it has no single table."
            " Use --to efg."
        )
    size = f"{{ {len(table.choices[A])} {len(table.choices[B])} }}"
    lines = [" ".join(f"{a} {b}" for a, b in column) for column in zip(*table.gains, strict=True)]
    notes = ["round 1 alone"] if rules.depends_on_earlier_rounds else []
    return "\n".join([f"NFG 1 R {_heading(game, notes)} {size}", "", *lines, ""])


def to_efg(game: Game, lead: bool = False) -> str:
    """Round 1 as a tree; or the whole game, where its rounds are linked and its tree is small.

    With `lead`, a player's payoff is their own gain less the other's.
    """
    (rules, tree), notes = _first_round(game, _TOO_MANY_DEALS), ["one round"]
    is_linked = rules.depends_on_earlier_rounds or (can_end_early(tree) and rules.rounds)
    if is_linked and not (rules.role_draws or rules.go_on):
        with contextlib.suppress(Unsolved):
            budget = Budget(game.source, QUICK)
            tree, notes = grow(game.start(), rules.sign, budget, whole_game=True), ["whole game"]
    if rules.depends_on_earlier_rounds and notes == ["one round"]:
        raise UserError(f"{game.source}: {_NO_TREE}")
    if lead:
        notes.append("for the lead")
    nodes = _Writer(lead_gain if lead else own_gain).lines(tree)
    return "\n".join([f"EFG 2 R {_heading(game, notes)}", '""', "", *nodes, ""])


def _first_round(game: Game, refusal: str) -> tuple[ChipRules, TreeNode]:
    """Only a chip game can be written out. Any other is turned away with `refusal`."""
    if not isinstance(game.rules, ChipRules):
        raise UserError(f"{game.source}: {refusal}")
    return game.rules, next(round_trees(game, Budget(game.source, THOROUGH)))


def _heading(game: Game, notes: list[str]) -> str:
    if game.rules.less_is_better:
        notes = [*notes, "payouts negated, as less is better"]
    title = f"{game.title} ({', '.join(notes)})" if notes else game.title
    players = " ".join(map(_quoted, game.rules.role_ids))
    return f"{_quoted(title)} {{ {players} }}"


def _quoted(text: str) -> str:
    """Gambit takes only ASCII, and OpenSpiel has no way to escape a quote."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return '"' + " ".join(printable(plain).replace('"', "'").replace("\\", "/").split()) + '"'


class _Writer:
    def __init__(self, utility: Utility) -> None:
        self.utility = utility
        self.sets: tuple[dict[int, int], ...] = ({}, {})  # each player's, numbered from 1
        self.deals = self.outcomes = 0

    def lines(self, node: TreeNode, chosen: Move = ()) -> Iterator[str]:
        """A secret choice is A's move and then B's, with `chosen` hidden from B."""
        state = node.state
        if not node.children:
            self.outcomes += 1
            a, b = self.utility(node)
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
            number = self.sets[seat].setdefault(node.info_sets[seat], len(self.sets[seat]) + 1)
            known = [
                "?" if move is None else move if isinstance(move, str) else "/".join(move)
                for _, move in state.seen(seat)
            ]
            name = " ".join([f"{SEAT_NAMES[seat]}{number}", *known, state.step])
            choices = " ".join(f'"{choice}"' for choice in state.legal_actions(seat))
            yield f'p "" {seat + 1} {number} "{name}" {{ {choices} }} 0'
            for choice in state.legal_actions(seat):
                yield from self.lines(node, (*chosen, choice))


def table_rows(game: Game) -> tuple[list[list[str]], list[str]]:
    """Rows for the settings and round 1's grid, and the features that a grid cannot hold."""
    rules, tree = _first_round(game, _NO_GRID)
    if not (table := single_table(tree)):
        raise UserError(f"{game.source}: {_NO_GRID}")
    grid = [
        [", ".join(as_typed(exact(gain * rules.sign)) for gain in pair) for pair in row]
        for row in table.gains
    ]
    rows = [["", *(_choice_heading(game, name) for name in table.choices[B])]]
    rows += [
        [_choice_heading(game, a), *cells] for a, cells in zip(table.choices[A], grid, strict=True)
    ]
    lacks = {
        "hidden cards": len(rules.steps) > 1,
        "rounds that differ": len(rules.entry) > 1,
        "roles that change seats": rules.roles_change_seats,
        "endings": can_end_early(tree) or rules.ends != Ends(),
        "memory": rules.depends_on_earlier_rounds,
        "costs": any(rules.costs),
        "bank": rules.bank is not None,
    }
    return _settings(game, rules) + rows, [what for what, has in lacks.items() if has]


def needs_cooperative(game: Game) -> bool:
    """Whether its `cooperative` tells the bots something that its table does not."""
    unnamed = replace(game, rules=replace(game.rules, cooperative=None))
    return game.rules.cooperative is not None and cooperation_in(unnamed) != cooperation_in(game)


def _settings(game: Game, rules: ChipRules) -> list[list[str]]:
    """Rows for only the settings that make a difference, so that a plain game is a plain grid."""
    rows = []
    if go_on := rules.go_on:
        rows.append(["continue", as_typed(Fraction(go_on.go, go_on.go + go_on.stop))])
    if rules.most_rounds not in (0, MAX_ROUNDS if go_on else DEFAULT_ROUNDS):
        rows.append(["rounds", str(rules.most_rounds)])
    if any(rules.start):
        rows.append(["start", ", ".join(dict.fromkeys(map(as_typed, rules.start)))])
    if rules.floor is not None and "floor" in rules.limits_in_reach:
        rows.append(["floor", as_typed(rules.floor)])
    if rules.cap is not None:
        rows.append(["cap", as_typed(rules.cap)])
    if rules.less_is_better:
        rows.append(["less is better", "yes"])
    if needs_cooperative(game):
        rows.append(["cooperative", str(rules.cooperative)])
    return rows


def _choice_heading(game: Game, name: str) -> str:
    """The label, if reading it back gives the same id and says more than the id does."""
    label = game.text[f"choice.{name}"]
    try:
        same = id_from_name(label, game.source) == name
    except UserError:
        same = False
    return label if same and label != name.capitalize() else name
