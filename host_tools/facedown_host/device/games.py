"""What becomes of a device's games in an install: which are added, remade, rescued or refused."""

import contextlib
import math
from typing import Any

from facedown.store.editions import EDITION_FORMAT, EDITIONS
from facedown.store.log import UPGRADE_BLOCKS
from facedown.store.manifest import MANIFEST, Entry
from facedown_host.common.errors import UserError
from facedown_host.common.profiles import Profile, pad_digits
from facedown_host.compiler.builtin import BUILTIN, USER, builtin_editions
from facedown_host.device.device import Device, entry_id
from facedown_host.device.storage import blocks_for
from facedown_host.device.transfer import edition_path
from facedown_host.model.editions import read_edition
from facedown_host.model.game import Game


def with_builtins(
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


def with_user_games_remade(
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
                room -= blocks_for([fresh.data])
                if room >= 0:
                    menu[place], files[edition_path(fresh.name)] = fresh.entry(USER), fresh.data
    return menu, files


def _stored_edition(device: Device, name: str) -> dict[str, Any] | None:
    try:
        return read_edition(name, device.storage.read(edition_path(name)) or b"")
    except ValueError:
        return None


def salvage(device: Device) -> list[Entry]:
    """Rebuild the menu's entries for the user's games from their files.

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


def check_user_games(device: Device, entries: list[Entry], profile: Profile) -> None:
    """Refuse a change to a board whose pads have too few keys for one of the user's games."""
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
