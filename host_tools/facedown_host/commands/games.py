"""Writing games: games, show, score, check, new and export."""

import contextlib
import functools
import json
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from facedown_host.commands.options import AsJson, GameName, Out, Rounds, Start, Title, given, noted
from facedown_host.common.errors import UserError


def games(as_json: AsJson = False) -> None:
    """List the built-in games, their label sets, and the library of course games."""
    from facedown_host.formats.labels.read import builtin_label_paths
    from facedown_host.formats.load import builtin_games, library_paths, load_game
    from facedown_host.preview.describe import rounds_phrase

    sets, library = list(builtin_label_paths()), [load_game(name) for name in library_paths()]
    every = builtin_games() + library
    labels = {game.id: [name for name in sets if name.startswith(f"{game.id}:")] for game in every}
    if as_json:
        rows = [
            {"id": g.id, "title": g.title, "rounds": g.rules.rounds or None}
            | {"label_sets": labels[g.id], "library": g in library}
            for g in every
        ]
        print(json.dumps(rows))
        return
    for game in every:
        if game is library[0]:
            print("\nThe library. To put one on a device's menu: facedown flash cournot")
        print(f"{game.id:<19}{game.title:<21}{rounds_phrase(game)}")
        if labels[game.id]:
            print(f"{'':<19}  label sets: {', '.join(labels[game.id])}")


def show(
    game: GameName,
    rounds: Rounds = None,
    title: Title = None,
    start: Start = None,
    as_json: AsJson = False,
) -> None:
    """Print a game's rules and its table."""
    from facedown_host.formats.load import load_game
    from facedown_host.preview.describe import print_game

    found = load_game(game, given(rounds=rounds, title=title, start=start))
    if as_json:
        names = {"id": found.id, "title": found.title, "labels": found.labels}
        hashes = {"table": found.rules_hash, "labels_rev": found.labels_rev}
        print(json.dumps(names | hashes | {"text": found.text}))
    else:
        print_game(found, with_rules=True)


def score(
    game: GameName,
    moves: Annotated[
        list[str],
        typer.Argument(help='Such as "blue/red; red/red". With -, one transcript a line is read.'),
    ],
    rounds: Rounds = None,
    start: Start = None,
) -> None:
    """Referee a transcript, and print A's and B's final chips."""
    from facedown_host.formats.load import load_game
    from facedown_host.model.transcript import referee, result

    first = noted(load_game(game, given(rounds=rounds, start=start))).start()
    if moves != ["-"]:
        print(result(referee(first, " ".join(moves))))
        return
    lines = (line for read in sys.stdin.buffer for line in read.splitlines())  # CR ends one too
    for line in lines:
        try:
            answer = result(referee(first, line.decode("utf-8-sig", "replace")))
        except UserError as error:
            answer = f"error: {error}"
        print(answer, flush=True)


def new(
    name: Annotated[str, typer.Argument(help="End it in .csv or .xlsx for a spreadsheet.")],
    origin: Annotated[
        str, typer.Option("--from", metavar="GAME", help="The game or label set to start from.")
    ] = "fake",
    labels: Annotated[
        bool, typer.Option("--labels", help="Start a label set for that game.")
    ] = False,
    out: Out = Path(),
) -> None:
    """Start a game file or a label set of your own."""
    from facedown_host.common.files import write_output
    from facedown_host.making.starter import starter, starter_path

    path = starter_path(name, out)
    write_output(path, starter(path, name, origin, labels))
    quoted = f'"{path}"' if " " in str(path) else path
    print(f"Wrote {path}. Edit it, then run: facedown check {quoted}")


def check(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Games, label sets or board profiles.")
    ],
    rounds: Rounds = None,
    title: Title = None,
    start: Start = None,
    board: Annotated[str, typer.Option(help="The board to check against.")] = "keypad",
    seating: Annotated[Literal["side", "face"], typer.Option(help="For the preview.")] = "side",
    screens: Annotated[
        bool, typer.Option("--screens", help="Save every screen in one picture, ID-screens.png.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(help="That picture's file or folder. Implies --screens.")
    ] = None,
) -> None:
    """Check files, and show each game as understood, with a preview of its screens."""
    from facedown_host.common.paths import expand_wildcards, output_path
    from facedown_host.common.profiles import load_profile
    from facedown_host.formats.load import load_game
    from facedown_host.model.game import Game
    from facedown_host.preview.check import check_game, is_profile

    names, changes = expand_wildcards(files), given(rounds=rounds, title=title, start=start)
    load_profile(board)
    if out and out.suffix.lower() == ".png" and len(names) > 1:
        raise UserError("--out names one picture, and there are several files. Give a folder.")

    @functools.cache
    def in_own_words(name: str) -> Game | None:
        with contextlib.suppress(UserError, OSError):  # it is reported in its turn
            return load_game(name, changes, labels="refuse")
        return None

    failed = []
    for name in names:
        try:
            if is_profile(name):
                print(f"{name}: OK. It is the board {load_profile(name)['title']}.\n")
                continue
            # A label set may be for any of the other files, which only then are loaded.
            game = load_game(name, changes, filter(None, map(in_own_words, names)))
            picture = f"{game.file_stem}-screens.png"
            sheet = output_path(out or Path(), picture, [".png"]) if screens or out else None
            print(f"{name}: {check_game(game, board, seating, sheet)}.\n")
        except (UserError, OSError) as error:
            if len(names) == 1:
                raise
            sys.stdout.flush()
            print(f"error: {error}\n", file=sys.stderr)
            failed.append(name)
    if failed:
        raise UserError(f"{len(failed)} of {len(names)} files need fixing: {', '.join(failed)}.")


def export(
    game: GameName,
    to: Annotated[
        Literal["nfg", "efg", "csv"],
        typer.Option(case_sensitive=False, help="A Gambit table or tree, or a spreadsheet."),
    ],
    lead: Annotated[
        bool, typer.Option("--lead", help="For efg: pay each player their lead over the other.")
    ] = False,
    rounds: Rounds = None,
    title: Title = None,
    start: Start = None,
    out: Annotated[
        Path | None, typer.Option(help="A file or folder.", show_default="standard output")
    ] = None,
) -> None:
    """Convert a game for Gambit, OpenSpiel or a spreadsheet."""
    from facedown_host.common.files import write_output
    from facedown_host.common.paths import output_path
    from facedown_host.formats.load import load_game
    from facedown_host.formats.sheets.sheet import SHEET_SUFFIXES
    from facedown_host.formats.sheets.write import sheet_bytes
    from facedown_host.making.export import table_rows, to_efg, to_nfg

    if lead and to != "efg":
        raise UserError("--lead goes with --to efg.")
    found = noted(load_game(game, given(rounds=rounds, title=title, start=start)))
    if to == "csv":
        rows, lacks = table_rows(found)
        ending = out.suffix.lower() if out else ".csv"  # --out t.xlsx makes a workbook
        content = sheet_bytes([["title", title], *rows] if title else rows, ending, "table")
        if lacks:
            print(
                f"note: this is round 1's table, without the {', '.join(lacks)}.", file=sys.stderr
            )
    else:
        content = (to_nfg(found) if to == "nfg" else to_efg(found, lead)).encode()
    if out is None:
        sys.stdout.buffer.write(content)
        return
    endings = SHEET_SUFFIXES if to == "csv" else (f".{to}",)
    path = output_path(out, f"{found.id}.{to}", [*endings, ".txt"])
    write_output(path, content)
    print(f"Wrote {path}.")
