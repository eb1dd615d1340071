"""The simulator and an emulated Pico side by side, given the same keys and the same luck."""

import functools
import io

from facedown_sim.simulator import Simulator
from facedown_testing.emulator.pico import EmulatedPico, flash_image

SETTLE_MS = 500  # enough for a Pico to start
PRESS_MS = 80  # as people press. Quicker presses are the benchmark's business
_LONGEST_WORK_MS = 30_000  # resuming the longest game takes over ten seconds


@functools.cache
def first_random_bytes(seed, image=None, count=4000):
    """What `os.urandom` gives on an emulated Pico that has just been made with `seed`."""
    program = f"import os,time\ntime.sleep_ms(50)\nprint(os.urandom({count}).hex())"
    with EmulatedPico(flash_image(image, {"main.py": program.encode()}), seed=seed) as pico:
        pico.run(400)
        return bytes.fromhex(pico.printed.split()[0])


class Twin(Simulator):
    """A simulator with a copy of `pico`'s files in `folder`, which passes on every key and wait."""

    def __init__(self, pico, folder, luck=b""):
        for path, data in pico.files().items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
        super().__init__(folder)
        self.pico = pico
        self._passed_on_us = 0
        if luck:
            self.urandom = io.BytesIO(luck).read
        self.power_on()
        self.wait(SETTLE_MS)

    def wait(self, ms):
        """Work costs the simulator no time, so the Pico runs until it has slept for as long."""
        super().wait(ms)
        # The simulator overshoots by part of a turn of its loop, and the Pico gets that too.
        pico, ms = self.pico, (self.clock.us - self._passed_on_us) / 1000
        self._passed_on_us = self.clock.us
        rested, limit = pico.asleep_ms + ms, pico.ms + ms + _LONGEST_WORK_MS
        while pico.asleep_ms < rested:
            # Keys that were pressed on a busy Pico would be lost, and the two would part ways.
            assert pico.ms < limit, f"the Pico has not rested for {_LONGEST_WORK_MS} ms"
            pico.run(max(rested - pico.asleep_ms, 10))

    def press(self, seat, key, length_ms=PRESS_MS):
        self.pico.plan_press("ab"[seat], key, hold=length_ms)
        super().press(seat, key, length_ms)
