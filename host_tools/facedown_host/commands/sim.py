"""`facedown sim`."""

from pathlib import Path
from typing import Annotated, Literal

import typer


def sim(
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="A file, or an id: as it was flashed, if it was."),
    ] = None,
    script: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Run this key script, with no window.")
    ] = None,
    out: Annotated[Path, typer.Option(help="The folder for a script's pictures.")] = Path(),
    board: Annotated[
        str | None, typer.Option(help="keypad, buttons, private or a profile's file. It is kept.")
    ] = None,
    seating: Annotated[Literal["side", "face"] | None, typer.Option(help="It is kept.")] = None,
    seed: Annotated[int | None, typer.Option(help="Deal the same cards every time.")] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Be a new device, and keep nothing afterwards.")
    ] = False,
    mirror: Annotated[
        bool, typer.Option("--mirror", help="Show the display on a real OLED as well.")
    ] = False,
) -> None:
    """Play on a simulated device, which runs the real firmware."""
    from facedown_host.preview.launch import launch

    launch(game, script, out, board, seating, seed, fresh, mirror)
