"""One device, opened: its storage, and the manifest and settings that are in it."""

import json
from functools import cached_property
from typing import Any

from facedown.store.files import DONE, PLAY
from facedown.store.manifest import MANIFEST, MANIFEST_FORMAT, Entry, Manifest, read_manifest
from facedown.store.record import read_records
from facedown.store.settings import NAME_LENGTH, SETTINGS, encode_settings, read_settings
from facedown_host.common.errors import UserError
from facedown_host.common.glyphs import drawable, undrawable
from facedown_host.device.storage import Storage

_DAMAGED = "the device's list of games is damaged. Run `facedown install` to rebuild it."


class NotInstalled(UserError):
    """There is no manifest, or none that can be read. Installing puts it right."""


class Device:
    def __init__(self, port: str, storage: Storage, serial: str = "") -> None:
        self.port = port
        self.storage = storage
        self.serial = serial  # its USB serial number, if it has one

    @cached_property
    def manifest(self) -> Manifest:
        data = self.storage.read(MANIFEST)
        if data is None:
            raise NotInstalled("Facedown is not on this device yet. Run `facedown install`.")
        _refuse_newer(data.partition(b"\n")[0], MANIFEST_FORMAT)
        try:
            manifest = _read_any_manifest(data)
            board = manifest.header["board"]
            _ = (board["id"], board["pad"], manifest.header["firmware"], manifest.header["version"])
        except (ValueError, KeyError, TypeError, RecursionError):
            raise NotInstalled(_DAMAGED) from None
        return manifest

    @property
    def entries(self) -> list[Entry]:
        """The menu. A damaged one is refused, since saving it again would hide the damage."""
        if not self.manifest.intact:
            raise NotInstalled(_DAMAGED)
        # Format 1 has no checksum, and shows damage only as a line of the wrong shape.
        return [entry for entry in self.manifest.entries() if entry.edition]

    @property
    def needs_upgrade(self) -> bool:
        """Whether its games may be in an older release's format."""
        header = self.manifest.header
        return header["format"] < MANIFEST_FORMAT or "upgrading" in header

    @property
    def playing(self) -> list[str]:
        """The edition that the play in progress cites, if there is one."""
        data = self.storage.read(PLAY) or b""
        return [] if data[:1] == DONE else [play.edition for play in read_records(data[1:])[0]]

    @property
    def study(self) -> list[str]:
        """The editions that are being compared, if any."""
        return list((self.manifest.header.get("study") or {}).get("editions", ()))

    def commit(self, header: dict[str, Any], entries: list[Entry]) -> None:
        """The one step that changes what a device runs and offers."""
        assert header["format"] == MANIFEST_FORMAT  # older firmware is upgraded first
        manifest = Manifest(header, [entry.line() for entry in entries])
        known = self.__dict__.get("manifest")
        if known is None or not known.intact or known.encode() != manifest.encode():
            self.storage.write(MANIFEST, manifest.encode())
        self.manifest = manifest

    @cached_property
    def stored_settings(self) -> bytes:
        return self.storage.read(SETTINGS) or b""

    @property
    def settings(self) -> dict[str, Any]:
        return read_settings(self.stored_settings)[0]

    def change_settings(self, changes: dict[str, Any]) -> None:
        _refuse_newer(self.stored_settings, read_settings(b"")[0]["format"])
        settings, damaged = read_settings(self.stored_settings)
        if damaged or settings | changes != settings:
            data = encode_settings(settings | changes)
            self.storage.write(SETTINGS, data)
            self.stored_settings = data

    @property
    def name(self) -> str:
        return str(self.settings["name"])


def entry_id(entry: Entry) -> str:
    """What a user calls a line of the menu."""
    return f"{entry.game}:{entry.labels}" if entry.labels else entry.game


def screen_name(name: str) -> str:
    """`name` as a device will show it."""
    name = " ".join(name.split())
    if missing := undrawable(name):
        raise UserError(
            f"the display cannot draw {' '.join(missing)}. Use a name in Latin letters."
        )
    name = drawable(name)
    if len(name) > NAME_LENGTH:
        raise UserError(f'the name "{name}" is over {NAME_LENGTH} characters. Shorten it.')
    return name


def _read_any_manifest(data: bytes) -> Manifest:
    """Format 2 differs from this one only in having fewer fields, and 1 has no checksum either."""
    first, _, menu = data.partition(b"\n")
    header = json.loads(first)
    if header["format"] == 1 and "checksum" not in header:
        data = Manifest(header, menu.decode(errors="replace").rstrip("\n").split("\n")).encode()
    return read_manifest(data, header["format"])


def _refuse_newer(data: bytes, known: int) -> None:
    try:
        newer = json.loads(data)["format"] > known
    except (ValueError, KeyError, TypeError, RecursionError):
        return
    if newer:
        raise UserError("this device was set up by a newer Facedown. Upgrade Facedown here.")
