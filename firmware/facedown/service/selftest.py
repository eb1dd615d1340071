"""Tries the display, the piezo and every key, and names the pin for each fault."""

from facedown.drivers.pads import pad_pins
from facedown.drivers.signals import GAME_END
from facedown.service.contacts import fault_of, key_name, pin_names, planned_contacts
from facedown.service.prompts import Prompt, take_pins
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.service.contacts import Contact, Probe
    from facedown.ui.console import Console, Flow

_KEY_WAIT_MS = 5000


def self_test(console: "Console") -> "Flow":
    board, probes = console.board, take_pins(console)
    faults = [
        "No display answers on " + pin_names((display.wiring["sda"], display.wiring["scl"])) + "."
        for display in board.displays
        if not display.address
    ]
    text = "A cut frame or noise at one side means the wrong display type.\nPress any key."
    yield Prompt(console, probes, board.display.driver.upper(), text)
    if "piezo" in board.profile:
        board.piezo.play(GAME_END)
        text = "No tune? Check the piezo on GP%d.\nPress any key." % board.profile["piezo"]
        yield Prompt(console, probes, "Sound", text)
    for seat in (0, 1):
        faults += yield from _test_pad(console, probes, seat)
    board.connect_pads(console.settings["pads"])
    yield notice(console, "\n".join(faults) or "Every key works.")


def _test_pad(console: "Console", probes: "list[Probe]", seat: int) -> "Flow":
    wiring, pad = console.board.wiring[seat], "Pad " + "AB"[seat]
    stuck = probes[seat].closed()
    if stuck and probes[seat].is_matrix:  # it would make the other keys read wrongly too
        return ["%s: %s Mend that, then test again." % (pad, fault_of(stuck[0]))]
    faults = ["%s: %s" % (pad, fault_of(contact)) for contact in stuck]
    silent: list[tuple[int, Contact]] = []
    alive = [pin for contact in stuck for pin in contact]
    for key, planned in planned_contacts(wiring):
        if planned in stuck:
            continue
        text = "on pad %s.\nA dead key is skipped after 5 seconds." % "AB"[seat]
        answer = yield Prompt(console, probes, "Press " + key_name(key), text, _KEY_WAIT_MS)
        if not answer:
            silent.append((key, planned))
            continue
        alive += answer[1]
        if answer != (seat, planned):
            found = (pad, key_name(key), pin_names(answer[1]), pin_names(planned))
            faults.append("%s: key %s is on %s, not %s." % found)
    dead = [pin for pin in pad_pins(wiring) if pin not in alive]
    faults += ["%s: nothing on GP%d. Check that wire." % (pad, pin) for pin in dead]
    for key, pins in silent:
        if not any(pin in dead for pin in pins):
            faults.append("%s: key %s (%s) is dead." % (pad, key_name(key), pin_names(pins)))
    return faults
