"""`facedown sim`: stock the storage, switch on, and hand over to a window or a script."""

import contextlib
import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from facedown.app.home import home
from facedown.play.lobby import lobby
from facedown_host.common.paths import simulator_folder
from facedown_host.common.profiles import load_profile
from facedown_host.compiler.edition import Edition, make_edition
from facedown_host.device import menu
from facedown_host.device.device import Device
from facedown_host.device.install import prepare_folder
from facedown_host.device.storage import Folder
from facedown_host.formats.load import load_playable
from facedown_sim.script import run_script
from facedown_sim.simulator import Simulator

if TYPE_CHECKING:
    from facedown.ui.screen import Flow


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
    edition = make_edition(load_playable(game)) if game else None
    profile = load_profile(board) if board else None
    with contextlib.ExitStack() as stack:
        folder = (
            Path(stack.enter_context(tempfile.TemporaryDirectory()))
            if fresh
            else simulator_folder()
        )
        prepare_folder(folder, profile)
        storage = Device("sim", Folder(folder))
        if seating:
            storage.change_settings({"seating": seating})
        if edition and all(entry.edition != edition.name for entry in storage.entries):
            menu.flash(storage, [edition], False)
        sim = Simulator(folder, seed).boot()
        if edition:
            _open_game(sim, edition)
        if script:
            sim.settle()
            run_script(sim, script, out)
        else:
            _open_window(sim, mirror, stack)


def _open_game(sim: Simulator, edition: Edition) -> None:
    """As if it had been picked from the menu."""

    def flow() -> "Flow":
        yield from lobby(sim.app, edition.entry("user"))
        yield from home(sim.app)

    sim.app.start(flow())


def _open_window(sim: Simulator, mirror: bool, stack: contextlib.ExitStack) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from facedown_sim.mirror import open_mirror
    from facedown_sim.window import Window, open_screen

    show = stack.enter_context(contextlib.closing(open_mirror())).show if mirror else None
    Window(open_screen(), sim, show).run()
