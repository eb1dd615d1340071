"""The piezo and the LED: outputs that follow a pattern in time without ever blocking."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from facedown.drivers.interfaces import Machine, Time

    # Pairs of a level (a pitch in hertz, or 1 for light) and milliseconds. Level 0 is a rest.
    Pattern = tuple[tuple[int, int], ...]

CLICK = ((1800, 12),)
LOCKED = ((1320, 35), (1760, 50))
REFUSED = ((330, 160),)
TURN = ((660, 20), (990, 25))
CHIP_LANDS = ((2637, 14),)
TICK = ((880, 40),)
REVEAL = ((1047, 60), (1319, 60), (1568, 120))
GAME_END = ((1568, 90), (1319, 90), (1568, 90), (2093, 220))
ATTENTION = ((1480, 80), (0, 60), (1480, 80))
NO_DISPLAY = ((1, 120), (0, 160), (1, 120))


class Signal:
    def __init__(self, time: "Time", set_level: "Callable[[int], None]") -> None:
        self.time = time
        self.set_level = set_level
        self.pattern: Pattern = ()  # empty when it is at rest
        self.place = self.due = 0

    def play(self, pattern: "Pattern") -> None:
        """It starts at the next tick."""
        self.pattern, self.place = pattern, 0
        self.due = self.time.ticks_ms()

    def stop(self) -> None:
        self.pattern = ()
        self.set_level(0)

    def tick(self, now: int) -> None:
        if self.time.ticks_diff(now, self.due) < 0:
            return
        if self.place == len(self.pattern):
            self.stop()
            return
        level, length = self.pattern[self.place]
        self.set_level(level)
        self.place += 1
        self.due = self.time.ticks_add(now, length)


def make_piezo(machine: "Machine", time: "Time", pin: "int | None") -> Signal:
    pwm = None if pin is None else machine.PWM(machine.Pin(pin))

    def sound(pitch: int) -> None:
        if pwm:
            if pitch:
                pwm.freq(pitch)
            pwm.duty_u16(0x8000 if pitch else 0)

    sound(0)
    return Signal(time, sound)


def make_led(machine: "Machine", time: "Time") -> Signal:
    def light(level: int) -> None:
        # By name, and only when needed: on a W it belongs to the radio, which is slow to wake.
        machine.Pin("LED", machine.Pin.OUT).value(level)

    return Signal(time, light)
