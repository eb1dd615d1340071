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

from facedown.app.scoreboard import Scoreboard, Winner
from facedown.play.choose import Choose
from facedown.play.end import EndScreen
from facedown.play.reveal import FaceDown, Reveal
from facedown.rules.state import NOBODY
from facedown.store.files import BLOCK
from facedown.store.journal import CurrentPlay, last_record
from facedown.store.match import read_match
from facedown.store.record import FINISHED, QUIT, VOID, Record
from facedown_host.device import menu
from facedown_host.device.fleet import Fleet
from facedown_host.preview.autoplay import play_to_end
from facedown_host.study.log.pull import clear, pull
from facedown_testing.littlefs_simulator import PORT, LittleSimulator, installed_image
from facedown_testing.matches import play_match, winners_by_the_log
from facedown_testing.simulators import A, B, edition, hold, logged, press

_COMMANDS_ONLY = 0  # the first byte of a transfer that has no pixels


class Cut(NamedTuple):
    image: bytes
    seen: Any  # what had reached the display by then


def cuts_during(sim, action, seen, dice):
    """Do `action`. Gives every way that it could have been cut short."""
    chip, changes = sim.flash.chip, []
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


def on_pixels(sim, notice):
    """Call `notice` whenever part of a picture goes down the bus."""
    sim.circuit.observer = lambda source, data: (
        isinstance(source, int) and data[0] != _COMMANDS_ONLY and notice()
    )


def switch_on(image, seed):
    sim = LittleSimulator(image, seed).boot()
    assert not sim.files.read("crash"), sim.files.read("crash").decode()
    assert sim.shows("Pick a game") or sim.shows("Resume it"), sim.text()
    return sim


