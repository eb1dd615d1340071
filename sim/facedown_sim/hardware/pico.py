"""The firmware, switched on, on modelled hardware."""

from facedown.app.loop import Loop
from facedown.store.files import Files
from facedown_sim.hardware.circuit import Circuit
from facedown_sim.hardware.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.drivers.interfaces import Profile

PRESS_MS, GAP_MS, HOLD_MS = 40, 400, 900


class Entropy:
    """`os.urandom` from a seed, the same under CPython and MicroPython."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def __call__(self, count: int) -> bytes:
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % (1 << 64)
        mixed = (self.state ^ self.state >> 29) * 0xBF58476D1CE4E5B9 % (1 << 64)
        return mixed.to_bytes(8, "big")[:count]


class SimulatedPico:
    """`flash` has `open` and serves as `os`. Seats are 0 and 1, and keys are as printed."""

    def __init__(self, profile: "Profile", flash: "Any", urandom: "Any") -> None:
        self.clock = Clock()
        self.circuit = Circuit(profile, self.clock)
        self.files = Files(flash, flash.open)
        self.urandom = urandom

    def power_on(self) -> None:
        """Also after a power cut: all that was in memory is gone."""
        for panel in self.circuit.panels:
            panel.power_on()
        self.app = Loop(self.circuit, self.clock, self.files, self.urandom, lambda _: None)

    def wait(self, ms: float) -> None:
        self.run_until(self.clock.us + int(ms * 1000))

    def run_until(self, us: int) -> None:
        while self.clock.us < us:
            self.app.step()

    def schedule(self, seat: int, key: str, after_ms: float, length_ms: float) -> None:
        down = self.clock.us + int(after_ms * 1000)
        self.clock.at(down, lambda: self.circuit.set_key(seat, key, True))
        self.clock.at(down + int(length_ms * 1000), lambda: self.circuit.set_key(seat, key, False))

    def press(self, seat: int, key: str, length_ms: float = PRESS_MS) -> None:
        """Press and let go, and pause as a person would."""
        self.schedule(seat, key, 0, length_ms)
        self.wait(length_ms + GAP_MS)

    def frame(self, panel: int = 0) -> bytes:
        """The shared display, or 1 and 2 for A's and B's own, once any redraw is through."""
        while any(display.pending for display in self.app.board.displays):
            self.app.step()
        return self.circuit.panels[panel].frame()
