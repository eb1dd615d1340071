"""Getting a display's wires into a state in which I2C can work."""

from facedown.drivers.pads import RISE_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C, SoftI2C

    from facedown.drivers.interfaces import DisplayWiring, Machine, Time

_RESET_US = 100
_AFTER_RESET_MS = 5
_CLEARING_CLOCKS = 9  # a byte and its acknowledgement, as the I2C specification advises
_SOFT_TIMEOUT_US = 2000  # in place of 50 ms, for which no key would be read


def prepare_wires(machine: "Machine", time: "Time", wiring: "DisplayWiring") -> bool:
    """Reset the display if it has a pin for that, and free the bus. False if a line stays low."""
    pin = machine.Pin
    if "reset" in wiring:
        reset = pin(wiring["reset"], pin.OUT, value=0)
        time.sleep_us(_RESET_US)
        reset.value(1)
        time.sleep_ms(_AFTER_RESET_MS)
    # The pull-ups are on the display. Without these, SoftI2C would wait on a missing one's clock.
    sda = pin(wiring["sda"], pin.OPEN_DRAIN, pin.PULL_UP, value=1)
    scl = pin(wiring["scl"], pin.OPEN_DRAIN, pin.PULL_UP, value=1)
    time.sleep_us(RISE_US)
    # A display that was cut off in mid-byte holds SDA low until it gets the rest of its clocks.
    for _ in range(_CLEARING_CLOCKS):
        if sda.value():
            break
        for level in (0, 1):
            scl.value(level)
            time.sleep_us(RISE_US)
    return bool(sda.value() and scl.value())


def open_bus(machine: "Machine", wiring: "DisplayWiring", bus: "int | str") -> "I2C | SoftI2C":
    sda, scl, freq = machine.Pin(wiring["sda"]), machine.Pin(wiring["scl"]), wiring["khz"] * 1000
    if bus == "soft":
        return machine.SoftI2C(sda=sda, scl=scl, freq=freq, timeout=_SOFT_TIMEOUT_US)
    return machine.I2C(bus, sda=sda, scl=scl, freq=freq)
