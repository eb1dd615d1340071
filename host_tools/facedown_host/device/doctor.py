"""Looking a device over, without changing it."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from facedown import VERSION
from facedown.drivers.display import ADDRESSES
from facedown.store.files import BLOCK, CRASH, PLAY
from facedown.store.log import LOG, RESERVED_BLOCKS, WARNING_BLOCKS
from facedown.store.record import read_records
from facedown.store.settings import read_settings
from facedown_host.common.errors import UserError
from facedown_host.common.profiles import DisplayWiring, displays
from facedown_host.compiler.builtin import BUILTIN
from facedown_host.compiler.bundle import build_bundle, with_source_names
from facedown_host.device.device import Device, NotInstalled, entry_id
from facedown_host.device.install import MAIN, OUR_MAIN, check_micropython
from facedown_host.device.link import Link
from facedown_host.device.transfer import edition_path, lacking

OK, NOTE, FAULT = "ok", "note", "fault"

# Runs on the device. A scan always toggles the pins in software, so only a write tries the
# profile's own bus. This one is as long as a page, and all of it is the command to do nothing.
_PROBE = f"""\
import time
from machine import Pin,I2C,SoftI2C
def takes(bus,address):
 try:return bus.writeto(address,b'\\0'+b'\\xe3'*134)==135
 except OSError:return False
def probe(sda,scl,bus,khz,reset=None,**_):
 if reset is not None:
  for level in 0,1:Pin(reset,Pin.OUT,value=level);time.sleep_ms(5)
 pins=dict(sda=Pin(sda,Pin.IN,Pin.PULL_UP),scl=Pin(scl,Pin.IN,Pin.PULL_UP))
 time.sleep_ms(1)
 for line,pin in pins.items():
  if not pin():return line.upper(),[],[]
 found=SoftI2C(freq=100000,**pins).scan()
 address={ADDRESSES[0]} if {ADDRESSES[0]} in found else {ADDRESSES[1]}
 own=[] if bus=='soft' else [takes(I2C(bus,freq=khz*1000,**pins),address)]
 return '',found,own if own==[True] else own+[takes(SoftI2C(freq=khz*1000,**pins),address)]
