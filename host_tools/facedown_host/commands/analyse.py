"""`facedown analyse`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from facedown_host.commands.options import AsJson, GameName, Rounds, Start, given, noted
from facedown_host.common.files import write_output
from facedown_host.common.paths import chart_path


def analyse(
    game: GameName,
    edited: Annotated[
        str | None, typer.Argument(help="A second game, to see what changed from the first.")
    ] = None,
    rounds: Rounds = None,
    start: Start = None,
    full: Annotated[
        bool, typer.Option("--full", help="Add dominance, every equilibrium, guarantees, fairness.")
    ] = False,
    chart: Annotated[bool, typer.Option("--chart", help="Save a chart of the outcomes.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="Save the chart here: a folder, or a .png, .svg or .pdf.")
    ] = None,
    plays: Annotated[
        int, typer.Option(min=20, max=100_000, help="Games in each of Trilemma's simulations.")
    ] = 400,
    as_json: AsJson = False,
) -> None:
    """Solve a game exactly, and give the short answer and the table."""
    from facedown_host.analysis.explain import findings_of
    from facedown_host.analysis.explain.changes import changes, comparison
    from facedown_host.analysis.explain.page import print_page
    from facedown_host.formats.load import load_game

    sys.set_int_max_str_digits(0)  # a fraction carried back through 100 rounds is long
    settings = given(rounds=rounds, start=start)
    games = [noted(load_game(name, settings)) for name in (game, edited) if name is not None]
    picture = chart_path(out or Path(), f"{games[-1].id}-outcomes") if chart or out else None
    found = [findings_of(loaded, plays) for loaded in games]
    if as_json and edited:
        edits, effects, _ = changes(*found)
        before, after = (own.as_json() for own in found)
        print(json.dumps({"before": before, "after": after, "edits": edits, "effects": effects}))
    elif as_json:
        print(json.dumps(found[0].as_json()))
    elif edited:
        print_page(f"From {game} to {edited}", comparison(*found))
    elif full:
        print_page(games[0].title, [*found[0].summary(), *found[0].details()])
    else:
        print_page(games[0].title, found[0].summary(), "Add --full for the rest of the analysis.")
    if picture:
        from facedown_host.analysis.explain.chart import outcomes_picture

        write_output(picture, outcomes_picture(found, picture.suffix))
        typer.echo(f"\nWrote {typer.format_filename(picture)}", err=as_json)
