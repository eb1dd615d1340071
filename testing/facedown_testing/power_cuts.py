"""Cuts the power at every program and erase of the flash chip, and looks at what is left.

Each scene is played once. Before each change to the chip, a copy is taken as a cut would leave it:
with the change not begun, torn part way, or half set in every byte. Each copy is then switched on.
"""

import csv
import random
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

from facedown.play.choose import Choose
from facedown.play.countdown import Count
from facedown.play.reveal import Reveal
from facedown.play.series import EndScreen
from facedown.rules.state import NOBODY
from facedown.store.files import BLOCK
from facedown.store.journal import CurrentPlay, last_record
from facedown.store.record import FINISHED, QUIT, VOID, Record
from facedown_host.device import menu
from facedown_host.preview.autoplay import play_to_end
from facedown_host.study.log.pull import clear, pull
from facedown_testing.benches import A, B, edition, hold, logged, press
from facedown_testing.littlefs_bench import PORT, LittleBench, installed_image

_COMMANDS_ONLY = 0  # the first byte of a transfer that has no pixels


class Cut(NamedTuple):
    image: bytes
    seen: Any  # what had reached the display by then


def cuts_during(bench, action, seen, dice):
    """Do `action`. Gives every way that it could have been cut short."""
    chip, changes = bench.flash.chip, []
    image = bytearray(chip.buffer)
    chip.watch = lambda at, new: changes.append((at, new, seen()))
    action()
    last_seen = seen()

    def replay():
        for at, new, then in changes:
            before, old, after = image[:at], image[at : at + len(new)], image[at + len(new) :]
            # A commit is padded to a whole page, so tear it within the bytes that do change.
            tear = dice.choice([n for n in range(len(new)) if old[n] != new[n]] or [0])
            some_bits = bytes(
                o ^ (o ^ n) & dice.getrandbits(8) for o, n in zip(old, new, strict=True)
            )
            for left in (old, new[:tear] + old[tear:], some_bits):
                yield Cut(bytes(before + left + after), then)
            image[at : at + len(new)] = new
        yield Cut(bytes(image), last_seen)

    return replay()


def on_pixels(bench, notice):
    """Call `notice` whenever part of a picture goes down the bus."""
    bench.circuit.observer = lambda source, data: (
        isinstance(source, int) and data[0] != _COMMANDS_ONLY and notice()
    )


def switch_on(image, seed):
    bench = LittleBench(image, seed).boot()
    assert not bench.files.read("crash"), bench.files.read("crash").decode()
    assert bench.shows("Pick a game") or bench.shows("Resume it"), bench.text()
    return bench


