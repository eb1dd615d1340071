"""The sizes of display that a kit can be made for."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Display:
    inches: str  # the diagonal, as sellers name it
    width: float  # of the circuit board, in millimetres; makers differ, so this is a large one
    height: float
    dollars: float  # a rough estimate, without postage
    chip: str
    avoid: str


_ANY_SIZE = "128x32; yellow-and-blue panels; a loose header"
SMALL = Display("0.96", 28, 28, 3, "SSD1306", f"7-pin SPI modules; {_ANY_SIZE}")
MEDIUM = Display("1.3", 36, 34, 4.5, "SH1106", f"7-pin SPI modules; {_ANY_SIZE}")
LARGE = Display(
    "2.42",
    73,
    44,
    14,
    "SSD1309",
    "7-pin modules, which come set for SPI and need soldering for I2C; 5 pins, unless you wire "
    "RES too; 5 V only; 2.4-inch colour screens; a loose header",
)
DISPLAYS = {display.inches: display for display in (SMALL, MEDIUM, LARGE)}


def nearest_display(width: float | None, height: float | None) -> Display:
    """The usual one that is nearest to what was measured. With nothing to go by, the large one."""

    def misfit(usual: Display) -> float:
        return math.hypot(
            (width or usual.width) - usual.width, (height or usual.height) - usual.height
        )

    return min((LARGE, MEDIUM, SMALL), key=misfit)
