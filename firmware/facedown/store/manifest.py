"""The index of what is installed. The host replaces it by one rename; the device only reads it.

Line 1 is JSON, and each further line is a game: see docs/formats.md. Line 1 opens with `checksum`:
the CRC-32 of the rest of that line, and then that of all the other lines. They are apart so that a
damaged game does not cost the board's wiring.
"""

import binascii
import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MANIFEST = "manifest"
MANIFEST_FORMAT = 3
_CHECKSUM = '{"checksum": "%08x %08x", '
_CHECKED_FROM = 34  # the length of that, filled in
_MENU_SUM_AT = 23


class Entry:
    """One line of the menu: a game in one set of words."""

    def __init__(
        self,
        edition: str,
        game: str,
        labels: str,
        origin: str,
        title: str,
        hint: str = "",
        kind: str = "",
    ) -> None:
        self.edition = edition
        self.game = game
        self.labels = labels  # empty for the game's own words
        self.origin = origin  # "builtin" or "user"
        self.title = title
        self.hint = hint  # a word or two on what kind of game it is
        self.kind = kind  # of play, by which a match varies its games; empty if it is not for one

    def line(self) -> str:
        names = self.edition, self.game, self.labels, self.origin
        return "\t".join(names + (self.title, self.hint, self.kind))


class Manifest:
    """Lines are split only when they are asked for, so that a hundred games boot quickly."""

    def __init__(self, header: "dict[str, Any]", lines: "list[str]", intact: bool = True) -> None:
        self.header = header
        self.lines = lines
        self.intact = intact  # False if some line is not as it was written

    def entry(self, place: int) -> Entry:
        fields = self.lines[place].split("\t")
        is_whole = 5 <= len(fields) <= 7 and fields[3] in ("builtin", "user")
        return Entry(*fields) if is_whole else Entry("", "", "", "", "(damaged)")

    def entries(self) -> "list[Entry]":
        return [self.entry(place) for place in range(len(self.lines))]

    def find(self, game: str, labels: str) -> "Entry | None":
        """As the menu has it now, which may be with another table than it was last played on."""
        for place, line in enumerate(self.lines):
            if line.startswith("\t%s\t%s\t" % (game, labels), 8):  # after the edition's name
                return self.entry(place)
        return None

    def remade(self, edition: str) -> str:
        """The edition to open for a play or a study, which may be from before an upgrade."""
        name: str = self.header.get("remade", {}).get(edition, edition)
        return name

    def encode(self) -> bytes:
        first, menu = json.dumps(self.header).encode(), "\n".join([""] + self.lines + [""]).encode()
        return _checksum(first[1:], menu) + first[1:] + menu


def _checksum(first: bytes, menu: bytes) -> bytes:
    return (_CHECKSUM % (binascii.crc32(first), binascii.crc32(menu))).encode()


def read_manifest(data: bytes, version: int = MANIFEST_FORMAT) -> Manifest:
    """Raises ValueError if its first line is damaged or of another format."""
    try:
        text = data.decode()
    except ValueError:  # one bad byte costs only its own line
        text = "\n".join([_readable(line) for line in data.split(b"\n")])
    lines = text.rstrip("\n").split("\n")
    header = json.loads(lines.pop(0))
    if not isinstance(header, dict) or header.get("format") != version:
        raise ValueError("not a manifest of a known format")
    header.pop("checksum", None)
    end = data.find(b"\n")
    expected = _checksum(data[_CHECKED_FROM:end], data[end:])
    if not data.startswith(expected[:_MENU_SUM_AT]):
        raise ValueError("its first line is damaged")
    if not isinstance(header.get("board"), dict) or "id" not in header["board"]:
        raise ValueError("its board is damaged")
    if header.get("study") and not _is_study(header["study"]):
        raise ValueError("its study is damaged")
    return Manifest(header, lines, data.startswith(expected))


def _readable(line: bytes) -> str:
    try:
        return line.decode()
    except ValueError:
        return "?"


def _is_study(study: "Any") -> bool:
    return isinstance(study, dict) and "id" in study and isinstance(study.get("editions"), list)
