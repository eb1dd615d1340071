"""Simulated devices, ready to press."""

import functools

from facedown.store.record import read_records
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import builtin_paths, load_game
from facedown_sim.bench import Bench, stock

GAMES = list(builtin_paths())
BOARDS = ["keypad", "buttons", "private"]
SEATINGS = ["side", "face"]
A, B = 0, 1


@functools.cache
def edition(name):
    return make_edition(load_game(name))


def at_menu(folder, games=("fake",), board="keypad", seed=1, **settings):
    editions = [edition(game) if isinstance(game, str) else game for game in games]
    return Bench(stock(folder, editions, board, **settings), seed).boot()


def in_game(folder, game="fake", **options):
    """At the first screen of a play."""
    bench = at_menu(folder, [game], **options)
    press(bench, A, "12")
    return bench


def press(bench, seat, keys):
    for key in keys:
        bench.press(seat, key)
        bench.settle()


def hold(bench, seat):
    bench.press(seat, "*", 900)


def play_round(bench, a, b):
    """Both choose and lock, and move on from the reveal."""
    for seat, keys in ((A, a + "#"), (B, b + "#"), (A, "#"), (B, "#")):
        press(bench, seat, keys)


def logged(bench):
    segments = [bench.files.read(f"log/{name}") for name in bench.files.names("log")]
    records, damaged = read_records(b"".join(segments))
    assert not damaged
    return records
