"""The log's quota, on real LittleFS with a Pico W's 212 blocks and the real installed files."""

import csv
import functools
import random
import re

import pytest

from facedown.store.log import WARNING_BLOCKS, spare_blocks
from facedown_host.device import menu
from facedown_host.device.storage import StorageFull
from facedown_testing.capacity import fill_log, image_with, own_game, upgrade
from facedown_testing.littlefs_simulator import PORT, LittleSimulator, installed_image
from facedown_testing.power_cuts import finish
from facedown_testing.simulators import A, B, edition, logged, play_round, press
from support.commands import facedown


@functools.cache
def full_image():
    sim = LittleSimulator(image_with(95))
    return fill_log(sim), sim.flash.image()


def on_the_menu(sim, game):
    with sim.plugged_in() as device:
        menu.flash(device, [edition(game)])
    return sim.boot()


def test_there_is_room_for_1500_plays_beside_80_games():
    sim = LittleSimulator(image_with(80))
    assert fill_log(sim, most=1500) == len(logged(sim)) == 1500


def test_a_full_log_beside_95_games_has_every_play_that_it_took():
    kept, image = full_image()
    assert len(logged(LittleSimulator(image))) == kept > 0


@pytest.mark.slow
def test_there_is_room_for_5000_plays_beside_the_built_in_games():
    sim = LittleSimulator(installed_image())
    assert fill_log(sim, most=5000) == len(logged(sim)) == 5000
    assert spare_blocks(sim.files) > WARNING_BLOCKS


def test_near_the_quota_it_warns_once_and_keeps_the_play():
    sim = LittleSimulator(full_image()[1])
    for name in sim.files.names("log")[:WARNING_BLOCKS]:
        sim.flash.remove(f"log/{name}")
    before = len(logged(sim))
    press(on_the_menu(sim, "fake"), A, "12")
    assert sim.shows("The log is nearly full.")
    press(sim, A, "#")
    finish(sim, random.Random(1))
    assert len(logged(sim)) == before + 1
    press(sim, A, "1")
    assert sim.shows("Round")


def test_at_the_quota_it_says_so_and_still_plays_and_resumes():
    sim = on_the_menu(LittleSimulator(full_image()[1]), "oneill")
    before = len(logged(sim))
    press(sim, A, "12")
    assert sim.shows("The log is full: plays are no longer kept.")
    press(sim, A, "#")
    for _ in range(9):
        play_round(sim, "1", "1")  # two jokers: A takes 1 from B
    press(sim, A, "1#")
    press(sim, B, "1#")
    press(sim.boot(), A, "1#")  # cut at the last reveal
    assert sim.shows("+1") and sim.shows("-10")
    press(sim, A, "#")
    press(sim, B, "#")
    assert sim.shows("The log is full, so this game was not kept.")
    assert len(logged(sim)) == before
    assert sim.boot().shows("Pick a game")


def test_an_upgrade_of_everything_fits_at_the_quota_after_all_the_games_that_it_still_takes():
    sim = LittleSimulator(full_image()[1])
    before, flashed = len(logged(sim)), 0
    with sim.plugged_in() as device, pytest.raises(StorageFull):
        for flashed in range(10):
            menu.flash(device, [own_game(100 + flashed)])
    assert flashed >= 2, "a full log must not stop a lesson"
    upgrade(sim)
    assert len(logged(sim)) == before
    press(sim.boot(), A, "12#")
    finish(sim, random.Random(1))


@pytest.mark.slow
def test_the_advice_on_the_display_empties_a_full_log_into_a_file(tmp_path):
    kept, image = full_image()
    sim = LittleSimulator(image).boot()
    press(sim, A, "12")
    command = re.search(r"Run facedown (.*)\.", " ".join(sim.text().split()))[1].split()
    with sim.plugged_in():
        facedown(*command, "--port", PORT)
    rows = csv.DictReader((tmp_path / "facedown-log.csv").read_text("utf-8-sig").splitlines())
    assert len({row["play"] for row in rows}) == kept
    press(sim.boot(), A, "12")
    finish(sim, random.Random(1))
    assert len(logged(sim)) == 1
