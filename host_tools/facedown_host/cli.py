"""The entry point: gathers the commands, and turns errors into messages."""

import io
import sys
from collections.abc import Callable

import typer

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
    "Studies": [studio.studio, study.workshop, study.pull, study.report],
}

app = typer.Typer(
    help="A tabletop referee for two-player game-theory games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


for _panel, _commands in _PANELS.items():
    for _command in _commands:
        _name = "print" if _command is printing.print_pdf else _command.__name__
        app.command(_name, rich_help_panel=_panel)(_command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack some letter of a label
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="facedown")
    except UserError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: {error.filename or 'facedown'}: {error.strerror or error}")
