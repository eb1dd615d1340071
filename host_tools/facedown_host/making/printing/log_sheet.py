"""A log to keep by hand, in the columns that `facedown report` reads."""

import itertools
import math
from collections.abc import Iterator

from reportlab.lib.colors import black
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, PageBreak, Table

from facedown.rules.state import CHANCE, SEAT_NAMES
from facedown_host.formats.load import builtin_paths, load_game
from facedown_host.making.printing import styles
from facedown_host.making.printing.styles import WIDTH, paragraph
from facedown_host.model.game import Game
from facedown_host.model.payouts import ways
from facedown_host.study.log.columns import hex_cell

_ROWS, _ROW_HEIGHT = 32, 6.4 * mm
_WAYS_TRIED = 2_000


def log_pages(game: Game, plays: int) -> Iterator[Flowable]:
    """Room for at least this many plays. Every page can be typed in by itself."""
    columns, play = log_columns(game), play_rows(game)
    on_a_page = max(1, _ROWS // len(play))
    longest = {name: max(len(name), len(play[0].get(name, ""))) + 2 for name in columns}
    shares = [12 if name in ("choice", "role") else longest[name] for name in columns]
    size = min(9, WIDTH / sum(shares) / 0.62)
    cells = [columns, *([row.get(name, "") for name in columns] for row in play * on_a_page)]
    style = [
        ("GRID", (0, 0), (-1, -1), 0.4, styles.RULE),
        ("BOX", (0, 0), (-1, -1), 1.2, black),
        ("FONT", (0, 0), (-1, -1), styles.PLAIN, size),
        ("FONT", (0, 0), (-1, 0), styles.BOLD, size),
        ("BACKGROUND", (0, 0), (-1, 0), styles.SHADE),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        *((f"{side}PADDING", (0, 0), (-1, -1), 3) for side in ("LEFT", "RIGHT")),
        *(("LINEABOVE", (0, n), (-1, n), 1.2, black) for n in range(1, len(cells), len(play))),
    ]
    for _ in range(math.ceil(plays / on_a_page)):
        yield PageBreak()
        yield paragraph(f"Log: {game.title}", styles.HEADING)
        yield paragraph(
            "Give each pair its own play number, and write one row for each player's choice."
            " Then type it into a spreadsheet as it stands, for facedown report: an empty cell"
            " means the same as above, and labels_rev says which words these players saw."
            " Keep this page from the players, since it names the game.",
            styles.SMALL,
        )
        widths = [WIDTH * share / sum(shares) for share in shares]
        yield Table(cells, widths, _ROW_HEIGHT, style=style, repeatRows=1, hAlign="LEFT")


def log_columns(game: Game) -> list[str]:
    movers = game.rules.step_movers
    is_builtin = game.id in builtin_paths() and load_game(game.id).rules_hash == game.rules_hash
    wanted = {
        "table": not is_builtin,  # its numbers may be edited between one sheet and the next
        "step": len(movers) - movers.count(CHANCE) > 1,
        "role": game.start().step == "roles",  # otherwise the seat and the round tell it
        "dealt": CHANCE in movers,
    }
    every = ("play", "game", "table", "labels", "labels_rev", "round", "step", "seat", "role")
    return [name for name in (*every, "dealt", "choice") if wanted.get(name, True)]


def play_rows(game: Game) -> list[dict[str, str]]:
    """The rows for one play, with what is known in advance written in."""
    rounds, shapes = game.rules.rounds, _round_shapes(game)
    longest = max(shapes, key=len, default=[(0, 0)] * 2 * len(game.rules.decisions))
    if len(shapes) == 1 and rounds:
        # Where the roles change seats, who makes a move alone is not known in advance.
        alone = {step for step, _ in longest if sum(own == step for own, _ in longest) == 1}
        unknown = alone if game.rules.offers(0) == game.rules.offers(1) else set()
        rows = [
            {
                "round": str(number),
                "step": str(step),
                "seat": "" if step in unknown else SEAT_NAMES[seat],
            }
            for number in range(1, rounds + 1)
            for step, seat in longest
        ]
    else:
        # A play with no set length gets half a page, and may run on into the next half.
        rows = [{} for _ in range(min(len(longest) * rounds, _ROWS) or _ROWS // 2)]
    version = {"game": game.id, "table": hex_cell(game.rules_hash)}
    rows[0] |= version | {"labels": game.labels or "plain", "labels_rev": hex_cell(game.labels_rev)}
    return rows


def _round_shapes(game: Game) -> set[tuple[tuple[int, int], ...]]:
    """Each order in which a round's decisions can come: their steps, and the roles that move."""
    steps = {name: number for number, name in enumerate(game.rules.decisions, 1)}
    return {
        tuple((steps[state.step], role) for state, _ in way.turns for role in state.movers())
        for first in game.rules.rounds_alone()
        for way in itertools.islice(ways(first), _WAYS_TRIED)
    }
