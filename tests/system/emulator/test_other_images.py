"""Whole plays on the image with the smallest heap, and on the oldest."""

import re

import pytest

from facedown_sim.reading import read_text, shows
from facedown_testing.emulator.parts import OLDEST_IMAGE, PICO_W_IMAGE, Unavailable, cached_image
from facedown_testing.emulator.pico import HEAP_PROBE, flash_image
from facedown_testing.emulator.plays import (
    device_files,
    hardest_play,
    heap_limit,
    screens_of_a_match,
)
from facedown_testing.simulators import GAMES
from support.tiers import some

pytestmark = pytest.mark.slow
# MicroPython 1.27 leaves a Pico W 206 kB, and later releases less.
SMALL_HEAP = heap_limit(190_000)
# The most code in memory; amounts and private cards; and two halves of open moves.
TELLING = ("trilemma", "second-price", "ultimatum")


def image(name):
    try:
        return cached_image(name)
    except Unavailable as reason:
        pytest.skip(str(reason))


def finishes(game, seating, **how):
    return "end" in [name for _, name in hardest_play(game, seating, **how)]


@pytest.mark.parametrize("game", some(GAMES, TELLING))
def test_a_game_finishes_against_the_hard_bot_on_a_pico_w_with_190_kb(game):
    assert finishes(game, "face", image=image(PICO_W_IMAGE), boot_py=SMALL_HEAP)


@pytest.mark.every_game
def test_a_whole_match_fits_there_too():
    screens = screens_of_a_match(None, "side", "Mystery", image(PICO_W_IMAGE), SMALL_HEAP)
    assert [name for _, name in screens][-1] == "winner"


def test_a_game_that_was_left_gives_its_code_back(plug_in):
    """Otherwise a chip game and then Trilemma would not fit a Pico W."""
    files = device_files("fake") | {"boot.py": HEAP_PROBE}
    pico = plug_in(flash_image(files=files))
    pico.run(600)
    pico.press("a", "1", then=700)
    before = pico.heap_bytes()
    pico.press("a", "2", then=900)
    playing = pico.heap_bytes()
    pico.press("a", "*", hold=900, then=600)
    for option in ("End", "Quit", "Fake"):
        pico.press("a", re.findall(rf"\[(\d)\]{option}", read_text(pico.frame()))[0], then=700)
    assert "Play against a bot" in read_text(pico.frame())
    assert pico.heap_bytes() - before < (playing - before) / 4


def test_a_game_finishes_on_the_oldest_micropython():
    assert finishes("prisoners-dilemma", "side", image=image(OLDEST_IMAGE))


def test_the_limit_on_the_heap_is_real(plug_in):
    program = b"import time\ntime.sleep_ms(50)\ngc.collect()\nprint(gc.mem_free())"
    pico = plug_in(flash_image(image(PICO_W_IMAGE), {"boot.py": SMALL_HEAP, "main.py": program}))
    pico.run(600)
    assert 180_000 < int(pico.printed.split()[0]) <= 190_000


def test_a_round_is_drawn_by_bytecode_where_the_machine_code_is_for_another_chip(plug_in):
    files = device_files()
    (path,) = [path for path in files if path.endswith("/modules")]
    data, risc_v = bytearray(files[path]), 11
    # A module's third byte has the chip's number, above two other bits.
    at = data.index(b"\n") + 1 + int(re.search(rb"/draw_viper.mpy (\d{6})", data)[1]) + 2
    data[at] = risc_v << 2 | data[at] & 3
    pico = plug_in(flash_image(files=files | {path: bytes(data)}))
    pico.run(1000)
    for seat, key in ("a1", "a2", "a2", "b1", "a#", "b#"):
        pico.press(seat, key, then=1200)
    pico.run(5000)
    assert shows(pico.frame(), "Red Blue") and shows(pico.frame(), "+3"), read_text(pico.frame())
