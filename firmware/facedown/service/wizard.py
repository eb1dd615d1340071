"""First boot: find out which display this is, and in which order each pad's pins are."""

from facedown.service.contacts import fault_of, key_name, pin_names, planned_contacts, wiring_from
from facedown.service.prompts import Prompt, take_pins
from facedown.store.settings import DRIVERS
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.service.contacts import Contact, Probe
    from facedown.ui.console import Console, Flow

_DARK_DISPLAY_MS = 8000
_KEY_PATIENCE_MS = 10_000
_TAKEN = "That key is taken. Press it once more to start this pad again."


def wizard(console: "Console") -> "Flow":
    """Nothing is saved until every key has been pressed, which takes a readable display."""
    board, probes = console.board, take_pins(console)
    driver = board.display.driver
    yield from _find_display(console, probes)
    pads: dict[str, Any] = {}
    for seat, name in enumerate("ab"):
        while not pads.get(name):
            contacts = yield from _ask_for_keys(console, probes, seat)
            if contacts is None:
                board.display.change_driver(driver)
                board.connect_pads(console.settings["pads"])
                yield notice(console, "No key was pressed, so nothing has changed.")
                return
            pads[name] = contacts and wiring_from(contacts)
            if not pads[name]:
                text = "Those were not its keys in order.\nPress any key to start this pad again."
                yield Prompt(console, probes, "Pad " + name.upper(), text)
    learned = {"driver": board.display.driver, "pads": pads, "confirmed": board.profile["id"]}
    console.settings.update(learned)
    console.save_settings()
    board.connect_pads(pads)
    yield notice(console, "Both pads and the display are set up.")


def choose_display(console: "Console") -> "Flow":
    yield from _find_display(console, take_pins(console))
    console.settings["driver"] = console.board.display.driver
    console.save_settings()
    console.board.connect_pads(console.settings["pads"])


def _find_display(console: "Console", probes: "list[Probe]") -> "Flow":
    """Which pad a key is on is known even before its pins are."""
    display = console.board.display
    text = "A frame on all four sides, and no noise?\nYes: any key on pad A\nNo: any key on pad B"
    while True:
        # The first driver lights every panel. The others leave some dark, so they do not wait.
        wait_ms = 0 if display.driver == DRIVERS[0] else _DARK_DISPLAY_MS
        answer = yield Prompt(console, probes, display.driver.upper(), text, wait_ms)
        if answer and answer[0] == 0:
            return
        display.change_driver(DRIVERS[(DRIVERS.index(display.driver) + 1) % len(DRIVERS)])


def _ask_for_keys(console: "Console", probes: "list[Probe]", seat: int) -> "Flow":
    """Gives each key's contact, or none after a slip; or None if a working device is left alone."""
    contacts: list[Contact] = []
    size = 2 if probes[seat].is_matrix else 1
    for key, planned in planned_contacts(console.board.wiring[seat]):
        hint, silences = "", 0
        while True:
            text = "on pad %s.\n%s" % ("AB"[seat], hint)
            answer = yield Prompt(console, probes, "Press " + key_name(key), text, _KEY_PATIENCE_MS)
            stuck = probes[seat].closed()
            silences = 0 if answer else silences + 1
            if silences == 3 and console.settings["confirmed"] == console.board.profile["id"]:
                return None
            if stuck:
                hint = fault_of(stuck[0])
            elif not answer:
                # Pins that some key has used are known to be connected.
                used = [pin for contact in contacts for pin in contact]
                doubted = [pin for pin in planned if pin not in used] or planned
                hint = "Nothing? Check its wires, most likely %s." % pin_names(doubted)
            elif answer[0] != seat:
                hint = "That was pad " + "AB"[answer[0]] + "."
            elif len(answer[1]) != size:
                hint = fault_of(answer[1])
            elif answer[1] in contacts and hint == _TAKEN:
                return []
            elif answer[1] in contacts:
                hint = _TAKEN
            else:
                contacts.append(answer[1])
                break
    return contacts
