"""A simulated device on the bench: set up from a folder, and read like a screen."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from facedown.store.editions import EDITIONS
from facedown.store.manifest import MANIFEST, MANIFEST_FORMAT, Manifest, read_manifest
from facedown.store.settings import SETTINGS, encode_settings
from facedown_host.common.profiles import load_profile
from facedown_host.compiler.edition import Edition
from facedown_sim.hardware.device import Device, Entropy
from facedown_sim.hardware.flash import Flash
from facedown_sim.reading import read_text, shows

BOOT_MS = 100


class Bench(Device):
    """Wired as `folder`'s manifest says, or as `profile`. With a seed, it always deals alike."""

    def __init__(
        self, folder: Path, seed: int | None = None, profile: dict[str, Any] | None = None
    ) -> None:
        self.folder = folder
        self.profile = profile or read_manifest((folder / MANIFEST).read_bytes()).header["board"]
        self.flash = Flash(str(folder))
        super().__init__(self.profile, self.flash, os.urandom if seed is None else Entropy(seed))

    def boot(self) -> "Bench":
        self.power_on()
        self.wait(BOOT_MS)
        return self

    def settle(self) -> None:
        """Wait until presses count again: through a countdown, and a new screen's first moments."""
        while True:
            screen = self.app.screen
            shown_ms = self.clock.ticks_diff(self.clock.ticks_ms(), self.app.intent.shown_at)
            if not screen.passing() and not 0 <= shown_ms < screen.guard_ms:
                return
            self.wait(50)

    def text(self, panel: int = 0) -> str:
        return read_text(self.frame(panel))

    def shows(self, words: str, panel: int = 0) -> bool:
        return shows(self.frame(panel), words)


def stock(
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
