"""Reading and replacing the files that users edit in other programs."""

import codecs
import os
from pathlib import Path

from facedown_host.common.errors import UserError


def read_bytes(path: Path, limit: int) -> bytes:
    if not path.is_file():
        raise UserError(f"{path}: no such file. Check its name and folder.")
    if path.stat().st_size > limit:
        raise UserError(f"{path}: the file is over the limit of {limit:,} bytes.")
    return path.read_bytes()


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def replace_file(path: Path, data: bytes) -> None:
    """Whole or not at all, and on the disk before this returns."""
    locked = f"{path}: is open in Excel or another program, or is read-only. Close it and try again"
    # Outside Windows a spreadsheet only marks the file, and its next save would undo this one.
    for mark in (f"~${path.name}", f".~lock.{path.name}#"):
        if path.with_name(mark).exists():
            raise UserError(f"{locked}. If nothing has it open, delete {path.with_name(mark)}.")
    if path.exists() and not os.access(path, os.W_OK):
        raise UserError(f"{locked}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    fresh = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        with fresh.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        try:
            fresh.replace(path.resolve())
        except PermissionError:
            raise UserError(f"{locked}.") from None
    finally:
        fresh.unlink(missing_ok=True)
