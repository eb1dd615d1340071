"""`facedown sim`: fill the storage, switch on, and hand over to a window or a script."""

import contextlib
import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from facedown.app.home import home
from facedown.app.lobby import lobby
from facedown.store.manifest import Entry
from facedown_host.common.errors import UserError
from facedown_host.common.files import decode
from facedown_host.common.glyphs import drawable
from facedown_host.common.paths import simulator_folder
from facedown_host.common.profiles import load_profile
from facedown_host.compiler.builtin import USER
from facedown_host.compiler.edition import make_edition
from facedown_host.device import menu
from facedown_host.device.device import Device, entry_id
from facedown_host.formats.load import load_game
from facedown_host.preview.storage import running_simulator
from facedown_sim import SimulatorError
from facedown_sim.script import run_script
from facedown_sim.simulator import Simulator

if TYPE_CHECKING:
    from facedown.ui.console import Flow


def launch(
    game: str | None,
    script: Path | None,
    out: Path,
    board: str | None,
    seating: str | None,
    seed: int | None,
    fresh: bool,
    mirror: bool,
) -> None:
    profile = load_profile(board) if board else None
    wanted: list[Entry] = []

    def set_up(device: Device) -> None:
        if seating:
            device.change_settings({"seating": seating})
        if game:
            wanted.append(_on_the_menu(device, game))

    with contextlib.ExitStack() as stack:
        folder = simulator_folder()
        if fresh:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sim = stack.enter_context(running_simulator(folder, profile, seed, set_up))
        if wanted:
            _open_game(sim, wanted[0])
        try:
            if script:
                sim.settle()
                run_script(sim, decode(script.read_bytes(), script), out, drawable)
            else:
                _open_window(sim, mirror, stack)
        except SimulatorError as error:
            raise UserError(f"{script}, {error}" if script else str(error)) from None


def _on_the_menu(device: Device, game: str) -> Entry:
    """An id means the game that the simulator has by that id. Anything else is flashed first."""
    if listed := [entry for entry in device.entries if entry_id(entry) == game]:
        return listed[0]
    edition = make_edition(load_game(game))
    if all(entry.edition != edition.name for entry in device.entries):
        menu.flash(device, [edition])
    return edition.entry(USER)


def _open_game(sim: Simulator, entry: Entry) -> None:
    """As if it had been picked from the menu."""

    def flow() -> "Flow":
        yield from lobby(sim.app, entry)
        yield from home(sim.app)

    sim.app.start(flow())


def _open_window(sim: Simulator, mirror: bool, stack: contextlib.ExitStack) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from facedown_sim.mirror import open_mirror
    from facedown_sim.window import Window, open_screen

    show = stack.enter_context(contextlib.closing(open_mirror())).show if mirror else None
    Window(open_screen(), sim, show).run()
