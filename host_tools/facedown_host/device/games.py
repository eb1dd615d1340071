"""What becomes of a device's games in an install: which are added, remade, rescued or refused."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from facedown.store.editions import EDITION_FORMAT, EDITIONS
from facedown.store.manifest import MANIFEST, Entry
from facedown_host.common.errors import UserError
from facedown_host.common.profiles import Profile, pad_digits
from facedown_host.compiler.builtin import BUILTIN, USER, builtin_editions
from facedown_host.device.device import Device, entry_id
from facedown_host.device.transfer import edition_path
from facedown_host.model.editions import read_edition
from facedown_host.model.game import Game

if TYPE_CHECKING:
    from facedown_host.compiler.edition import Edition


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


def remade(device: Device, names: Iterable[str]) -> "dict[str, Edition]":
    """Those of these editions that are in an older format, by name, each made again in this one."""
    from facedown_host.compiler.upgrade import upgraded

    stored = {name: _stored_edition(device, name) for name in dict.fromkeys(names)}
    return {
        name: upgraded(edition, name)
        for name, edition in stored.items()
        if edition and edition["format"] < EDITION_FORMAT
    }


def _stored_edition(device: Device, name: str) -> dict[str, Any] | None:
    try:
        return read_edition(name, device.storage.read(edition_path(name)) or b"")
    except ValueError:
        return None


def salvage(device: Device) -> list[Entry]:
    """Rebuild the menu's entries for the user's games from their files.

    Of two versions of one game, the newer is the one that the damaged manifest still names.
    """
    from facedown_host.compiler.edition import menu_entry

    remains = device.storage.read(MANIFEST) or b""
    shipped = {entry_id(entry) for entry, _ in builtin_editions()}
    formats: dict[str, int] = {}
    versions: dict[str, list[Entry]] = {}
    for name in sorted(device.storage.list(EDITIONS), key=lambda name: remains.find(name.encode())):
        if edition := _stored_edition(device, name):
            entry = menu_entry(name, Game.from_edition(edition, name), USER)
            versions.setdefault(entry_id(entry), []).append(entry)
            formats[name] = edition["format"]
    found = []
    for game, same in versions.items():
        listed = [entry for entry in same if _names(entry) in remains]
        same = [entry for entry in same if formats[entry.edition] == EDITION_FORMAT] or same
        # Unlisted, a file with a built-in game's id is most likely that game from an older release.
        found += listed or (same if len(same) == 1 and game not in shipped else [])
    return found


def _names(entry: Entry) -> bytes:
    return "\t".join((f"\n{entry.edition}", entry.game, entry.labels, entry.origin)).encode()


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
