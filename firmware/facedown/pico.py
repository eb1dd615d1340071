"""Runs the application on a real board. Importing this does not return."""

import os
import sys
import time

import machine
import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Archive:
    """The other modules, which lie end to end in one file, as a folder to import from.

    As files, each would waste half a block of flash. The first line has each one's name and offset.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        with open(path, "rb") as file:
            self.index = file.readline()

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def stat(self, name: str) -> "tuple[int, ...]":
        if (name + " ").encode() not in self.index:
            raise OSError(2)  # ENOENT
        return (0x8000,) + (0,) * 9

    def open(self, name: str, mode: str) -> "Any":
        """Bytecode says where it ends, so the loader reads no further."""
        at = self.index.find((name + " ").encode()) + len(name)
        file = open(self.path, mode)  # noqa: SIM115 - the loader closes it
        file.seek(len(self.index) + int(self.index[at + 1 : at + 7]))
        return file


package: "Any" = sys.modules["facedown"]
vfs.mount(Archive(package.__path__ + "/modules"), "/modules")
package.__path__ = "/modules"

from facedown.app.loop import Loop  # noqa: E402
from facedown.app.memory import collect  # noqa: E402
from facedown.store.files import Files  # noqa: E402

Loop(machine, time, Files(os, open), os.urandom, collect).run()
