"""The simulator's display, copied to a real SSD1306 on a Raspberry Pi or a USB-to-I2C adapter."""

import contextlib
from typing import Any

from facedown.drivers.display import ADDRESSES
from facedown_sim import SimulatorError

FIND_A_BUS = (
    "On a Raspberry Pi, turn I2C on in raspi-config. With a USB adapter, plug it in and set the "
    "environment variable BLINKA_FT232H or BLINKA_MCP2221 to 1."
)


class Mirror:
    def __init__(self, bus: Any) -> None:
        """`bus` is a CircuitPython I2C bus."""
        from adafruit_ssd1306 import SSD1306_I2C

        for address in ADDRESSES:
            # The driver raises ValueError for silence; adapters raise the other two.
            with contextlib.suppress(ValueError, OSError, RuntimeError):
                self._oled = SSD1306_I2C(128, 64, bus, addr=address)
                return
        raise SimulatorError(
            "no display answers at 0x3C or 0x3D. Check its four wires against the names printed "
            "on it, and that SDA and SCL are not swapped."
        )

    def show(self, frame: bytes) -> None:
        """Show 1024 bytes in the SSD1306's page layout. An unchanged frame is not sent again."""
        if self._oled.buffer[1:] == frame:  # the first byte is the driver's control byte
            return
        memoryview(self._oled.buffer)[1:] = frame
        try:
            self._oled.show()
        except (OSError, RuntimeError) as error:
            raise SimulatorError(
                f"the mirrored display stopped answering ({error}). Check its wires and restart."
            ) from None

    def close(self) -> None:
        """Turn the panel off: it outlives the simulator, and a still picture would burn in."""
        with contextlib.suppress(OSError, RuntimeError):
            self._oled.poweroff()


def open_mirror() -> Mirror:
    try:
        import adafruit_ssd1306  # noqa: F401
        import board

        bus = board.I2C()
    except ImportError as error:
        if error.name == "adafruit_ssd1306":
            advice = 'In the Facedown folder, run: python -m pip install ".[oled]"'
        else:
            advice = "Install it with pip (the module hid comes in the package hidapi)."
        raise SimulatorError(f"the mirror lacks a library ({error}). {advice}") from None
    except PermissionError as error:
        raise SimulatorError(
            f"you may not use the I2C bus ({error}). Join the group i2c and log in again."
        ) from None
    except (NotImplementedError, AttributeError):  # a computer that Blinka knows no bus on
        raise SimulatorError(f"this computer has no I2C bus for the mirror. {FIND_A_BUS}") from None
    except (OSError, RuntimeError, ValueError) as error:
        raise SimulatorError(
            f"the I2C bus did not open ({str(error).strip()}). {FIND_A_BUS}"
        ) from None
    return Mirror(bus)
