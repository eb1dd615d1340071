"""`facedown studio`."""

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
        typer.Option(min=0, max=40, help="How many virtual tables. It is kept.", show_default="4"),
    ] = None,
    phones: Annotated[
        bool, typer.Option("--phones", help="Open seats and teams' pages to the local network.")
    ] = False,
    show: Annotated[bool, typer.Option("--open/--no-open", help="Open the browser.")] = True,
    port: Annotated[
        list[str] | None,
        typer.Option(
            "--port", metavar="PORT", help=f"A device to list besides those on USB. {PORT_HELP}"
        ),
    ] = None,
) -> None:
    """Edit games and run a class in the browser, with phones as pads where devices are short."""
    from facedown_host.studio.serve import run_studio

    run_studio(folder, listen, tables, phones, port or [], show)
