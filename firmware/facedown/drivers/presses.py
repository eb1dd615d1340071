"""From one pad's bouncing contacts to presses that were meant."""

from facedown.drivers.pads import CLEAR, LOCK, Pad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.drivers.interfaces import Time

HOLD = 12  # the clear key, held down
NOTHING = -1
_STEADY_MS = 3  # a contact must stay closed this long to count
_OPEN_MS = 15  # and open this long, so that a worn key does not press twice
_HOLD_MS = 700
_STUCK_MS = 2000  # a key down for this long no longer blocks the others


class Presses:
    """A key counts when it goes down alone. Clear counts when it comes up, unless it was held."""

    def __init__(self, pad: Pad, time: "Time") -> None:
        self.read = pad.read
        self.ticks_diff = time.ticks_diff
        # A bit for each key that is closed, that counts as down, and that has been down too long.
        self.contacts = self.down = self.stuck = pad.read()  # keys down at power-on do nothing
        self.since = [0] * (LOCK + 1)  # when each contact last changed
        self.clear_waits = False
        self.pressed = NOTHING  # at the last poll

    def poll(self, now: int) -> int:
        """The key that was pressed, HOLD, or NOTHING."""
        contacts = self.read()
        if contacts == self.contacts == self.down == self.stuck:
            return NOTHING
        changed, self.contacts = contacts ^ self.contacts, contacts
        self.pressed = NOTHING
        self._follow(changed, now)
        return self.pressed

    def _follow(self, changed: int, now: int) -> None:
        """Time each key whose contact has changed, or that is down and not yet stuck."""
        watched = changed | (self.contacts ^ self.down) | (self.contacts & ~self.stuck)
        key = 0 if watched & 0x3FF else CLEAR  # skipping idle digits makes a lock quicker
        watched >>= key
        while watched:
            if changed >> key & 1:
                self.since[key] = now
            elif watched & 1:
                self._debounce(key, now)
            watched >>= 1
            key += 1

    def _debounce(self, key: int, now: int) -> None:
        bit, age = 1 << key, self.ticks_diff(now, self.since[key])
        if not self.contacts & bit:
            if age >= _OPEN_MS:
                self.down &= ~bit
                self.stuck &= ~bit
                if key == CLEAR and self.clear_waits:
                    self.clear_waits = False
                    self.pressed = CLEAR
        elif not self.down & bit:
            if age >= _STEADY_MS:
                self.down |= bit
                # Two keys are a slip, and three on a matrix make a ghost of a fourth.
                alone = self.contacts & ~self.stuck == bit
                self.clear_waits = alone and key == CLEAR
                if alone and key != CLEAR:
                    self.pressed = key
        elif key == CLEAR and self.clear_waits and age >= _HOLD_MS:
            self.clear_waits = False
            self.pressed = HOLD
        elif age >= _STUCK_MS:
            self.stuck |= bit
