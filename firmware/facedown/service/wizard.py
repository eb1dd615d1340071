"""Finding out which display this is, and in which order each pad's pins are.

A new device must go through it. On one that works, it can be left at any point, and a change is
undone unless a key that only the new display names, and only the new wiring reads, confirms it.
"""

from facedown.drivers.pads import CLEAR
from facedown.service.contacts import fault_of, key_name, pin_names, planned_contacts, wiring_from
from facedown.service.prompts import HELD, Prompt, take_pins
from facedown.store.settings import DRIVERS
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.service.contacts import Contact
    from facedown.ui.console import Console, Flow

_DARK_DISPLAY_MS = 8000
_KEY_PATIENCE_MS = 10_000
_SILENCES = 3  # in a row, after which nobody is there, or nobody can read the display
_KEEP_KEY = 4  # not one that leads here, which might be pressed again in the dark
_TAKEN = "That key is taken. Press it once more to start this pad again."


class _Undo(Exception):
    pass


class _Questions:
    def __init__(self, console: "Console") -> None:
        self.console = console
        self.may_leave = console.settings["confirmed"] == console.board.profile["id"]
        self.driver = console.board.display.driver
        self.wiring = console.board.wiring
        self.probes = take_pins(console)
        self.silences = 0

    def ask(self, large: str, text: str, wait_ms: int) -> "Flow":
        """Gives a seat and a contact, or None after a silence."""
        answer = yield Prompt(self.console, self.probes, large, text, wait_ms, self.may_leave)
        self.silences = 0 if answer else self.silences + 1
        if answer == HELD or (self.may_leave and self.silences == _SILENCES):
            raise _Undo
        return answer

    def is_key(self, answer: "Any", key: int) -> bool:
        """Whether it is that key of its pad, as the pads are wired now."""
        wiring = self.console.board.wiring
        return bool(answer) and (key, answer[1]) in planned_contacts(wiring[answer[0]])


def wizard(console: "Console") -> "Flow":
    yield from _set_up(console, True)


def choose_display(console: "Console") -> "Flow":
    yield from _set_up(console, False)


def _set_up(console: "Console", with_pads: bool) -> "Flow":
    board, questions = console.board, _Questions(console)
    learned: dict[str, Any] = {"pads": console.settings["pads"]}
    try:
        yield from _find_display(questions)
        if with_pads:
            pad_a = yield from _find_pad(questions, 0)
            learned["pads"] = {"a": pad_a, "b": (yield from _find_pad(questions, 1))}
            learned["confirmed"] = board.profile["id"]
        board.connect_pads(learned["pads"])
        is_changed = (board.display.driver, board.wiring) != (questions.driver, questions.wiring)
        if is_changed and (questions.may_leave or not with_pads):
            questions.probes = take_pins(console)
            text = "on pad A to keep this. Otherwise it is undone in 10 seconds."
            answer = yield from questions.ask("Press %d" % _KEEP_KEY, text, _KEY_PATIENCE_MS)
            if not questions.is_key(answer, _KEEP_KEY):
                raise _Undo
    except _Undo:
        board.display.change_driver(questions.driver)
        board.connect_pads(console.settings["pads"])
        yield notice(console, "Nothing has changed.")
        return
    console.settings.update(learned)
    console.settings["driver"] = board.display.driver
    console.save_settings()
    board.connect_pads(learned["pads"])
    if with_pads:
        yield notice(console, "Both pads and the display are set up.")


def _find_display(questions: _Questions) -> "Flow":
    """Which pad a key is on is known even before its pins are."""
    display = questions.console.board.display
    text = "A whole frame, no noise?\nYes: any key on pad A\nNo: any key on pad B"
    while True:
        # The first driver lights every panel. The others leave some dark, so they move on.
        is_lit = display.driver == DRIVERS[0]
        answer = yield from questions.ask(display.driver.upper(), text, _DARK_DISPLAY_MS)
        if questions.may_leave and questions.is_key(answer, CLEAR):
            raise _Undo
        if answer and answer[0] == 0:
            return
        if answer or not is_lit:
            display.change_driver(DRIVERS[(DRIVERS.index(display.driver) + 1) % len(DRIVERS)])


def _find_pad(questions: _Questions, seat: int) -> "Flow":
    while True:
        contacts = yield from _ask_for_keys(questions, seat)
        wiring = contacts and wiring_from(contacts)
        if wiring:
            return wiring
        text = "Those were not its keys in order.\nAny key: start it again."
        yield from questions.ask("Pad " + "AB"[seat], text, 3 * _KEY_PATIENCE_MS)


def _ask_for_keys(questions: _Questions, seat: int) -> "Flow":
    """Gives each key's contact, or none after a slip."""
    contacts: list[Contact] = []
    probe = questions.probes[seat]
    size = 2 if probe.is_matrix else 1
    for key, planned in planned_contacts(questions.wiring[seat]):
        hint = ""
        while True:
            text = "on pad %s.\n%s" % ("AB"[seat], hint)
            answer = yield from questions.ask("Press " + key_name(key), text, _KEY_PATIENCE_MS)
            stuck = probe.closed()
            if stuck:
                hint = fault_of(stuck[0])
            elif not answer:
                # Pins that some key has used are known to be connected.
                used = [pin for contact in contacts for pin in contact]
                doubted = [pin for pin in planned if pin not in used] or planned
                hint = "Nothing? Check its wires, most likely %s." % pin_names(doubted)
                if questions.silences % _SILENCES == 0 and not (seat or contacts):
                    yield from _find_display(questions)  # a yes in the dark is taken back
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
