"""`facedown tournament`."""

import json
import random
from pathlib import Path
from typing import Annotated

import typer

from facedown_host.commands.options import AsJson, Start, given, noted
from facedown_host.common.files import write_output
from facedown_host.common.paths import chart_path

MAX_ROUNDS = 100_000


def tournament(
    game: Annotated[str, typer.Argument(help="A built-in id or a game file.")],
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="X,Y,...",
            help="Such as easy, hard, tit-for-tat, grudger, best-response, equilibrium, random and"
            " always:CHOICE. Default: the named strategies that the game has.",
        ),
    ] = None,
    rounds: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_ROUNDS, help="Rounds in a match. Default: the game's own."),
    ] = None,
    start: Start = None,
    plays: Annotated[
        int, typer.Option(min=1, max=10_000, help="Matches for each pair, to even out luck.")
    ] = 1,
    both_seats: Annotated[
        bool, typer.Option("--both-seats", help="Each pair also plays with the seats swapped.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="Repeat an earlier tournament's luck.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="Also save the chart: a folder, or a .png, .svg or .pdf.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play bots against one another: each pair once, the earlier bot as A."""
    from rich.console import Console
    from rich.progress import track

    from facedown.bots.roster import strategies
    from facedown_host.analysis.budget import THOROUGH
    from facedown_host.analysis.theory import bot_edition
    from facedown_host.analysis.tournament.matches import (
        pairings,
        read_entrants,
        round_robin,
    )
    from facedown_host.analysis.tournament.standings import Standings
    from facedown_host.analysis.tournament.terminal import print_standings
    from facedown_host.formats.load import load_game

    changes = given(rounds=rounds, start=start)
    loaded = noted(load_game(game, changes, labels="refuse", max_rounds=MAX_ROUNDS))
    chart = out and chart_path(out, f"{loaded.id}-tournament")
    solved = bots is None or any(name in bots.lower() for name in ("equi", "hard", "mystery"))
    edition = bot_edition(loaded, solved, THOROUGH)
    entrants = strategies(edition) if bots is None else read_entrants(bots, edition, game)
    seed = random.randrange(10_000) if seed is None else seed

    pairs = pairings(entrants, both_seats)
    errors = Console(stderr=True)
    matches = track(
        round_robin(loaded, edition, pairs, seed, plays),
        "Playing",
        total=len(pairs) * plays,
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
    )
    standings = Standings(loaded, entrants, list(matches), seed)
    if as_json:
        print(json.dumps(standings.as_json()))
    else:
        print_standings(standings, Console(highlight=False))
        if not (both_seats or loaded.rules.players_alike or loaded.start().step == "roles"):
            print("\nThe seats differ, and the earlier bot was always A. Try --both-seats.")
        if plays == 1 and loaded.rules.ends_by_chance:
            print("\nChance drew one length for every match. To even that out, try --plays 50.")
    if chart:
        from facedown_host.analysis.tournament.chart import standings_picture

        write_output(chart, standings_picture(standings, chart.suffix))
        if not as_json:
            print(f"\nWrote {chart}")
