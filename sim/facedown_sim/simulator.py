"""A simulated device whose flash is a folder, and whose display can be read as text."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from facedown.store.manifest import MANIFEST, read_manifest
from facedown.store.settings import SETTINGS, read_settings
from facedown_sim.hardware.flash import Flash
from facedown_sim.hardware.pico import Entropy, SimulatedPico
from facedown_sim.reading import read_text, shows

if TYPE_CHECKING:
    from facedown.drivers.interfaces import Profile

BOOT_MS = 100


class Simulator(SimulatedPico):
    """Wired as `folder`'s manifest says, or as `profile`. With a seed, it always deals alike."""

    def __init__(
        self,
        folder: Path,
        seed: int | None = None,
        profile: "Profile | None" = None,
        flash: Flash | None = None,
    ) -> None:
        self.folder = folder
        self.profile = profile or read_manifest((folder / MANIFEST).read_bytes()).header["board"]
        self.flash = flash or Flash(str(folder))
        super().__init__(self.profile, self.flash, os.urandom if seed is None else Entropy(seed))

    def boot(self) -> "Simulator":
        self.manifest_at_boot = self.files.read(MANIFEST)
        self.power_on()
        self.wait(BOOT_MS)
        return self

    def follow_the_host(self) -> bool:
        """Restart, as a Pico would, if a command has changed the storage. Says whether."""
        settings = read_settings(self.files.read(SETTINGS))[0]
        stale = self.files.read(MANIFEST) != self.manifest_at_boot or settings != self.app.settings
        if stale:
            self.boot()
        return stale

    def settle(self) -> None:
        """Wait as a player would: through an animation, and a new screen's first moments."""
        while True:
            screen = self.app.screen
            shown_ms = self.clock.ticks_diff(self.clock.ticks_ms(), self.app.guard.shown_at)
            if not (screen.passing() or screen.moving()) and not 0 <= shown_ms < screen.guard_ms:
                return
            self.wait(50)

    def text(self, panel: int = 0) -> str:
        return read_text(self.frame(panel))

    def shows(self, words: str, panel: int = 0) -> bool:
        return shows(self.frame(panel), words)
