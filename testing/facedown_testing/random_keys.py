"""Seeded random keys and resets on one device after another, each set up at random."""

import random
import tempfile
from collections import Counter
from pathlib import Path

from facedown.app.start import start
from facedown.drivers.pads import CLEAR, LOCK
from facedown.drivers.presses import HOLD
from facedown.play.end import EndScreen
from facedown.service.prompts import Prompt
from facedown.store.journal import last_record
from facedown.store.manifest import MANIFEST, read_manifest
from facedown.store.record import FINISHED
from facedown_host.common.profiles import load_profile, pad_digits
from facedown_host.model.editions import read_edition
from facedown_host.model.transcript import referee, result
from facedown_host.preview.storage import make_storage
from facedown_sim.reading import read_runs
from facedown_sim.simulator import Simulator
from facedown_testing.overlaps import no_overlaps
from facedown_testing.simulators import BOARDS, SEATINGS, logged
from facedown_testing.transcripts import write_transcript

# Weighted so that plays do get finished.
_WEIGHTS = {LOCK: 90, 1: 30, 2: 30, 3: 14, 0: 8, 4: 5, 5: 5, CLEAR: 8, HOLD: 1}
_WEIGHTS |= dict.fromkeys(range(6, 10), 1)
_FACES = "0123456789*#*"
_EVENTS_A_RESET = 400


def run(editions, events, seed, through_drivers=False, events_a_device=2500):
    """Counts of what happened. Raises at the first crash, overlap or wrong score."""
    counts = Counter()
    for number in range(-(-events // events_a_device)):
        dice = random.Random(f"{seed} {number}")
        with tempfile.TemporaryDirectory() as folder, no_overlaps():
            sim = _set_up(Path(folder), editions, number, dice)
            monkey = (_Fingers if through_drivers else _Monkey)(sim, dice, counts)
            try:
                monkey.run(min(events_a_device, events - counts["events"]))
            except Exception as error:
                games = [entry.game for entry in sim.app.manifest.entries()]
                error.add_note(f"seed {seed}, device {number}: {sim.profile['id']}, {games}")
                error.add_note(str(sim.app.settings))
                raise
    return counts


def _set_up(folder, editions, number, dice):
    first = editions[number % len(editions)]  # so that each game gets its turn
    keys = {board: pad_digits(load_profile(board)) for board in BOARDS}
    board = dice.choice([b for b in BOARDS if first.game.rules.most_choices <= keys[b]])
    others = [e for e in editions if e != first and e.game.rules.most_choices <= keys[board]]
    games = [first, *dice.sample(others, min(len(others), dice.choice([0, 1, 7])))]
    settings = {
        "seating": dice.choice(SEATINGS),
        "timer": dice.choice([0, 0, 5, 3599]),
        "debrief": dice.random() < 0.5,
        "sound": dice.random() < 0.5,
        "name": dice.choice(["", "Sixteen letters!"]),
    }
    make_storage(folder, games, board, **settings)
    if dice.random() < 0.2:
        manifest = read_manifest((folder / MANIFEST).read_bytes())
        manifest.header["study"] = {"id": "00000001", "editions": [game.name for game in games[:3]]}
        (folder / MANIFEST).write_bytes(manifest.encode())
    return Simulator(folder, dice.getrandbits(32)).boot()


class _Monkey:
    """Hands each key straight to the screen, so that none is dropped as a bounce or a slip."""

    def __init__(self, sim, dice, counts):
        self.sim, self.dice, self.counts = sim, dice, counts
        self.keys = [key for key in _WEIGHTS if _FACES[key] in sim.circuit.switches[0]]
        self.shown = {}  # each play's totals, as read off its end screen
        self.last_screen = None

    def run(self, events):
        sim, dice = self.sim, self.dice
        for key in dice.choices(self.keys, [_WEIGHTS[key] for key in self.keys], k=events):
            self.press(dice.randrange(2), key)
            self.counts["events"] += 1
            self.read_the_end()
            # The wizard and self-test want every key in order. Random ones never finish them.
            if dice.randrange(20 if isinstance(sim.app.screen, Prompt) else _EVENTS_A_RESET) == 0:
                self.counts["resets"] += 1
                sim.boot()
        assert not sim.files.read("crash"), sim.files.read("crash").decode()
        self.rescore()

    def press(self, seat, key):
        app = self.sim.app
        app.reader = seat
        app.screen.press(seat, key)
        while app.due is not None and self.dice.random() < (0.9 if app.screen.passing() else 0.03):
            self.sim.clock.sleep_ms(max(0, app.time.ticks_diff(app.due, app.time.ticks_ms())))
            while app.screen.work():  # a bot thinks while the loop would be idle
                pass
            app.due = None
            app.screen.timeout()

    def read_the_end(self):
        screen = self.sim.app.screen
        if isinstance(screen, EndScreen) and screen is not self.last_screen:
            self.last_screen = screen
            frame = self.sim.frame()
            if self.sim.app.screen is screen and any(frame):
                self.shown[last_record(self.sim.files).serial] = totals(frame)

    def rescore(self):
        records = logged(self.sim)
        assert [record.serial for record in records] == list(range(1, len(records) + 1))
        first_half = (0, 0)
        for record in records:
            data = self.sim.files.read(f"games/{record.edition}")
            first = record.opening(start(read_edition(record.edition, data)["rules"]))
            transcript = write_transcript(first, [event[1] for event in record.replay(first)])
            last = referee(first, transcript)
            score = result(last)
            if record.match and record.status == FINISHED:
                if record.sides_changed:  # the second half ends with the sum of both
                    score = " ".join(map(str, map(sum, zip(first_half, last.chips, strict=True))))
                first_half = last.chips
            if record.serial in self.shown:
                shown = self.shown.pop(record.serial)
                assert score == shown, f"the display showed {shown}, but {transcript} is {score}"
                assert record.status == FINISHED
                self.counts["plays re-scored"] += 1
                self.counts["against a bot"] += any(record.bots)
                self.counts["in a study"] += bool(record.study)
                self.counts["in a match"] += bool(record.match)
            self.counts["quit or void"] += record.status != FINISHED
        assert not self.shown, "a play that was seen to end is not in the log"


class _Fingers(_Monkey):
    """Closes contacts: too briefly, bouncing, held, overlapping, and after long pauses."""

    def press(self, seat, key):
        sim, dice = self.sim, self.dice
        length = 900 if key == HOLD else dice.choice([2, 30, 40, 60, 80, 120, 200, 500])
        bounces = dice.randrange(4)
        for bounce in range(bounces):
            sim.schedule(seat, _FACES[key], bounce, 0.5)
        sim.schedule(seat, _FACES[key], bounces, length)
        pause = 320_000 if dice.randrange(1000) == 0 else dice.choice([0, 60, 450, 450, 450, 800])
        sim.wait(pause + length * (pause > 0))


def totals(frame):
    """`A B`, from the top corners of the display, or face to face of A's half."""
    runs = read_runs(frame)
    top = 40 if any(run.turned for run in runs) else 1
    corners = [run for run in runs if run.y == top and not run.turned]
    return " ".join(run.text for run in corners if run.x == 0 or run.x + run.width == 128)