def with_game(game, seed, logged_bytes=0):
    """At the menu, with `game` first on it, and with about that much in the log."""
    sim = LittleSimulator(installed_image(), seed)
    with sim.plugged_in() as device:
        menu.flash(device, [edition(game)])
    if logged_bytes:
        press(sim.boot(), A, "12")
        finish(sim, random.Random(seed))
        press(sim, A, "2")
        record = last_record(sim.files)
        for _ in range(logged_bytes // len(record.encode()) - 1):
            copy = Record(record.log, record.serial + 1, record.serial + 1, record.edition)
            copy.events, record = record.events, copy
            CurrentPlay(sim.files, record, None, None).close(FINISHED)
    return sim.boot()


def finish(sim, dice, until=lambda: False):
    for _ in play_to_end(sim, dice):
        if until():
            return


class Witness:
    """Follows one play in the device's memory, and notes how much of it has been on show."""

    def __init__(self, sim):
        self.sim = sim
        self.play = None
        self.events = None  # None until the play is on the display at all
        self.over = False
        self.positions = {}
        on_pixels(sim, self._notice)

    def watching(self):
        begin = CurrentPlay.__init__

        def spy(play, *arguments):
            self.play = play
            begin(play, *arguments)

        return mock.patch.object(CurrentPlay, "__init__", spy)

    def _notice(self):
        screen = self.sim.app.screen
        if self.play and not isinstance(screen, FaceDown):  # which discloses nothing
            self.events = self.play.record.events
            self.positions[self.events] = self.play.state.key()
            self.over |= isinstance(screen, EndScreen) or screen is self.menu


def cut_play(game, seed, ending=FINISHED, at_last_reveal=False, logged_bytes=0):
    """The number of cuts tried. Raises AssertionError at the first that does harm."""
    sim, dice = with_game(game, seed, logged_bytes), random.Random(seed)
    earlier = [record.encode() for record in logged(sim)]
    witness = Witness(sim)
    witness.menu = sim.app.screen

    def time_to_leave():
        state = witness.play.state
        due = state.actor == NOBODY if at_last_reveal else state.round > 1
        return ending != FINISHED and due and isinstance(sim.app.screen, Reveal)

    def scene():
        press(sim, A, "12")
        finish(sim, dice, time_to_leave)
        if ending != FINISHED:
            leave(sim, ending)

    with witness.watching():
        cuts = cuts_during(sim, scene, lambda: (witness.events, witness.over), dice)
    whole = logged(sim)[-1]
    assert whole.status == ending
    if logged_bytes:
        assert len(sim.files.names("log")) == 2, "this play was to start a segment"
    count = 0
    for count, cut in enumerate(cuts, 1):
        _check_play(switch_on(cut.image, 1000 + count), *cut.seen, earlier, whole, witness, dice)
    return count


def leave(sim, ending):
    hold(sim, A)
    press(sim, A, str(sim.app.screen.count))  # the last item: End this game
    if ending == QUIT:
        press(sim, A, "2")
    else:
        press(sim, A, "1#")
        press(sim, B, "#")


def _check_play(sim, seen, seen_over, earlier, whole, witness, dice):
    saved, status = last_record(sim.files), whole.status
    if not saved or saved.serial != whole.serial:
        assert seen is None, "a play that was on show is lost"
        assert [record.encode() for record in logged(sim)] == earlier
        return
    assert saved.events.startswith(seen or b""), "a move or card that was on show is lost"
    assert whole.events.startswith(saved.events), "the saved play is another"
    if sim.shows("Resume it"):
        assert not seen_over, "a play that was seen to end is on offer again"
        press(sim, A, "1")
        finish(sim, dice, lambda: isinstance(sim.app.screen, Choose))
        if isinstance(sim.app.screen, Choose):
            assert sim.app.screen.decision.state.key() == witness.positions[saved.events]
        finish(sim, dice)
        status = FINISHED
    else:
        assert saved.events == whole.events
    *before, last = logged(sim)
    assert [record.encode() for record in before] == earlier, "the log lost or doubled a play"
    assert (last.serial, last.status) == (whole.serial, status), "the log tells another ending"
    assert last.events.startswith(saved.events)
    assert sim.boot().shows("Pick a game")


def cut_settings(seed, presses=12):
    """Brightness goes round and round: often enough that LittleFS has to compact its folder."""
    sim = with_game("fake", seed)
    press(sim, A, "0")
    saved, seen = [dict(sim.app.settings)], [0]
    on_pixels(sim, lambda: seen.append(sim.app.settings["brightness"]))
    seen[0] = sim.app.settings["brightness"]

    def scene():
        press(sim, A, "3" * presses)

    count = 0
    for count, cut in enumerate(cuts_during(sim, scene, lambda: seen[-1], random.Random(seed)), 1):
        again = switch_on(cut.image, count)
        allowed = [saved[0] | {"brightness": level} for level in (cut.seen, cut.seen % 3 + 1)]
        assert again.app.settings in allowed
        press(again, A, "02")
        assert not again.boot().app.settings["sound"], "the next change is not kept"
    assert len(set(seen)) == 3
    return count


def cut_clearing(seed, segments=3):
    """`facedown pull --clear`, where the log is all that still needs its game's file."""
    sim = with_game("oneill", seed, segments * BLOCK - BLOCK // 2)
    stored = len(logged(sim))
    press(sim, A, "22")  # and another game is in progress
    with sim.plugged_in() as device:
        menu.remove(device, ["oneill"])

    def pull_and_clear(sim, log):
        with sim.plugged_in(), Fleet([PORT]) as fleet:
            outcomes = pull(fleet, log)
            clear(fleet, outcomes, log)
        assert not outcomes[0].error and not outcomes[0].result.found.warnings
        assert not logged(sim)
        assert not sim.files.read(f"games/{edition('oneill').name}")

    count = 0
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log.csv")

        def on_disk():
            return log.read_bytes() if log.exists() else b""

        cuts = cuts_during(sim, lambda: pull_and_clear(sim, log), on_disk, random.Random(seed))
        for count, cut in enumerate(cuts, 1):
            again = switch_on(cut.image, count)
            assert again.shows("Resume it")
            log.write_bytes(cut.seen)
            pull_and_clear(again, log)
            rows = csv.DictReader(log.read_text("utf-8-sig").splitlines())
            rows_a_play = Counter(row["play"] for row in rows)
            assert list(rows_a_play.values()) == [2 * 10] * stored  # two seats, ten rounds
    return count


def cut_match(seed):
    """Two short games, one of them in halves, come round until there is a winner."""
    sim, dice = LittleSimulator(installed_image(), seed), random.Random(seed)
    with sim.plugged_in() as device:
        kept = ("prisoners-dilemma", "ultimatum")
        menu.remove(device, [entry.game for entry in device.entries if entry.game not in kept])
    seen = [[]]

    def notice_scoreboard():
        if isinstance(sim.app.screen, Scoreboard | Winner):
            seen[0] = list(sim.app.screen.match.winners)

    def scene():
        press(sim, A, "*1")
        list(play_match(sim, dice))

    on_pixels(sim.boot(), notice_scoreboard)
    cuts = list(cuts_during(sim, scene, lambda: seen[0], dice))
    outcomes = set()  # many cuts leave the same files, and each takes the rest of a match to check
    for count, cut in enumerate(cuts, 1):
        again = switch_on(cut.image, count)
        stored = tuple(map(again.files.read, ("match", "play", "log/00001")))
        if stored not in outcomes:
            outcomes.add(stored)
            _check_match(again, cut.seen, dice)
    return len(cuts)


def _check_match(sim, seen, dice):
    if sim.shows("Resume it"):
        press(sim, A, "1")
        list(play_match(sim, dice))
    match, records = read_match(sim.files), logged(sim)
    if not match:
        assert not seen and not records, "a match that was under way is lost"
        return
    assert match.winners[: len(seen)] == seen, "a result that was on show has changed"
    games = [edition(game) for game, _, _ in match.games]
    assert match.winners == winners_by_the_log(records, games), "a game is lost or counted twice"
    assert [record.serial for record in records] == list(range(1, len(records) + 1))
    assert {(record.status, record.match) for record in records} == {(FINISHED, 1)}
    assert sum(match.records[""]) == 1, "the match is not in the records once"
    assert sim.boot().shows("Pick a game")


SCENES = {
    "fake": lambda seed: cut_play("fake", seed),
    "guess": lambda seed: cut_play("guess", seed),
    "boost-or-pass": lambda seed: cut_play("boost-or-pass", seed),
    "trilemma": lambda seed: cut_play("trilemma", seed),
    "new segment": lambda seed: cut_play("fake", seed, logged_bytes=BLOCK),
    "quit": lambda seed: cut_play("guess", seed, QUIT),
    "void": lambda seed: cut_play("boost-or-pass", seed, VOID),
    "void at the last reveal": lambda seed: cut_play("fake", seed, VOID, True),
    "match": cut_match,
    "settings": cut_settings,
    "clearing": cut_clearing,
}
