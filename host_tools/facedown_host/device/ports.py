"""Finding Picos among the computer's serial ports, or saying why there is none.

A port's name can pass to another Pico whenever they restart together. A USB serial number cannot.
"""

import re
import string
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from serial.tools import list_ports

from facedown_host.common.errors import UserError
from facedown_host.common.paths import simulator_folder
from facedown_host.device import repl

SIMULATOR = "sim"
# A hub brings its devices up one by one. This long without a new one means that it has finished.
SETTLE_SECONDS = 1.5

_RASPBERRY_PI = 0x2E8A
_MICROPYTHON = 0x0005
_USE_UF2 = "run `facedown uf2` and copy the file that it writes to"

Picos = dict[str, str]  # USB serial numbers, by port


def simulator_port(folder: Path) -> str:
    return f"{SIMULATOR}:{folder}"


def simulator_storage(port: str) -> Path | None:
    """The folder that `sim` or `sim:FOLDER` stands for. None for any other port."""
    kind, _, folder = port.partition(":")
    if kind != SIMULATOR:
        return None
    return Path(folder).expanduser() if folder else simulator_folder()


def attached_picos() -> Picos:
    """By USB identity alone, so that no modem or Bluetooth port is ever opened.

    A serial number that two Picos share, as some copies do, names neither and is given as "".
    """
    found = [p for p in list_ports.comports() if (p.vid, p.pid) == (_RASPBERRY_PI, _MICROPYTHON)]
    found.sort(key=lambda p: re.sub(r"\d+", lambda digits: digits[0].zfill(20), p.device))
    serials = [(p.serial_number or "").lower() for p in found]  # Windows gives them in capitals
    return {
        p.device: s if serials.count(s) == 1 else "" for p, s in zip(found, serials, strict=True)
    }


def wait_for(wanted: Callable[[Picos], bool], seconds: float | None = None) -> Picos:
    """The attached Picos, as soon as they are as `wanted` or the time is up."""
    deadline = time.monotonic() + (repl.REAPPEAR_SECONDS if seconds is None else seconds)
    while not wanted(found := attached_picos()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return found


def settled_picos() -> Picos:
    """The attached Picos, once no more are arriving."""
    found = attached_picos()
    while found and (later := wait_for(found.__ne__, SETTLE_SECONDS)).keys() - found.keys():
        found = later
    return found


def select_ports(named: Sequence[str] | None, every: bool) -> list[str]:
    """The ports that `--port` and `--all` stand for. With neither, the one attached Pico."""
    if named and every:
        raise UserError("give --port or --all, not both.")
    if named:
        return list(dict.fromkeys(named))
    found = wait_for(bool)
    if every:
        found = settled_picos()
    if not found:
        raise UserError(why_none_found())
    if len(found) > 1 and not every:
        raise UserError(
            f"{len(found)} Picos are attached ({', '.join(found)}). "
            "Pick one with --port, or take them all with --all."
        )
    return list(found)


def find_port(name: str) -> str:
    """Where the Pico with this USB serial number is now. A port's own name is given back."""
    serial = name.lower()
    if not re.fullmatch("[0-9a-f]{16}", serial):
        return name
    for port, found in wait_for(lambda picos: serial in picos.values()).items():
        if found == serial:
            return port
    raise UserError("no attached Pico has this serial number. `facedown devices` lists them.")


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
