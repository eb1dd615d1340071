"""`facedown kit`: what a maker needs to build a board."""

from pathlib import Path
from typing import Annotated

import typer

from facedown_host.commands.options import Paper
from facedown_host.common.errors import UserError


def kit(
    board: Annotated[
        str, typer.Argument(help="keypad, buttons, private, or a profile file (.toml).")
    ] = "keypad",
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path(),
    paper: Paper = "a4",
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
    from facedown_host.common.profiles import load_profile
    from facedown_host.making.kit.folder import kit_files
    from facedown_host.making.kit.size import size_for

    profile = load_profile(board)
    if out.is_file():
        raise UserError(f"{out} is a file. Give --out a folder: a kit is several files.")
    files = kit_files(profile, size_for(profile, size or []), paper)
    out.mkdir(parents=True, exist_ok=True)
    typer.echo(f"The {profile['id']} kit passed its checks of fit and sight lines.")
    for name, (content, purpose) in files.items():
        (out / name).write_bytes(content)
        typer.echo(f"  {name:<11} {purpose}")
    typer.echo(f"Written to {typer.format_filename(out.resolve())}")
