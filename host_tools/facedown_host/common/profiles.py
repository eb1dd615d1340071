"""Board profiles: which pins a build uses, and whether a Pico can be wired that way."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt

from facedown_host.common.errors import UserError
from facedown_host.common.paths import BOARDS
from facedown_host.common.tomlfile import Section, read_toml, validate
from facedown_host.common.wording import suggestion

Profile = dict[str, Any]

FORMAT = 1
HEADER_PINS = (*range(23), 26, 27, 28)
RADIO_PINS = (23, 24, 25, 29)
PINS_IN = {"rows": 4, "columns": 3, "buttons": 8}


class _Display(Section):
    driver: Literal["ssd1306", "ssd1309", "sh1106"]
    bus: StrictInt | str
    sda: int
    scl: int
    khz: Annotated[int, Field(ge=50, le=1000)]
    rotation: int


class _Pad(Section):
    rows: list[int] | None = None
    columns: list[int] | None = None
    buttons: list[int] | None = None


class _Pads(Section):
    a: _Pad
    b: _Pad


class _PrivateDisplays(Section):
    a: _Display
    b: _Display


class _Profile(Section):
    format: Annotated[int, Field(ge=1)]
    id: str
    title: Annotated[str, Field(min_length=1, max_length=60)]
    piezo: int | None = None
    display: _Display
    pad: _Pads
    private: _PrivateDisplays | None = None


def built_in_boards() -> list[str]:
    return sorted(path.stem for path in BOARDS.glob("*.toml"))


def load_profile(board: str) -> Profile:
    """A built-in board by id, or a profile file, as the data that the firmware reads."""
    if board.lower().endswith(".toml"):
        path = Path(board)
    elif board in (known := built_in_boards()):
        path = BOARDS / f"{board}.toml"
    else:
        raise UserError(
            f"there is no board called {board}.{suggestion(board, known)} "
            f"Use {', '.join(known)} or a profile file whose name ends in .toml."
        )
    profile = read_toml(path)
    if isinstance(profile.get("format"), int) and profile["format"] > FORMAT:
        raise UserError(
            f"{path}: this profile has format {profile['format']}, and this Facedown reads "
            f"format {FORMAT}. Update Facedown."
        )
    validate(_Profile, profile, path)
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", profile["id"]):
        raise UserError(f"{path}: id: use up to 32 lower-case letters, digits, - and _.")
    for check in (_pad_faults, _pin_faults, _display_faults):
        if faults := list(check(profile)):
            raise UserError("\n".join(f"{path}: {fault}" for fault in faults))
    return profile


def displays(profile: Profile) -> dict[str, dict[str, Any]]:
    """Every display's settings, by the name of its table in the file."""
    private = {f"private.{seat}": shown for seat, shown in profile.get("private", {}).items()}
    return {"display": profile["display"], **private}


def _used_pins(profile: Profile) -> Iterator[tuple[str, int]]:
    for name, display in displays(profile).items():
        yield from ((f"{name}.{line}", display[line]) for line in ("sda", "scl"))
    for seat, pad in profile["pad"].items():
        yield from ((f"pad.{seat}.{key}", pin) for key, pins in pad.items() for pin in pins)
    if "piezo" in profile:
        yield "piezo", profile["piezo"]


def _pad_faults(profile: Profile) -> Iterator[str]:
    pads = profile["pad"]
    for seat, pad in pads.items():
        if set(pad) not in ({"rows", "columns"}, {"buttons"}):
            yield f"pad.{seat}: give either rows and columns (a keypad), or buttons."
        for key, pins in pad.items():
            if len(pins) != PINS_IN[key]:
                yield f"pad.{seat}.{key}: list {PINS_IN[key]} pins (found {len(pins)})."
    if ("buttons" in pads["a"]) != ("buttons" in pads["b"]):
        yield "pad.b: the players share one key legend, so make both pads keypads or both buttons."


def _pin_faults(profile: Profile) -> Iterator[str]:
    used = list(_used_pins(profile))
    free = sorted(set(HEADER_PINS) - {pin for _, pin in used})
    advice = f"Free pins: {_listed(free)}." if free else "No pin is free: leave out the piezo."
    users: dict[int, str] = {}
    for key, pin in used:
        if pin in RADIO_PINS:
            yield (
                f"{key}: GP{pin} is reserved for the radio on a Pico W, and is not on any "
                f"Pico's header. {advice}"
            )
        elif pin not in HEADER_PINS:
            yield f"{key}: a Pico has no GP{pin}. Give GP numbers, not header positions. {advice}"
        elif pin in users:
            yield f"{key}: GP{pin} is already used by {users[pin]}. {advice}"
        users.setdefault(pin, key)


def _display_faults(profile: Profile) -> Iterator[str]:
    users: dict[int, str] = {}
    for name, display in displays(profile).items():
        if display["rotation"] not in (0, 180):
            yield f"{name}.rotation: should be 0 or 180 (found {display['rotation']})."
        bus = display["bus"]
        if bus == "soft":
            continue
        if bus not in (0, 1):
            yield f'{name}.bus: should be 0, 1 or "soft" (found {bus!r}).'
            continue
        if bus in users:
            yield (
                f"{name}.bus: bus {bus} already carries {users[bus]}, and displays share one "
                'address. Use the other bus, or bus = "soft".'
            )
            continue
        users[bus] = name
        # The chip repeats SDA 0, SCL 0, SDA 1, SCL 1 along its pins.
        for line, place in (("sda", 2 * bus), ("scl", 2 * bus + 1)):
            able = [pin for pin in HEADER_PINS if pin % 4 == place]
            if display[line] not in able:
                yield (
                    f"{name}.{line}: GP{display[line]} cannot be {line.upper()} of I2C bus {bus}. "
                    f'Use one of {_listed(able)}, or bus = "soft".'
                )


def _listed(pins: list[int]) -> str:
    return ", ".join(map(str, pins))
