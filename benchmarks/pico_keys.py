"""How the emulated Pico answers keys, and what it does between them."""

import random

from pico_results import Row, percentile

from facedown.ui.console import BLANK_AFTER_S
from facedown_sim.reading import read_text, shows
from facedown_testing.emulator.pico import HEAP_PROBE, EmulatedPico, flash_image
from facedown_testing.emulator.plays import device_files
from facedown_testing.emulator.redraws import redraws

PRESS_MS = 30
LONGEST_TIMER_S = 3599


def at_first_choice(board="keypad", extra=None, **settings):
    files = device_files("fake", board, **settings) | (extra or {})
    pico = EmulatedPico(flash_image(files=files), board)
    pico.run(700)
    for key in "12":
        pico.press("a", key, then=1200)
    assert shows(pico.frame(), "choose"), read_text(pico.frame())
    return pico


def mark_made_by(pico, key, undo):
    """The bytes of the frame that A's `key` changes, by place. Twice, to leave the timer out."""
    marks = []
    for _ in range(2):
        before = pico.frame()
        pico.press("a", key)
        marks.append({(at, new) for at, new in enumerate(pico.frame()) if new != before[at]})
        for each in undo:
            pico.press("a", each)
    assert marks[0] & marks[1]
    return marks[0] & marks[1]


def has(frame, mark):
    return all(frame[at] == byte for at, byte in mark)


def lock(baseline, options):
    dice = random.Random(1)
    delays = []
    with at_first_choice(timer=LONGEST_TIMER_S) as pico:
        pico.press("a", "1")
        locked = mark_made_by(pico, "#", undo="*1")
        for trial in range(60 if options.quick else 500):
            contact = dice.uniform(60, 90)
            pico.plan_press("a", "#", contact, PRESS_MS)
            # B's key takes effect within 10 ms of A's. Clear does that as it comes up.
            key, lead = ("*", PRESS_MS + 10) if trial % 2 else ("1", 0)
            pico.plan_press("b", key, contact - lead + dice.uniform(-10, 10), PRESS_MS)
            contact += pico.ms
            pico.run(170)
            shown = next((ms for ms, frame in pico.frames() if has(frame, locked)), pico.ms)
            delays.append(shown - contact)
            for key in "*1":
                pico.press("a", key, PRESS_MS, then=50)
            assert not has(pico.frame(), locked)
    what = f"key to locked, with B pressing and the timer running: 99th percentile of {len(delays)}"
    yield Row("contested_lock_p99_ms", what, percentile(delays, 0.99), 0.6 * baseline.redraw_ms)
    yield Row("contested_lock_worst_ms", "the slowest", max(delays), 0.6 * baseline.redraw_ms)


def presses(_, options):
    """On the private board each of B's keys redraws a whole display, over the slowest bus."""
    count = 40 if options.quick else 500
    for board in ("keypad", "private"):
        with at_first_choice(board, timer=LONGEST_TIMER_S) as pico:
            chosen = mark_made_by(pico, "1", undo="*")
            pico.blind_spells.clear()
            missed = 0
            for trial in range(count):
                had_chosen = has(pico.frame(), chosen)
                pico.plan_press("b", "1*"[trial % 2], 30, PRESS_MS)
                pico.plan_press("a", "*" if had_chosen else "1", 120 * trial / count, PRESS_MS)
                pico.run(320)
                missed += has(pico.frame(), chosen) == had_chosen
            gap = max(duration for _, duration, _ in pico.blind_spells)
        yield Row(f"missed_{board}", f"of {count} presses of {PRESS_MS} ms", missed, 0)
        yield Row(f"scan_gap_{board}_ms", "longest between two looks at the keys", gap)


def presses_in_animation(_, options):
    """A makes the next choice during the first second of a reveal, three times in each play."""
    count, missed, gap = (9 if options.quick else 60), 0, 0
    for first in range(0, count, 3):
        with at_first_choice(seating="face") as pico:
            for trial in range(first, first + 3):
                began = start_a_reveal(pico)
                pico.plan_press("a", "1", 1000 * trial / count, PRESS_MS)
                pico.run(1000 * trial / count)
                gap = max([gap, *(length for ms, length, _ in pico.blind_spells if ms >= began)])
                pico.run(400)
                pico.press("b", "2", 80, then=400)
                missed += read_text(pico.frame()).count("to lock") != 2
    yield Row("missed_in_animation", f"of {count} presses of {PRESS_MS} ms", missed, 0)
    yield Row("scan_gap_animation_ms", "longest between two looks at the keys", gap)


def presses_in_collection(_, options):
    """In the game with the most in memory. The emulator repeats itself exactly, so one run finds a
    collection, and each further run presses a key at another moment of it."""
    flash = flash_image(files=device_files("trilemma"))

    def up_to_a_collection(press_at=None):
        with EmulatedPico(flash) as pico:
            pico.run(700)
            for key in "131":  # against a bot, as A
                pico.press("a", key, then=700)
            pico.press("a", "2", then=1500)
            pico.press("a", "*", hold=900, then=700)  # the pause menu
            start = pico.ms
            if press_at:
                pico.plan_press("a", "*", press_at - start, PRESS_MS)
            for _ in range(3):  # each redraws the menu, and the third brings a collection
                pico.press("a", "0", then=600)
            spells = [(ms, length) for ms, length, _ in pico.blind_spells if ms > start]
            drawn = [redraw for redraw in redraws(pico) if redraw.end > start]
            quiet = [s for s in spells if not any(r.start <= s[0] <= r.end for r in drawn)]
            return max(quiet, key=lambda spell: spell[1]), read_text(pico.frame())

    (began, length), paused = up_to_a_collection()
    assert length > 15, "that was no collection"
    count = 3 if options.quick else 12
    moments = [began + 0.05 + length * trial / count for trial in range(count)]
    missed = sum(up_to_a_collection(moment)[1] == paused for moment in moments)
    yield Row("missed_in_collection", f"of {count} presses of {PRESS_MS} ms", missed, 0)
    yield Row("collection_ms", "with no look at the keys", length, PRESS_MS - 1)


def start_a_reveal(pico):
    """Both lock. Gives the time at which, with the move saved, the display begins to change."""
    for seat, key in ("a1", "b2", "a#", "b#"):
        pico.press(seat, key, 80, then=350 if key != "#" else 0)
    locked = pico.ms
    while not (pico.flash_writes and locked < pico.flash_writes[-1][0] < redraws(pico)[-1].end):
        pico.run(20)
        assert pico.ms < locked + 5000, read_text(pico.frame())
    return pico.ms


def awake_percent(pico, ms=5000):
    before = pico.awake_ms
    pico.run(ms)
    return 100 * (pico.awake_ms - before) / ms


def idle(_, options):
    with at_first_choice(extra={"boot.py": HEAP_PROBE}) as pico:
        before = pico.heap_bytes(collect=False)
        yield Row("idle_awake_percent", "waiting for a key", awake_percent(pico), 5)
        allocated = pico.heap_bytes(collect=False) - before
        yield Row("idle_allocated_bytes", "in those 5 s", abs(allocated), 0)
        if not options.quick:
            pico.run(1000 * (BLANK_AFTER_S + 10))
            assert not any(pico.frame())
            yield Row("blanked_awake_percent", "with the display blanked", awake_percent(pico), 1)
