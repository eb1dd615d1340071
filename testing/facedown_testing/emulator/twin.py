"""The simulator and an emulated Pico side by side, given the same keys and the same luck."""

import io

from facedown_sim.hardware.pico import PRESS_MS
from facedown_sim.simulator import Simulator
from facedown_testing.emulator.pico import EmulatedPico, flash_image

# The Pico takes real time to load and save, and ignores keys for a moment on a new screen.
SETTLE_MS = 500


def first_random_bytes(seed, count=600):
    """What `os.urandom` gives on an emulated Pico that has just been made with `seed`."""
    program = f"import os,time\ntime.sleep_ms(50)\nprint(os.urandom({count}).hex())"
    with EmulatedPico(flash_image(files={"main.py": program.encode()}), seed=seed) as pico:
        pico.run(200)
        return bytes.fromhex(pico.printed.split()[0])


class Twin(Simulator):
    """A simulator with a copy of `pico`'s files in `folder`, which passes on every key and wait."""

    def __init__(self, pico, folder, luck=b""):
        for path, data in pico.files().items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
        super().__init__(folder)
        self.pico = pico
        if luck:
            self.urandom = io.BytesIO(luck).read
        self.power_on()
        self.wait(SETTLE_MS)

    def wait(self, ms):
        screen = self.app.screen
        super().wait(ms)
        self.pico.run(ms)
        if self.app.screen is not screen:
            self.wait(SETTLE_MS)

    def press(self, seat, key, length_ms=PRESS_MS):
        self.pico.plan_press("ab"[seat], key, hold=length_ms)
        super().press(seat, key, length_ms)
        self.wait(SETTLE_MS)
