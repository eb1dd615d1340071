"""Reading users' files as text, and the one way in which any file is written."""

import contextlib
import functools
import glob
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import chardet

from facedown_host.common.errors import UserError
from facedown_host.common.locks import locked

LEGACY_ENCODINGS = ("cp1252",)
# Given any more to choose from, a detector misreads short files that are in one of these.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", *LEGACY_ENCODINGS)
LEGACY_NOTE = (
    "is not in UTF-8, so it was read as Windows-1252. If any letters look wrong,"
    ' save it as UTF-8 (in Excel, "CSV UTF-8").'
)
_IN_USE = "is open in Excel or another program, or is read-only. Close it and try again."
# Facedown writes these and never reads them, so a command can always make one again.
_MADE_AGAIN = (".html", ".htm", ".pdf", ".png", ".svg", ".stl", ".uf2", ".efg")


def read_bytes(path: Path, limit: int) -> bytes:
    if path.is_dir():
        raise UserError(f"{path}: is a folder. Name a file in it.")
    if not path.is_file():
        raise UserError(f"{path}: no such file. Check its name and folder.")
    if path.stat().st_size > limit:
        raise UserError(f"{path}: the file is over the limit of {limit:,} bytes.")
    return path.read_bytes()


def text_and_encoding(data: bytes, errors: str = "replace") -> tuple[str, str]:
    """The text keeps its line ends as they are, and loses any byte order mark."""
    # Without a line end, a last é of Windows-1252 passes for UTF-8 that was cut short.
    found = chardet.detect(
        data + b"\n", include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False
    )
    encoding = found["encoding"] or "utf-8"
    return data.decode(encoding, errors), encoding


def decode(data: bytes, path: Path) -> str:
    """The text of the file at `path`, with plain line ends. A guess at its encoding gets a note."""
    text, encoding = text_and_encoding(data)
    if encoding in LEGACY_ENCODINGS:
        _note_legacy(path, path.absolute())
    return text.replace("\r\n", "\n").replace("\r", "\n")


@functools.cache  # one command may read a file several times
def _note_legacy(path: Path, _absolute: Path) -> None:
    print(f"note: {path}: {LEGACY_NOTE}", file=sys.stderr)


def write_output(path: Path, data: bytes) -> None:
    """Write what a command has made. It may replace a page or a picture, but never a user's work.

    The ending alone decides, so no log or game is ever mistaken for an earlier output.
    """
    if path.is_file() and path.resolve().suffix.lower() not in _MADE_AGAIN:
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            return
        raise UserError(
            f"{path}: already exists, and may be a log or a game of yours."
            " Give --out another name, or delete that file first."
        )
    replace_file(path, data)


def refuse_if_open(path: Path) -> None:
    """Raises UserError if the file is read-only, or a spreadsheet has it open."""
    # Outside Windows a spreadsheet only marks the file, and its next save would undo a change.
    for mark in map(path.with_name, (f"~${path.name}", f".~lock.{path.name}#")):
        if mark.exists():
            raise UserError(f"{path}: {_IN_USE} If nothing has it open, delete {mark}.")
    try:
        if path.is_file():
            path.open("ab").close()
    except PermissionError:
        raise UserError(f"{path}: {_IN_USE}") from None


def replace_file(path: Path, data: bytes) -> None:
    """Write the file whole or not at all. It keeps its permissions, and is flushed to disk."""
    try:
        refuse_if_open(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        with locked(path), _draft_of(target := path.resolve()) as draft:  # a link stays a link
            with draft.open("xb") as file:
                if target.exists():
                    _copy_permissions(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            try:
                draft.replace(target)
            except PermissionError:
                raise UserError(f"{path}: {_IN_USE}") from None
    except OSError as error:
        kept = " The earlier file is as it was." if os.path.isfile(path) else ""  # noqa: PTH113
        raise UserError(f"{path}: could not be written: {error.strerror or error}.{kept}") from None


@contextlib.contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """A hidden name to write under. A killed command leaves its draft, and the next clears it."""
    for left in target.parent.glob(f".{glob.escape(target.name)}.{'[0-9a-f]' * 8}.new"):
        with contextlib.suppress(OSError):
            left.unlink()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.new")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(old: Path, new: Path) -> None:
    """Copy them as far as this user and this disk allow: a memory stick has none."""
    if sys.platform != "win32":
        for user, group in ((-1, old.stat().st_gid), (old.stat().st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(new, user, group)
    with contextlib.suppress(OSError):
        shutil.copystat(old, new)