"""


class Finding(NamedTuple):
    topic: str
    level: str
    text: str


def examine(device: Device) -> dict[str, list[dict[str, str]]]:
    """The findings, as `--json` gives them."""
    link = device.storage if isinstance(device.storage, Link) else None
    findings = [_micropython(link)] if link else []
    try:
        findings += _firmware(device, link)
        findings += _games(device)
        if link:
            findings += _displays(device, link)
    except NotInstalled as error:
        findings.append(Finding("firmware", FAULT, str(error)))
    findings += [_settings(device), *_space(device), *_log(device), _crash(device)]
    return {"findings": [finding._asdict() for finding in findings]}


def count_faults(examined: dict[str, list[dict[str, str]]]) -> int:
    return sum(finding["level"] == FAULT for finding in examined["findings"])


def findings_text(examined: dict[str, list[dict[str, str]]]) -> str:
    rows = ["  {level:5}  {topic:11}  {text}".format(**finding) for finding in examined["findings"]]
    verdict = "needs attention" if count_faults(examined) else "healthy"
    return "\n".join([verdict, *(row.replace("\n", "\n" + " " * 22) for row in rows)])


def _micropython(link: Link) -> Finding:
    try:
        check_micropython(link.micropython)
    except UserError as error:
        return Finding("MicroPython", FAULT, str(error))
    return Finding("MicroPython", OK, f"{'.'.join(map(str, link.micropython))} on {link.machine}")


def _firmware(device: Device, link: Link | None) -> list[Finding]:
    header = device.manifest.header
    about = f"Facedown {header['version']} for the {header['board']['id']} board"
    findings = [Finding("firmware", OK, about)]
    if not link:  # the simulator runs the source
        return findings
    folder, files = build_bundle()
    if header["firmware"] != folder:
        text = f"differs from this computer's {VERSION}, so its files were not checked"
        findings.append(Finding("firmware", NOTE, f"{text}. `facedown install` updates it."))
    else:
        findings += [
            Finding("firmware", FAULT, f"{path} is damaged or missing. Run `facedown install`.")
            for path in lacking(link, files)
        ]
    if OUR_MAIN not in (link.read(MAIN) or b""):
        text = f"{MAIN} does not start Facedown. Run `facedown install`."
        findings.append(Finding("firmware", FAULT, text))
    return findings


def _games(device: Device) -> list[Finding]:
    hashes = device.storage.sha256(edition_path(entry.edition) for entry in device.entries)
    faults = [
        f"{entry_id(entry)} is damaged or missing. "
        + ("Run `facedown install`." if entry.origin == BUILTIN else "Flash it again.")
        for entry in device.entries
        if not (hashes[edition_path(entry.edition)] or "").startswith(entry.edition)
    ]
    if lost := len(device.manifest.lines) - len(device.entries):
        faults.append(f"damaged lines in the menu: {lost}. Run `facedown install`.")
    sound = Finding("games", OK, f"{len(device.entries)}, all intact")
    return [Finding("games", FAULT, text) for text in faults] or [sound]


def _displays(device: Device, link: Link) -> Iterator[Finding]:
    for name, wiring in displays(device.manifest.header["board"]).items():
        yield Finding(name, *_display(link, wiring))


def _display(link: Link, wiring: DisplayWiring) -> tuple[str, str]:
    """Its finding's level and text. The firmware plays no part, since it may be damaged."""
    pins = f"(SDA GP{wiring['sda']}, SCL GP{wiring['scl']})"
    low, found, writes = link.evaluate("probe(**wiring)", f"wiring={dict(wiring)!r}\n{_PROBE}")
    heard = ", ".join(f"0x{address:02X}" for address in found)
    if low:
        return FAULT, f"{low} is held low {pins}. Look for a short to ground."
    if not set(found) & set(ADDRESSES):
        what = f"only {heard} answers, not 0x3C or 0x3D" if found else "nothing answers"
        advice = "Check its four wires, and that SDA and SCL are not swapped."
        if "reset" not in wiring:
            advice += " If it has a RES pin, wire that too, and give it as `reset` in the profile."
        return FAULT, f"{what} {pins}. {advice}"
    if not writes[-1]:
        return FAULT, f"answers at {heard} {pins}, but takes no data. Try a lower khz."
    if not writes[0]:
        return NOTE, (
            f"answers at {heard} {pins}, but fails on I2C bus {wiring['bus']}. Up-to-date firmware "
            'then drives it in software, more slowly. Try shorter wires, or set bus = "soft".'
        )
    return OK, f"answers at {heard} {pins}"


def _settings(device: Device) -> Finding:
    if damaged := read_settings(device.stored_settings)[1]:
        text = f"damaged, so defaults are in use: {', '.join(damaged)}."
        return Finding("settings", FAULT, f"{text} Set any option with `facedown config`.")
    return Finding("settings", OK, "intact")


def _space(device: Device) -> Iterator[Finding]:
    if not (space := device.storage.space()):
        return
    yield Finding("storage", OK, f"{_kb(space.free)} of {_kb(space.total)} free")
    spare = space.free - RESERVED_BLOCKS
    advice = "Run `facedown pull --clear`."
    if spare <= 0:
        yield Finding("log", FAULT, f"full, so new plays are not kept. {advice}")
    elif spare <= WARNING_BLOCKS:
        yield Finding("log", NOTE, f"nearly full, with room for {_kb(spare)} more. {advice}")
    else:
        yield Finding("log", OK, f"room for {_kb(spare)} more")


def _kb(blocks: int) -> str:
    return f"{blocks * BLOCK // 1024:,} kB"


def _log(device: Device) -> Iterator[Finding]:
    plays = 0
    for name in sorted(device.storage.list(LOG)):
        records, damaged = read_records(device.storage.read(f"{LOG}/{name}") or b"")
        plays += len(records)
        if damaged:
            text = f"{LOG}/{name} has {sum(end - start for start, end in damaged)} damaged bytes."
            yield Finding("log", FAULT, f"{text} `facedown pull` saves the other plays.")
    yield Finding("log", OK, f"plays stored: {plays:,}")
    if read_records((device.storage.read(PLAY) or b"")[1:])[1]:
        yield Finding(
            "log", FAULT, "the last play is damaged and cannot be resumed. Start another."
        )


def _crash(device: Device) -> Finding:
    if report := (device.storage.read(CRASH) or b"").decode(errors="replace").strip():
        with contextlib.suppress(NotInstalled):
            report = with_source_names(report, device.manifest.header["firmware"])
        return Finding("crash", NOTE, f"the last one:\n{report}")
    return Finding("crash", OK, "none saved")