def with_game(game, seed, logged_bytes=0):
    """At the menu, with `game` first on it, and with about that much in the log."""
    bench = LittleBench(installed_image(), seed)
    with bench.plugged_in() as device:
        menu.flash(device, [edition(game)])
    if logged_bytes:
        press(bench.boot(), A, "12")
        finish(bench, random.Random(seed))
        press(bench, A, "2")
        record = last_record(bench.files)
        for _ in range(logged_bytes // len(record.encode()) - 1):
            copy = Record(record.log, record.serial + 1, record.serial + 1, record.edition)
            copy.events, record = record.events, copy
            CurrentPlay(bench.files, record, None, None).close(FINISHED)
    return bench.boot()


def finish(bench, dice, until=lambda: False):
    for _ in play_to_end(bench, dice):
        if until():
            return


class Witness:
    """Follows one play in the device's memory, and notes how much of it has been on show."""

    def __init__(self, bench):
        self.bench = bench
        self.play = None
        self.events = None  # None until the play is on the display at all
        self.over = False
        self.positions = {}
        on_pixels(bench, self._notice)

    def watching(self):
        begin = CurrentPlay.__init__

        def spy(play, *arguments):
            self.play = play
            begin(play, *arguments)

        return mock.patch.object(CurrentPlay, "__init__", spy)

    def _notice(self):
        screen = self.bench.app.screen
        if self.play and not isinstance(screen, Count):  # the countdown discloses nothing
            self.events = self.play.record.events
            self.positions[self.events] = self.play.state.key()
            self.over |= isinstance(screen, EndScreen) or screen is self.menu


def cut_play(game, seed, ending=FINISHED, at_last_reveal=False, logged_bytes=0):
    """The number of cuts tried. Raises AssertionError at the first that does harm."""
    bench, dice = with_game(game, seed, logged_bytes), random.Random(seed)
    earlier = [record.encode() for record in logged(bench)]
    witness = Witness(bench)
    witness.menu = bench.app.screen

    def time_to_leave():
        state = witness.play.state
        due = state.actor == NOBODY if at_last_reveal else state.round > 1
        return ending != FINISHED and due and isinstance(bench.app.screen, Reveal)

    def scene():
        press(bench, A, "12")
        finish(bench, dice, time_to_leave)
        if ending != FINISHED:
            leave(bench, ending)

    with witness.watching():
        cuts = cuts_during(bench, scene, lambda: (witness.events, witness.over), dice)
    whole = logged(bench)[-1]
    assert whole.status == ending
    if logged_bytes:
        assert len(bench.files.names("log")) == 2, "this play was to start a segment"
    count = 0
    for count, cut in enumerate(cuts, 1):
        _check_play(switch_on(cut.image, 1000 + count), *cut.seen, earlier, whole, witness, dice)
    return count


def leave(bench, ending):
    hold(bench, A)
    press(bench, A, str(bench.app.screen.count))  # the last item: End this game
    if ending == QUIT:
        press(bench, A, "2")
    else:
        press(bench, A, "1#")
        press(bench, B, "#")


def _check_play(bench, seen, seen_over, earlier, whole, witness, dice):
    saved, status = last_record(bench.files), whole.status
    if not saved or saved.serial != whole.serial:
        assert seen is None, "a play that was on show is lost"
        assert [record.encode() for record in logged(bench)] == earlier
        return
    assert saved.events.startswith(seen or b""), "a move or card that was on show is lost"
    assert whole.events.startswith(saved.events), "the saved play is another"
    if bench.shows("Resume it"):
        assert not seen_over, "a play that was seen to end is on offer again"
        press(bench, A, "1")
        finish(bench, dice, lambda: isinstance(bench.app.screen, Choose))
        if isinstance(bench.app.screen, Choose):
            assert bench.app.screen.match.current.state.key() == witness.positions[saved.events]
        finish(bench, dice)
        status = FINISHED
    else:
        assert saved.events == whole.events
    *before, last = logged(bench)
    assert [record.encode() for record in before] == earlier, "the log lost or doubled a play"
    assert (last.serial, last.status) == (whole.serial, status), "the log tells another ending"
    assert last.events.startswith(saved.events)
    assert bench.boot().shows("Pick a game")


def cut_settings(seed, presses=12):
    """Brightness goes round and round: often enough that LittleFS has to compact its folder."""
    bench = with_game("fake", seed)
    press(bench, A, "0")
    saved, seen = [dict(bench.app.settings)], [0]
    on_pixels(bench, lambda: seen.append(bench.app.settings["brightness"]))
    seen[0] = bench.app.settings["brightness"]

    def scene():
        press(bench, A, "3" * presses)

    count = 0
    for count, cut in enumerate(
        cuts_during(bench, scene, lambda: seen[-1], random.Random(seed)), 1
    ):
        again = switch_on(cut.image, count)
        allowed = [saved[0] | {"brightness": level} for level in (cut.seen, cut.seen % 3 + 1)]
        assert again.app.settings in allowed
        press(again, A, "02")
        assert not again.boot().app.settings["sound"], "the next change is not kept"
    assert len(set(seen)) == 3
    return count


def cut_clearing(seed, segments=3):
    """`facedown pull --clear`, where the log is all that still needs its game's file."""
    bench = with_game("oneill", seed, segments * BLOCK - BLOCK // 2)
    stored = len(logged(bench))
    press(bench, A, "22")  # and another game is in progress
    with bench.plugged_in() as device:
        menu.remove(device, ["oneill"])

    def pull_and_clear(bench, log):
        with bench.plugged_in():
            outcomes = pull([PORT], log)
            clear(outcomes, log)
        assert not outcomes[0].error and not outcomes[0].result.found.warnings
        assert not logged(bench)
        assert not bench.files.read(f"games/{edition('oneill').name}")

    count = 0
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log.csv")

        def on_disk():
            return log.read_bytes() if log.exists() else b""

        cuts = cuts_during(bench, lambda: pull_and_clear(bench, log), on_disk, random.Random(seed))
        for count, cut in enumerate(cuts, 1):
            again = switch_on(cut.image, count)
            assert again.shows("Resume it")
            log.write_bytes(cut.seen)
            pull_and_clear(again, log)
            rows = csv.DictReader(log.read_text("utf-8-sig").splitlines())
            rows_a_play = Counter(row["play"] for row in rows)
            assert list(rows_a_play.values()) == [2 * 10] * stored  # two seats, ten rounds
    return count


SCENES = {
    "fake": lambda seed: cut_play("fake", seed),
    "guess": lambda seed: cut_play("guess", seed),
    "boost-or-pass": lambda seed: cut_play("boost-or-pass", seed),
    "trilemma": lambda seed: cut_play("trilemma", seed),
    "new segment": lambda seed: cut_play("fake", seed, logged_bytes=BLOCK),
    "quit": lambda seed: cut_play("guess", seed, QUIT),
    "void": lambda seed: cut_play("boost-or-pass", seed, VOID),
    "void at the last reveal": lambda seed: cut_play("fake", seed, VOID, True),
    "settings": cut_settings,
    "clearing": cut_clearing,
}
