"""`facedown print`: a game on paper."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from facedown_host.commands.options import GameName, Out, Paper, Rounds, Start, Title, given, noted


def print_pdf(
    game: GameName,
    labels: Annotated[
        str | None, typer.Option(metavar="SET", help="A label set: a file, or a built-in id.")
    ] = None,
    paper: Paper = "a4",
    rounds: Rounds = None,
    title: Title = None,
    start: Start = None,
    out: Out = Path(),
) -> None:
    """Write a PDF of a rules sheet, true-size pad overlays, cards and a log sheet."""
    from facedown_host.common.paths import output_path
    from facedown_host.formats.load import load_game, relabel
    from facedown_host.making.printing.booklet import booklet
    from facedown_host.making.printing.styles import unprintable

    found = load_game(game, given(rounds=rounds, title=title, start=start))
    if labels:
        found = relabel(found, labels, given(title=title))
    noted(found)
    if missing := unprintable("".join(found.text.values())):
        print(f"warning: the PDF's font lacks {' '.join(missing[:12])}.", file=sys.stderr)
    content = booklet(found, paper)
    path = output_path(out, f"{found.file_stem}.pdf", [".pdf"])
    path.write_bytes(content)
    print(f"Wrote {path}. Print it at actual size.")
