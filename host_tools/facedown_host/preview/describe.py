"""A game as Facedown understood it, for its author to read back."""

import textwrap
from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from facedown.rules.state import BOTH, A, B, State
from facedown_host.analysis.theory import theory_of
from facedown_host.analysis.words import Words, with_runs
from facedown_host.compiler.table_pages import table_pages
from facedown_host.model.chips import ChipRules
from facedown_host.model.explore import grid_payouts, moves
from facedown_host.model.formula import as_typed
from facedown_host.model.game import Game

_MOST_CELLS = 400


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
    """No one table describes a game with memory, so its rules are printed in any case."""
    console = _console()
    console.print(Text.assemble((game.title, "bold"), f" ({game.full_id})"))
    console.print(summary(game))
    if with_rules or game.rules.has_memory:
        for lines in (rules_paragraphs(game), _choice_lines(game)):
            console.print("\n" + "\n".join(lines), soft_wrap=False)
    grids = _seat_grids(game)
    for who, rows in grids:
        when = ", in round 1" * game.rules.has_memory
        console.print(f"\n{who}'s seat{when}: your choice down the side; you get, they get")
        _print_grid(rows)
    for page in [] if grids else payout_pages(game):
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


def _only_choice(game: Game) -> State | None:
    """The start of round 1, if each round is one secret choice and only memory changes it."""
    rules = game.rules
    if not isinstance(rules, ChipRules) or rules.uses_up or len(rules.entry) > 1:
        return None
    node = rules.nodes[rules.entry[0]]
    is_only = rules.steps[node.step].mover == BOTH and all(row.following < 0 for row in node.rows)
    return rules.rounds_alone()[0] if is_only else None


def _seat_grids(game: Game) -> list[tuple[str, list[list[str]]]]:
    """Each player's name and grid, with their choices down the side and their payout first."""
    state = _only_choice(game)
    if not state or len(moves(state)) > _MOST_CELLS:
        return []
    paid = grid_payouts(state)

    def cell(seat: int, mine: str, theirs: str) -> str:
        pair = paid[(mine, theirs) if seat == A else (theirs, mine)]
        return f"{as_typed(pair[seat])}, {as_typed(pair[1 - seat])}"

    def grid(seat: int) -> list[list[str]]:
        own, other = state.legal_actions(seat), state.legal_actions(1 - seat)
        rows = [[game.text[f"choice.{m}"], *(cell(seat, m, t) for t in other)] for m in own]
        return [["", *(game.text[f"choice.{name}"] for name in other)], *rows]

    a, b = grid(A), grid(B)
    return [("Either player", a)] if a == b else list(zip(game.role_titles, (a, b), strict=True))


def payout_pages(game: Game) -> list[str]:
    """In place of a grid: the rule in words, or else the device's own pages."""
    if rule := game.text.get("about.pays"):
        return [rule]
    if game.rules.has_memory:  # its one page only repeats the rules
        return []
    if state := _only_choice(game):
        cells = len(moves(state))
        return [f"Its table has {cells:,} cells. `facedown export --to csv` writes it out."]
    rounds = table_pages(game.rules, game.text)
    if len(rounds) == 1:
        return rounds[0]
    return [f"Round {number}\n{page}" for number, pages in enumerate(rounds, 1) for page in pages]


def _choice_lines(game: Game) -> Iterator[str]:
    """The ids that a transcript uses, by step and by player wherever they differ."""
    words = Words(game)
    steps = {step: offers for step, offers in game.rules.decisions.items() if any(offers)}
    if len(set(steps.values())) == 1:
        steps = {"": steps.popitem()[1]}

    def named(choice: str) -> str:
        label = words.label(choice)
        return choice if label.lower() == choice else f"{choice} ({label})"

    for step, offers in steps.items():
        is_shared = offers[A] == offers[B]
        for role in filter(offers.__getitem__, [A] if is_shared else [A, B]):
            who = "" if is_shared else f" for {words.names[role]}"
            where = f' at "{words.step(step, role) or step}"' if step else ""
            yield f"Choices{who}{where}: {', '.join(with_runs(list(map(named, offers[role]))))}"


def _print_grid(rows: list[list[str]]) -> None:
    table = Table(box=box.SQUARE)
    for place, label in enumerate(rows[0]):
        table.add_column(Text(label), justify="right" if place else "left")
    for label, *cells in rows[1:]:
        table.add_row(Text(label, "bold"), *map(Text, cells))
    Console(width=10_000).print(table)  # a long line is better than a payout cut short


def score_sentence(game: Game) -> str:
    if game.rules.ends_by_chance:
        return "Final scores depend on how long the game goes on."
    found = theory_of(game).score_range()
    span = f"Final scores run from {as_typed(found.low)} to {as_typed(found.high)}"
    return span + ("." if found.exact else ", and perhaps beyond: there are too many plays to try.")
