"""What holds of every screen of every game, and a picture of each kind of screen.

After a change that is meant, record the pictures with FACEDOWN_RECORD=1, and look at them.
"""

import os
import re
from pathlib import Path

import pytest
from PIL import Image

from facedown.play.choose import Choose
from facedown.play.reveal import News, Reveal
from facedown.rules.state import NOBODY
from facedown.rules.words import say
from facedown.store.journal import last_record
from facedown.store.record import FINISHED
from facedown_host.preview.autoplay import play_through
from facedown_sim.pictures import contact_sheet
from facedown_sim.reading import read_text
from facedown_testing.overlaps import no_overlaps
from facedown_testing.random_keys import totals
from facedown_testing.simulators import BOARDS, GAMES, SEATINGS, at_menu, edition, logged

FRAMES = Path(__file__).with_name("frames")
# Between them, these have every kind of screen.
PICTURED = {"second-price": "private", "boost-or-pass": "keypad", "trilemma": "keypad"}


def numbers_in(text):
    return set(re.findall(r"-?\d+", text))


def numbers_due_at_a_decision(view, words):
    lines = [*view.counters, *(line for _, line in view.moves), *(c.face for c in view.cards)]
    said = " ".join(say(words, line) for line in lines if line)
    return numbers_in(said) | {str(n) for n in (*view.chips, *(pile.count for pile in view.piles))}


def numbers_due_at_a_reveal(report, words):
    lines = [*report.played, *(card.face for card in report.cards)]
    said = " ".join(say(words, line) for line in lines if line)
    return numbers_in(said) | {str(n) for n in (*report.chips, *filter(None, report.paid))}


@pytest.mark.parametrize("seating", SEATINGS)
@pytest.mark.parametrize("game", GAMES)
def test_a_full_play_shows_every_number_with_nothing_overdrawn_or_cut_off(game, seating, tmp_path):
    board = BOARDS[(GAMES.index(game) + SEATINGS.index(seating)) % len(BOARDS)]
    sim = at_menu(tmp_path, [game], board, seating=seating, debrief=True)
    rules, due = edition(game).game, {}
    with no_overlaps():
        for name, frame in play_through(sim, seed=1):
            screen = sim.app.screen
            if isinstance(screen, Choose | Reveal) and not screen.scene.is_story:
                assert screen.scene.turns() == 1, f"no room for all of this:\n{read_text(frame)}"
            if name.startswith("round") and sim.app.round <= 2:
                due[frame] = numbers_due_at_a_decision(screen.decision.public, rules.text)
            elif name == "reveal" and sim.app.round <= 2 and not isinstance(screen, News):
                reports = [event[3] for event in last_record(sim.files).replay(rules.start())]
                last = [report for report in reports if report.is_revealed()][-1]
                due[frame] = numbers_due_at_a_reveal(last, rules.text)
            elif name == "end":
                shown = totals(frame)
    for frame, numbers in due.items():
        assert numbers <= numbers_in(read_text(frame)), read_text(frame)

    (record,) = logged(sim)
    *_, (_, _, _, _, end) = record.replay(rules.start())
    assert (record.status, end.actor) == (FINISHED, NOBODY)
    assert shown == "{} {}".format(*end.chips)


@pytest.mark.parametrize("seating", SEATINGS)
def test_each_kind_of_screen_looks_as_it_did(seating, tmp_path):
    shots = {}
    for game, board in PICTURED.items():
        sim = at_menu(tmp_path / game, [game], board, seating=seating)
        for name, frame in play_through(sim, seed=1):
            if name not in ("menu", "game", "example"):
                shots.setdefault((game, name.rstrip(" 0123456789")), frame)
    sheet = contact_sheet([("", frame) for frame in shots.values()], across=5, scale=2)
    kept = FRAMES / f"{seating}.png"
    if os.environ.get("FACEDOWN_RECORD"):
        FRAMES.mkdir(exist_ok=True)
        sheet.quantize(4).save(kept, optimize=True)
    if Image.open(kept).convert("RGB").tobytes() != sheet.tobytes():
        sheet.save(tmp_path / kept.name)
        pytest.fail(f"{tmp_path / kept.name} differs from {kept}")
