"""What the drivers are handed, for the type checker alone: MicroPython has no `typing`."""

from typing import Protocol, TypedDict

import machine

class Machine(Protocol):
    Pin: type[machine.Pin]
    I2C: type[machine.I2C]
    SoftI2C: type[machine.SoftI2C]
    PWM: type[machine.PWM]

class Time(Protocol):
    def ticks_ms(self) -> int: ...
    def ticks_add(self, ticks: int, ms: int) -> int: ...
    def ticks_diff(self, later: int, earlier: int) -> int: ...
    def sleep_ms(self, ms: int) -> None: ...
    def sleep_us(self, us: int) -> None: ...

# GP numbers: either "rows" and "columns", or "buttons".
PadWiring = dict[str, list[int]]

class DisplayWiring(TypedDict, total=False):
    driver: str
    bus: int | str  # 0, 1 or "soft"
    sda: int
    scl: int
    khz: int
    rotation: int
    reset: int  # only if the module has a RES pin

class Profile(TypedDict, total=False):
    id: str
    piezo: int
    display: DisplayWiring
    pad: dict[str, PadWiring]  # by seat, "a" and "b"
    private: dict[str, DisplayWiring]  # likewise
