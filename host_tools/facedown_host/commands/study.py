"""The class loop: pull, report and workshop."""

import gc
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from facedown_host.commands.options import PORT_HELP, AsJson, Every, Ports
from facedown_host.common.browser import open_in_browser
from facedown_host.common.errors import UserError

if TYPE_CHECKING:
    from facedown_host.study.report.report import Report
    from facedown_host.study.workshop.loop import Update

Repeats = Annotated[
    bool,
    typer.Option("--repeats", help="Also compare rematches, and players who had played before."),
]
Unfinished = Annotated[
    bool,
    typer.Option(
        "--unfinished", help="Also count plays that stopped early, as when a die ends them."
    ),
]
Compare = Annotated[
    list[str] | None,
    typer.Option(
        metavar="X,Y", help="Also compare two groups, each GAME or GAME:LABELS. May be repeated."
    ),
]


def pull(
    out: Annotated[
        Path,
        typer.Option(
            help="The log, .csv, .xlsx or .ods, or its folder.", show_default="facedown-log.csv"
        ),
    ] = Path(),
    clear: Annotated[
        bool,
        typer.Option("--clear", help="Then delete from the device what reads back from the log."),
    ] = False,
    lesson: Annotated[str, typer.Option(metavar="NAME", help="The new plays' lesson.")] = "",
    port: Ports = None,
    every: Every = False,
) -> None:
    """Add a device's new plays to a log that opens in a spreadsheet."""
    from facedown_host.common.paths import output_path
    from facedown_host.device.fleet import Fleet, raise_failures
    from facedown_host.device.ports import select_ports
    from facedown_host.study.log import pull as puller
    from facedown_host.study.log.columns import DEFAULT_LOG

    ports, log = select_ports(port, every), output_path(out, DEFAULT_LOG)
    with Fleet(ports) as fleet:
        outcomes = puller.pull(fleet, log, lesson.strip())
        if clear:
            puller.clear(fleet, outcomes, log)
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
    lesson: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A lesson, or all. May be repeated.", show_default="the latest"
        ),
    ] = None,
    compare: Compare = None,
    repeats: Repeats = False,
    unfinished: Unfinished = False,
    out: Annotated[
        Path, typer.Option(help="The page, or its folder.", show_default="facedown-report.html")
    ] = Path(),
    show: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show what people did beside what theory says, and whether versions differ."""
    from facedown_host.common.files import write_output
    from facedown_host.common.paths import expand_wildcards, output_path
    from facedown_host.formats.load import load_games
    from facedown_host.study.report import data, page, terminal
    from facedown_host.study.report.groups import Counting
    from facedown_host.study.report.report import make_report

    # A long log makes many small objects and no garbage, so frequent searches for it waste time.
    gc.set_threshold(200_000)
    paths = [Path(name) for name in dict.fromkeys(expand_wildcards(logs))]
    games = load_games(expand_wildcards(game or ()))
    found = make_report(paths, games, Counting(repeats, unfinished), compare or (), lesson or ())
    _warn_of_wrong_rows(found)
    if as_json:
        print(json.dumps(data.as_json(found)))
        return
    path = output_path(out, page.DEFAULT_PAGE, (".html", ".htm"))
    write_output(path, page.page(found).encode())
    print(terminal.summary(found, found.sections))
    print(f"Wrote {path}.")
    if show:
        open_in_browser(path.resolve().as_uri())


def _warn_of_wrong_rows(found: "Report") -> None:
    """Raises UserError if they leave no play at all."""
    from facedown_host.study.report import terminal
    from facedown_host.study.report.groups import CONTRADICTORY

    for warning in terminal.warnings(found):
        print(f"warning: {warning}", file=sys.stderr)
    if set(found.left_out) == {CONTRADICTORY} and not any(
        group.between_people for group in found.groups
    ):
        raise UserError(
            "every play has a row that cannot be right. Correct the lines named above, or, if the"
            " game had other rules, give its file with --game."
        )


def workshop(
    folder: Annotated[Path, typer.Argument(help="Of the teams' workbooks. Made if need be.")],
    teams: Annotated[
        int | None,
        typer.Option(min=1, max=40, help="Make workbooks for this many teams.", show_default="1"),
    ] = None,
    compare: Compare = None,
    repeats: Repeats = False,
    unfinished: Unfinished = False,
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
    from facedown_host.device.ports import SIMULATOR, select_ports
    from facedown_host.study.report import terminal
    from facedown_host.study.report.groups import Counting, NoPlays
    from facedown_host.study.workshop import launchers, loop, reports

    ports = select_ports(port, every) if port else []
    if written := loop.set_up(folder, teams, SIMULATOR if ports == [SIMULATOR] else ""):
        print(f"Wrote {', '.join(path.name for path in written)} in {folder}.")
        print("Type labels in the text column, or leave it empty to start with the plain game.")
        print(f'Then save, and run this again or double-click "{launchers.NAME}" in the folder.')
        if ports == [SIMULATOR] and (teams or 1) > 1:
            print(f"note: {loop.ONE_SIMULATOR}", file=sys.stderr)
        return
    update = loop.update_devices(folder, ports)
    _print_update(update)
    try:
        found = reports.class_report(update.folder, Counting(repeats, unfinished), compare or ())
        _warn_of_wrong_rows(found)
        path = reports.write_pages(update.folder, found)
        news = reports.new_sections(update.folder, found)
        print(f"\n{terminal.summary(found, news)}" if news else "No answer has changed.")
        print(f"Wrote {path}, and a page for each team in {folder / reports.TEAM_PAGES}.")
        if show:
            open_in_browser(path.resolve().as_uri())
    except NoPlays:
        print("No plays yet, so no report. Find some testers, then run this again.")
    except UserError as error:
        update.errors.append(str(error))
    if update.errors:
        sys.stdout.flush()
        errors = "\nerror: ".join(dict.fromkeys(update.errors))
        raise UserError(f"{errors}\nAll else is done. Fix that, and run again.")


def _print_update(update: "Update") -> None:
    from facedown_host.study.log.pull import print_pulled

    print_pulled(update.pulled)
    for team in update.folder.teams:
        if team.path in update.teams:
            print(f"{team.path.name}: {update.teams[team.path]}.")
        for warning in team.warnings:
            print(f"  {team.path.name}: {warning}")
    for note in (*update.notes, *update.folder.passed_over):
        print(f"note: {note}", file=sys.stderr)
