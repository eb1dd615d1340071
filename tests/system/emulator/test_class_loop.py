"""The class loop on real MicroPython: name, flash, play, pull, report and clear."""

import pytest

from facedown.play.end import EndScreen
from facedown_host.common.profiles import load_profile
from facedown_host.device.install import fresh_files
from facedown_sim.reading import read_text, shows
from facedown_testing.emulator.pico import flash_image
from facedown_testing.emulator.twin import SETTLE_MS
from support.classroom import HARVEST, play_as_new_pair, type_in
from support.commands import facedown, facedown_json
from support.logs import read_csv

pytestmark = pytest.mark.slow


class Testers:
    """What `play_as_new_pair` needs of a simulator, on an emulated Pico."""

    __test__ = False

    def __init__(self, pico):
        self.pico = pico
        pico.run(SETTLE_MS)  # after a command it restarts, behind an unchanged picture

    def press(self, seat, key):
        self.pico.press("ab"[seat], key)

    def settle(self):
        """Until the display has stood still for longer than any new screen ignores keys."""
        frame = None
        while frame != (frame := self.pico.frame()):
            self.pico.run(EndScreen.guard_ms + 100)

    def text(self):
        return read_text(self.pico.frame())

    def shows(self, words):
        return shows(self.pico.frame(), words)


def test_the_whole_loop(plug_in, tmp_path):
    files = fresh_files(load_profile("keypad")) | {"settings": b'{"confirmed": "keypad"}'}
    pico = plug_in(flash_image(files=files))
    pico.run(SETTLE_MS)
    folder, port = tmp_path / "class", ("--port", pico.port)
    facedown("workshop", folder)
    (folder / "short.csv").write_text('rounds,1\n,Blue,Red\nBlue,"2, 2","0, 3"\nRed,"3, 0","1, 1"')
    type_in(folder / "team-1.xlsx", HARVEST | {"game": "short.csv"})
    assert "named the device, and started a study" in facedown("workshop", folder, *port).stdout

    for _ in range(2):
        play_as_new_pair(Testers(pico), rounds=1)
    said = facedown("workshop", folder, "--no-open", *port).stdout
    assert "2 new plays" in said and "nothing changed" in said and "Too early to say" in said
    log = folder / "facedown-log.csv"
    assert {
        (row["device"], row["label"], row["payout"], row["first_time"]) for row in read_csv(log)
    } == {
        ("Team 1", "Share", "2", "1"),
        ("Team 1", "Red", "1", "1"),
    }
    assert facedown_json("report", log)["comparisons"][0]["shares"] == [0, 1]

    assert "cleared 2 plays" in facedown("pull", "--clear", "--out", log, *port).stdout
    assert not [path for path in pico.files() if path.startswith("log/")]
    play_as_new_pair(Testers(pico), rounds=1)
    assert "1 new play" in facedown("pull", "--out", log, *port).stdout
