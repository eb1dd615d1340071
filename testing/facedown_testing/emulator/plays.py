"""Whole plays of a game on the emulated Pico. Its twin decides which keys to press."""

import contextlib
import random
import re
import tempfile
from pathlib import Path

from facedown.store.editions import EDITIONS
from facedown.store.files import PLAY
from facedown.store.manifest import MANIFEST, read_manifest
from facedown.store.record import FINISHED, read_records
from facedown.store.settings import SETTINGS, encode_settings
from facedown_host.common.profiles import load_profile
from facedown_host.compiler.bundle import build_bundle, with_source_names
from facedown_host.device.install import fresh_files
from facedown_host.preview.autoplay import play_through, play_to_end
from facedown_sim.reading import read_text
from facedown_testing.emulator.pico import EmulatedPico, flash_image
from facedown_testing.emulator.twin import Twin, first_random_bytes
from facedown_testing.matches import play_match
from facedown_testing.simulators import edition

SEED = 1


def device_files(first="fake", board="keypad", only_in_match=False, **settings):
    """A new device's files, with its wiring confirmed and `first` at the top of the menu."""
    files = fresh_files(load_profile(board))
    manifest = read_manifest(files[MANIFEST])
    game = edition(first)  # one from the library is not on a new device
    others = [line for line in manifest.lines if line.split("\t")[1] != first]
    if only_in_match:
        others = [line.rpartition("\t")[0] + "\t" for line in others]
    manifest.lines[:] = [game.entry("user").line(), *others]
    files[f"{EDITIONS}/{game.name}"] = game.data
    settings = encode_settings({"confirmed": board} | settings)
    return files | {MANIFEST: manifest.encode(), SETTINGS: settings}


def heap_limit(size):
    """A boot.py that leaves a heap of `size` bytes."""
    spare = f"gc.mem_free() + gc.mem_alloc() - {size}"
    return f"import gc\ngc.collect()\nballast = bytearray({spare})\n".encode()


def screens_of_a_play(game, seating, bot="", image=None, boot_py=None):
    """Gives the Pico and a name at each screen. `bot` is the start of an opponent's title."""
    with _beside_twin(device_files(game, debrief=True, seating=seating), image, boot_py) as twin:
        screens = _against_a_bot(twin, bot) if bot else play_through(twin, SEED)
        for name, _ in screens:
            _compare(twin, name)
            yield twin.pico, name
        (played,), _ = read_records(twin.pico.files()[PLAY][1:])
        assert (played.edition, played.status) == (edition(game).name, FINISHED)


def screens_of_a_match(game, seating, bot="", image=None, boot_py=None):
    """The same for a whole match, or with `game` for a first game that is sure to be that one."""
    files = device_files(game or "fake", only_in_match=bool(game), seating=seating)
    with _beside_twin(files, image, boot_py) as twin:
        options = [("opponent", bot), ("seat", "A")] if bot else [("opponent", "Two")]
        for name, _ in _follow(twin, [("menu", "*"), *options]):
            yield twin.pico, name
        for name in play_match(twin, random.Random(SEED)):
            _compare(twin, name)
            yield twin.pico, name
            if game and name == "scoreboard":
                return


def hardest_play(game, seating, **how):
    """With the most in memory: against the hard bot, and in a match if the game is for one."""
    screens = screens_of_a_match if edition(game).entry("user").kind else screens_of_a_play
    return screens(game, seating, "Hard", **how)


@contextlib.contextmanager
def _beside_twin(files, image, boot_py):
    files = files | ({"boot.py": boot_py} if boot_py else {})
    pico = EmulatedPico(flash_image(image, files), seed=SEED)
    with pico, tempfile.TemporaryDirectory() as folder:
        yield Twin(pico, Path(folder), first_random_bytes(SEED, image))
        pico.check_stack()


def _compare(twin, name):
    """On these screens nothing moves, and they sum up all that came before."""
    pico = twin.pico
    if name in ("end", "scoreboard") and pico.frame() != twin.frame():
        crash = pico.files().get("crash", b"").decode()
        crash = with_source_names(crash, build_bundle().folder)
        raise AssertionError(f"{read_text(pico.frame())}\nin place of\n{twin.text()}\n{crash}")


def _against_a_bot(twin, bot):
    yield from _follow(twin, [("menu", "1"), ("game", "bot"), ("seat", "A"), ("bots", bot)])
    yield from play_to_end(twin, random.Random(SEED))


def _follow(twin, route):
    """Each screen's name, with a key to press there or a word of the option to take."""
    for name, option in route:
        twin.settle()
        yield name, twin.frame()
        keys = re.findall(rf"\[(\d)\][^[]*{option}", twin.text()) if option.isalpha() else [option]
        assert keys, f"no option says {option}:\n{twin.text()}"
        twin.press(0, keys[0])
