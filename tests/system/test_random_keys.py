"""Short runs of benchmarks/random_keys.py, and awkward games played to their ends."""

import random
import re

import pytest

from facedown.drivers.pads import LOCK
from facedown.play.end import EndScreen
from facedown.ui.felt import Felt
from facedown_host.compiler.edition import make_edition
from facedown_host.preview.autoplay import play_through, play_to_end, trial_device
from facedown_testing.awkward_games import SOURCES, awkward
from facedown_testing.overlaps import no_overlaps
from facedown_testing.random_keys import run, totals
from facedown_testing.simulators import GAMES, SEATINGS, A, at_menu, edition, press
from support.trilemma import trilemma


def test_random_keys_above_the_drivers():
    counts = run(list(map(edition, GAMES)), 500 * len(GAMES), seed=7, events_a_device=500)
    assert counts["plays re-scored"] > 20
    assert all(counts[what] for what in ("resets", "against a bot", "in a study", "quit or void"))


@pytest.mark.slow
def test_random_keys_through_the_drivers():
    counts = run(list(map(edition, GAMES)), 2000, 7, through_drivers=True, events_a_device=500)
    assert counts["plays re-scored"] > 3


@pytest.mark.slow
def test_random_keys_on_awkward_games():
    counts = run(list(map(awkward, SOURCES)), 600 * len(SOURCES), seed=7, events_a_device=600)
    assert counts["plays re-scored"] > 20


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in SOURCES if name.endswith("-100")])
@pytest.mark.parametrize("seating", SEATINGS)
def test_every_screen_of_an_awkward_game_fits(name, seating):
    with no_overlaps(), trial_device(awkward(name), "keypad", seating, seed=1) as sim:
        assert "end" in dict(play_through(sim, seed=1))


@pytest.mark.parametrize("seating", SEATINGS)
def test_the_longest_title_fits_the_menu_the_lobby_and_the_offer_to_resume(tmp_path, seating):
    with no_overlaps():
        sim = at_menu(tmp_path, [awkward("wide-long-100")], seating=seating)
        press(sim, A, "12")
        assert sim.boot().shows("[2]Give it up")
    assert not sim.files.read("crash")


@pytest.mark.slow
@pytest.mark.parametrize("seating", SEATINGS)
@pytest.mark.parametrize(("game", "total"), [("riches", 999 + 99_900), ("debts", -999 - 199_800)])
def test_the_largest_totals_can_be_read(tmp_path, seating, game, total):
    class AlwaysMost(random.Random):
        def choice(self, keys):
            return keys[-1]

    with no_overlaps():
        sim = at_menu(tmp_path, [awkward(game)], seating=seating)
        press(sim, A, "12")
        *_, (_, frame) = play_to_end(sim, AlwaysMost())
    assert totals(frame) == f"{total} {total}"


def test_a_hand_too_long_to_draw_on_a_private_display_is_written_out(tmp_path):
    game = trilemma(cards={"cooperate": 30, "defect": 30, "compromise": 30, "hand": 40})
    sim = at_menu(tmp_path, [make_edition(game)], "private")
    press(sim, A, "12")
    for shot, _ in play_to_end(sim, random.Random(1)):
        if shot == "round 1" and sim.app.screen.decision.public.step == "first":
            break
    shared, read = sim.frame(), ""
    while sim.text(1) not in read:
        read += sim.text(1)
        sim.app.screen.press(A, LOCK)
    assert all(f"[{key}]" in read for key in "123") and sim.frame() == shared
    held = {int(card[1:]) for card in sim.app.screen.decision.state.legal_actions(A)}
    spans = re.findall(r"(?<!\[)\b(\d+)(?:-(\d+))?", read)
    assert {n for low, high in spans for n in range(int(low), int(high or low) + 1)} == held


def test_the_check_notices_a_wrong_total_on_the_display(monkeypatch):
    ending = EndScreen.__init__

    def one_too_many(screen, layout, view, *rest):
        view.chips = (view.chips[0] + 1, view.chips[1])
        ending(screen, layout, view, *rest)

    monkeypatch.setattr(EndScreen, "__init__", one_too_many)
    with pytest.raises(AssertionError, match="the display showed"):
        run([edition("prisoners-dilemma")], 300, seed=1)


def test_the_check_notices_text_over_text(monkeypatch):
    draw = Felt.draw
    monkeypatch.setattr(Felt, "draw", lambda felt, *rest: draw(felt, *rest) and draw(felt, *rest))
    with pytest.raises(AssertionError, match="covers other ink"):
        run([edition("prisoners-dilemma")], 300, seed=1)
