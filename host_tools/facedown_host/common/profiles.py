"""Board profiles: which pins a build uses, and whether a Pico can be wired that way."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Generic, Literal, NotRequired, TypeVar, cast

from pydantic import Field, with_config
from typing_extensions import TypedDict  # pydantic takes typing's only from Python 3.12

from facedown.drivers.pads import ButtonPad, MatrixPad
from facedown_host.common.errors import UserError
from facedown_host.common.paths import BOARDS
from facedown_host.common.tomlfile import Section, read_toml, validate
from facedown_host.common.wording import suggestion

Wiring = TypeVar("Wiring")

FORMAT = 1
HEADER_PINS = (*range(23), 26, 27, 28)
RADIO_PINS = (23, 24, 25, 29)
PINS_IN = {"rows": 4, "columns": 3, "buttons": 8}


class DisplayWiring(TypedDict):
    driver: Literal["ssd1306", "ssd1309", "sh1106"]
    bus: int | str
    sda: int
    scl: int
    khz: Annotated[int, Field(ge=50, le=1000)]
    rotation: int
    reset: NotRequired[int]


class PadWiring(TypedDict, total=False):
    rows: list[int]
    columns: list[int]
    buttons: list[int]


class _PerSeat(TypedDict, Generic[Wiring]):
    a: Wiring
    b: Wiring


@with_config(Section.model_config)
class Profile(TypedDict):
    """A plain dict, since it goes into the device's manifest as it is."""

    format: Annotated[int, Field(ge=1)]
    id: str
    title: Annotated[str, Field(min_length=1, max_length=60)]
    piezo: NotRequired[int]
    display: DisplayWiring
    pad: _PerSeat[PadWiring]
    private: NotRequired[_PerSeat[DisplayWiring]]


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
    data = read_toml(path)
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise UserError(
            f"{path}: this profile has format {data['format']}, and this Facedown reads "
            f"format {FORMAT}. Update Facedown."
        )
    validate(Profile, data, path)
    profile = cast(Profile, data)  # in the order in which it was written
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", profile["id"]):
        raise UserError(f"{path}: id: use up to 32 lower-case letters, digits, - and _.")
    for check in (_pad_faults, _pin_faults, _display_faults):
        if faults := list(check(profile)):
            raise UserError("\n".join(f"{path}: {fault}" for fault in faults))
    return profile


def displays(profile: Profile) -> dict[str, DisplayWiring]:
    """Every display, by its heading in the file."""
    own = profile.get("private")
    private = {"private.a": own["a"], "private.b": own["b"]} if own else {}
    return {"display": profile["display"], **private}


def pads(profile: Profile) -> dict[str, dict[str, list[int]]]:
    """Each seat's lists of pins, in a form that can be looped over."""
    return cast(dict[str, dict[str, list[int]]], profile["pad"])


def pad_digits(profile: Profile) -> int:
    """How many choices the board's pads have keys for."""
    return (ButtonPad if "buttons" in profile["pad"]["a"] else MatrixPad).digits


def _used_pins(profile: Profile) -> Iterator[tuple[str, int]]:
    for name, display in displays(profile).items():
        yield from ((f"{name}.sda", display["sda"]), (f"{name}.scl", display["scl"]))
        if "reset" in display:
            yield f"{name}.reset", display["reset"]
    for seat, pad in pads(profile).items():
        yield from ((f"pad.{seat}.{key}", pin) for key, pins in pad.items() for pin in pins)
    if "piezo" in profile:
        yield "piezo", profile["piezo"]


def _pad_faults(profile: Profile) -> Iterator[str]:
    for seat, pad in pads(profile).items():
        if set(pad) not in ({"rows", "columns"}, {"buttons"}):
            yield f"pad.{seat}: give either rows and columns (a keypad), or buttons."
        for key, pins in pad.items():
            if len(pins) != PINS_IN[key]:
                yield f"pad.{seat}.{key}: list {PINS_IN[key]} pins (found {len(pins)})."
    if ("buttons" in profile["pad"]["a"]) != ("buttons" in profile["pad"]["b"]):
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
    users: dict[int | str, str] = {}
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
        for line, place, wired in (("sda", 0, display["sda"]), ("scl", 1, display["scl"])):
            able = [pin for pin in HEADER_PINS if pin % 4 == 2 * int(bus) + place]
            if wired not in able:
                yield (
                    f"{name}.{line}: GP{wired} cannot be {line.upper()} of I2C bus {bus}. "
                    f'Use one of {_listed(able)}, or bus = "soft".'
                )


def _listed(pins: list[int]) -> str:
    return ", ".join(map(str, pins))
