"""Installing and upgrading. The new goes in beside the old, and the manifest switches over."""

import contextlib
import itertools
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from facedown import VERSION
from facedown.store.files import CRASH
from facedown.store.manifest import MANIFEST, MANIFEST_FORMAT, Entry
from facedown_host.common.errors import UserError
from facedown_host.common.paths import MAIN_PY
from facedown_host.common.profiles import Profile, load_profile
from facedown_host.compiler import bundle
from facedown_host.device import games
from facedown_host.device.device import Device, NotInstalled, entry_id
from facedown_host.device.link import Link
from facedown_host.device.storage import INCOMING, Folder, blocks_for
from facedown_host.device.transfer import Progress, drop_unused, edition_path, lacking, send

DEFAULT_BOARD = "keypad"
OLDEST_MICROPYTHON = (1, 24)
MAIN = "main.py"
FIRMWARE_PREFIX = "fw-"
_MARGIN_BLOCKS = 6  # for a folder, the manifest, and files that just spill into another block
OUR_MAIN = b"facedown.pico"  # every version of our main.py contains this


def prepare_folder(folder: Path, profile: Profile | None = None) -> None:
    """Make or refresh the simulator's storage. Without a profile it keeps the one it has."""
    device = Device(str(folder), Folder(folder))
    install(device, profile, with_firmware=False)
    with contextlib.suppress(UserError):  # the firmware copes with settings of a newer format
        device.change_settings({"confirmed": device.manifest.header["board"]["id"]})


def fresh_files(profile: Profile) -> dict[str, bytes]:
    """Every file of a new device, by path."""
    with tempfile.TemporaryDirectory() as name:
        install(Device(name, Folder(Path(name))), profile)
        files = sorted(path for path in Path(name).rglob("*") if path.is_file())
        return {path.relative_to(name).as_posix(): path.read_bytes() for path in files}


def install(
    device: Device,
    profile: Profile | None = None,
    progress: Progress | None = None,
    warn: Callable[[str], None] = lambda _: None,
    with_firmware: bool = True,
) -> str:
    """Keeps logs, settings and the user's games, and the board unless `profile` is given.

    Returns what happened, in a phrase.
    """
    storage = device.storage
    if isinstance(storage, Link):
        check_micropython(storage.micropython)
    old, old_entries = _installed(device, warn)
    header: dict[str, Any] = {"study": None, **old, "format": MANIFEST_FORMAT, "version": VERSION}
    header.pop("upgrading", None)
    header["board"] = profile or old.get("board") or load_profile(DEFAULT_BOARD)
    rewired = bool(old) and header["board"] != old["board"]
    if rewired:
        games.check_user_games(device, old_entries, header["board"])

    entries, files = games.with_builtins(old_entries, set(old.get("removed", ())), header["study"])
    header["firmware"], code = bundle.build_bundle() if with_firmware else ("", {})
    if with_firmware:
        _keep_foreign_main(device, warn)
    # What an interrupted command left behind goes first, to make room.
    storage.remove([INCOMING, *_firmwares(device, but=(old.get("firmware"), header["firmware"]))])
    if old_entries and (not old or device.needs_upgrade or not device.manifest.intact):
        entries, in_use, others = _in_this_format(device, header, entries, files)
        code, files = code | in_use, files | others
    missing = lacking(storage, code | files)
    if old and not _has_room(device, missing):
        # The firmware goes in first, and then each game, so that each frees its old copy's room.
        send(storage, {path: missing[path] for path in code if path in missing}, progress)
        _change_games_in_turn(device, header | {"board": old["board"]}, old_entries, entries, files)
        missing = lacking(storage, files)
    send(storage, missing, progress)
    if rewired:  # what was learnt about the old wiring must not be laid over the new
        device.change_settings({"confirmed": "", "driver": None, "rotation": None, "pads": None})
    new_stub = _switch_over(device, header, entries)

    what = f"{VERSION} for the {header['board']['id']} board, with {len(entries)} games"
    if not old:
        return f"installed {what}"
    return f"updated to {what}" if missing or new_stub or header != old else f"already has {what}"


