"""Stand-ins for the lists and dicts of an edition that stay on flash, so that the heap does not
grow with the game. Each reads one item at a time. docs/formats.md has the layout."""

import binascii
import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Read = Callable[[int, int], bytes]  # from one offset up to another


def bucket_of(key: str, buckets: int) -> int:
    checksum: int = binascii.crc32(key.encode())
    return checksum % buckets


class StoredDict:
    """A JSON object with one entry a line. `starts` says where each bucket of its keys starts."""

    def __init__(self, read: "Read", starts: "Sequence[int]") -> None:
        self.read = read
        self.starts = starts

    def get(self, key: str, default: "Any" = None) -> "Any":
        bucket = bucket_of(key, len(self.starts) - 1)
        lines = self.read(self.starts[bucket] - 1, self.starts[bucket + 1])
        opening = ('\n"' + key + '":').encode()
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


class Computed:
    """A list of `count` items, each of which is made by `item(place)` when it is asked for."""

    def __init__(self, count: int, item: "Callable[[int], Any]") -> None:
        self.count = count
        self.item = item

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, place: int) -> "Any":
        if not -self.count <= place < self.count:
            raise IndexError
        return self.item(place % self.count)


class Amounts(Computed):
    """The ids of a range of numbers."""

    def __init__(self, first: int, last: int, step: int) -> None:
        super().__init__((last - first) // step + 1, lambda place: str(first + place * step))
        self.first = first
        self.step = step

    def index(self, amount: str) -> int:
        return (int(amount) - self.first) // self.step

    def __contains__(self, amount: str) -> bool:
        """Without a search, whose length would depend on an amount that may be secret."""
        place = self.index(amount) if amount.isdigit() else -1
        return 0 <= place < self.count and self[place] == amount


def stored_list(read: "Read", starts: "Sequence[int]") -> Computed:
    """A JSON array. `starts` says where each item starts, and then where one more would."""
    return Computed(len(starts) - 1, lambda at: json.loads(read(starts[at], starts[at + 1] - 1)))
