"""The board's `machine`: pins with switches between them, I2C buses with panels, and a piezo."""

from facedown.drivers.board import display_wirings
from facedown_sim.hardware.clock import Clock
from facedown_sim.hardware.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.drivers.interfaces import PadWiring, Profile

GROUND = -1
_EIO, _ETIMEDOUT = 5, 110
_TIMEOUT_US = 50_000
# How long an internal pull-up takes to raise a wire: a long one, as to a keypad.
_RISE_US = 20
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
        self.high_at: dict[Any, int] = {}  # when each pin that was low has risen again
        self.pulled_up: set[Any] = set()  # by the chip
        displays = display_wirings(profile)
        self.panels = [Panel(display["driver"], display.get("reset")) for display in displays]
        # By SDA and SCL pin, and address. Take one out to unplug it.
        self.plugged = {(d["sda"], d["scl"], 0x3C): p for d, p in zip(displays, self.panels)}
        self.display_pins = {d.get(line) for d in displays for line in ("sda", "scl", "reset")}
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
        for pin in self.low - low:
            self.high_at[pin] = self.clock.us + _RISE_US
        self.low = low

    def level(self, pin: int) -> int:
        """A pin that nothing pulls up reads low. A display has pull-ups for its two lines."""
        if pin in self.low or self.clock.us < self.high_at.get(pin, 0):
            return 0
        if pin in self.display_pins:
            for (sda, scl, _), panel in self.plugged.items():
                if pin in (sda, scl):
                    return 0 if pin == sda and panel.holds_sda_for else 1
        return 1 if pin in self.pulled_up else 0

    def drive(self, pin: int, low: bool) -> None:
        if low == (pin in self.driven_low):
            return
        (self.driven_low.add if low else self.driven_low.discard)(pin)
        self.spread_low()
        if not low and pin in self.display_pins:
            for (_, scl, _), panel in self.plugged.items():
                if pin == scl and panel.holds_sda_for:
                    panel.holds_sda_for -= 1
                elif pin == panel.reset_pin:
                    panel.power_on()
                    panel.needs_reset = False

    def I2C(self, bus: int, sda: "_Pin", scl: "_Pin", freq: int) -> "_Bus":
        if sda.number % 4 != 2 * bus or scl.number % 4 != 2 * bus + 1:
            raise ValueError("bad SDA or SCL pin")
        self.pulled_up.update((sda.number, scl.number))  # which SoftI2C does not do
        return _Bus(self, sda.number, scl.number, freq, _TIMEOUT_US, soft=False)

    def SoftI2C(self, sda: "_Pin", scl: "_Pin", freq: int, timeout: int = _TIMEOUT_US) -> "_Bus":
        return _Bus(self, sda.number, scl.number, freq, timeout, soft=True)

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
        pulled_up = self.circuit.pulled_up
        (pulled_up.add if pull == self.PULL_UP else pulled_up.discard)(self.number)
        if self.number != "LED":
            self.value(1 if mode == self.IN else value)

    def value(self, level: "int | None" = None) -> int:
        circuit = self.circuit
        if level is None:
            return circuit.level(self.number)
        if self.number == "LED":
            circuit.led = bool(level)
            circuit.observer("led", circuit.led)
        else:
            circuit.drive(self.number, not level)
        return level


class _Bus:
    def __init__(
        self, circuit: Circuit, sda: int, scl: int, freq: int, timeout_us: int, soft: bool
    ) -> None:
        self.circuit, self.sda, self.scl = circuit, sda, scl
        self.freq, self.timeout_us, self.soft = freq, timeout_us, soft

    def writeto(self, address: int, data: bytes) -> int:
        """Returns how many bytes were acknowledged."""
        circuit, data = self.circuit, bytes(data)
        if not (circuit.level(self.sda) and circuit.level(self.scl)):
            circuit.clock.advance(self.timeout_us)
            raise OSError(_ETIMEDOUT)
        panel = circuit.plugged.get((self.sda, self.scl, address))
        if not panel or panel.needs_reset:
            circuit.clock.advance(9_000_000 // self.freq)
            raise OSError(_EIO)
        data = data if self.soft else data[: panel.hardware_limit]
        circuit.clock.advance((1 + len(data)) * 9_000_000 // self.freq)
        panel.write(data)
        circuit.observer(circuit.panels.index(panel), data)
        return len(data)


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
