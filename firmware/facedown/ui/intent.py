"""Drops the presses that were meant for an earlier screen."""

from facedown.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HURRY_MS = 300  # presses this close together are one run
_TOGETHER_MS = 400  # on a shared screen, two players this close together mean the same thing


class Intent:
    def __init__(self, time: "Any") -> None:
        self.ticks_diff = time.ticks_diff
        self.shown_at = 0
        self.pressed_at: list[int | None] = [None, None]
        self.hurried = [False, False]
        self.muted = [False, False]  # until the seat's run of presses stops
        self.shared_press: tuple[int, int] | None = None  # seat and time

    def screen_changed(self, now: int) -> None:
        self.shown_at = now
        self.muted = self.hurried[:]

    def accepts(self, screen: Screen, seat: int, now: int) -> bool:
        self.hurried[seat] = self._within(self.pressed_at[seat], now, _HURRY_MS)
        self.pressed_at[seat] = now
        too_soon = self._within(self.shown_at, now, screen.guard_ms)
        self.muted[seat] = too_soon or (self.muted[seat] and self.hurried[seat])
        other = self.shared_press
        if self.muted[seat] or (
            other and other[0] != seat and self._within(other[1], now, _TOGETHER_MS)
        ):
            return False
        self.shared_press = (seat, now) if screen.shared else None
        return True

    def _within(self, then: "int | None", now: int, limit: int) -> bool:
        # Days later the clock has wrapped, and the difference may be negative.
        return then is not None and 0 <= self.ticks_diff(now, then) < limit
