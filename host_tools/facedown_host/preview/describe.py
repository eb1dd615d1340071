"""A game as Facedown understood it, for its author to read back."""

import textwrap
from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from facedown.rules.state import BOTH, A, B
from facedown_host.analysis.theory import theory_of
from facedown_host.analysis.words import Words, with_runs
from facedown_host.common.wording import count, suggestion
from facedown_host.compiler.table_pages import table_pages
from facedown_host.model.formula import as_typed
from facedown_host.model.game import Game
from facedown_host.model.payouts import Case, PayoutTable, payout_table, round_names
from facedown_host.model.text import WORDS, is_unsaid

_MOST_CELLS = 400


def _console() -> Console:
    """Users' words are never markup."""
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def print_briefly(game: Game) -> None:
    """One line, and whatever was assumed in reading the file."""
    console = _console()
    console.print(Text.assemble((game.title, "bold"), f" ({game.full_id}). {summary(game)}"))
    _print_notes(game, console)


def print_game(game: Game, with_rules: bool = False) -> None:
    """Rules that were worked out are printed in any case, for their author has not seen them."""
    console = _console()
    console.print(Text.assemble((game.title, "bold"), f" ({game.full_id})"))
    console.print(summary(game))
    with_rules = with_rules or game.rules.has_memory or "rules" in game.stand_ins
    if with_rules:
        for lines in (rules_paragraphs(game), _choice_lines(game)):
            console.print("\n" + "\n".join(lines), soft_wrap=False)
    _print_payouts(game, console, with_rules)
    console.print(f"\n{score_sentence(game)}")
    _print_notes(game, console)


def _print_notes(game: Game, console: Console) -> None:
    for note in game.notes:
        console.print(f"note: {note}")
    for key in sorted(game.written.intersection(game.stand_ins)):
        console.print(
            f"note: {key}: gives A's numbers as if they were B's too, and they are not. So players"
            " read words that are worked out from the numbers. To use your own, tell of A and B."
        )
    for key in filter(is_unsaid, game.templates):
        console.print(f"note: {key}: no screen has this word.{suggestion(key, WORDS)}")


def rounds_phrase(game: Game) -> str:
    rounds = game.rules.rounds
    if chance := game.numbers.get("continue"):
        return f"goes on with a chance of {chance}"
    if not rounds:
        return "plays to an ending"
    if rounds > 1 and game.rules.has_ending_move:
        return f"up to {rounds} rounds"
    return count(rounds, "round")


def summary(game: Game) -> str:
    rules = game.rules
    start = " and ".join(dict.fromkeys(map(as_typed, game.start().chips)))
    parts = [rounds_phrase(game).capitalize(), f"from {start} {game.text['word.chips']}"]
    limits = {"never below": rules.floor, "never above": rules.cap, "a bank of": rules.bank}
    parts += [f"{words} {as_typed(limit)}" for words, limit in limits.items() if limit is not None]
    return ", ".join(parts) + (". Less is better." if rules.less_is_better else ".")


def rules_paragraphs(game: Game) -> list[str]:
    return [line for key in ("story", "rules") for line in game.text[key].split("\n") if line]


def _print_payouts(game: Game, console: Console, has_read_rules: bool) -> None:
    """A grid, or else what players read in place of one."""
    rules, text = game.rules, game.text
    rule = text.get("about.pays", "")
    is_one_choice = rules.step_movers == [BOTH]
    table = payout_table(rules, text, _MOST_CELLS) if is_one_choice or not rule else None
    if table and table.is_full:
        for case in table.cases:
            parts = (*case, "in round 1") if rules.has_memory else case
            when = "".join(f", {part}" for part in parts)
            for who, rows in _seat_grids(game, table, case):
                console.print(f"\n{who}'s seat{when}: your choice down the side; you get, they get")
                _print_grid(rows)
        lines = []
    elif rules.is_one_grid and not rule:
        lines = ["Its table is too large to print. `facedown export --to csv` writes it out."]
    else:
        lines = untold_pages(game) if has_read_rules else _pages(game)
    for line in lines:
        console.print("\n" + textwrap.indent(line, "  "))


def _pages(game: Game) -> list[str]:
    """The device's payout pages, each under its round's name if rounds differ."""
    rounds = table_pages(game.rules, game.text)
    if len(rounds) == 1:
        return rounds[0]
    names = round_names(game.rules, game.text, len(rounds))
    return [f"{name}\n{page}" for name, pages in zip(names, rounds, strict=True) for page in pages]


def untold_pages(game: Game) -> list[str]:
    """The device's payout pages, or none if the rules say all that they do."""
    if "rules" in game.stand_ins:
        return []
    pages = _pages(game)
    lines = (line for page in pages for line in page.splitlines())
    return [] if all(line in game.text["rules"] for line in lines) else pages


def _seat_grids(game: Game, table: PayoutTable, case: Case) -> list[tuple[str, list[list[str]]]]:
    """Each player's name and grid, with their choices down the side and their payout first."""

    def cell(role: int, mine: str, theirs: str) -> str:
        pair = table.paid[(case, mine, theirs) if role == A else (case, theirs, mine)]
        return f"{as_typed(pair[role])}, {as_typed(pair[1 - role])}"

    def grid(role: int, own: list[str], other: list[str]) -> list[list[str]]:
        rows = [[game.text[f"choice.{m}"], *(cell(role, m, t) for t in other)] for m in own]
        return [["", *(game.text[f"choice.{name}"] for name in other)], *rows]

    a, b = grid(A, table.rows, table.columns), grid(B, table.columns, table.rows)
    return [("Either player", a)] if a == b else list(zip(game.role_titles, (a, b), strict=True))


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
            where = f' at "{question}"' if step and (question := words.step(step, role)) else ""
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
