"""The whole application under real MicroPython sends the same bytes and logs the same plays."""

import random
from pathlib import Path

import pytest

from facedown.bots.roster import offered
from facedown_host.model.editions import read_edition
from facedown_host.preview.autoplay import play_through, play_to_end
from facedown_testing.simulators import (
    BOARDS,
    GAMES,
    SEATINGS,
    A,
    at_menu,
    edition,
    hold,
    logged,
    press,
)
from support.micropython import run_micropython
from support.replays import assert_same_on_micropython


def check_same(tmp_path, use, game, board="keypad", **settings):
    sim = at_menu(tmp_path / "first", [game], board, **settings)
    assert assert_same_on_micropython(sim, use, tmp_path) == logged(sim)[0].encode()


def take_tour(sim):
    list(play_through(sim, seed=1))


@pytest.mark.parametrize("place, game", list(enumerate(GAMES)))
def test_a_full_play(place, game, tmp_path):
    options = {"seating": SEATINGS[place % 2], "debrief": True, "timer": 30}
    check_same(tmp_path, take_tour, game, BOARDS[place % 3], **options)


def bots_of(game):
    return offered(read_edition(edition(game).name, edition(game).data), 1)


@pytest.mark.parametrize(
    "game, bot",
    [("fake", bot) for bot in bots_of("fake")]
    + [("boost-or-pass", "hard"), ("boost-or-pass", "mystery"), ("trilemma", "hard")],
)
def test_against_a_bot(game, bot, tmp_path):
    def use(sim):
        page, key = divmod(bots_of(game).index(bot), 5)
        press(sim, A, "131" + "#" * page + str(key + 1))
        list(play_to_end(sim, random.Random(1)))
        assert logged(sim)[0].bots[1].startswith(bot)

    check_same(tmp_path, use, game)


def test_settings_pause_and_quit(tmp_path):
    def use(sim):
        press(sim, A, "012345#4#**12")
        hold(sim, A)
        press(sim, A, "1#**2#32")

    check_same(tmp_path, use, "fake")


@pytest.mark.slow
def test_the_heap_is_flat_over_300_plays(tmp_path):
    sim = at_menu(tmp_path, ["prisoners-dilemma"])
    printed = run_micropython(Path(__file__).with_name("many_plays.py"), tmp_path, 300)
    live = list(map(int, printed.split()))
    assert len(logged(sim)) == 300
    assert max(live) - live[0] < 270, live  # a byte a play
