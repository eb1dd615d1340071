"""`facedown studio` and `facedown rehearse`."""

from pathlib import Path
from typing import Annotated

import typer

from facedown_host.commands.options import PORT_HELP


def studio(
    folder: Annotated[
        Path,
        typer.Argument(help="Where the class's games, teams and log are kept. Made if need be."),
    ] = Path("facedown-class"),
    listen: Annotated[
        str | None,
        typer.Option(metavar="HOST:PORT", help="Port 0 takes any.", show_default="127.0.0.1:8642"),
    ] = None,
    tables: Annotated[
        int | None,
        typer.Option(min=0, max=250, help="How many desks have a code to print. It is kept."),
    ] = None,
    phones: Annotated[
        bool, typer.Option("--phones", help="Let phones on the local network join.")
    ] = False,
    show: Annotated[bool, typer.Option("--open/--no-open", help="Open the browser.")] = True,
    port: Annotated[
        list[str] | None,
        typer.Option(
            "--port", metavar="PORT", help=f"A device to list besides those on USB. {PORT_HELP}"
        ),
    ] = None,
) -> None:
    """Run a class on students' phones, and edit games, in the browser."""
    from facedown_host.studio.serve import run_studio

    run_studio(folder, listen, tables, phones, port or [], show)


def rehearse(
    lesson: Annotated[Path, typer.Argument(help="A lesson's plan, such as week-3.lesson.toml.")],
    students: Annotated[int, typer.Option(metavar="N", help="How many are in the class.")] = 20,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same plays.")
    ] = None,
    out: Annotated[
        Path,
        typer.Option(metavar="LOG", help="The log to write. It replaces an earlier rehearsal."),
    ] = Path("facedown-rehearsal.csv"),
) -> None:
    """Have bots play a lesson's plan, paired as the studio would pair students."""
    from facedown_host.studio.course.rehearsal import rehearse_to_log

    print("\n".join(rehearse_to_log(lesson, students, seed, out)))
