"""The files of a Pico at the end of a cable. Names and contents travel only as literals."""

import ast
import base64
from collections.abc import Callable, Iterable
from typing import Any

from facedown_host.common.errors import UserError
from facedown_host.device.repl import DeviceError, Repl
from facedown_host.device.storage import INCOMING, Space, StorageFull, digest

_PIECE_BYTES = 3072

# Runs on the device, which has to compile it for every command: hence its brevity.
_HELPERS = """\
import os,sys,hashlib
from binascii import a2b_base64 as un64,b2a_base64 as to64
def stat(p):
 try:return os.stat(p)[0]
 except OSError:return 0
def pieces(p):
 with open(p,'rb') as f:
  while b:=f.read(768):yield b
def sha(p):
 if stat(p)&0x8000:
  h=hashlib.sha256()
  for b in pieces(p):h.update(b)
  return h.digest().hex()
"""
# Last file first: the newest plays are the likeliest to cite a game.
_SEARCH = """\
def seek(p):
 global left
 if left and stat(p)&0x4000:
  for n in os.listdir(p)[::-1]:seek(p+'/'+n)
 elif left and stat(p):
  with open(p,'rb') as f:b=f.read()
  left=[n for n in left if n not in b]
"""
_REMOVE = """\
def rm(p):
 if stat(p)&0x4000:
  for n in os.listdir(p):rm(p+'/'+n)
 if stat(p):os.remove(p)
"""


class Link:
    """A `Storage` that can also run code."""

    def __init__(self, repl: Repl) -> None:
        self.run = repl.run
        about = "(sys.platform,sys.implementation.version[:3],os.uname().machine)"
        platform, self.micropython, self.machine = self.evaluate(about, _HELPERS)
        if platform != "rp2":
            raise UserError(f"this is not a Pico but {self.machine}. Check the port.")

    def evaluate(self, expression: str, first: str = "") -> Any:
        printed = self.run(f"{first}\nprint(repr({expression}))")
        try:
            return ast.literal_eval(printed)
        except (ValueError, SyntaxError):
            raise _garbled() from None

    def list(self, folder: str = "") -> dict[str, int]:
        entries = f"{{e[0]:e[3] for e in os.ilistdir({folder!r})}}"
        return dict(self.evaluate(f"{entries} if stat({folder or '/'!r})&0x4000 else {{}}"))

    def read(self, path: str) -> bytes | None:
        printed = self.run(
            f"p={path!r}\nif stat(p)&0x8000:\n"
            " print(sha(p))\n for b in pieces(p):sys.stdout.write(to64(b))"
        )
        if not printed:
            return None
        expected, _, encoded = printed.partition("\n")
        try:
            data = base64.b64decode(encoded)
        except ValueError:
            raise _garbled() from None
        if digest(data) != expected.strip():
            raise _garbled()
        return data

    def sha256(self, paths: Iterable[str]) -> dict[str, str | None]:
        return dict(self.evaluate(f"{{p:sha(p) for p in {tuple(paths)!r}}}"))

    def search(self, needles: Iterable[bytes], paths: Iterable[str]) -> set[bytes]:
        sought = tuple(needles)
        code = f"left={sought!r}\n{_SEARCH}for p in {tuple(paths)!r}:seek(p)"
        return set(sought) - set(self.evaluate("left", code))

    def write(self, path: str, data: bytes, sent: Callable[[int], None] | None = None) -> None:
        parts = path.split("/")
        folders = ["/".join(parts[:depth]) for depth in range(1, len(parts))]
        start = f"f=open({INCOMING!r},'wb')\n"
        finish = (
            f"f.close()\nassert sha({INCOMING!r})=={digest(data)!r}\n"
            + "".join(f"stat({folder!r}) or os.mkdir({folder!r})\n" for folder in folders)
            + f"os.rename({INCOMING!r},{path!r})"
        )
        try:
            for at in range(0, len(data) or 1, _PIECE_BYTES):
                piece = data[at : at + _PIECE_BYTES]
                self.run(
                    (start if at == 0 else "")
                    + f"f.write(un64({base64.b64encode(piece)!r}))\n"
                    + (finish if at + _PIECE_BYTES >= len(data) else "")
                )
                if sent:
                    sent(len(piece))
        except DeviceError as error:
            self.run("try:f.close()\nexcept Exception:pass")
            self.remove([INCOMING])
            if error.last_line in ("OSError: 28", "OSError: [Errno 28] ENOSPC"):
                raise StorageFull from None
            if error.last_line.startswith("AssertionError"):
                raise _garbled() from None
            raise

    def remove(self, paths: Iterable[str]) -> None:
        if unwanted := tuple(paths):
            self.run(f"{_REMOVE}for p in {unwanted!r}:rm(p)")

    def space(self) -> Space | None:
        return Space(*self.evaluate("os.statvfs('/')[2:4]"))


def _garbled() -> UserError:
    return UserError("data was damaged on its way. Try again, perhaps with another cable.")
