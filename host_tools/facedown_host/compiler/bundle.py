"""The firmware as a device stores it: a folder of bytecode, named by its hash."""

import functools
import hashlib
import importlib.metadata
import itertools
import re
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import NamedTuple

import mpy_cross

import facedown
from facedown_host.common.errors import UserError
from facedown_host.compiler import merge

SOURCE = Path(facedown.__file__).parent
_BUILD_TOOLS = ("bundle.py", "groups.py", "merge.py", "shrink.py", "rom_names.txt")
_ONE_AT_A_TIME = threading.Lock()  # the threads of `install --all` share one build


class Bundle(NamedTuple):
    folder: str  # fw-<hash>
    files: dict[str, bytes]  # by their paths on the device


def build_bundle(source: Path = SOURCE) -> Bundle:
    """Every module, or an error. It is kept only in memory, where nothing can lose a part of it."""
    with _ONE_AT_A_TIME:
        return _build(source, f"fw-{_fingerprint(source)}")


@functools.cache
def _build(source: Path, folder: str) -> Bundle:
    modules = sorted(merge.merge_package(source).items())
    if not modules:
        raise UserError(f"the firmware's source is missing from {source}. Install Facedown again.")
    with tempfile.TemporaryDirectory() as name:
        # Resolved, since the Microsoft Store's Python shows a subprocess another AppData.
        scratch = Path(name).resolve()
        code = {f"/{n}.mpy": _compile(scratch / f"{n}.py", m.source) for n, m in modules}
    files = {folder + name: code.pop(name) for name in ("/__init__.mpy", "/pico.mpy")}
    return Bundle(folder, files | {f"{folder}/modules": _archive(code)})


def _archive(code: dict[str, bytes]) -> bytes:
    """As the firmware's pico.py reads it."""
    offsets = itertools.accumulate(map(len, code.values()), initial=0)
    index = "".join(f"{name} {offset:06}" for name, offset in zip(code, offsets, strict=False))
    return b"".join([index.encode(), b"\n", *code.values()])


def with_source_names(traceback: str, folder: str, source: Path = SOURCE) -> str:
    """A device's traceback, with its functions named as in the source.

    `folder` names the device's firmware. Only the source that built it can say what a word was.
    """
    if folder != f"fw-{_fingerprint(source)}":
        return traceback
    identifiers = merge.merge_package(source)["pico"].identifiers
    # A name follows "in", or is in quotes in the error's message.
    named = r"(?<=, in )\w+|(?<=')\w+(?=')"
    traceback = re.sub(named, lambda word: identifiers.get(word[0], word[0]), traceback)
    return traceback.replace('.py", line 1,', '.py",')  # the bytecode has no line numbers


def _fingerprint(source: Path) -> str:
    digest = hashlib.sha256(importlib.metadata.version("mpy-cross").encode())
    tools = [Path(__file__).with_name(name) for name in _BUILD_TOOLS]
    for path in [*tools, *sorted(source.rglob("*.py"))]:
        digest.update(f"{path.parent.name}/{path.name}\n{path.read_text('utf-8')}".encode())
    return digest.hexdigest()[:8]


def _compile(path: Path, text: str) -> bytes:
    path.write_text(text, "utf-8")
    options = ["-O3"]  # without line numbers, which would take 4 kB of the heap
    if path.stem == merge.VIPER:
        options.append("-march=armv6m")  # this also runs on the Arm cores of a Pico 2
    compiler = mpy_cross.run(
        *options, path.name, cwd=path.parent, stderr=subprocess.PIPE, text=True
    )
    complaint = compiler.communicate()[1]
    if compiler.returncode:
        raise merge.MergeError(f"MicroPython cannot compile the merged {path.name}:\n{complaint}")
    compiled = path.with_suffix(".mpy")
    if not compiled.is_file() or not compiled.stat().st_size:
        raise UserError(
            f"the firmware could not be built: mpy-cross wrote nothing to {compiled}. "
            "Check that the disk is not full, and that no virus scanner is removing the file."
        )
    return compiled.read_bytes()
