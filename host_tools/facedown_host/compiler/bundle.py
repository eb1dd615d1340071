"""The firmware as a device stores it: a folder of a few bytecode files, named by their hash."""

import contextlib
import hashlib
import importlib.metadata
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import mpy_cross

import facedown
from facedown_host.common.paths import cache_folder
from facedown_host.compiler import merge

SOURCE = Path(facedown.__file__).parent


class Bundle(NamedTuple):
    folder: str  # fw-<hash>
    files: dict[str, bytes]  # by their paths on the device


def build_bundle(source: Path = SOURCE) -> Bundle:
    folder = f"fw-{_fingerprint(source)}"
    cached = cache_folder() / "firmware" / folder
    if not cached.is_dir():
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
            fresh = Path(scratch, folder)
            fresh.mkdir()
            for name, module in merge.merge_package(source).items():
                _compile(fresh / f"{name}.py", module.source)
            with contextlib.suppress(OSError):  # another process has just built the same
                fresh.rename(cached)
    compiled = sorted(cached.glob("*.mpy"))
    return Bundle(folder, {f"{folder}/{p.name}": p.read_bytes() for p in compiled})


def with_source_lines(traceback: str, folder: str, source: Path = SOURCE) -> str:
    """A device's traceback, with each line of a merged module traced back to its source file.

    `folder` names the device's firmware. Only the source that built it can say what a line was.
    """
    if folder != f"fw-{_fingerprint(source)}":
        return traceback
    modules = merge.merge_package(source)

    def traced(place: re.Match[str]) -> str:
        origin = place[1] in modules and modules[place[1]].origins.get(int(place[2]))
        return f'File "{merge.PACKAGE}/{origin[0]}", line {origin[1]}' if origin else place[0]

    return re.sub(r'File "(\w+)\.py", line (\d+)', traced, traceback)


def _fingerprint(source: Path) -> str:
    digest = hashlib.sha256(importlib.metadata.version("mpy-cross").encode())
    for path in [Path(merge.__file__), *sorted(source.rglob("*.py"))]:
        digest.update(f"{path.parent.name}/{path.name}\n{path.read_text('utf-8')}".encode())
    return digest.hexdigest()[:8]


def _compile(path: Path, text: str) -> None:
    path.write_text(text, "utf-8")
    compiler = mpy_cross.run(path.name, cwd=path.parent, stderr=subprocess.PIPE, text=True)
    complaint = compiler.communicate()[1]
    if compiler.returncode:
        raise merge.MergeError(f"MicroPython cannot compile the merged {path.name}:\n{complaint}")
