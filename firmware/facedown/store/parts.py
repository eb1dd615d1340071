"""Stand-ins for the lists and dicts of an edition that stay on flash, so that the heap does not
grow with the game. Each reads one item at a time. docs/formats.md has the layout.

They are used at the far end of a Pico's small stack, so they make as few nested calls as they can.
"""

import binascii
import json

from facedown.store.files import Files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


def bucket_of(key: str, buckets: int) -> int:
    checksum: int = binascii.crc32(key.encode())
    return checksum % buckets


class StoredPart:
    """`starts` says where each item starts, and then where one more would, counting from `base`."""

    def __init__(self, files: Files, path: str, base: int, starts: "Sequence[int]") -> None:
        self.files = files
        self.path = path
        self.base = base
        self.starts = starts


class StoredList(StoredPart):
    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, place: int) -> "Any":
        start, end = self.starts[place], self.starts[place + 1] - 1  # without its comma
        return json.loads(self.files.read_part(self.path, self.base + start, end - start))


class StoredDict(StoredPart):
    """A JSON object with one entry a line. Its items are buckets of those lines."""

    def get(self, key: str, default: "Any" = None) -> "Any":
        bucket = bucket_of(key, len(self.starts) - 1)
        start, end = self.starts[bucket] - 1, self.starts[bucket + 1]
        lines = self.files.read_part(self.path, self.base + start, end - start)
        opening = b'\n"' + key.encode() + b'":'
        at = lines.find(opening)
        if at < 0:
            return default
        return json.loads(lines[at + len(opening) : lines.find(b"\n", at + 1) - 1])

    def __getitem__(self, key: str) -> "Any":
        value = self.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None
