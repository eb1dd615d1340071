"""A game as Facedown understood it, for its author to read back."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from facedown.rules.state import BOTH, A, B
from facedown_host.analysis.theory import ends_by_chance, theory_of
from facedown_host.analysis.words import with_runs
from facedown_host.compiler.table_pages import table_pages
from facedown_host.model.chips import ChipRules
from facedown_host.model.explore import grid_payouts, paths
from facedown_host.model.formula import as_typed
from facedown_host.model.game import Game

_MOST_CELLS = 400


@dataclass(frozen=True)
class SeatGrid:
    """The grid as one player reads it: their choices down the side, their payout first."""

    seat: str
    rows: list[list[str]]  # the first holds the other player's choices


def _console() -> Console:
    """Users' words are never markup."""
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def print_briefly(game: Game) -> None:
    """One line, and whatever was assumed in reading the file."""
    console = _console()
    console.print(Text.assemble((game.title, "bold"), f" ({game.full_id}). {summary(game)}"))
    for note in game.notes:
        console.print(f"note: {note}")


def print_game(game: Game, with_rules: bool = False) -> None:
    console = _console()
    console.print(Text.assemble((game.title, "bold"), f" ({game.full_id})"))
    console.print(summary(game))
    if with_rules or _has_memory(game):
        console.print()
        for paragraph in rules_paragraphs(game):
            console.print(paragraph, soft_wrap=False)
        console.print(f"\nChoices: {', '.join(with_runs(list(_choices(game))))}", soft_wrap=False)
    grids = seat_grids(game)
    if grids and grids[A].rows == grids[B].rows:
        grids = [SeatGrid("Either player", grids[A].rows)]
    for table in grids:
        console.print(f"\n{table.seat}'s seat: your choice down the side; you get, they get")
        _print_grid(table.rows)
    for page in payout_pages(game):
        console.print("\n" + textwrap.indent(page, "  "))
    console.print(f"\n{score_sentence(game)}")
    for note in game.notes:
        console.print(f"note: {note}")


def rounds_phrase(game: Game) -> str:
    rounds = game.rules.rounds
    if chance := game.numbers.get("continue"):
        return f"goes on with a chance of {chance}"
    if not rounds:
        return "plays to an ending"
    return "1 round" if rounds == 1 else f"{'up to ' * game.rules.has_ending_move}{rounds} rounds"


def summary(game: Game) -> str:
    rules = game.rules
    start = " and ".join(dict.fromkeys(map(as_typed, game.start().chips)))
    parts = [rounds_phrase(game).capitalize(), f"from {start} {game.text['word.chips']}"]
    limits = {"never below": rules.floor, "never above": rules.cap, "a bank of": rules.bank}
    parts += [f"{words} {as_typed(limit)}" for words, limit in limits.items() if limit is not None]
    return ", ".join(parts) + (". Less is better." if rules.less_is_better else ".")


def rules_paragraphs(game: Game) -> list[str]:
    return [line for key in ("story", "rules") for line in game.text[key].split("\n") if line]


def seat_grids(game: Game) -> list[SeatGrid]:
    """Each seat's grid, if every round is the same single secret choice, and it is not huge."""
    if not _is_grid(game) or _cells(game) > _MOST_CELLS:
        return []
    (state,) = game.rules.rounds_alone()
    paid = grid_payouts(state)

    def cell(seat: int, mine: str, theirs: str) -> str:
        pair = paid[(mine, theirs) if seat == A else (theirs, mine)]
        return f"{as_typed(pair[seat])}, {as_typed(pair[1 - seat])}"

    tables = []
    names = game.role_titles
    for seat in (A, B):
        own, other = state.legal_actions(seat), state.legal_actions(1 - seat)
        rows = [["", *(game.text[f"choice.{name}"] for name in other)]]
        rows += [[game.text[f"choice.{m}"], *(cell(seat, m, t) for t in other)] for m in own]
        tables.append(SeatGrid(names[seat], rows))
    return tables


def _has_memory(game: Game) -> bool:
    rules = game.rules
    return isinstance(rules, ChipRules) and rules.rounds_are_linked and not rules.uses_up


def _is_grid(game: Game) -> bool:
    """As `is_one_grid`, but some choices may be barred for good: the grid leaves those out."""
    rules = game.rules
    if not isinstance(rules, ChipRules) or rules.rounds_are_linked:
        return False
    return len(rules.nodes) == 1 and rules.steps[rules.nodes[0].step].mover == BOTH


def _cells(game: Game) -> int:
    ((rows, columns),) = game.rules.decisions.values()
    return len(rows) * len(columns)


def payout_pages(game: Game) -> list[str]:
    """The rule in words, or else the device's own pages, for a game that has no `seat_grids`."""
    if seat_grids(game):
        return []
    if rule := game.text.get("about.pays"):
        return [rule]
    if _is_grid(game):
        return [f"Its table has {_cells(game):,} cells. `facedown export --to csv` writes it out."]
    rounds = table_pages(game.rules, game.text)
    if _has_memory(game):  # later rounds pay otherwise, and a first that pays nothing would mislead
        ways = paths(game.rules.rounds_alone()[0])
        pays = any(any(report.paid) for way in ways for _, _, report in way)
        return [f"Round 1\n{page}" for page in rounds[0]] if pays else []
    if len(rounds) == 1:
        return rounds[0]
    return [f"Round {number}\n{page}" for number, pages in enumerate(rounds, 1) for page in pages]


def _choices(game: Game) -> Iterator[str]:
    """Each choice's id, which a transcript uses, with its label if that is different."""
    for key, label in game.text.items():
        if key.startswith("choice."):
            name = key.removeprefix("choice.")
            yield name if label.lower() == name else f"{name} ({label})"


def _print_grid(rows: list[list[str]]) -> None:
    table = Table(box=box.SQUARE)
    for place, label in enumerate(rows[0]):
        table.add_column(Text(label), justify="right" if place else "left")
    for label, *cells in rows[1:]:
        table.add_row(Text(label, "bold"), *map(Text, cells))
    Console(width=10_000).print(table)  # a long line is better than a payout cut short


def score_sentence(game: Game) -> str:
    if ends_by_chance(game):
        return "Final scores depend on how long the game goes on."
    found = theory_of(game).score_range()
    span = f"Final scores run from {as_typed(found.low)} to {as_typed(found.high)}"
    return span + ("." if found.exact else ", and perhaps beyond: there are too many plays to try.")
