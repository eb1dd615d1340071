"""One UF2 file that turns a blank Pico into a device: MicroPython, and a filled filesystem."""

import re
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.device import uf2
from facedown_host.device.install import Profile, check_micropython, fresh_files
from facedown_host.device.picos import PICOS, Pico, built_for, official_image, pack_files


def starter_image(profile: Profile, kind: str | None, given: Path | None) -> tuple[Pico, bytes]:
    """The Pico that it is for, and the file. `given` stands in for the download."""
    if kind is not None and kind not in PICOS:
        raise UserError(f"--pico is one of {', '.join(PICOS)}, not {kind}.")
    path = given or official_image(PICOS[kind or "pico"])
    advice = "Take the .uf2 file for your Pico from micropython.org/download."
    try:
        image = uf2.parse(path.read_bytes())
        pico = built_for(image)
    except ValueError as error:
        raise UserError(f"{path}: {error}. {advice}") from None
    if kind and pico != PICOS[kind]:
        raise UserError(f"{path} is for the {pico.title}, not the {PICOS[kind].title}. {advice}")
    if max(image.pages) >= pico.filesystem_start:
        raise UserError(f"{path}: it holds more than MicroPython. {advice}")
    if version := re.search(rb"MicroPython v(\d+)\.(\d+)", image.contents()):
        check_micropython((int(version[1]), int(version[2])))
    # Blank blocks are written too: what a used Pico has in them could pass for newer files.
    files = pack_files(pico, fresh_files(profile))
    return pico, uf2.render(image.with_region(pico.filesystem_start, files))
