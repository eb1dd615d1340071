"""Whole plays of a game on the emulated Pico. Its twin decides which keys to press."""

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
from facedown_host.device.install import fresh_files
from facedown_host.preview.autoplay import play_through, play_to_end
from facedown_sim.reading import read_text
from facedown_testing.emulator.pico import EmulatedPico, flash_image
from facedown_testing.emulator.twin import Twin, first_random_bytes
from facedown_testing.simulators import edition

SEED = 1
# From the menu to a play against the bot that thinks hardest: each screen, and the option taken.
_TO_A_BOT = (("menu", "1"), ("game", "bot"), ("seat", "A"), ("bots", "Best"))


def device_files(first="fake", board="keypad", **settings):
    """A new device's files, with its wiring confirmed and `first` at the top of the menu."""
    files = fresh_files(load_profile(board))
    manifest = read_manifest(files[MANIFEST])
    game = edition(first)  # one from the library is not on a new device
    others = [line for line in manifest.lines if line.split("\t")[1] != first]
    manifest.lines[:] = [game.entry("user").line(), *others]
    files[f"{EDITIONS}/{game.name}"] = game.data
    settings = encode_settings({"confirmed": board} | settings)
    return files | {MANIFEST: manifest.encode(), SETTINGS: settings}


def heap_limit(size):
    """A boot.py that leaves a heap of `size` bytes."""
    spare = f"gc.mem_free() + gc.mem_alloc() - {size}"
    return f"import gc\ngc.collect()\nballast = bytearray({spare})\n".encode()


def screens_of_a_play(game, seating, bot=False, image=None, boot_py=None):
    """Gives the Pico and a name at each screen. Fails if it ends on another than its twin does."""
    files = device_files(game, debrief=True, seating=seating)
    if boot_py:
        files["boot.py"] = boot_py
    pico = EmulatedPico(flash_image(image, files), seed=SEED)
    with pico, tempfile.TemporaryDirectory() as folder:
        twin = Twin(pico, Path(folder), first_random_bytes(SEED, image))
        for name, frame in (_against_a_bot if bot else play_through)(twin, SEED):
            if name == "end" and pico.frame() != frame:
                crash = pico.files().get("crash", b"").decode()
                shown = f"{read_text(pico.frame())}\nin place of\n{read_text(frame)}"
                raise AssertionError(f"{game} ended on\n{shown}\n{crash}")
            yield pico, name
        pico.check_stack()
        (played,), _ = read_records(pico.files()[PLAY][1:])
        assert (played.edition, played.status) == (edition(game).name, FINISHED)


def _against_a_bot(twin, seed):
    for name, option in _TO_A_BOT:
        yield name, twin.frame()
        keys = [option] if option.isdigit() else re.findall(rf"\[(\d)\][^[]*{option}", twin.text())
        assert keys, f"no option says {option}:\n{twin.text()}"
        twin.press(0, keys[0])
    yield from play_to_end(twin, random.Random(seed))
