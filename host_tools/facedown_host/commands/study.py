"""The class loop: pull, report and workshop."""

import json
from pathlib import Path
from typing import Annotated

import typer

from facedown_host.commands.options import PORT_HELP, AsJson, Every, Ports

Repeats = Annotated[
    bool,
    typer.Option("--repeats", help="Also count rematches, and players who had played before."),
]


def pull(
    out: Annotated[
        Path,
        typer.Option(
            help="The log, .csv or .xlsx, or its folder.", show_default="facedown-log.csv"
        ),
    ] = Path(),
    clear: Annotated[
        bool,
        typer.Option("--clear", help="Then delete from the device what reads back from the log."),
    ] = False,
    port: Ports = None,
    every: Every = False,
) -> None:
    """Add a device's new plays to a log that opens in a spreadsheet."""
    from facedown_host.common.paths import output_path
    from facedown_host.device.fleet import raise_failures
    from facedown_host.device.ports import select_ports
    from facedown_host.study.log import pull as puller
    from facedown_host.study.log.columns import DEFAULT_LOG

    ports, log = select_ports(port, every), output_path(out, DEFAULT_LOG)
    outcomes = puller.pull(ports, log)
    if clear:
        puller.clear(outcomes, log)
    puller.print_pulled(outcomes)
    if any(outcome.result for outcome in outcomes):
        print(f"The log is {log}. Next, give it to `facedown report`.", flush=True)
    raise_failures(outcomes)


def report(
    logs: Annotated[
        list[str], typer.Argument(metavar="LOG...", help="From `pull`, or typed in from paper.")
    ],
    game: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A game or label set of your own. May be repeated."),
    ] = None,
    repeats: Repeats = False,
    out: Annotated[
        Path, typer.Option(help="The page, or its folder.", show_default="facedown-report.html")
    ] = Path(),
    show: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say whether labels changed how people played: a summary here, and a page to show."""
    from facedown_host.common.paths import expand_wildcards, output_path
    from facedown_host.formats.load import load_games
    from facedown_host.study.report import output

    paths = [Path(name) for name in dict.fromkeys(expand_wildcards(logs))]
    study, found = output.examine(paths, load_games(expand_wildcards(game or ())), repeats)
    if as_json:
        print(json.dumps(output.as_json(study, found)))
        return
    page = output_path(out, output.DEFAULT_PAGE)
    output.write_report(study, found, page)
    if show:
        output.open_page(page)


def workshop(
    folder: Annotated[Path, typer.Argument(help="Of the teams' workbooks. Made if need be.")],
    teams: Annotated[
        int | None,
        typer.Option(min=1, max=40, help="Make workbooks for this many teams.", show_default="1"),
    ] = None,
    repeats: Repeats = False,
    show: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the report in a browser.")
    ] = True,
    port: Annotated[
        list[str] | None,
        typer.Option("--port", metavar="PORT", help=PORT_HELP, show_default="every attached Pico"),
    ] = None,
    every: Annotated[bool, typer.Option("--all", hidden=True)] = False,
) -> None:
    """The class loop, once round: pull, check the workbooks, flash what changed, report.

    The first run sets the folder up, with a workbook for each team and a launcher to double-click.
    """
    from facedown_host.device.ports import select_ports
    from facedown_host.study.workshop.loop import run_workshop

    run_workshop(folder, teams, select_ports(port, every) if port else [], repeats, show)
