"""The filesystem, and the names of the small files that say what the device was doing."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The current or last play: one of these three letters, then its record.
PLAY = "play"
OPEN = b"O"  # not in the log yet
ENDED = b"E"  # in the log, but the players have not seen the end
DONE = b"D"

MATCH = "match"  # OPEN or DONE, and then the current or last match

CRASH = "crash"  # the last traceback, for `facedown doctor`
STUDY = "study"  # JSON: the study's `id`, the editions still to give out, and `left`

BLOCK = 4096
_SPARE_BYTES = 1600


class Files:
    """LittleFS commits a file when it is closed. After a power cut during `write` or `append`
    the file is as it was before, or empty if it is new."""

    def __init__(self, os: "Any", open: "Any") -> None:
        self.os = os
        self.open = open
        self.spare: bytearray | None = bytearray(_SPARE_BYTES)
        self.held: Any = None  # the file that `read_part` last used
        self.held_name = ""

    def read(self, name: str, last: int = 0) -> bytes:
        """All of it, or its `last` bytes. Empty if the file is missing or cannot be read."""

        def take(file: "Any") -> "Any":
            if last:
                file.seek(max(0, file.seek(0, 2) - last))
            return file.read()

        try:
            data: bytes = self._use(name, "rb", take)
            return data
        except OSError:
            return b""

    def read_part(self, name: str, start: int, size: int) -> bytes:
        """Empty if it cannot be read. The file is held open, since opening takes milliseconds."""
        try:
            if name != self.held_name:
                self.let_go()
                self.held, self.held_name = self.open(name, "rb"), name
            self.held.seek(start)
            data: bytes = self.held.read(size)
            return data
        except OSError:
            return b""

    def let_go(self) -> None:
        if self.held:
            self.held.close()
        self.held, self.held_name = None, ""

    def first_byte(self, name: str) -> bytes:
        try:
            data: bytes = self._use(name, "rb", lambda file: file.read(1))
            return data
        except OSError:
            return b""

    def write(self, name: str, *parts: bytes) -> None:
        self._use(name, "wb", lambda file: list(map(file.write, parts)))

    def replace_end(self, name: str, data: bytes) -> None:
        self._use(name, "r+b", lambda file: (file.seek(-len(data), 2), file.write(data)))

    def size(self, name: str) -> int:
        size: int = self.os.stat(name)[6]
        return size

    def append(self, name: str, *parts: bytes) -> None:
        self._use(name, "ab", lambda file: list(map(file.write, parts)))

    def names(self, folder: str) -> "list[str]":
        try:
            return sorted(self.os.listdir(folder))
        except OSError:
            return []

    def make_folder(self, name: str) -> None:
        try:
            self.os.stat(name)
        except OSError:
            self.os.mkdir(name)

    def free_blocks(self) -> int:
        free: int = self.os.statvfs("/")[3]
        return free

    def _use(self, name: str, mode: str, action: "Any") -> "Any":
        """An open file needs over a kilobyte in one piece. Late in the largest game a small heap
        has no such gap, so one is kept spare and lent out."""
        try:
            file = self.open(name, mode)
        except MemoryError:
            self.spare = None
            file = self.open(name, mode)
        with file:
            result = action(file)
        file = None
        if self.spare is None:
            try:
                self.spare = bytearray(_SPARE_BYTES)
            except MemoryError:
                pass
        return result
