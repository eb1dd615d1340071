"""An edition is one game in one set of words, as JSON: `games/<name>`.

Its name is the start of its SHA-256. So the name is also its checksum, it is stored once, and a
record that cites it means the same whatever is flashed later.

Its first line holds all that is small, and an index to the rest: see docs/formats.md. The host
makes an older release's editions again when it installs, so this reads one format.
"""

import binascii
import hashlib
import json

from facedown.store.files import Files
from facedown.store.parts import StoredDict, StoredList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EDITIONS = "games"
EDITION_FORMAT = 3
# An edition's `sides`, if they differ: by roles that it names, or by the seats themselves.
BY_ROLE, BY_SEAT = "role", "seat"
_CHUNK = 512


def edition_name(data: bytes) -> str:
    return _short(hashlib.sha256(data).digest())


def open_edition(files: Files, name: str) -> "dict[str, Any]":
    """Its text and large lists are read as needed. Raises ValueError if it cannot be played."""
    path, checksum, size, header = EDITIONS + "/" + name, hashlib.sha256(), 0, 0
    files.let_go()
    while True:
        chunk = files.read_part(path, size, _CHUNK)
        if not chunk:
            break
        checksum.update(chunk)
        if not header and b"\n" in chunk:
            header = size + chunk.find(b"\n") + 1
        size += len(chunk)
    if _short(checksum.digest()) != name:
        raise ValueError("damaged or missing")
    first_line = files.read_part(path, 0, header - 2) + b"}" if 0 < header < size else b"{}"
    edition: dict[str, Any] = json.loads(first_line)
    if edition.get("format") != EDITION_FORMAT:
        raise ValueError("from another release")
    for part, starts in edition.pop("index").items():
        if isinstance(starts, dict):  # its items all have one width
            starts = range(starts["start"], starts["end"] + 1, starts["width"])
        kind = StoredDict if part in ("text", "theory") else StoredList
        edition[part] = kind(files, path, header, starts)
    steps = edition["rules"].get("steps", ())
    if "nodes" in edition or any("draws" in step or "typed" in step for step in steps):
        from facedown.store.large import unpack_rules

        unpack_rules(edition)
    return edition


def _short(digest: bytes) -> str:
    return binascii.hexlify(digest[:4]).decode()
