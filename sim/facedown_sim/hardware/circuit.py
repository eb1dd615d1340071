"""The board's `machine`: pins with switches between them, I2C buses with panels, and a piezo."""

from facedown.drivers.board import display_wirings
from facedown_sim.hardware.clock import Clock
from facedown_sim.hardware.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.drivers.interfaces import PadWiring, Profile

GROUND = -1
_EIO = 5
# The keys as they are printed. The firmware has its own list, so that a slip in either shows.
_KEYPAD, _BUTTONS = "123456789*0#", "012345*#"


class Circuit:
    """Wired as `profile` says. The firmware may have been told something else."""

    def __init__(self, profile: "Profile", clock: Clock) -> None:
        self.clock = clock
        self.switches = [_switches(profile["pad"][seat]) for seat in "ab"]
        self.closed: list[tuple[int, int]] = []
        self.driven_low: set[Any] = set()
        self.low: set[Any] = set()
        displays = display_wirings(profile)
        self.panels = [Panel(display["driver"]) for display in displays]
        # By SDA and SCL pin, and address. Take one out to unplug it.
        self.plugged = {(d["sda"], d["scl"], 0x3C): p for d, p in zip(displays, self.panels)}
        self.pitch = 0
        self.led = False
        # Called with what someone in the room could notice: a panel's place in `panels` and the
        # bytes sent to it, or "piezo" and a pitch, or "led" and its state.
        self.observer: Any = lambda source, value: None
        self.Pin = type("Pin", (_Pin,), {"circuit": self})

    def set_key(self, seat: int, key: str, down: bool) -> None:
        switch = self.switches[seat][key]
        self.closed = [other for other in self.closed if other != switch] + [switch] * down
        self.spread_low()

    def spread_low(self) -> None:
        """Low spreads through closed switches, so three keys make a ghost as on a real matrix."""
        low = self.driven_low | {GROUND}
        for _ in self.closed:
            for one, other in self.closed:
                if one in low or other in low:
                    low.add(one)
                    low.add(other)
        self.low = low

    def I2C(self, bus: int, sda: "_Pin", scl: "_Pin", freq: int) -> "_Bus":
        if sda.number % 4 != 2 * bus or scl.number % 4 != 2 * bus + 1:
            raise ValueError("bad SDA or SCL pin")
        return _Bus(self, sda.number, scl.number, freq)

    def SoftI2C(self, sda: "_Pin", scl: "_Pin", freq: int) -> "_Bus":
        return _Bus(self, sda.number, scl.number, freq)

    def PWM(self, pin: "_Pin") -> "_Piezo":
        return _Piezo(self)


def _switches(wiring: "PadWiring") -> "dict[str, tuple[int, int]]":
    if "buttons" in wiring:
        return {key: (pin, GROUND) for key, pin in zip(_BUTTONS, wiring["buttons"])}
    return dict(zip(_KEYPAD, [(r, c) for r in wiring["rows"] for c in wiring["columns"]]))


class _Pin:
    IN, OUT, OPEN_DRAIN = 0, 1, 2
    PULL_UP = 1
    circuit: Circuit

    def __init__(self, number: "Any", mode: int = IN, pull: int = 0, value: int = 1) -> None:
        self.number = number
        self.init(mode, pull, value)

    def init(self, mode: int, pull: int = 0, value: int = 1) -> None:
        self.pulled_up = pull == self.PULL_UP
        if self.number != "LED":
            self.value(1 if mode == self.IN else value)

    def value(self, level: "int | None" = None) -> int:
        circuit = self.circuit
        if level is None:
            return 1 if self.pulled_up and self.number not in circuit.low else 0
        if self.number == "LED":
            circuit.led = bool(level)
            circuit.observer("led", circuit.led)
        else:
            (circuit.driven_low.discard if level else circuit.driven_low.add)(self.number)
            circuit.spread_low()
        return level


class _Bus:
    def __init__(self, circuit: Circuit, sda: int, scl: int, freq: int) -> None:
        self.circuit = circuit
        self.pins = (sda, scl)
        self.freq = freq

    def writeto(self, address: int, data: bytes) -> None:
        circuit, data = self.circuit, bytes(data)
        panel = circuit.plugged.get((self.pins[0], self.pins[1], address))
        circuit.clock.advance((1 + (len(data) if panel else 0)) * 9_000_000 // self.freq)
        if not panel:
            raise OSError(_EIO)
        panel.write(data)
        circuit.observer(circuit.panels.index(panel), data)


class _Piezo:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.hertz = 0

    def freq(self, hertz: int) -> None:
        self.hertz = hertz

    def duty_u16(self, duty: int) -> None:
        pitch = self.hertz if duty else 0
        if pitch != self.circuit.pitch:
            self.circuit.pitch = pitch
            self.circuit.observer("piezo", pitch)
