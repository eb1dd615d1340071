"""Sending only the files that a device lacks, and clearing away games that nothing needs."""

import re
from collections.abc import Callable, Iterable

from facedown.store.editions import EDITIONS
from facedown.store.files import PLAY
from facedown.store.log import LOG
from facedown_host.device.device import Device
from facedown_host.device.storage import Storage, digest

Progress = Callable[[int, int], None]  # is called with the bytes sent so far, and their total


def edition_path(name: str) -> str:
    return f"{EDITIONS}/{name}"


def lacking(storage: Storage, files: dict[str, bytes]) -> dict[str, bytes]:
    """Those of `files` that are missing there, or different."""
    present = storage.sha256(files)
    return {path: data for path, data in files.items() if present[path] != digest(data)}


def send(storage: Storage, files: dict[str, bytes], progress: Progress | None = None) -> None:
    total = sum(map(len, files.values()))
    done = 0

    def sent(count: int) -> None:
        nonlocal done
        done += count
        if progress:
            progress(done, total)

    for path, data in files.items():
        storage.write(path, data, sent)


def drop_unused(device: Device, among: Iterable[str] | None = None) -> None:
    """Delete each edition that is not on the menu, in the study, in the log or being played."""
    stored = device.storage.list(EDITIONS) if among is None else among
    needed = {entry.edition for entry in device.entries} | set(device.study)
    if "remade" in device.manifest.header:
        needed.update(map(device.manifest.remade, device.playing))
    spare = {name for name in stored if re.fullmatch("[0-9a-f]{8}", name)} - needed
    if spare:
        # A record holds its edition's name as four bytes. A chance match only keeps a file.
        cited = device.storage.search(map(bytes.fromhex, spare), (PLAY, LOG))
        unused = spare - {name.hex() for name in cited}
        device.storage.remove(map(edition_path, sorted(unused)))
