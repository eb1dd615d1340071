"""Device work: install, uf2, flash, remove, devices, config and doctor."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from facedown_host.commands.options import (
    AsJson,
    Every,
    Out,
    Ports,
    Rounds,
    Start,
    Title,
    given,
)
from facedown_host.common.errors import UserError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown_host.device.device import Device
    from facedown_host.device.fleet import Outcome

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
    from facedown_host.common.profiles import load_profile
    from facedown_host.device import install as installer
    from facedown_host.device.fleet import on_each, report
    from facedown_host.device.ports import SIMULATOR, select_ports
    from facedown_host.device.progress import progress_bars

    profile = load_profile(board) if board else None
    ports = select_ports(port, every)

    def job(device: "Device") -> str:
        def warn(text: str) -> None:
            print(f"warning: {device.port}: {text}", file=sys.stderr)

        is_pico = device.port != SIMULATOR
        return installer.install(device, profile, add_bar(device.port), warn, is_pico)

    with progress_bars() as add_bar:
        outcomes = on_each(ports, job)
    report(outcomes)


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
    from facedown_host.common.paths import output_path
    from facedown_host.common.profiles import load_profile
    from facedown_host.device.picos import PICOS
    from facedown_host.device.starter import starter_image

    profile = load_profile(board)
    model, image = starter_image(profile, pico, micropython)
    kind = next(kind for kind in PICOS if PICOS[kind] == model)
    out = output_path(out, f"facedown-{profile['id']}-{kind}.uf2")
    out.write_bytes(image)
    print(
        f"Wrote {out}, for a {model.title} on the {profile['id']} board.\n"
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
    from facedown_host.analysis.describe import print_game
    from facedown_host.common.wildcards import expand
    from facedown_host.compiler.edition import make_edition
    from facedown_host.device import menu
    from facedown_host.device.fleet import on_each, report
    from facedown_host.device.ports import select_ports
    from facedown_host.formats.load import load_playables
    from facedown_host.preview.rehearsal import rehearse
    from facedown_host.preview.terminal import print_preview

    changes = given(rounds=rounds, title=title, start=start)
    editions = [make_edition(game) for game in load_playables(expand(files), changes)]
    for edition in editions:
        print_game(edition.game)
        print_preview(rehearse(edition, "keypad", "side"))
        print()
    if study and len({edition.game.table for edition in editions}) > 1:
        print("warning: these differ in their rules, so no report compares them.", file=sys.stderr)
    report(on_each(select_ports(port, every), lambda device: menu.flash(device, editions, study)))


def remove(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As `devices` lists them.")],
    port: Ports = None,
    every: Every = False,
) -> None:
    """Take games or label sets off a device's menu. Their plays stay in the log."""
    from facedown_host.device import menu
    from facedown_host.device.fleet import on_each, report
    from facedown_host.device.ports import select_ports

    report(on_each(select_ports(port, every), lambda device: menu.remove(device, ids)))


def devices(port: Ports = None, every: Every = False, as_json: AsJson = False) -> None:
    """List the attached devices. With only one, list its games too."""
    from facedown_host.device import ports
    from facedown_host.device.fleet import on_each, report
    from facedown_host.device.listing import inventory, inventory_text

    if not (found := ports.select_ports(port, every) if port else ports.attached_picos()):
        print(f"note: {ports.why_none_found()}", file=sys.stderr)
    outcomes = on_each(found, inventory)
    if as_json:
        _report_json(outcomes)
    else:
        report(outcomes, lambda found: inventory_text(found, with_games=len(outcomes) == 1))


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
    from facedown_host.device.device import screen_name
    from facedown_host.device.fleet import on_each, report
    from facedown_host.device.listing import settings_text, shown_settings
    from facedown_host.device.menu import end_study
    from facedown_host.device.ports import select_ports

    ports = select_ports(port, every)
    names = {}
    if name is not None:
        numbered = len(ports) > 1 and name.strip()
        names = {
            p: screen_name(f"{name} {n}" if numbered else name) for n, p in enumerate(ports, 1)
        }

    def job(device: "Device") -> dict[str, Any]:
        board_id = device.manifest.header["board"]["id"]
        if changes := given(
            name=names.get(device.port),
            seating=seating,
            sound=sound,
            brightness=brightness,
            timer=timer,
            debrief=debrief,
            driver=driver,
            rotation=rotation and int(rotation),
            confirmed={True: board_id, False: "", None: None}[confirmed],
        ):
            device.change_settings(changes)
        if no_study:
            end_study(device)
        return shown_settings(device)

    outcomes = on_each(ports, job)
    if as_json:
        _report_json(outcomes)
    else:
        report(outcomes, settings_text)


def doctor(port: Ports = None, every: Every = False, as_json: AsJson = False) -> None:
    """Check a device's files, space and displays, and show its last crash."""
    from facedown_host.device.doctor import FAULT, examine, findings_text
    from facedown_host.device.fleet import on_each, report
    from facedown_host.device.ports import select_ports

    outcomes = on_each(
        select_ports(port, every), lambda d: {"findings": [f._asdict() for f in examine(d)]}
    )
    if as_json:
        _report_json(outcomes)
    else:
        report(outcomes, lambda result: findings_text(result["findings"]))
    findings = [finding for o in outcomes if o.result for finding in o.result["findings"]]
    if faults := sum(finding["level"] == FAULT for finding in findings):
        raise UserError(f"faults found: {faults}. The line for each says what to do.")


def _report_json(outcomes: "Sequence[Outcome[dict[str, Any]]]") -> None:
    from facedown_host.device.fleet import raise_failures

    rows = [{"port": o.port, "name": o.name} | (o.result or {"error": o.error}) for o in outcomes]
    print(json.dumps(rows))
    raise_failures(outcomes)
