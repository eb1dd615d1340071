"""Both pads on one laptop keyboard. Keys go by position, so the block is the same on any layout."""

import pygame

# Each pad key, in the rows in which it is drawn.
KEYPAD = ("123", "456", "789", "*0#")
BUTTONS = ("123", "45 ", "   ", "*0#")
# The keys in those places, as a US keyboard prints them.
BLOCKS = (("123", "QWE", "ASD", "ZXC"), ("789", "UIO", "JKL", "M,."))
LIFT_HOOD = (pygame.KSCAN_TAB, pygame.KSCAN_RETURN)
LIFT_HOOD_NAMES = ("Tab", "Enter")

_NAMES = {",": "COMMA", ".": "PERIOD"}
_NUMBER_PAD = {"*": "PERIOD", "#": "ENTER"}


def _scancode(name: str) -> int:
    code: int = getattr(pygame, f"KSCAN_{name}")
    return code


# From a scancode to a seat and its pad key. A number pad, if there is one, is B's as well.
PAD_KEYS = {
    _scancode(_NAMES.get(cap, cap)): (seat, key)
    for seat, block in enumerate(BLOCKS)
    for cap, key in zip("".join(block), "".join(KEYPAD), strict=True)
} | {_scancode(f"KP_{_NUMBER_PAD.get(key, key)}"): (1, key) for key in "".join(KEYPAD)}


class Keyboard:
    """Turns keys going down and up into pad keys.

    The display asks for `#` and `*`, so people type those, and one keyboard cannot tell who did.
    They go to the `typist`: the pad used last, or the other one once that has locked, if the other
    has pressed a number and not locked it.
    """

    def __init__(self) -> None:
        self.typist = 0
        self._unlocked: set[int] = set()
        self._held: dict[int, tuple[int, str]] = {}

    def down(self, scancode: int, character: str) -> tuple[int, str] | None:
        # The character comes first: on many layouts `#` is typed with the key of A's 3.
        pad_key = (self.typist, character) if character in ("#", "*") else PAD_KEYS.get(scancode)
        if pad_key:
            self._held[scancode] = pad_key
            self.follow(*pad_key)
        return pad_key

    def up(self, scancode: int) -> tuple[int, str] | None:
        """The pad key that went down with this one, even if Shift has been let go since."""
        return self._held.pop(scancode, None)

    def follow(self, seat: int, key: str) -> None:
        """Note a press on a pad, however it was made."""
        (self._unlocked.add if key.isdigit() else self._unlocked.discard)(seat)
        self.typist = 1 - seat if key == "#" and 1 - seat in self._unlocked else seat
