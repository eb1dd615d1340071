"""What to buy for a build."""

from dataclasses import dataclass

from facedown_host.common.profiles import Profile
from facedown_host.making.kit.displays import LARGE, SMALL, Display


@dataclass(frozen=True)
class Item:
    quantity: int
    name: str
    dollars_each: float  # a rough estimate, without postage
    search: str
    avoid: str


def shopping_list(profile: Profile, display: Display = LARGE) -> list[Item]:
    buttons = "buttons" in profile["pad"]["a"]
    private = SMALL if display is LARGE else display  # a large one does not fit under a hood
    piezos = int("piezo" in profile)
    items = [
        Item(
            1,
            "Pico with headers",
            5,
            "Raspberry Pi Pico H (or Pico WH, or Pico 2 or 2 W with headers)",
            "A bare Pico, which needs soldering; lookalikes with other pins",
        ),
        _display(1, "OLED display", display),
        _display(2 * ("private" in profile), "Private display", private),
        Item(
            0 if buttons else 2,
            "Keypad",
            1.5,
            "3x4 membrane matrix keypad, 7 pins",
            "4x4 pads, which have 8 pins; rigid pads, which need soldering",
        ),
        Item(
            16 if buttons else 0,
            "Button",
            0.1,
            "6x6 mm through-hole tactile switch",
            "Surface-mount or latching switches; a mix of types, whose clicks differ",
        ),
        Item(
            3 if buttons else 1,
            "Breadboard",
            2,
            "400-point half-size solderless breadboard",
            "170-point boards, which are shorter than a Pico",
        ),
        Item(
            1,
            "Pack of 40 wires, pin to pin",
            2,
            "20 cm male-to-male jumper wires",
            "10 cm wires, which do not reach the hoods",
        ),
        Item(
            1,
            "Pack of 20 wires, pin to socket",
            1.5,
            "20 cm male-to-female jumper wires",
            "Longer wires, which can garble a display",
        ),
        Item(
            piezos,
            "Piezo (optional)",
            0.5,
            "passive piezo buzzer, through-hole",
            "Active buzzers, which play one note",
        ),
        Item(
            piezos,
            "Resistor for the piezo",
            0.1,
            "330 ohm through-hole resistor",
            "Leaving it out: some buzzers are coils that overload a pin",
        ),
        Item(1, "USB cable", 2, "micro-USB data cable", "Charge-only cables"),
    ]
    return [item for item in items if item.quantity]


def _display(quantity: int, name: str, display: Display) -> Item:
    search = f"{display.inches} inch 128x64 I2C OLED {display.chip}, 4 pins, header soldered"
    return Item(quantity, name, display.dollars, search, display.avoid)
