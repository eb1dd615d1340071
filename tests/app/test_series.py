"""What follows a game: again, on the table as it is now, or with the sides changed."""

import random
import re

from facedown_host.common.paths import simulator_folder
from facedown_host.preview.storage import running_simulator
from facedown_testing.power_cuts import finish
from facedown_testing.simulators import A, B, at_menu, in_game, logged, play_round, press
from support.commands import facedown, run
from support.logs import read_csv


def take(sim, option):
    press(sim, A, re.search(rf"\[(\d)\]{option}", sim.text())[1])


def pulled(tmp_path, port="sim"):
    facedown("pull", "--port", port, "--out", tmp_path / "log.csv")
    return read_csv(tmp_path / "log.csv")


def test_after_changing_sides_b_proposes_and_a_cut_does_not_change_them_back(tmp_path):
    with running_simulator(simulator_folder(), seed=1) as sim:
        facedown("flash", "ultimatum", "--port", "sim")
        press(sim.boot(), A, "12")
        finish(sim, random.Random(1))
        take(sim, "Change sides")
        assert sim.shows("B is Proposer")
        press(sim, A, "#")
        press(sim.boot(), A, "1")
        finish(sim, random.Random(2))
    moves = [(row["seat"], row["role"]) for row in pulled(tmp_path)]
    assert moves == [("A", "proposer"), ("B", "responder"), ("B", "proposer"), ("A", "responder")]


def test_sides_that_are_alike_or_drawn_cannot_be_changed(tmp_path):
    for game in ("prisoners-dilemma", "accept-or-reject"):
        sim = in_game(tmp_path / game, game)
        finish(sim, random.Random(1))
        assert sim.shows("Again") and not sim.shows("sides")


def test_where_the_sides_are_the_seats_the_bot_takes_the_other(tmp_path):
    sim = at_menu(tmp_path, ["normal-form"])
    press(sim, A, "1311")
    finish(sim, random.Random(1))
    take(sim, "Change sides")
    finish(sim, random.Random(1))
    assert [record.bots for record in logged(sim)] == [("", "easy"), ("easy", "")]


def test_a_bot_that_has_no_move_on_its_new_side_is_picked_again(tmp_path):
    sim = at_menu(tmp_path, ["ultimatum"])
    press(sim, A, "131#")
    take(sim, "Always")
    finish(sim, random.Random(1))
    take(sim, "Change sides")
    press(sim, A, "#")
    take(sim, "Hard")
    finish(sim, random.Random(1))
    assert logged(sim)[1].bots == ("", "hard")


def test_after_a_flash_the_play_ends_on_its_own_table_and_again_is_on_the_new(tmp_path):
    def flash(both):
        (tmp_path / "pact.csv").write_text(f',x,y\nx,"{both},{both}","0,9"\ny,"9,0","1,1"\n')
        facedown("flash", tmp_path / "pact.csv", "--rounds", 1, "--port", "sim")

    with running_simulator(simulator_folder(), seed=1) as sim:
        flash(4)
        press(sim.boot(), A, "12")
        flash(7)
        press(sim.boot(), B, "1")
        play_round(sim, "1", "1")
        take(sim, "Again")
        play_round(sim, "1", "1")
    assert [row["payout"] for row in pulled(tmp_path)] == ["4", "4", "7", "7"]


def test_sim_plays_what_was_flashed_under_that_id(tmp_path):
    (tmp_path / "keys.txt").write_text("a 2\nprint\n")
    facedown("flash", "prisoners-dilemma", "--rounds", 10, "--port", "sim")
    assert "1/10" in run("sim", "prisoners-dilemma", "--script", tmp_path / "keys.txt")