def _installed(device: Device, warn: Callable[[str], None]) -> tuple[dict[str, Any], list[Entry]]:
    """The manifest's first line and its menu, as far as there are any or they can be rescued."""
    header: dict[str, Any] = {}
    try:
        header = device.manifest.header
        return header, device.entries
    except NotInstalled:
        if MANIFEST not in device.storage.list():
            return {}, []
    lost = "the menu" if header else "the board and the menu"
    warn(f"the list of games was damaged and is rebuilt. Check {lost}.")
    return header, games.salvage(device)


def _in_this_format(
    device: Device, header: dict[str, Any], entries: list[Entry], builtins: dict[str, bytes]
) -> tuple[list[Entry], dict[str, bytes], dict[str, bytes]]:
    """Remake an older release's editions, and point `header` at those that are in use.

    Gives the menu, the files of the study and the play in progress, and the other new files.
    """
    study = header["study"]
    in_use = [*device.playing, *(study["editions"] if study else ())]
    listed = [entry.edition for entry in entries if edition_path(entry.edition) not in builtins]
    fresh = games.remade(device, in_use + listed)
    # A record and a study's progress keep the old names, so the one rename moves them over too.
    names = {name: fresh[name].name for name in in_use if name in fresh}
    if names:
        header["remade"] = header.get("remade", {}) | names
    if study:
        header["study"] = study | {"editions": [names.get(arm, arm) for arm in study["editions"]]}
    files = {name: (edition_path(new.name), new.data) for name, new in fresh.items()}
    return (
        [fresh[e.edition].entry(e.origin) if e.edition in fresh else e for e in entries],
        dict(files[name] for name in names),
        dict(files.values()),
    )


def _change_games_in_turn(
    device: Device,
    header: dict[str, Any],
    old: list[Entry],
    new: list[Entry],
    files: dict[str, bytes],
) -> None:
    header = header | {"upgrading": True}
    menu = {entry_id(entry): entry for entry in old}
    _switch_over(device, header, old)
    for entry in new:
        path, replaced = edition_path(entry.edition), menu.get(entry_id(entry))
        if replaced and replaced.edition != entry.edition:
            send(device.storage, lacking(device.storage, {path: files[path]}))
            menu[entry_id(entry)] = entry
            device.commit(header, list(menu.values()))
            drop_unused(device, [replaced.edition])


def _switch_over(device: Device, header: dict[str, Any], entries: list[Entry]) -> bool:
    """Commit, and delete what is no longer needed. Returns whether main.py had to be written."""
    storage = device.storage
    device.commit(header, entries)
    stub = lacking(storage, {MAIN: MAIN_PY.read_bytes()}) if header["firmware"] else {}
    send(storage, stub)
    if superseded := _firmwares(device, but=(header["firmware"],)):
        storage.remove([CRASH, *superseded])
    drop_unused(device)
    return bool(stub)


def _firmwares(device: Device, but: tuple[str | None, ...]) -> list[str]:
    names = sorted(device.storage.list())
    return [name for name in names if name.startswith(FIRMWARE_PREFIX) and name not in but]


def check_micropython(version: tuple[int, ...]) -> None:
    if version < OLDEST_MICROPYTHON:
        found, needed = (".".join(map(str, v)) for v in (version, OLDEST_MICROPYTHON))
        raise UserError(
            f"MicroPython {found} is too old: Facedown needs {needed} or later. "
            "`facedown uf2`, without --micropython, writes a file that has both."
        )


def _has_room(device: Device, files: dict[str, bytes]) -> bool:
    space = device.storage.space() if files else None
    return not space or blocks_for(files.values()) + _MARGIN_BLOCKS <= space.free


def _keep_foreign_main(device: Device, warn: Callable[[str], None]) -> None:
    theirs = device.storage.read(MAIN)
    if not theirs or OUR_MAIN in theirs:
        return
    names = (f"main-old{number if number > 1 else ''}.py" for number in itertools.count(1))
    copy = next(name for name in names if device.storage.read(name) in (None, theirs))
    warn(f"{MAIN} belongs to another program and will be replaced. It is kept there as {copy}.")
    device.storage.write(copy, theirs)
