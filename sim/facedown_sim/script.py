"""Key scripts: `facedown sim --script FILE`. docs/simulator.md lists the lines."""

import difflib
from collections.abc import Callable
from pathlib import Path

from facedown_sim import SimulatorError
from facedown_sim.hardware.pico import GAP_MS, HOLD_MS, PRESS_MS
from facedown_sim.pictures import contact_sheet, screenshot
from facedown_sim.simulator import Simulator

_SEATS = {"a": (0,), "b": (1,), "both": (0, 1)}
_KEY_WORDS = {"lock": "#", "clear": "*"}
_PANELS = {"": 0, "a": 1, "b": 2}
_EXPECT_WITHIN_MS = 4000
_LONGEST_WAIT_MS = 3_600_000


def run_script(sim: Simulator, text: str, out: Path, drawable: Callable[[str], str]) -> None:
    """Pictures go in the folder `out`. The first line that fails raises SimulatorError.

    `drawable` gives typed words as the display would show them, with curly quotes made straight.
    """
    script = _Script(sim, out, drawable)
    for number, line in enumerate(text.splitlines(), 1):
        try:
            script.do(" ".join(line.split()))
        except SimulatorError as error:
            raise SimulatorError(f"line {number}: {error}") from None


class _Script:
    def __init__(self, sim: Simulator, out: Path, drawable: Callable[[str], str]) -> None:
        self.sim, self.out = sim, out
        self.kept: list[tuple[str, bytes]] = []
        self.verbs: dict[str, Callable[[str], None]] = {
            "hold": lambda rest: self.press(rest, HOLD_MS),
            "down": lambda rest: self.set_keys(rest, True),
            "up": lambda rest: self.set_keys(rest, False),
            "wait": self.wait,
            "expect": lambda rest: self.expect(drawable(rest)),
            "absent": lambda rest: self.absent(drawable(rest)),
            "print": lambda rest: print(self.sim.text(self._panel(rest)) + "\n"),
            "shot": self.shot,
            "keep": lambda caption: self.kept.append((caption, self.sim.frame())),
            "sheet": self.sheet,
            "restart": self.restart,
        }

    def do(self, line: str) -> None:
        verb, _, rest = line.partition(" ")
        if verb.lower() in _SEATS:
            self.press(line, PRESS_MS)
        elif verb.lower() in self.verbs:
            self.verbs[verb.lower()](rest)
        elif line and not line.startswith("#"):
            known = [*_SEATS, *self.verbs]
            hint = f"A line starts with {', '.join(known)} or #."
            if near := difflib.get_close_matches(verb.lower(), known, 1):
                hint = f"Did you mean {near[0]}?"
            raise SimulatorError(f'"{verb}" is not an action. {hint}')

    def press(self, words: str, length_ms: int) -> None:
        seats, keys = self._keys(words)
        for key in keys:
            for seat in seats:
                self.sim.schedule(seat, key, 0, length_ms)
            self.sim.wait(length_ms + GAP_MS)
            self.sim.settle()

    def set_keys(self, words: str, down: bool) -> None:
        seats, keys = self._keys(words)
        for seat in seats:
            for key in keys:
                self.sim.circuit.set_key(seat, key, down)

    def wait(self, ms: str) -> None:
        if not ms.isdecimal() or float(ms) > _LONGEST_WAIT_MS:
            raise SimulatorError(f"wait takes a number of milliseconds, up to {_LONGEST_WAIT_MS}.")
        self.sim.wait(int(ms))

    def expect(self, words: str) -> None:
        if not words:
            raise SimulatorError("say which text to expect.")
        give_up = self.sim.clock.us + 1000 * _EXPECT_WITHIN_MS
        while not self.sim.shows(words):
            if self.sim.clock.us > give_up:
                raise SimulatorError(
                    f'expected "{words}", but the display shows:\n{self.sim.text()}'
                )
            self.sim.wait(100)

    def absent(self, words: str) -> None:
        if self.sim.shows(words):
            raise SimulatorError(f'"{words}" should be absent, but it shows:\n{self.sim.text()}')

    def shot(self, words: str) -> None:
        name, _, panel = (
            words.rpartition(" ") if words.lower()[-2:] in (" a", " b") else (words, "", "")
        )
        screenshot(self.sim.frame(self._panel(panel))).save(self._picture(name))

    def sheet(self, name: str) -> None:
        if not self.kept:
            raise SimulatorError("there is nothing to put on a sheet. Use keep first.")
        contact_sheet(self.kept, across=3).save(self._picture(name))
        self.kept = []

    def restart(self, _: str) -> None:
        self.sim.boot().settle()

    def _picture(self, name: str) -> Path:
        if not name.lower().endswith(".png"):
            raise SimulatorError("give the picture a name that ends in .png.")
        (self.out / name).parent.mkdir(parents=True, exist_ok=True)
        return self.out / name

    def _panel(self, seat: str) -> int:
        if _PANELS.get(seat.lower(), 3) >= len(self.sim.circuit.panels):
            raise SimulatorError(f'"{seat}" names no display. The private board has a and b.')
        return _PANELS[seat.lower()]

    def _keys(self, words: str) -> tuple[tuple[int, ...], list[str]]:
        who, *names = words.lower().split() or [""]
        if who not in _SEATS or not names:
            raise SimulatorError("name a pad (a, b or both) and then its keys, as in: a 1 #")
        keys = [_KEY_WORDS.get(name, name) for name in names]
        for key in keys:
            if key not in (own := self.sim.circuit.switches[0]):
                raise SimulatorError(f'the pad has no key "{key}". It has {" ".join(own)}.')
        return _SEATS[who], keys
