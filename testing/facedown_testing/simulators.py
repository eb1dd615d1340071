"""Simulated devices, ready to press."""

import functools

from facedown.store.record import read_records
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.preview.storage import make_storage
from facedown_sim.simulator import Simulator

GAMES = [*builtin_paths(), *library_paths()]
BOARDS = ["keypad", "buttons", "private"]
SEATINGS = ["side", "face"]
A, B = 0, 1


@functools.cache
def edition(name):
    return make_edition(load_game(name))


def at_menu(folder, games=("fake",), board="keypad", seed=1, **settings):
    editions = [edition(game) if isinstance(game, str) else game for game in games]
    return Simulator(make_storage(folder, editions, board, **settings), seed).boot()


def in_game(folder, game="fake", **options):
    """At the first screen of a play."""
    sim = at_menu(folder, [game], **options)
    press(sim, A, "12")
    return sim


def press(sim, seat, keys):
    for key in keys:
        sim.press(seat, key)
        sim.settle()


def hold(sim, seat):
    sim.press(seat, "*", 900)


def play_round(sim, a, b):
    """Both choose and lock, and move on from the reveal."""
    for seat, keys in ((A, a + "#"), (B, b + "#"), (A, "#"), (B, "#")):
        press(sim, seat, keys)


def logged(sim):
    segments = [sim.files.read(f"log/{name}") for name in sim.files.names("log")]
    records, damaged = read_records(b"".join(segments))
    assert not damaged
    return records
