"""The arguments and options that several commands take."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from facedown_host.model.game import Game

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="A built-in id, a game file or a label set.")
]
Rounds = Annotated[int | None, typer.Option(help="Rounds to play.")]
Title = Annotated[str | None, typer.Option(help="The title on the menu.")]
Start = Annotated[int | None, typer.Option(help="Each player's starting chips.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
Out = Annotated[Path, typer.Option(help="The file to write, or its folder.")]
Paper = Annotated[
    Literal["a4", "letter"], typer.Option(case_sensitive=False, help="The paper's size.")
]

PORT_HELP = "A port, a Pico's serial number, a pyserial URL, sim or sim:FOLDER. May be repeated."
Ports = Annotated[
    list[str] | None,
    typer.Option("--port", metavar="PORT", help=PORT_HELP, show_default="the one attached Pico"),
]
Every = Annotated[bool, typer.Option("--all", help="Every attached Pico, at the same time.")]


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def noted(game: "Game") -> "Game":
    """Says what was assumed in reading it, for a command that does not print the game."""
    for note in game.notes:
        print(f"note: {note}", file=sys.stderr)
    return game
