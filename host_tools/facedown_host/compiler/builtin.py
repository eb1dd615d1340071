"""The built-in games, compiled once and cached, so that the simulator starts without delay."""

import contextlib
import functools
import hashlib
import json
from pathlib import Path

import facedown
import facedown_host
from facedown.store.manifest import Entry
from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file
from facedown_host.common.paths import GAMES, cache_folder

BUILTIN, USER = "builtin", "user"
# Those of the library that are fun for two. They follow the built-in games, whose numbers stay.
_FROM_THE_LIBRARY = ("nim", "goofspiel", "ultimatum", "trust", "second-price")


@functools.cache
def builtin_editions() -> list[tuple[Entry, bytes]]:
    """The menu entry and edition of each game that a new device has, in order."""
    path = cache_folder() / "builtin-games.json"
    fingerprint = _fingerprint()
    try:
        rows = json.loads(path.read_bytes())[fingerprint]
    except (OSError, ValueError, KeyError):
        rows = _compile()
        with contextlib.suppress(OSError, UserError):  # a cache that is not written only costs time
            replace_file(path, json.dumps({fingerprint: rows}).encode())
    return [(Entry(*line.split("\t")), text.encode()) for line, text in rows]


def _compile() -> list[tuple[str, str]]:
    from facedown_host.compiler.edition import make_edition
    from facedown_host.formats.load import builtin_games, load_game

    editions = map(make_edition, [*builtin_games(), *map(load_game, _FROM_THE_LIBRARY)])
    return [(edition.entry(BUILTIN).line(), edition.data.decode()) for edition in editions]


def _fingerprint() -> str:
    """A hash of the games, and of all the code that could have a hand in compiling them."""
    packages = (Path(facedown.__file__).parent, Path(facedown_host.__file__).parent)
    files = [*GAMES.rglob("*.*"), *(file for folder in packages for file in folder.rglob("*.py"))]
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in sorted(files))).hexdigest()
