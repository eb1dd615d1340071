"""A game as the rows of a spreadsheet."""

from facedown.rules.state import A, B
from facedown_host.analysis.effort import THOROUGH, Budget
from facedown_host.analysis.scores import has_costs
from facedown_host.analysis.tree import can_end_early, round_tree, sign_of, single_table
from facedown_host.common.errors import UserError
from facedown_host.formats.sheets.table import DEFAULT_ROUNDS
from facedown_host.model.formula import as_typed, exact
from facedown_host.model.game import Game
from facedown_host.model.ids import id_from_name


def table_rows(game: Game) -> tuple[list[list[str]], list[str]]:
    """Settings and round 1's grid; and what else the game has, which a grid cannot hold."""
    rules = game.rules.stored
    tree = round_tree(game, Budget(game.source, THOROUGH)) if rules["kind"] == "chips" else None
    if not tree or not (table := single_table(tree)):
        raise UserError(
            f"{game.source}: its round is not one secret choice, so no grid can hold it."
            " `facedown new NAME --from` copies it as TOML."
        )
    grid = [
        [", ".join(as_typed(exact(gain * sign_of(game))) for gain in pair) for pair in row]
        for row in table.gains
    ]
    rows = [["", *(_heading(game, name) for name in table.choices[B])]]
    rows += [[_heading(game, a), *cells] for a, cells in zip(table.choices[A], grid, strict=True)]
    lacks = {
        "hidden cards": len(rules["steps"]) > 1,
        "rounds that differ": len(rules["entry"]) > 1,
        "roles that change seats": rules["role_draws"] or rules["alternate"],
        "endings": can_end_early(tree) or any(end is not None for end in rules["ends"]),
        "costs": has_costs(rules),
        "bank": rules["bank"] is not None,
    }
    can_fall = any("-" in cell for cells in grid for cell in cells)
    return _settings(game, can_fall) + rows, [what for what, has in lacks.items() if has]


def _settings(game: Game, can_fall: bool) -> list[list[str]]:
    """Only those that make a difference, so that a plain game is a plain grid."""
    rules, rows = game.rules.stored, []
    if rules["rounds"] not in (0, DEFAULT_ROUNDS):
        rows.append(["rounds", str(rules["rounds"])])
    if any(rules["start"]):
        rows.append(["start", ", ".join(dict.fromkeys(map(as_typed, rules["start"])))])
    if rules["floor"] is not None and can_fall:
        rows.append(["floor", as_typed(rules["floor"])])
    if rules["cap"] is not None:
        rows.append(["cap", as_typed(rules["cap"])])
    if rules["less_is_better"]:
        rows.append(["less is better", "yes"])
    return rows


def _heading(game: Game, name: str) -> str:
    """The label, if reading it back gives the same id and says more than the id does."""
    label = game.text[f"choice.{name}"]
    try:
        same = id_from_name(label, game.source) == name
    except UserError:
        same = False
    return label if same and label != name.capitalize() else name
