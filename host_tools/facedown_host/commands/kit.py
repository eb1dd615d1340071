"""`facedown kit`: what a maker needs to build a board."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from facedown_host.commands.options import Paper
from facedown_host.common.errors import UserError


def kit(
    board: Annotated[
        str, typer.Argument(help="keypad, buttons, private, or a profile file (.toml).")
    ] = "keypad",
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path(),
    paper: Paper = "a4",
    display: Annotated[
        Literal["0.96", "1.3", "2.42"] | None,
        typer.Option(help="The shared display's size in inches. The default is 2.42."),
    ] = None,
    size: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=MM",
            help="Change a dimension: hood_width, hood_depth, hood_height, hood_back, pad_width, "
            "pad_length, pad_height, display_width, display_height, base_height or wall. "
            "May be repeated.",
        ),
    ] = None,
) -> None:
    """Write a board's parts list, wiring, card template and 3D-printable case."""
    from facedown_host.common.files import write_output
    from facedown_host.common.profiles import load_profile
    from facedown_host.making.kit.folder import kit_files
    from facedown_host.making.kit.size import size_for

    profile = load_profile(board)
    if out.is_file():
        raise UserError(f"{out} is a file. Give --out a folder: a kit is several files.")
    dimensions = size_for(profile, size or [], display)
    files = kit_files(profile, dimensions, paper)
    typer.echo(
        f"The {profile['id']} kit, for a display of {dimensions.display_width:g} x "
        f"{dimensions.display_height:g} mm, passed its checks of fit and sight lines."
    )
    for name, (content, purpose) in files.items():
        write_output(out / name, content)
        typer.echo(f"  {name:<11} {purpose}")
    typer.echo(f"Written to {typer.format_filename(out.resolve())}")
