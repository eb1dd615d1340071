"""The entry point: gathers the commands, and turns errors into messages."""

import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from facedown import VERSION
from facedown_host.commands import (
    analyse,
    device,
    games,
    kit,
    printing,
    sim,
    studio,
    study,
    tournament,
)
from facedown_host.common.errors import UserError

# In the order of `facedown --help`.
_PANELS: dict[str, list[Callable[..., None]]] = {
    "Playing": [sim.sim, games.games, games.show, games.score],
    "Writing games": [games.new, games.check, games.export, printing.print_pdf],
    "Analysis": [analyse.analyse, tournament.tournament],
    "Building a device": [kit.kit, device.uf2, device.install],
    "Using devices": [device.devices, device.flash, device.remove, device.config, device.doctor],
    "Studies": [studio.studio, studio.rehearse, study.workshop, study.pull, study.report],
}

app = typer.Typer(
    help="A tabletop referee for two-player game-theory games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"facedown {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


for _panel, _commands in _PANELS.items():
    for _command in _commands:
        _name = "print" if _command is printing.print_pdf else _command.__name__
        # A move may be a negative amount, which looks like an option.
        _settings = {"ignore_unknown_options": _command is games.score}
        app.command(_name, rich_help_panel=_panel, context_settings=_settings)(_command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack some letter of a label
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="facedown")
    except UserError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: {error.filename or 'facedown'}: {error.strerror or error}")
