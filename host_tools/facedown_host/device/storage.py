"""A device's files, wherever they are: behind a USB cable, or in the simulator's folder."""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, Protocol

from facedown.store.files import BLOCK
from facedown_host.common.errors import UserError

INCOMING = "incoming"  # a file's name until all of it has arrived


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def blocks_for(files: Iterable[bytes]) -> int:
    """How many blocks of flash these files take."""
    return sum(len(data) // BLOCK + 1 for data in files)


class StorageFull(UserError):
    def __init__(self) -> None:
        super().__init__(
            "the device's storage is full, so it keeps what it had. Make room with "
            "`facedown pull --clear` or `facedown remove`; `facedown doctor` shows what is there."
        )


class Space(NamedTuple):
    """In blocks of 4096 bytes."""

    total: int
    free: int


class Storage(Protocol):
    """Paths are relative to the top of the device, with `/` between their parts."""

    def list(self, folder: str = "") -> dict[str, int]:
        """The size of each entry, by name; nothing if the folder is missing."""

    def read(self, path: str) -> bytes | None:
        """None if there is no such file."""

    def sha256(self, paths: Iterable[str]) -> dict[str, str | None]:
        """In hex, by path; None for a missing file."""

    def search(self, needles: Iterable[bytes], paths: Iterable[str]) -> set[bytes]:
        """Those of `needles` that occur in any of these files, or the files of these folders."""

    def write(self, path: str, data: bytes, sent: Callable[[int], None] | None = None) -> None:
        """Replaces the file whole or not at all. `sent` is called with each piece's size."""

    def remove(self, paths: Iterable[str]) -> None:
        """Files or whole folders, which need not exist."""

    def space(self) -> Space | None:
        """None where there is no limit to speak of."""


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def list(self, folder: str = "") -> dict[str, int]:
        return {path.name: path.stat().st_size for path in (self.root / folder).glob("*")}

    def read(self, path: str) -> bytes | None:
        file = self.root / path
        return file.read_bytes() if file.is_file() else None

    def sha256(self, paths: Iterable[str]) -> dict[str, str | None]:
        found = {path: self.read(path) for path in paths}
        return {path: None if data is None else digest(data) for path, data in found.items()}

    def search(self, needles: Iterable[bytes], paths: Iterable[str]) -> set[bytes]:
        files = [file for p in paths for file in (p, *(f"{p}/{name}" for name in self.list(p)))]
        contents = [self.read(file) or b"" for file in files]
        return {needle for needle in needles if any(needle in data for data in contents)}

    def write(self, path: str, data: bytes, sent: Callable[[int], None] | None = None) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / INCOMING).write_bytes(data)
        (self.root / INCOMING).replace(self.root / path)
        if sent:
            sent(len(data))

    def remove(self, paths: Iterable[str]) -> None:
        for path in paths:
            if (self.root / path).is_dir():
                shutil.rmtree(self.root / path)
            else:
                (self.root / path).unlink(missing_ok=True)

    def space(self) -> Space | None:
        return None
