"""The paths that a usual play never takes, on real MicroPython."""

import random

import pytest

from facedown.store.manifest import read_manifest
from facedown.store.record import VOID
from facedown_sim.simulator import Simulator
from facedown_testing.matches import skip_lesson
from facedown_testing.power_cuts import finish, leave
from facedown_testing.simulators import (
    A,
    B,
    at_menu,
    edition,
    hold,
    in_game,
    logged,
    play_round,
    press,
)
from support.makers import built, press_as_asked, read_pages
from support.replays import assert_same_on_micropython, replay_on_both


@pytest.mark.parametrize("board", ["private", "buttons"])
def test_the_wizard_and_then_the_self_test(tmp_path, board):
    def use(sim):
        for seat in (B, A):
            sim.press(seat, "1", 80)
        press_as_asked(sim)
        press(sim, A, "#0#1")
        for _ in ("display", "piezo"):
            sim.press(A, "1", 80)
        press_as_asked(sim, dead=[(B, "2")])
        assert read_pages(sim).startswith("Pad B:")

    sim = built(tmp_path / "first", board, "sh1106", confirmed="").boot()
    assert_same_on_micropython(sim, use, tmp_path)


def test_resuming_and_voiding(tmp_path):
    def use(sim):
        press(sim, A, "1")
        leave(sim, VOID)

    play_round(in_game(tmp_path / "first"), "1", "2")
    sim = Simulator(tmp_path / "first", 1).boot()
    assert assert_same_on_micropython(sim, use, tmp_path) == logged(sim)[0].encode()


def test_a_study(tmp_path):
    def use(sim):
        sim.settle()
        for _ in range(2):
            press(sim, A, "1")
            press(sim, B, "1")
            skip_lesson(sim)
            finish(sim, random.Random(1))
            press(sim, A, "2")
        sim.schedule(B, "*", 0, 900)
        hold(sim, A)
        press(sim, A, "2")
        assert sim.shows("Pick a game") and len(logged(sim)) == 2

    games, path = ["prisoners-dilemma", "normal-form"], tmp_path / "first" / "manifest"
    at_menu(path.parent, games)
    manifest = read_manifest(path.read_bytes())
    manifest.header["study"] = {
        "id": "00000001",
        "editions": [edition(game).name for game in games],
    }
    path.write_bytes(manifest.encode())
    assert_same_on_micropython(Simulator(path.parent, 1).boot(), use, tmp_path)


def test_a_damaged_setting_play_and_line_of_the_menu(tmp_path):
    def use(sim):
        press(sim, A, "##1#")
        assert sim.shows("[1](damaged)")

    folder = in_game(tmp_path / "first").folder
    for name, old, new in (("settings", b"}", b', "timer": 1.5}'), ("manifest", b"Fake", b"\xff")):
        (folder / name).write_bytes((folder / name).read_bytes().replace(old, new))
    (folder / "play").write_bytes((folder / "play").read_bytes()[:-1])
    assert_same_on_micropython(Simulator(folder, 1).boot(), use, tmp_path)


def test_a_crash_is_saved_with_its_traceback(tmp_path):
    sim = at_menu(tmp_path / "first")
    (sim.folder / "play").mkdir()  # so that saving fails
    replay_on_both(sim, lambda sim: press(sim, A, "12"), tmp_path)
    report = (tmp_path / "micropython" / "crash").read_text()
    assert "in commit" in report and "OSError" in report
