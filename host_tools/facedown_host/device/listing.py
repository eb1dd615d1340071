"""For `devices` and `config`: what a device has and how it is set, as data and in words."""

from collections.abc import Sequence
from typing import Any

from facedown_host.device.device import Device, NotInstalled, entry_id, screen_name
from facedown_host.device.menu import end_study


def inventory(device: Device) -> dict[str, Any]:
    try:
        header = device.manifest.header
    except NotInstalled:
        return {"version": None, "board": None, "study": [], "games": []}
    return {
        "serial": device.serial or None,
        "version": header["version"],
        "board": header["board"]["id"],
        "study": _study_ids(device),
        "games": [
            {"id": entry_id(entry), "title": entry.title, "origin": entry.origin}
            for entry in device.entries
        ],
    }


def inventory_text(found: dict[str, Any], with_games: bool) -> str:
    if not found["version"]:
        return "a Pico without a working Facedown. Run `facedown install`."
    games = found["games"]
    lines = [f"Facedown {found['version']}, {found['board']} board, {len(games)} games"]
    if found["serial"]:
        lines[0] += f", serial number {found['serial']}"
    if found["study"]:
        lines[0] += f", in a study of {', '.join(found['study'])}"
    if with_games:
        width = max((len(game["id"]) for game in games), default=0)
        lines += [f"  {game['id']:{width}}  {game['origin']:7}  {game['title']}" for game in games]
    return "\n".join(lines)


def numbered_names(name: str, ports: Sequence[str]) -> dict[str, str]:
    """A name for the device on each port: `Table 1`, `Table 2` and so on if there are several."""
    numbered = len(ports) > 1 and name.strip()
    return {p: screen_name(f"{name} {n}" if numbered else name) for n, p in enumerate(ports, 1)}


def configure(device: Device, changes: dict[str, Any], no_study: bool) -> dict[str, Any]:
    """Makes the changes and returns the settings, both by the names of `config`'s options."""
    board = device.manifest.header["board"]
    if "confirmed" in changes:
        changes = changes | {"confirmed": board["id"] if changes["confirmed"] else ""}
    if changes:
        device.change_settings(changes)
    if no_study:
        end_study(device)
    settings = device.settings
    shown = {key: settings[key] for key in ("seating", "sound", "brightness", "timer", "debrief")}
    for key in ("driver", "rotation"):
        shown[key] = board["display"][key] if settings[key] is None else settings[key]
    return shown | {"confirmed": settings["confirmed"] == board["id"], "study": _study_ids(device)}


def settings_text(settings: dict[str, Any]) -> str:
    def word(value: object) -> object:
        if isinstance(value, list):
            return " + ".join(value) or "none"
        return ("yes" if value else "no") if isinstance(value, bool) else value

    return ", ".join(f"{key} {word(value)}" for key, value in settings.items())


def _study_ids(device: Device) -> list[str]:
    """An arm that an upgrade has taken off the menu goes by its edition's name."""
    ids = {entry.edition: entry_id(entry) for entry in device.entries}
    return [ids.get(edition, edition) for edition in device.study]
