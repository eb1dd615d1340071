"""Installing and upgrading. The new goes in beside the old, and the manifest switches over."""

import contextlib
import itertools
import math
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from facedown import VERSION
from facedown.store.editions import EDITION_FORMAT, EDITIONS, read_edition
from facedown.store.files import BLOCK, CRASH
from facedown.store.log import UPGRADE_BLOCKS
from facedown.store.manifest import MANIFEST, MANIFEST_FORMAT, Entry
from facedown_host.common.errors import UserError
from facedown_host.common.paths import MAIN_PY
from facedown_host.common.profiles import Profile, load_profile, pad_digits
from facedown_host.compiler import bundle
from facedown_host.compiler.builtin import BUILTIN, USER, builtin_editions
from facedown_host.device.device import Device, NotInstalled, entry_id
from facedown_host.device.link import Link
from facedown_host.device.storage import INCOMING, Folder
from facedown_host.device.transfer import Progress, drop_unused, edition_path, lacking, send
from facedown_host.model.game import Game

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
    with_games: bool = True,
) -> str:
    """Keeps logs, settings and the user's games, and the board unless `profile` is given.

    Returns what happened, in a phrase.
    """
    storage = device.storage
    if isinstance(storage, Link):
        check_micropython(storage.micropython)
    present = storage.list()
    old: dict[str, Any] = {}
    try:
        old = device.manifest.header
        entries = device.entries
    except NotInstalled:
        entries = _salvage(device) if MANIFEST in present else []
        if MANIFEST in present:
            lost = "the menu" if old else "the board and the menu"
            warn(f"the list of games was damaged and is rebuilt. Check {lost}.")
    header: dict[str, Any] = {"study": None, **old, "format": MANIFEST_FORMAT, "version": VERSION}
    header["board"] = profile or old.get("board") or load_profile(DEFAULT_BOARD)
    rewired = bool(old) and header["board"] != old["board"]
    if rewired:
        _check_user_games(device, entries, header["board"])

    files: dict[str, bytes] = {}
    if with_games:
        entries, files = _with_builtins(entries, set(old.get("removed", ())), header["study"])
    if with_games and old.get("format") == 1:
        entries, remade = _with_user_games_remade(device, entries)
        files |= remade
    header["firmware"] = ""
    if with_firmware:
        header["firmware"], code = bundle.build_bundle()
        files |= code
        _keep_foreign_main(device, warn)
    firmwares = {name for name in present if name.startswith(FIRMWARE_PREFIX)}
    # What an interrupted command left behind goes first, to make room.
    storage.remove([INCOMING, *sorted(firmwares - {old.get("firmware"), header["firmware"]})])
    files = lacking(storage, files)
    if old and with_games and not _has_room(device, files):
        # New firmware plays old games, so it can go in alone, and free the old one's room for them.
        install(device, None, progress, with_firmware=with_firmware, with_games=False)
        files = lacking(storage, files)
    send(storage, files, progress)
    if rewired:  # what was learnt about the old wiring must not be laid over the new
        device.change_settings({"confirmed": "", "driver": None, "rotation": None, "pads": None})

    device.commit(header, entries)

    if with_firmware:
        stub = lacking(storage, {MAIN: MAIN_PY.read_bytes()})
        send(storage, stub)
        files |= stub
    if superseded := sorted(firmwares - {header["firmware"]}):
        storage.remove([CRASH, *superseded])
    drop_unused(device)
    what = f"{VERSION} for the {header['board']['id']} board, with {len(entries)} games"
    if not old:
        return f"installed {what}"
    return f"updated to {what}" if files or header != old else f"already has {what}"


def check_micropython(version: tuple[int, ...]) -> None:
    if version < OLDEST_MICROPYTHON:
        found, needed = (".".join(map(str, v)) for v in (version, OLDEST_MICROPYTHON))
        raise UserError(
            f"MicroPython {found} is too old: Facedown needs {needed} or later. "
            "`facedown uf2`, without --micropython, writes a file that has both."
        )


