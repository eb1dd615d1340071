"""Finding Picos among the computer's serial ports, or saying why there is none."""

import string
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from serial.tools import list_ports

from facedown_host.common.errors import UserError
from facedown_host.device import repl

SIMULATOR = "sim"

_RASPBERRY_PI = 0x2E8A
_MICROPYTHON = 0x0005
_USE_UF2 = "run `facedown uf2` and copy the file that it writes to"


def attached_picos() -> list[str]:
    """By USB identity alone, so that no modem or Bluetooth port is ever opened."""
    ports = list_ports.comports()
    return sorted(p.device for p in ports if (p.vid, p.pid) == (_RASPBERRY_PI, _MICROPYTHON))


def select_ports(named: Sequence[str] | None, every: bool) -> list[str]:
    """The ports that `--port` and `--all` stand for. With neither, the one attached Pico."""
    if named and every:
        raise UserError("give --port or --all, not both.")
    if named:
        return list(dict.fromkeys(named))
    deadline = time.monotonic() + repl.REAPPEAR_SECONDS
    while not (found := attached_picos()):
        if time.monotonic() > deadline:
            raise UserError(why_none_found())
        time.sleep(0.2)
    if len(found) > 1 and not every:
        raise UserError(
            f"{len(found)} Picos are attached ({', '.join(found)}). "
            "Pick one with --port, or take them all with --all."
        )
    return found


def why_none_found() -> str:
    if drives := boot_drives():
        return (
            f"a Pico is in BOOTSEL mode, as the drive {drives[0]}. If it is new, {_USE_UF2} "
            "that drive. Otherwise plug it in again without holding its button."
        )
    if others := [p.device for p in list_ports.comports() if p.vid == _RASPBERRY_PI]:
        return (
            f"the Pico on {others[0]} is not running MicroPython. Plug it in while holding its "
            f"BOOTSEL button, then {_USE_UF2} the drive that appears."
        )
    return (
        "no Pico with MicroPython is attached. Plug one in with a cable that carries data. "
        "For a new Pico see `facedown uf2 --help`; for the simulator add --port sim."
    )


def boot_drives() -> list[Path]:
    """Where a Pico that waits for a UF2 file is mounted."""
    found = []
    for drive in _drives():
        try:
            if b"Raspberry Pi RP2" in (drive / "INFO_UF2.TXT").read_bytes():
                found.append(drive)
        except OSError:
            continue
    return found


def _drives() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]]
    mounts = ("Volumes/RP*", "media/RP*", "media/*/RP*", "run/media/*/RP*")
    return [drive for pattern in mounts for drive in Path("/").glob(pattern)]
