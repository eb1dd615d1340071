"""Gathers what the emulated Pico needs and the repository does not hold."""

import functools
import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from facedown_host.common.errors import UserError
from facedown_host.common.paths import cache_folder
from facedown_host.device.picos import PICOS, official_image

BOARD_MODEL = Path(__file__).with_name("board")
IMAGE_VARIABLE = "FACEDOWN_PICO_UF2"
# The image with the smallest heap, and the oldest that the firmware supports.
PICO_W_IMAGE = "RPI_PICO_W-20251209-v1.27.0.uf2"
OLDEST_IMAGE = "RPI_PICO-20241129-v1.24.1.uf2"


class Unavailable(Exception):
    """Says what is missing on this machine, and how to get it."""


class Parts(NamedTuple):
    node: str
    node_modules: Path
    micropython: Path


@functools.cache
def gather():
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        raise Unavailable("Node.js is not installed. Install version 18 or later, with npm.")
    image = _micropython()
    return Parts(node, _node_modules(npm), image)


def cached_image(name):
    """A further MicroPython image, which is never downloaded for you."""
    path = cache_folder() / name
    if not path.is_file():
        raise Unavailable(f"Fetch {name} from micropython.org/download, into {path.parent}.")
    return path


def _micropython():
    pico = PICOS["pico"]
    if given := os.environ.get(IMAGE_VARIABLE):
        path = Path(given).resolve()
        if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != pico.sha256:
            raise ValueError(f"{IMAGE_VARIABLE} must name a file whose sha256 is {pico.sha256}")
        return path
    try:
        return official_image(pico)
    except UserError as error:
        advice = str(error).replace("--micropython FILE", f"the variable {IMAGE_VARIABLE}")
        raise Unavailable(advice) from None


def _node_modules(npm):
    lock = (BOARD_MODEL / "package-lock.json").read_bytes()
    folder = cache_folder() / f"emulator-{hashlib.sha256(lock).hexdigest()[:8]}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Installed aside and renamed, since several test processes may get here at once.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            fresh = Path(scratch, "new")
            fresh.mkdir()
            for name in ("package.json", "package-lock.json"):
                shutil.copy(BOARD_MODEL / name, fresh)
            command = [npm, "ci", "--ignore-scripts", "--no-audit", "--fetch-retries=0"]
            if subprocess.run(command, cwd=fresh, capture_output=True).returncode:
                raise Unavailable("npm could not install rp2040js. Check the network.")
            if not folder.is_dir():
                fresh.rename(folder)
    return folder / "node_modules"
