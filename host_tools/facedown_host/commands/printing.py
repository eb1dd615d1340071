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
    pairs: Annotated[
        int | None,
        typer.Option(min=1, max=100, help="Make a class pack, with cards and logs for this many."),
    ] = None,
    pads: Annotated[
        bool | None,
        typer.Option(
            "--pads/--no-pads", help="Include pad overlays.", show_default="not in a pack"
        ),
    ] = None,
    paper: Paper = "a4",
    rounds: Rounds = None,
    title: Title = None,
    start: Start = None,
    out: Out = Path(),
) -> None:
    """Write a PDF of the rules, true-size pad overlays, cards and a log sheet, or a class pack."""
    from facedown_host.common.files import write_output
    from facedown_host.common.paths import output_path
    from facedown_host.formats.load import load_game, relabel
    from facedown_host.making.printing.booklet import booklet
    from facedown_host.making.printing.styles import unprintable
    from facedown_host.study.log.columns import DEFAULT_LOG
    from facedown_host.study.log.file import keep_words
    from facedown_host.study.workshop.launchers import is_workshop

    found = load_game(game, given(rounds=rounds, title=title, start=start))
    if labels:
        found = relabel(found, labels, given(title=title))
    noted(found)
    if missing := unprintable("".join(found.text.values())):
        print(f"warning: the PDF cannot show {' '.join(missing[:12])} properly.", file=sys.stderr)
    content = booklet(found, paper, pairs or 1, not pairs if pads is None else pads)
    path = output_path(out, f"{found.file_stem}.pdf", [".pdf"])
    write_output(path, content)
    if (source := Path(labels or game)).is_file() and is_workshop(source.parent):
        # The team may edit its file again before the workshop's next run would keep these words.
        keep_words(source.with_name(DEFAULT_LOG), [found])
    print(f"Wrote {path}. Print it at actual size.")
