"""Study mode, flashed by the host and played by its keys."""

import random
from collections import Counter

import pytest

from facedown.play.choose import Choose
from facedown.store.record import FIRST_TIME, PLAYED_BEFORE, QUIT
from facedown_host.compiler.edition import make_edition
from facedown_host.device import menu
from facedown_host.device.device import Device
from facedown_host.device.install import prepare_folder
from facedown_host.device.storage import Folder
from facedown_host.formats.load import load_game
from facedown_host.preview.autoplay import play_to_end
from facedown_sim.reading import read_text
from facedown_sim.simulator import Simulator
from facedown_testing.matches import skip_lesson
from facedown_testing.power_cuts import finish, leave
from facedown_testing.simulators import A, B, hold, logged, play_round, press

WELCOME = "have you played this game before?"


@pytest.fixture(scope="module")
def arms():
    return [make_edition(load_game(n)) for n in ("fake", "fake:harbour", "fake:trading-floor")]


def studying(folder, arms, seed=1, **settings):
    prepare_folder(folder)
    device = Device("sim", Folder(folder))
    device.change_settings(settings)
    menu.flash(device, arms, study=True)
    sim = Simulator(folder, seed).boot()
    sim.settle()
    return sim


def sit_down(sim, answers="11"):
    """Answer, and read the rules."""
    press(sim, A, answers[0])
    press(sim, B, answers[1])
    while not isinstance(sim.app.screen, Choose):
        assert not sim.files.read("crash")
        press(sim, A, "#")


def assigned(sim, answers="11"):
    """A pair starts, and the cable is pulled. Gives their edition."""
    sit_down(sim, answers)
    press(sim.boot(), A, "2")
    return logged(sim)[-1].edition


def hold_both(sim):
    sim.schedule(B, "*", 200, 900)
    hold(sim, A)


@pytest.mark.parametrize("seating", ["side", "face"])
def test_it_goes_straight_to_the_question_and_logs_each_answer(tmp_path, arms, seating):
    sim = studying(tmp_path, arms, seating=seating)
    assert sim.shows(WELCOME)
    press(sim, A, "2*")  # an answer can be taken back
    sit_down(sim, "12")
    finish(sim, random.Random(1))
    (record,) = logged(sim)
    assert record.study == sim.app.manifest.header["study"]["id"]
    assert record.answers == (FIRST_TIME, PLAYED_BEFORE)


def test_fresh_pairs_are_balanced_through_restarts_whoever_comes_between(tmp_path, arms):
    sim, dice, fresh = studying(tmp_path, arms), random.Random(1), []
    for _ in range(12):
        fresh.append(assigned(sim))
        if dice.random() < 0.5:
            assigned(sim, dice.choice(["12", "21", "22"]))
    rounds = [tuple(fresh[at : at + 3]) for at in range(0, 12, 3)]
    assert all(set(given) == {arm.name for arm in arms} for given in rounds)
    assert len(set(rounds)) > 1, "the order is always the same"


def test_each_set_comes_first_as_often(tmp_path, arms):
    sim, firsts = studying(tmp_path, arms), Counter()
    for _ in range(90):
        (tmp_path / "study").unlink(missing_ok=True)
        sim.boot().settle()
        for seat in (A, B):
            sim.app.screen.press(seat, 1)
        firsts[sim.frame()] += 1
    assert len(firsts) == 3 and min(firsts.values()) >= 18  # 30 each, give or take 4.5


def test_a_restart_during_the_rules_shows_the_same_set_again(tmp_path, arms):
    studying(tmp_path, arms)
    seen = set()
    for seed in range(8):
        sim = Simulator(tmp_path, seed).boot()
        sim.settle()
        press(sim, A, "1")
        press(sim, B, "1")
        seen.add(sim.frame())
    assert len(seen) == 1


def test_a_pair_keeps_its_set_for_rematches_and_after_a_cut_and_then_it_resets(tmp_path, arms):
    sim = studying(tmp_path, arms)
    sit_down(sim)
    play_round(sim, "1", "2")
    press(sim.boot(), A, "1")
    finish(sim, random.Random(1))
    press(sim, A, "1")
    finish(sim, random.Random(2))
    press(sim, A, "2")
    assert sim.shows(WELCOME) and not sim.shows("thank you")
    assigned(sim)
    first, rematch, other = logged(sim)
    assert [record.pair for record in (first, rematch, other)] == [1, 1, 3]
    assert first.edition == rematch.edition != other.edition
    assert rematch.study


def test_quitting_a_play_leads_to_the_next_pair_and_not_to_the_menu(tmp_path, arms):
    sim = studying(tmp_path, arms)
    sit_down(sim)
    leave(sim, QUIT)
    assert sim.shows(WELCOME)


def test_no_debrief_and_no_name_of_the_game_or_set_is_shown(tmp_path, arms):
    sim = studying(tmp_path, arms[2:], debrief=True)
    press(sim, A, "1")
    press(sim, B, "1")
    skip_lesson(sim)
    frames = [frame for _, frame in play_to_end(sim, random.Random(1))]
    press(sim, A, "3")
    assert sim.frame() == frames[-1] and sim.shows("New players")
    press(sim, A, "1")
    words = " ".join(map(read_text, [*frames, sim.boot().frame()])).lower().split()
    assert not {"fake", "blue", "red", "trading-floor", "[3]debrief"} & set(words)


def test_leaving_takes_both_pads_and_a_yes_and_lasts_until_the_next_flash(tmp_path, arms):
    sim = studying(tmp_path, arms)
    for seat in (A, A, B):
        hold(sim, seat)
        sim.wait(1000)
    assert sim.shows(WELCOME)
    for refusal in "1*":
        hold_both(sim)
        assert sim.shows("Leave the study?")
        press(sim, A, refusal)
        assert sim.shows(WELCOME)
    hold_both(sim)
    press(sim, A, "2")
    assert sim.shows("Pick a game") and sim.boot().shows("Pick a game")
    assert studying(tmp_path, arms).shows(WELCOME)


def test_a_damaged_set_is_skipped_and_damaged_progress_starts_afresh(tmp_path, arms):
    sim = studying(tmp_path, arms[:2])
    (tmp_path / "games" / arms[0].name).write_bytes(b"?")
    (tmp_path / "study").write_bytes(b'{"fresh": 3')
    sim.boot().settle()
    named = 0
    for _ in range(4):
        press(sim, A, "1")
        press(sim, B, "1")
        if sim.shows("One version of the game: its file is damaged"):
            press(sim, A, "#")
            named += 1
        # Where the rules are up already, these two answers do nothing.
        assert assigned(sim) == arms[1].name
    assert named
