"""Filling the folder that a simulator has for its flash."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from facedown.store.editions import EDITIONS
from facedown.store.manifest import MANIFEST, MANIFEST_FORMAT, Manifest
from facedown.store.settings import SETTINGS, encode_settings
from facedown_host.common.profiles import load_profile
from facedown_host.compiler.edition import Edition


def make_storage(
    folder: Path, editions: Sequence[Edition], board: str = "keypad", **settings: Any
) -> Path:
    """Make `folder` the storage of a device that has just these games."""
    (folder / EDITIONS).mkdir(parents=True, exist_ok=True)
    for edition in editions:
        (folder / EDITIONS / edition.name).write_bytes(edition.data)
    profile = load_profile(board)
    header = {"format": MANIFEST_FORMAT, "board": profile, "study": None}
    lines = [edition.entry("user").line() for edition in editions]
    (folder / MANIFEST).write_bytes(Manifest(header, lines).encode())
    (folder / SETTINGS).write_bytes(encode_settings({"confirmed": profile["id"]} | settings))
    return folder
