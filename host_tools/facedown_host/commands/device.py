"""Device work: install, uf2, flash, remove, devices, config and doctor."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from facedown_host.commands.options import AsJson, Every, Out, Ports, Rounds, Start, Title, given
from facedown_host.common.errors import UserError
from facedown_host.common.paths import expand_wildcards, output_path

if TYPE_CHECKING:
    from facedown_host.device.device import Device

BOARD_HELP = "keypad, buttons, private, or a profile file."


def install(
    board: Annotated[
        str | None, typer.Option(help=BOARD_HELP, show_default="as before, or keypad")
    ] = None,
    port: Ports = None,
    every: Every = False,
) -> None:
    """Put Facedown on a Pico that has MicroPython, or upgrade it.

    An upgrade keeps the log, the settings and your games.
    """
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    from facedown_host.common.profiles import load_profile
    from facedown_host.device import fleet, ports
    from facedown_host.device import install as installer

    profile = load_profile(board) if board else None
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())

    def job(device: "Device") -> str:
        bar = bars.add_task(device.port, total=None)
        return installer.install(
            device,
            profile,
            lambda done, total: bars.update(bar, completed=done, total=total),
            lambda text: print(f"warning: {device.port}: {text}", file=sys.stderr),
            with_firmware=not ports.simulator_storage(device.port),
        )

    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bars:
        outcomes = fleet.on_each(ports.select_ports(port, every), job)
    fleet.report(outcomes)


def uf2(
    board: Annotated[str, typer.Option(help=BOARD_HELP)] = "keypad",
    pico: Annotated[
        str | None, typer.Option(help="pico, pico-w, pico2 or pico2-w.", show_default="pico")
    ] = None,
    micropython: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A MicroPython .uf2, to save the download.")
    ] = None,
    out: Out = Path(),
) -> None:
    """Write one file that sets up a blank Pico, and erases whatever it had stored.

    Plug the Pico in while holding its BOOTSEL button, and copy the file to the drive that appears.
    """
    from facedown_host.common.files import write_output
    from facedown_host.common.profiles import load_profile
    from facedown_host.device.picos import PICOS, starter_image

    profile = load_profile(board)
    kind, image = starter_image(profile, pico, micropython)
    out = output_path(out, f"facedown-{profile['id']}-{kind}.uf2")
    write_output(out, image)
    print(
        f"Wrote {out}, for a {PICOS[kind].title} on the {profile['id']} board.\n"
        "Plug the Pico in while holding BOOTSEL, and copy the file to the drive that appears.\n"
        "That erases everything stored on the Pico, logs included. To upgrade a device and keep "
        "them, use `facedown install`."
    )


def flash(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Games, built-in ids or label sets.")
    ],
    rounds: Rounds = None,
    title: Title = None,
    start: Start = None,
    study: Annotated[
        bool, typer.Option("--study", help="Start a study that gives each pair one of these.")
    ] = False,
    port: Ports = None,
    every: Every = False,
) -> None:
    """Put games or label sets at the top of a device's menu."""
    from facedown_host.compiler.edition import make_edition
    from facedown_host.device import fleet, menu, ports
    from facedown_host.formats.load import load_games
    from facedown_host.preview.describe import print_briefly

    changes = given(rounds=rounds, title=title, start=start)
    editions = [make_edition(game) for game in load_games(expand_wildcards(files), changes)]
    for edition in editions:
        print_briefly(edition.game)
    if study and len({edition.game.rules_hash for edition in editions}) > 1:
        print("note: a report compares different tables only if their choices are the same.")
    fleet.report(
        fleet.on_each(
            ports.select_ports(port, every), lambda device: menu.flash(device, editions, study)
        )
    )


def remove(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As `devices` lists them.")],
    port: Ports = None,
    every: Every = False,
) -> None:
    """Take games or label sets off a device's menu. Their plays stay in the log."""
    from facedown_host.device import fleet, menu, ports

    fleet.report(
        fleet.on_each(ports.select_ports(port, every), lambda device: menu.remove(device, ids))
    )


def devices(port: Ports = None, every: Every = False, as_json: AsJson = False) -> None:
    """List the attached devices. With only one, list its games too."""
    from facedown_host.device import fleet, listing, ports

    if not (found := ports.select_ports(port, every) if port else list(ports.attached_picos())):
        print(f"note: {ports.why_none_found()}", file=sys.stderr)
    outcomes = fleet.on_each(found, listing.inventory)
    fleet.report(
        outcomes, lambda one: listing.inventory_text(one, with_games=len(found) == 1), as_json
    )


def config(
    name: Annotated[
        str | None, typer.Option(help="Shown on screen. Several devices get it numbered.")
    ] = None,
    seating: Annotated[
        Literal["side", "face"] | None, typer.Option(help="Side by side, or face to face.")
    ] = None,
    sound: Annotated[bool | None, typer.Option("--sound/--no-sound", help="The piezo.")] = None,
    brightness: Annotated[int | None, typer.Option(min=1, max=3, help="Of the display.")] = None,
    timer: Annotated[
        int | None, typer.Option(min=0, max=3599, help="Seconds for discussion; 0 for no timer.")
    ] = None,
    debrief: Annotated[
        bool | None, typer.Option("--debrief/--no-debrief", help="Show theory after each game.")
    ] = None,
    driver: Annotated[
        Literal["ssd1306", "ssd1309", "sh1106"] | None, typer.Option(help="The display's chip.")
    ] = None,
    rotation: Annotated[
        Literal["0", "180"] | None, typer.Option(help="Of the display, in degrees.")
    ] = None,
    confirmed: Annotated[
        bool | None,
        typer.Option("--confirmed/--no-confirmed", help="Skip the wiring check at first start."),
    ] = None,
    no_study: Annotated[bool, typer.Option("--no-study", help="End the study.")] = False,
    port: Ports = None,
    every: Every = False,
    as_json: AsJson = False,
) -> None:
    """Change a device's settings, or with no option show them."""
    from facedown_host.device import fleet, listing, ports

    found = ports.select_ports(port, every)
    names = {} if name is None else listing.numbered_names(name, found)
    changes = given(
        seating=seating, sound=sound, brightness=brightness, timer=timer, debrief=debrief
    )
    changes |= given(driver=driver, rotation=rotation and int(rotation), confirmed=confirmed)

    def job(device: "Device") -> dict[str, Any]:
        return listing.configure(device, changes | given(name=names.get(device.port)), no_study)

    fleet.report(fleet.on_each(found, job), listing.settings_text, as_json)


def doctor(port: Ports = None, every: Every = False, as_json: AsJson = False) -> None:
    """Check a device's files, space and displays, and show its last crash."""
    from facedown_host.device import fleet, ports
    from facedown_host.device.doctor import count_faults, examine, findings_text

    outcomes = fleet.on_each(ports.select_ports(port, every), examine)
    fleet.report(outcomes, findings_text, as_json)
    if faults := sum(count_faults(outcome.result) for outcome in outcomes if outcome.result):
        raise UserError(f"faults found: {faults}. The line for each says what to do.")
