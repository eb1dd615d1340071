"""Changing which games a device offers."""

import secrets
from collections.abc import Sequence

from facedown.store.log import UPGRADE_BLOCKS
from facedown_host.common.errors import UserError
from facedown_host.common.profiles import pad_digits
from facedown_host.common.wording import suggestion
from facedown_host.compiler.builtin import BUILTIN, USER, builtin_editions
from facedown_host.compiler.device_limits import too_few_keys
from facedown_host.compiler.edition import Edition
from facedown_host.device.device import Device, entry_id
from facedown_host.device.install import install
from facedown_host.device.storage import StorageFull, blocks_for
from facedown_host.device.transfer import Progress, drop_unused, edition_path, lacking, send


def flash(
    device: Device,
    editions: Sequence[Edition],
    study: bool = False,
    progress: Progress | None = None,
) -> str:
    """Put `editions` at the top of the menu, in place of any with the same ids.

    With `study` they become its arms; without, any study ends. Returns what happened, in a phrase.
    """
    done = _upgrade_if_old(device, progress)
    header = dict(device.manifest.header)
    for edition in editions:
        if reason := too_few_keys(edition.game, pad_digits(header["board"])):
            raise UserError(f"{edition.game.source}: {reason}")
    entries = [edition.entry(_origin(edition)) for edition in editions]
    ids = [entry_id(entry) for entry in entries]
    if twice := next((name for name in ids if ids.count(name) > 1), None):
        raise UserError(f"two of the files have the id {twice}. Rename one.")

    files = lacking(device.storage, {edition_path(e.name): e.data for e in editions})
    space = device.storage.space() if files else None
    if space and space.free - blocks_for(files.values()) < UPGRADE_BLOCKS:
        raise StorageFull
    send(device.storage, files, progress)

    old_study = device.study
    replaced = [entry.edition for entry in device.entries if entry_id(entry) in ids]
    own = {entry_id(entry) for entry in entries if entry.origin == USER}
    hidden = [entry_id(e) for e in device.entries if e.origin == BUILTIN and entry_id(e) in own]
    arms = [edition.name for edition in editions]
    # A new id each time, so that flashing again restarts a study that was left on the device.
    header["study"] = {"id": secrets.token_hex(4), "editions": arms} if study else None
    header["removed"] = [name for name in header.get("removed", ()) if name not in ids]
    device.commit(header, entries + [e for e in device.entries if entry_id(e) not in ids])
    drop_unused(device, replaced + old_study)

    if study:
        return f"{done}started a study of {', '.join(ids)}"
    note = f", in place of the built-in {', '.join(hidden)}" if hidden else ""
    return f"{done}flashed {', '.join(ids)}{note}" + (" and ended the study" if old_study else "")


def _upgrade_if_old(device: Device, progress: Progress | None = None) -> str:
    """Only this release's manifest is written, which older firmware cannot read."""
    if not device.needs_upgrade:
        return ""
    install(device, progress=progress, with_firmware=bool(device.manifest.header["firmware"]))
    return "updated Facedown, and "


def _origin(edition: Edition) -> str:
    """A built-in game that is flashed back unchanged follows upgrades again."""
    return BUILTIN if any(edition.data == data for _, data in builtin_editions()) else USER


def remove(device: Device, names: Sequence[str]) -> str:
    """Take games or label sets off the menu. The log keeps their plays."""
    unwanted = list(dict.fromkeys(_find(device, name) for name in names))
    for entry in device.entries:
        if entry_id(entry) in unwanted and entry.edition in device.study:
            raise UserError(
                f"{entry_id(entry)} is part of the study. End that with "
                "`facedown config --no-study` first."
            )
    if len(unwanted) == len(device.entries):
        raise UserError("that would leave the device without a game. Flash another one first.")
    done = _upgrade_if_old(device)
    kept = [entry for entry in device.entries if entry_id(entry) not in unwanted]
    shipped = {entry_id(entry) for entry, _ in builtin_editions()}
    # Remembered, so that an upgrade does not bring a built-in game back.
    removed = {*device.manifest.header.get("removed", ()), *(set(unwanted) & shipped)}
    device.commit(device.manifest.header | {"removed": sorted(removed)}, kept)
    drop_unused(device)
    return f"{done}removed {', '.join(unwanted)}"


def _find(device: Device, name: str) -> str:
    """The full id that `name` stands for: a label set may be named without its game."""
    ids = [entry_id(entry) for entry in device.entries]
    matches = [name] if name in ids else [full for full in ids if full.endswith(f":{name}")]
    if len(matches) > 1:
        raise UserError(f"several games have the label set {name}. Say {' or '.join(matches)}.")
    if not matches:
        hint = suggestion(name, ids) or " `facedown devices` lists what it has."
        raise UserError(f"this device has no game called {name}.{hint}")
    return matches[0]


def end_study(device: Device) -> None:
    _upgrade_if_old(device)
    arms = device.study
    device.commit(device.manifest.header | {"study": None}, device.entries)
    drop_unused(device, arms)