def _has_room(device: Device, files: dict[str, bytes]) -> bool:
    space = device.storage.space() if files else None
    needed = sum(len(data) // BLOCK + 1 for data in files.values())
    return not space or needed + _MARGIN_BLOCKS <= space.free


def _with_builtins(
    entries: list[Entry], removed: set[str], study: dict[str, Any] | None
) -> tuple[list[Entry], dict[str, bytes]]:
    """The menu with this version's built-in games in it, and their files.

    One that is part of a study stays as it is, like the label sets that it is compared with.
    """
    arms = study["editions"] if study else ()
    staying = [entry for entry in entries if entry.origin != BUILTIN or entry.edition in arms]
    replaced = set(map(entry_id, staying))
    wanted = [pair for pair in builtin_editions() if entry_id(pair[0]) not in removed | replaced]
    fresh = {entry_id(entry): entry for entry, _ in wanted}
    kept = [e if e in staying else fresh.pop(entry_id(e), None) for e in entries]
    files = {edition_path(entry.edition): data for entry, data in wanted}
    return [*filter(None, kept), *fresh.values()], files


def _with_user_games_remade(
    device: Device, entries: list[Entry]
) -> tuple[list[Entry], dict[str, bytes]]:
    """The menu with the user's games in this version's format, and their files.

    One that is in the study, or finds no room, stays as it is, and can still be played.
    """
    from facedown_host.compiler.upgrade import upgraded

    space = device.storage.space()
    room = space.free - UPGRADE_BLOCKS if space else math.inf
    menu, files = list(entries), {}
    for place, entry in enumerate(entries):
        is_wanted = entry.origin == USER and entry.edition not in device.study and room > 0
        stored = _stored_edition(device, entry.edition) if is_wanted else None
        if stored and stored["format"] < EDITION_FORMAT:
            with contextlib.suppress(UserError):
                fresh = upgraded(stored, entry.edition)
                room -= len(fresh.data) // BLOCK + 1
                if room >= 0:
                    menu[place], files[edition_path(fresh.name)] = fresh.entry(USER), fresh.data
    return menu, files


def _stored_edition(device: Device, name: str) -> dict[str, Any] | None:
    try:
        return read_edition(name, device.storage.read(edition_path(name)) or b"")
    except ValueError:
        return None


def _salvage(device: Device) -> list[Entry]:
    """The user's games, from their files.

    Of two versions of one game, the newer is the one that the damaged manifest still names.
    """
    remains = device.storage.read(MANIFEST) or b""
    shipped = {entry_id(entry) for entry, _ in builtin_editions()}
    versions: dict[str, list[Entry]] = {}
    for name in sorted(device.storage.list(EDITIONS), key=lambda name: remains.find(name.encode())):
        if edition := _stored_edition(device, name):
            title, hint = (
                " ".join(edition["text"].get(k, "").split()) for k in ("title", "about.hint")
            )
            entry = Entry(name, edition["id"], edition["labels"], USER, title, hint)
            versions.setdefault(entry_id(entry), []).append(entry)
    found = []
    for game, same in versions.items():
        listed = [entry for entry in same if f"\n{entry.line()}".encode() in remains]
        # Unlisted, a file with a built-in game's id is most likely that game from an older release.
        found += listed or (same if len(same) == 1 and game not in shipped else [])
    return found


def _check_user_games(device: Device, entries: list[Entry], profile: Profile) -> None:
    digits = pad_digits(profile)
    if digits >= pad_digits(device.manifest.header["board"]):
        return
    for entry in entries:
        edition = _stored_edition(device, entry.edition) if entry.origin == USER else None
        if edition and Game.from_edition(edition, entry.edition).rules.most_choices > digits:
            raise UserError(
                f"{entry_id(entry)} has more choices than the {digits} keys of the "
                f"{profile['id']} board. First run `facedown remove {entry_id(entry)}`."
            )


def _keep_foreign_main(device: Device, warn: Callable[[str], None]) -> None:
    theirs = device.storage.read(MAIN)
    if not theirs or OUR_MAIN in theirs:
        return
    names = (f"main-old{number if number > 1 else ''}.py" for number in itertools.count(1))
    copy = next(name for name in names if device.storage.read(name) in (None, theirs))
    warn(f"{MAIN} belongs to another program and will be replaced. It is kept there as {copy}.")
    device.storage.write(copy, theirs)
