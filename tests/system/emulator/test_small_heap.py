"""A Pico W gives part of its memory to the radio. Ballast stands in for that here."""

import itertools

import pytest

from facedown.store.manifest import MANIFEST, read_manifest
from facedown_host.common.profiles import load_profile
from facedown_host.device.install import fresh_files
from facedown_sim.reading import read_text
from facedown_testing.emulator.pico import flash_image

BALLAST = b"import gc\ngc.collect()\nballast = bytearray(gc.mem_free() + gc.mem_alloc() - 180_000)"


@pytest.mark.slow
def test_trilemma_plays_to_its_end_in_180_kb(plug_in):
    files = fresh_files(load_profile("keypad"))
    manifest = read_manifest(files[MANIFEST])
    manifest.lines.sort(key=lambda line: "\ttrilemma\t" not in line)
    files |= {MANIFEST: manifest.encode(), "boot.py": BALLAST}
    files["settings"] = b'{"confirmed": "keypad", "seating": "face"}'
    pico = plug_in(flash_image(files=files))
    pico.run(1000)
    for key in "12":
        pico.press("a", key, then=2000)
    # These keys get past every screen of a play: choose and lock, or turn the page.
    for seat, key in itertools.islice(itertools.cycle(["a1", "b1", "a#", "b#"]), 400):
        if "[1]Play again" in (text := read_text(pico.frame())) or "went wrong" in text:
            break
        pico.press(seat, "*" if "look away" in text else key, hold=80, then=450)
    assert "[1]Play again" in text, pico.files().get("crash", text)
