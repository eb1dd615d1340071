"""Keeping two commands, or two threads, from changing the same thing at once.

The operating system frees a lock when its holder ends, even by a crash. A lock is a file in the
user's cache, named after what it guards. A log or a workshop may be shared with other users, so it
also has a lock file in a folder of its own.
"""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from facedown_host.common.errors import UserError
from facedown_host.common.paths import cache_folder

WAIT_SECONDS = 15.0
FOR_EVER = -1.0


@contextlib.contextmanager
def locked(
    path: Path, seconds: float | None = None, shared_in: Path | None = None
) -> Iterator[None]:
    """For one operation on a file or folder, which need not exist. A thread may nest these.

    For something on a shared drive, `shared_in` is a folder there, to hold a hidden lock file.
    """
    files = [_lock_file(path, "lock")]
    if shared_in:
        files.append(shared_in.resolve() / ".facedown.lock")
    busy = f"{path}: another facedown command is using it. Wait for that to end, and try again."
    with contextlib.ExitStack() as held:
        for file in files:
            lock = FileLock(file, mode=0o666, is_singleton=True)
            held.enter_context(_holding(lock, WAIT_SECONDS if seconds is None else seconds, busy))
        yield


@contextlib.contextmanager
def claimed(path: Path, refusal: str) -> Iterator[None]:
    """For a program that runs on `path` until it is stopped. A second one is refused at once.

    It does not hold up `locked`, so commands still work meanwhile.
    """
    with _holding(FileLock(_lock_file(path, "claim"), thread_local=False), 0, refusal):
        yield


@contextlib.contextmanager
def _holding(lock: FileLock, seconds: float, refusal: str) -> Iterator[None]:
    try:
        held = lock.acquire(seconds)
    except Timeout:
        raise UserError(refusal) from None
    with held:
        yield


def _lock_file(path: Path, suffix: str) -> Path:
    # Windows and macOS take Log.csv and log.csv for one file.
    name = hashlib.sha256(os.fsencode(str(path.resolve()).casefold())).hexdigest()[:16]
    return cache_folder() / "locks" / f"{name}.{suffix}"
