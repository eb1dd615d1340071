"""A virtual table: the firmware on a simulated `private` board, with a phone for each pad.

The firmware sees to it that nothing the other player can notice depends on a secret, by the
board's clock. To keep that so in real time, a table moves in ticks: `advance` works out what a
tick shows, and `publish` lets it go only as the next tick begins, however long the work took.
"""

import asyncio
import json
import time
from collections import deque

from facedown.store.files import DONE, ENDED, PLAY
from facedown.store.log import LOG
from facedown_host.studio.folder import stamp
from facedown_sim.hardware.pico import HOLD_MS
from facedown_sim.simulator import Simulator

TICK_MS = 20
HOLD = "hold"  # the clear key, held down
KEYS = (*"0123456789*#", HOLD)
SHARED, OWN = b"\x00", b"\x01"  # the first byte of a message that holds a display's 1024 bytes

_PRESS_MS, _RELEASE_MS = 30, 20
_GAP_MS = 50  # Wi-Fi delivers taps in bursts, and the firmware takes keys that touch for a slip
_WAITING_KEYS = 8
_MOST_AHEAD_MS = 150
_TICKS_A_SECOND = 1000 // TICK_MS
_RESUME_KEY = "1"
_RESUME_WITHIN_S = 3600


class Phone:
    """What waits to be sent to one phone. A newer message replaces an older one of its kind,
    so a phone that stalls holds nobody up and takes no more memory."""

    def __init__(self) -> None:
        self.waiting: dict[str, bytes | str] = {}
        self.shown: dict[bytes, bytes] = {}
        self.dismissal = ""  # why it may not stay, once that is so
        self.wake = asyncio.Event()

    def show(self, display: bytes, frame: bytes) -> None:
        if self.shown.get(display) != frame:
            self.shown[display] = frame
            self.waiting[display.hex()] = display + frame
            self.wake.set()

    def tell(self, kind: str, value: object) -> None:
        self.waiting[kind] = json.dumps({kind: value})
        self.wake.set()

    def dismiss(self, reason: str) -> None:
        self.dismissal = reason
        self.wake.set()


class Seat:
    def __init__(self) -> None:
        self.phone: Phone | None = None
        self.keys: deque[str] = deque()
        self.shut_until = 0.0  # after a flood, the time before which no phone is let back in
        self.ready_at = 0  # the tick from which its next key may go down

    def tap(self, key: str) -> None:
        if len(self.keys) < _WAITING_KEYS:
            self.keys.append(key)

    def seat_phone(self, phone: Phone | None, reason: str = "") -> None:
        """The phone that was here is sent away with `reason`, and its waiting keys are dropped."""
        if self.phone:
            self.phone.dismiss(reason)
        self.phone = phone
        self.keys.clear()


class VirtualTable:
    def __init__(self, simulator: Simulator) -> None:
        self.simulator, self.folder = simulator, simulator.folder
        self.seats = (Seat(), Seat())
        self.ticks = 0
        self.due_us = 0  # where the board's clock would be if it kept real time
        self.frames: list[bytes] = []  # the shared display, A's own and B's own
        self.tones: list[tuple[int, int]] = []  # the board's millisecond, and a pitch or 0
        self.is_redrawn = True
        self.simulator.circuit.observer = self._observe
        self._resume()
        self._read_displays()

    @property
    def name(self) -> str:
        return self.simulator.app.settings["name"] or f"Table {self.folder.name}"

    @property
    def study(self) -> list[str]:
        """The names of the editions that it is comparing."""
        return list((self.simulator.app.manifest.header.get("study") or {}).get("editions", ()))

    @property
    def doing(self) -> str:
        if self.simulator.files.first_byte(PLAY) == ENDED:
            return "Finished"
        number = self.simulator.app.round
        return f"Round {number}" if number else "Between games"

    def log_stamp(self) -> object:
        """Changes whenever a play is added to its log."""
        return stamp(*sorted(self.folder.glob(f"{LOG}/*")))

    def publish(self) -> None:
        for place, seat in enumerate(self.seats):
            if phone := seat.phone:
                phone.show(SHARED, self.frames[0])
                if len(self.frames) > 1:
                    phone.show(OWN, self.frames[1 + place])
                if self.tones:
                    phone.tell("tones", self.tones)
                if self.ticks % _TICKS_A_SECOND == 0:  # also how a phone knows that it is online
                    phone.tell("partner", self.seats[1 - place].phone is not None)
        self.tones = []

    def advance(self) -> None:
        """While no phone is here the board's clock stands still, which costs nothing."""
        simulator = self.simulator
        self.ticks += 1
        if self.ticks % (_TICKS_A_SECOND // 2) == 0:
            simulator.app.wake()  # a phone has no burn-in, and a first tap should count
            if simulator.follow_the_host():
                self._resume()
        if any(seat.phone for seat in self.seats):
            behind_limit = simulator.clock.us - _MOST_AHEAD_MS * 1000
            self.due_us = max(self.due_us + TICK_MS * 1000, behind_limit)
            # A press is played out at once, and the board then waits for real time to catch up.
            simulator.run_until(max(self.due_us, self._press_keys()))
        if self.is_redrawn:
            self._read_displays()

    def _press_keys(self) -> int:
        """Starts each seat's next press, and returns the board's time when all have counted."""
        simulator, end_us = self.simulator, 0
        for place, seat in enumerate(self.seats):
            if seat.keys and self.ticks >= seat.ready_at:
                key = seat.keys.popleft()
                key, length_ms = ("*", HOLD_MS) if key == HOLD else (key, _PRESS_MS)
                if key in simulator.circuit.switches[place]:
                    simulator.schedule(place, key, 0, length_ms)
                seat.ready_at = self.ticks + (length_ms + _GAP_MS) // TICK_MS
                end_us = max(end_us, simulator.clock.us + (length_ms + _RELEASE_MS) * 1000)
        return end_us

    def _read_displays(self) -> None:
        panels = range(len(self.simulator.circuit.panels))
        self.frames = [self.simulator.frame(panel) for panel in panels]
        self.is_redrawn = False

    def _resume(self) -> None:
        """Takes up the firmware's offer to resume, unless the play is from an earlier lesson."""
        simulator = self.simulator
        if simulator.files.first_byte(PLAY) in (b"", DONE):
            return
        if time.time() - (self.folder / PLAY).stat().st_mtime < _RESUME_WITHIN_S:
            simulator.settle()
            simulator.press(0, _RESUME_KEY)
            self.tones = []

    def _observe(self, source: int | str, value: int) -> None:
        if source == "piezo":
            self.tones.append((self.simulator.clock.us // 1000, value))
        else:
            self.is_redrawn = True
