"""The four kinds of Pico, their MicroPython images, and the one file that sets up a blank one."""

import hashlib
import http.client
import re
import ssl
import urllib.request
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import truststore

from facedown.store.files import BLOCK
from facedown_host.common.errors import UserError
from facedown_host.common.paths import cache_folder
from facedown_host.common.profiles import Profile
from facedown_host.device import uf2
from facedown_host.device.install import check_micropython, fresh_files

if TYPE_CHECKING:
    from littlefs import LittleFS

RELEASE = "20251209-v1.27.0"
_DOWNLOADS = "https://micropython.org/resources/firmware"
_MAX_IMAGE_BYTES = 10_000_000


class Pico(NamedTuple):
    title: str
    build: str  # MicroPython's name for it
    family: int
    filesystem_start: int
    blocks: int
    sha256: str | None = None  # of its image; the others are checked by their structure


PICOS = {
    "pico": Pico(
        "Pico",
        "RPI_PICO",
        uf2.RP2040,
        0x100A0000,
        352,
        "7942ec963839ecd827887393020e73e6355647a79bc8737bbed7a1ed77145ce9",
    ),
    "pico-w": Pico("Pico W", "RPI_PICO_W", uf2.RP2040, 0x1012C000, 212),
    "pico2": Pico("Pico 2", "RPI_PICO2", uf2.RP2350, 0x10100000, 768),
    "pico2-w": Pico("Pico 2 W", "RPI_PICO2_W", uf2.RP2350, 0x10180000, 640),
}


def official_image(pico: Pico) -> Path:
    """The MicroPython release for `pico`, downloaded unless it is in the cache."""
    path = cache_folder() / f"{pico.build}-{RELEASE}.uf2"
    if path.is_file() and _is_sound(path.read_bytes(), pico):
        return path
    url = f"{_DOWNLOADS}/{path.name}"
    by_hand = f"Fetch {url} with a browser, and give it as --micropython FILE."
    # The system's certificates, since python.org's build for macOS comes with none.
    trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urllib.request.urlopen(url, timeout=20, context=trusted) as reply:
            data = reply.read(_MAX_IMAGE_BYTES)
    except (OSError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise UserError(f"MicroPython could not be downloaded ({reason}). {by_hand}") from None
    if not _is_sound(data, pico):
        raise UserError(f"the download is not MicroPython for the {pico.title}. {by_hand}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def _is_sound(data: bytes, pico: Pico) -> bool:
    if pico.sha256:
        return hashlib.sha256(data).hexdigest() == pico.sha256
    try:
        return built_for(uf2.parse(data)) == pico
    except ValueError:
        return False


def built_for(image: uf2.Image) -> Pico:
    """Which Pico a MicroPython image is for, by the name in its greeting. Else ValueError."""
    flash = image.contents()
    name = re.search(rb"Raspberry Pi Pico ?2?( W)? with RP2", flash)
    if name and b"MicroPython" in flash:
        for pico in PICOS.values():
            if pico.family == image.family and pico.title.endswith("W") == bool(name[1]):
                return pico
    raise ValueError("it is not the official MicroPython for a Pico, Pico W, Pico 2 or Pico 2 W")


def filesystem(pico: Pico, contents: bytes | None = None) -> "LittleFS":
    """LittleFS as MicroPython sets it up there: mounted from `contents`, or newly formatted."""
    try:
        from littlefs import LittleFS, UserContext
    except ImportError:
        raise UserError(
            "`facedown uf2` needs littlefs-python, which is ready-made only up to Python 3.14. "
            "Instead, copy MicroPython from micropython.org/download to the Pico, and run "
            "`facedown install`."
        ) from None
    blank = b"\xff" * (pico.blocks * BLOCK)
    files = LittleFS(
        context=UserContext(buffer=bytearray(contents or blank)),
        block_size=BLOCK,
        block_count=pico.blocks,
        read_size=32,
        prog_size=256,
        cache_size=1024,
        lookahead_size=32,
        block_cycles=100,
        disk_version=0x00020001,
        mount=False,
    )
    if contents is None:
        files.format()
    files.mount()
    return files


def pack_files(pico: Pico, contents: dict[str, bytes]) -> bytes:
    """The bytes of a filesystem that holds `contents`, given by path."""
    files = filesystem(pico)
    for path, data in contents.items():
        if folder := path.rpartition("/")[0]:
            files.makedirs(folder, exist_ok=True)
        with files.open(path, "wb") as file:
            file.write(data)
    return bytes(files.context.buffer)


def starter_image(profile: Profile, kind: str | None, given: Path | None) -> tuple[str, bytes]:
    """The kind of Pico, and a UF2 of MicroPython and Facedown. `given` replaces the download."""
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
    kind = next(name for name in PICOS if PICOS[name] == pico)
    return kind, uf2.render(image.with_region(pico.filesystem_start, files))
