"""A pad as bare pins, for when its wiring is not known or not trusted."""

from facedown.draw.font import BADGE_FACES
from facedown.drivers.pads import BUTTON_KEYS, KEYPAD_ROWS, RISE_US, pad_pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # The pins that a key joins, in ascending order: two, or one for a button to ground.
    Contact = tuple[int, ...]


def planned_contacts(wiring: "dict[str, Any]") -> "list[tuple[int, Contact]]":
    """Each key, in reading order, and the pins that it should join."""
    if "buttons" in wiring:
        return [(key, (pin,)) for key, pin in zip(BUTTON_KEYS, wiring["buttons"])]
    return [
        (key, (min(row, column), max(row, column)))
        for keys, row in zip(KEYPAD_ROWS, wiring["rows"])
        for key, column in zip(keys, wiring["columns"])
    ]


def wiring_from(contacts: "list[Contact]") -> "dict[str, Any] | None":
    """The wiring in which the keys, in reading order, make these contacts. None if none does."""
    if len(contacts[0]) == 1:
        wiring = {"buttons": [contact[0] for contact in contacts]}
    else:
        wiring = {
            "rows": [_common(contacts[at], contacts[at + 1]) for at in (0, 3, 6, 9)],
            "columns": [_common(contacts[at], contacts[at + 3]) for at in (0, 1, 2)],
        }
    pins = pad_pins(wiring)
    fits = [contact for _, contact in planned_contacts(wiring)] == contacts
    return wiring if fits and len(set(pins)) == len(pins) else None


def _common(one: "Contact", other: "Contact") -> int:
    return max([pin if pin in other else -1 for pin in one])


def pin_names(pins: "Any") -> str:
    return " and ".join(["GP%d" % pin for pin in pins])


def fault_of(contact: "Contact") -> str:
    """For a contact that is closed with no key down."""
    if len(contact) == 1:
        return pin_names(contact) + " is held to ground."
    return pin_names(contact) + " are joined: a stuck key?"


def key_name(key: int) -> str:
    return BADGE_FACES[key]


class Probe:
    """Takes over a pad's pins. `Board.connect_pads` gives them back."""

    def __init__(self, pin: "Any", time: "Any", wiring: "dict[str, Any]") -> None:
        self.pin = pin
        self.sleep_us = time.sleep_us
        self.is_matrix = "buttons" not in wiring
        self.pins = [(n, pin(n, pin.IN, pin.PULL_UP)) for n in sorted(pad_pins(wiring))]
        self.sleep_us(RISE_US)

    def closed(self) -> "list[Contact]":
        found: list[Contact] = [(number,) for number, pin in self.pins if not pin.value()]
        if found or not self.is_matrix:
            return found
        for place, (number, pin) in enumerate(self.pins):
            pin.init(self.pin.OPEN_DRAIN, value=0)
            found += [(number, other) for other, far in self.pins[place + 1 :] if not far.value()]
            pin.init(self.pin.IN, self.pin.PULL_UP)
            self.sleep_us(RISE_US)
        return found
