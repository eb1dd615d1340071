"""Reading and replacing the files that users edit in other programs."""

import contextlib
import functools
import logging
import os
import shutil
import sys
from pathlib import Path

from facedown_host.common.errors import UserError

# Tried in this order, unless a byte order mark says otherwise. Latin-1 takes the five bytes that
# Windows-1252 leaves undefined, so any file can be read, and written back unchanged.
LEGACY_ENCODINGS = ("windows-1252", "latin-1")
_ENCODINGS = ("utf-8", *LEGACY_ENCODINGS)
LEGACY_NOTE = (
    "is not in UTF-8, so it was read as Windows-1252. If any letters look wrong,"
    ' save it as UTF-8 (in Excel, "CSV UTF-8").'
)
logging.getLogger("bs4.dammit").disabled = True  # it complains of an empty file


def read_bytes(path: Path, limit: int) -> bytes:
    if path.is_dir():
        raise UserError(f"{path}: is a folder. Name a file in it.")
    if not path.is_file():
        raise UserError(f"{path}: no such file. Check its name and folder.")
    if path.stat().st_size > limit:
        raise UserError(f"{path}: the file is over the limit of {limit:,} bytes.")
    return path.read_bytes()


def text_and_encoding(data: bytes) -> tuple[str, str]:
    """The text keeps its line ends as they are, and loses any byte order mark."""
    # Detectors that go by letter frequencies misread short files, even some in valid UTF-8.
    from bs4.dammit import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=_ENCODINGS)
    return found.unicode_markup or "", found.original_encoding or "utf-8"


def decode(data: bytes, path: Path) -> str:
    """The text of the file at `path`, with plain line ends. A guess at its encoding gets a note."""
    text, encoding = text_and_encoding(data)
    if encoding in LEGACY_ENCODINGS:
        _note_legacy(path, path.absolute())
    return text.replace("\r\n", "\n").replace("\r", "\n")


@functools.cache  # one command may read a file several times
def _note_legacy(path: Path, _absolute: Path) -> None:
    print(f"note: {path}: {LEGACY_NOTE}", file=sys.stderr)


def replace_file(path: Path, data: bytes) -> None:
    """Write the file whole or not at all. It keeps its permissions, and is flushed to disk."""
    locked = f"{path}: is open in Excel or another program, or is read-only. Close it and try again"
    # Outside Windows a spreadsheet only marks the file, and its next save would undo this one.
    for mark in (f"~${path.name}", f".~lock.{path.name}#"):
        if path.with_name(mark).exists():
            raise UserError(f"{locked}. If nothing has it open, delete {path.with_name(mark)}.")
    if path.exists() and not os.access(path, os.W_OK):
        raise UserError(f"{locked}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    target = path.resolve()  # a link stays a link
    fresh = target.with_name(f".{target.name}.{os.urandom(4).hex()}.new")
    try:
        with fresh.open("wb") as file:
            if target.exists():
                _copy_permissions(target, fresh)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        try:
            fresh.replace(target)
        except PermissionError:
            raise UserError(f"{locked}.") from None
    finally:
        fresh.unlink(missing_ok=True)


def _copy_permissions(old: Path, new: Path) -> None:
    """Copy them as far as this user and this disk allow: a memory stick has none."""
    if sys.platform != "win32":
        for user, group in ((-1, old.stat().st_gid), (old.stat().st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(new, user, group)
    with contextlib.suppress(OSError):
        shutil.copystat(old, new)
