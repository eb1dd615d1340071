"""The log's quota, on real LittleFS with a Pico W's 212 blocks and the real installed files."""

import csv
import functools
import random
import re

import pytest

from facedown.store.log import WARNING_BLOCKS, spare_blocks
from facedown_host.device import menu
from facedown_host.device.storage import StorageFull
from facedown_testing.benches import A, B, edition, logged, play_round, press
from facedown_testing.capacity import fill_log, image_with, own_game, upgrade
from facedown_testing.littlefs_bench import PORT, LittleBench, installed_image
from facedown_testing.power_cuts import finish
from support.commands import facedown


@functools.cache
def full_image():
    bench = LittleBench(image_with(100))
    return fill_log(bench), bench.flash.image()


def on_the_menu(bench, game):
    with bench.plugged_in() as device:
        menu.flash(device, [edition(game)])
    return bench.boot()


def test_there_is_room_for_1500_plays_beside_100_games():
    kept, image = full_image()
    assert len(logged(LittleBench(image))) == kept >= 1500


@pytest.mark.slow
def test_there_is_room_for_5000_plays_beside_the_built_in_games():
    bench = LittleBench(installed_image())
    assert fill_log(bench, most=5000) == len(logged(bench)) == 5000
    assert spare_blocks(bench.files) > WARNING_BLOCKS


def test_near_the_quota_it_warns_once_and_keeps_the_play():
    bench = LittleBench(full_image()[1])
    for name in bench.files.names("log")[:WARNING_BLOCKS]:
        bench.flash.remove(f"log/{name}")
    before = len(logged(bench))
    press(on_the_menu(bench, "fake"), A, "12")
    assert bench.shows("The log is nearly full.")
    press(bench, A, "#")
    finish(bench, random.Random(1))
    assert len(logged(bench)) == before + 1
    press(bench, A, "1")
    assert bench.shows("Round")


def test_at_the_quota_it_says_so_and_still_plays_and_resumes():
    bench = on_the_menu(LittleBench(full_image()[1]), "oneill")
    before = len(logged(bench))
    press(bench, A, "12")
    assert bench.shows("The log is full: plays are no longer kept.")
    press(bench, A, "#")
    for _ in range(9):
        play_round(bench, "1", "1")  # two jokers: A takes 1 from B
    press(bench, A, "1#")
    press(bench, B, "1#")
    press(bench.boot(), A, "1#")  # cut at the last reveal
    assert bench.shows("+1") and bench.shows("-10")
    press(bench, A, "#")
    press(bench, B, "#")
    assert bench.shows("The log is full, so this game was not kept.")
    assert len(logged(bench)) == before
    assert bench.boot().shows("Pick a game")


def test_an_upgrade_of_everything_fits_at_the_quota_after_all_the_games_that_it_still_takes():
    bench = LittleBench(full_image()[1])
    before, flashed = len(logged(bench)), 0
    with bench.plugged_in() as device, pytest.raises(StorageFull):
        for flashed in range(10):
            menu.flash(device, [own_game(100 + flashed)])
    assert flashed >= 2, "a full log must not stop a lesson"
    upgrade(bench)
    assert len(logged(bench)) == before
    press(bench.boot(), A, "12#")
    finish(bench, random.Random(1))


@pytest.mark.slow
def test_the_advice_on_the_display_empties_a_full_log_into_a_file(tmp_path):
    kept, image = full_image()
    bench = LittleBench(image).boot()
    press(bench, A, "12")
    command = re.search(r"Run facedown (.*)\.", " ".join(bench.text().split()))[1].split()
    with bench.plugged_in():
        facedown(*command, "--port", PORT)
    rows = csv.DictReader((tmp_path / "facedown-log.csv").read_text("utf-8-sig").splitlines())
    assert len({row["play"] for row in rows}) == kept
    press(bench.boot(), A, "12")
    finish(bench, random.Random(1))
    assert len(logged(bench)) == 1
