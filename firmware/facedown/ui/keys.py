"""Which key plays which choice, and which presses count."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_HURRY_MS = 300  # presses this close together are one run
_TOGETHER_MS = 400  # on a shared screen, two players this close together mean the same thing
_LATE_MS = 1500  # and for this long, one may still be reaching for the key that the other pressed


class PressGuard:
    """Drops the presses that were meant for an earlier screen."""

    def __init__(self, ticks_diff: "Callable[[int, int], int]") -> None:
        self.ticks_diff = ticks_diff
        self.shown_at = 0
        self.pressed_at: list[int | None] = [None, None]
        self.hurried = [False, False]
        self.muted = [False, False]  # until the seat's run of presses stops
        self.shared_press: tuple[int, int] | None = None  # seat and time
        self.answer: tuple[int, int, int] | None = None  # seat, key and time

    def answered(self, seat: int, key: int, now: int) -> None:
        """One player has picked an option for both."""
        self.answer = seat, key, now

    def is_late(self, seat: int, key: int, now: int) -> bool:
        """Whether this, the first press since, is the other player picking that option too."""
        answer, self.answer = self.answer, None
        return bool(
            answer and answer[:2] == (1 - seat, key) and self._within(answer[2], now, _LATE_MS)
        )

    def screen_changed(self, now: int) -> None:
        self.shown_at = now
        self.muted = [muted or hurried for muted, hurried in zip(self.muted, self.hurried)]

    def accepts(self, seat: int, now: int, guard_ms: int, shared: bool) -> bool:
        self.hurried[seat] = self._within(self.pressed_at[seat], now, _HURRY_MS)
        self.pressed_at[seat] = now
        too_soon = self._within(self.shown_at, now, guard_ms)
        self.muted[seat] = too_soon or (self.muted[seat] and self.hurried[seat])
        other = self.shared_press
        if self.muted[seat] or (
            other and other[0] != seat and self._within(other[1], now, _TOGETHER_MS)
        ):
            return False
        self.shared_press = (seat, now) if shared else None
        return True

    def _within(self, then: "int | None", now: int, limit: int) -> bool:
        # Days later the clock has wrapped, and the difference may be negative.
        return then is not None and 0 <= self.ticks_diff(now, then) < limit


def keys_for(ids: "Sequence[str]", digits: int) -> "list[int]":
    """A number card is on its own digit, if all are. Otherwise keys run 1, 2, 3 and end with 0."""
    if all(len(name) == 1 and name.isdigit() and int(name) < digits for name in ids):
        return [int(name) for name in ids]
    return [(place + 1) % digits for place in range(len(ids))]
