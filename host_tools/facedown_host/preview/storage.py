"""The folder that a simulator has for its flash: filling it, and sharing it with commands."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from facedown.store.editions import EDITIONS
from facedown.store.manifest import MANIFEST, MANIFEST_FORMAT, Manifest
from facedown.store.settings import SETTINGS, encode_settings
from facedown_host.common.locks import FOR_EVER, claimed, locked
from facedown_host.common.profiles import Profile, load_profile
from facedown_host.compiler.edition import Edition
from facedown_host.device.device import Device
from facedown_host.device.install import prepare_folder
from facedown_host.device.storage import Folder
from facedown_sim.hardware.flash import Flash
from facedown_sim.simulator import Simulator


def make_storage(
    folder: Path, editions: Sequence[Edition], board: str = "keypad", **settings: Any
) -> Path:
    """Make `folder` the storage of a device that has just these games."""
    (folder / EDITIONS).mkdir(parents=True, exist_ok=True)
    for edition in editions:
        (folder / EDITIONS / edition.name).write_bytes(edition.data)
    profile = load_profile(board)
    header = {"format": MANIFEST_FORMAT, "board": profile, "study": None}
    lines = [edition.entry("user").line() for edition in editions]
    (folder / MANIFEST).write_bytes(Manifest(header, lines).encode())
    (folder / SETTINGS).write_bytes(encode_settings({"confirmed": profile["id"]} | settings))
    return folder


@contextlib.contextmanager
def running_simulator(
    folder: Path,
    profile: Profile | None = None,
    seed: int | None = None,
    before_boot: Callable[[Device], None] = lambda _: None,
) -> Iterator[Simulator]:
    """The one simulator on `folder`, switched on. Two would give two plays the same number."""
    advice = "Close it first. `facedown sim --fresh` runs beside it, and keeps nothing."
    with claimed(folder, f"a simulator is already running on {folder}. {advice}"):
        with locked(folder):
            prepare_folder(folder, profile)
            before_boot(Device(str(folder), Folder(folder)))
            sim = _SharingSimulator(folder, seed).boot()
        yield sim


class _SharedFlash(Flash):
    """Takes the folder's lock when the firmware first touches a file, and keeps it for that turn.

    A save is several files, and a command must see all of it or none. Most turns touch no file.
    """

    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self._turn: contextlib.ExitStack | None = None

    @contextlib.contextmanager
    def turn(self) -> Iterator[None]:
        with contextlib.ExitStack() as self._turn:
            try:
                yield
            finally:
                self._turn = None

    def path(self, name: str) -> str:
        if self._turn:
            turn, self._turn = self._turn, None
            turn.enter_context(locked(Path(self.folder), FOR_EVER))
        return super().path(name)


class _SharingSimulator(Simulator):
    """Pauses while a command uses its storage, as a Pico does."""

    def __init__(self, folder: Path, seed: int | None) -> None:
        self._shared = _SharedFlash(str(folder))
        super().__init__(folder, seed, flash=self._shared)

    def power_on(self) -> None:
        with self._shared.turn():
            super().power_on()

    def run_until(self, us: int) -> None:
        with self._shared.turn():
            super().run_until(us)

    def frame(self, panel: int = 0) -> bytes:
        with self._shared.turn():
            return super().frame(panel)
