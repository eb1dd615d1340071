"""The workshop folder as the pages know it: its files, when they change, and what to call them."""

import contextlib
import re
from collections.abc import Hashable
from pathlib import Path

from facedown_host.common.files import LEGACY_ENCODINGS, LEGACY_NOTE, text_and_encoding
from facedown_host.formats.contents import GAME_SUFFIXES
from facedown_host.formats.sheets.sheet import MAX_SHEET_BYTES, WORKBOOK_SUFFIXES
from facedown_host.studio.course.plan import PLAN_SUFFIX
from facedown_host.study.log.columns import DEFAULT_LOG


def users_files(folder: Path) -> list[Path]:
    """Games, words and paper logs: not the studio's own log, nor what a spreadsheet hides."""
    return [
        path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in GAME_SUFFIXES
        and path.name[0] not in ".~"
        and path.name != DEFAULT_LOG
        and not path.name.lower().endswith(PLAN_SUFFIX)
        and path.is_file()
    ]


def plan_files(folder: Path) -> list[Path]:
    plans = (path for path in folder.iterdir() if path.name.lower().endswith(PLAN_SUFFIX))
    return sorted(path for path in plans if path.name[0] not in ".~")


def stamp(*paths: Path) -> Hashable:
    """Changes whenever one of these files does, whichever program changed it."""
    found = []
    for path in paths:
        with contextlib.suppress(FileNotFoundError):
            status = path.stat()
            found.append((path.name, status.st_mtime_ns, status.st_size))
    return tuple(found)


def encoding_notes(*paths: Path) -> list[str]:
    """A note for each text file whose encoding had to be guessed, as the commands print it."""
    return [
        f"{path.name}: {LEGACY_NOTE}"
        for path in paths
        if path.suffix.lower() not in WORKBOOK_SUFFIXES
        and path.stat().st_size <= MAX_SHEET_BYTES
        and text_and_encoding(path.read_bytes())[1] in LEGACY_ENCODINGS
    ]


def without_folder(message: str, folder: Path) -> str:
    """Students have no need to know where things are on the teacher's computer."""
    return re.sub(re.escape(str(folder)) + r"[/\\]?", "", message)
