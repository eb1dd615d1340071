"""The board's `os` and `open`: a folder, with the capacity of a Pico's filesystem."""

import io
import os

from facedown.store.files import BLOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FOLDER = 0x4000
PICO_BLOCKS = 352


class Flash:
    def __init__(self, folder: str, blocks: int = PICO_BLOCKS) -> None:
        self.folder = folder + "/"
        self.blocks = blocks

    def path(self, name: str) -> str:
        return self.folder + name

    def open(self, name: str, mode: str) -> "Any":
        if mode != "rb":
            return open(self.path(name), mode)
        # The firmware holds its game open, and Windows would let no command delete that file.
        with open(self.path(name), mode) as file:
            return io.BytesIO(file.read())

    def listdir(self, name: str) -> "list[str]":
        return os.listdir(self.path(name))

    def stat(self, name: str) -> "Any":
        return os.stat(self.path(name))

    def mkdir(self, name: str) -> None:
        os.mkdir(self.path(name))

    def statvfs(self, name: str) -> "tuple[int, ...]":
        free = max(0, self.blocks - self._blocks_used("."))
        return BLOCK, BLOCK, self.blocks, free, free

    def _blocks_used(self, name: str) -> int:
        status = self.stat(name)
        if status[0] & _FOLDER:
            return 2 + sum(self._blocks_used(name + "/" + entry) for entry in self.listdir(name))
        blocks: int = (status[6] + BLOCK - 1) // BLOCK
        return blocks
