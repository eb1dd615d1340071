"""The official MicroPython image on an emulated Pico, wired up as a board profile says.

The board model is JavaScript, in board/. Times are emulated milliseconds.
"""

import base64
import json
import os
import subprocess
from typing import NamedTuple

from rp2040py.device.bootrom import BOOTROM_B1

from facedown_host.common.profiles import load_profile
from facedown_host.device import uf2
from facedown_host.device.picos import PICOS, built_for, filesystem, pack_files
from facedown_sim.hardware.panel import Panel
from facedown_testing.emulator.parts import BOARD_MODEL, gather

PICO = PICOS["pico"]
FLASH_START = 0x10000000
STACK_BYTES = 8192
STACK_MARGIN = 512  # for an interrupt that comes at the deepest moment
FLASH_BYTES = 2 * 1024 * 1024
GROUND = -1
KEYPAD = "123456789*0#"
BUTTONS = "012345*#"

# A boot.py that prints the heap in use when a spare pin is grounded, so the firmware is untouched.
_COLLECT_PIN, _COUNT_PIN = 0, 1
HEAP_PROBE = f"""
import gc
from machine import Pin
def count(_):
    print(gc.mem_alloc())
def collect(_):
    gc.collect()
    count(_)
Pin({_COLLECT_PIN}, Pin.IN, Pin.PULL_UP).irq(collect, Pin.IRQ_FALLING)
Pin({_COUNT_PIN}, Pin.IN, Pin.PULL_UP).irq(count, Pin.IRQ_FALLING)
""".encode()


class Write(NamedTuple):
    """One I2C transaction, without its address byte, and when it ended."""

    ms: float
    display: str
    data: bytes


def flash_image(uf2_file=None, files=None):
    """A Pico's flash after `uf2_file` was dropped on it, with `files` (by path) if given."""
    image = uf2.parse((uf2_file or gather().micropython).read_bytes())
    if files is not None:
        kind = built_for(image)
        image = image.with_region(kind.filesystem_start, pack_files(kind, files))
    flash = bytearray(b"\xff" * FLASH_BYTES)
    for address, page in image.pages.items():
        flash[address - FLASH_START : address - FLASH_START + len(page)] = page
    return bytes(flash)


class EmulatedPico:
    """Powered on, but time passes only in `run`, or while a program has `port` open."""

    def __init__(self, flash=None, board="keypad", seed=0, may_sprint=True):
        """Without `may_sprint`, rp2040js runs every instruction: see board/sprint.js."""
        parts = gather()
        self.profile = load_profile(board)
        self.displays = {"shared": self.profile["display"], **self.profile.get("private", {})}
        self.writes = []
        self.led = []  # (ms, lit) at each change
        self.tones = []  # (ms, hertz) at each change, 0 being silence
        self.flash_writes = []  # (ms, duration) of each erase and program
        self.blind_spells = []  # (ms, duration, time awake) of over 1 ms without a pin being read
        self.presses = []  # (ms, seat, key) of each contact that closed or is planned to
        self.resets = []
        self.printed = ""  # serial output while no program had the port
        self._power_panels()
        self._node = subprocess.Popen(
            [parts.node, BOARD_MODEL / "main.js"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "NODE_PATH": str(parts.node_modules)},
        )
        wiring = {
            "displays": [
                {"name": name, "reset": None, "address": 0x3C} | display
                for name, display in self.displays.items()
            ],
            "piezo": self.profile.get("piezo"),
        }
        flash = base64.b64encode(flash or flash_image()).decode()
        number = self._ask(
            "start", rom=BOOTROM_B1, flash=flash, wiring=wiring, seed=seed, maySprint=may_sprint
        )
        self.port = f"socket://127.0.0.1:{number}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._node.kill()
        self._node.communicate()

    def _ask(self, request, **arguments):
        self._node.stdin.write(json.dumps({"do": request, **arguments}).encode() + b"\n")
        self._node.stdin.flush()
        reply = json.loads(self._node.stdout.readline())
        self.ms = reply["ms"]
        self.asleep_ms = reply["asleepMs"]
        self.stack_bytes = reply["stackBytes"]  # the most in use since the last reset
        self.awake_ms = self.ms - self.asleep_ms
        self.bytes_from_host = reply["bytesFromHost"]
        self.printed += reply["printed"]
        self.writes += [Write(ms, name, bytes.fromhex(data)) for ms, name, data in reply["writes"]]
        self.led += reply["led"]
        self.tones += reply["tones"]
        self.flash_writes += reply["flashWrites"]
        self.blind_spells += reply["blindSpells"]
        self.resets += reply["resets"]
        return reply.get("result")

    def run(self, ms):
        self._ask("run", ms=ms)

    def set_key(self, seat, key, closed, after=0):
        """Close or open a contact of pad "a" or "b", at an exact time from now."""
        pad = self.profile["pad"][seat]
        if "buttons" in pad:
            pins = [pad["buttons"][BUTTONS.index(key)], GROUND]
        else:
            row, column = divmod(KEYPAD.index(key), 3)
            pins = [pad["rows"][row], pad["columns"][column]]
        if closed:
            self.presses.append((self.ms + after, seat, key))
        self.set_switch(pins, closed, after)

    def set_switch(self, pins, closed, after=0):
        """Join two pins, or a pin and GROUND, or part them."""
        self._ask("plan", ms=self.ms + after, pins=pins, closed=closed)

    def plan_press(self, seat, key, after=0, hold=40):
        self.set_key(seat, key, True, after)
        self.set_key(seat, key, False, after + hold)

    def press(self, seat, key, hold=40, then=100):
        self.plan_press(seat, key, hold=hold)
        self.run(hold + then)

    def power_cycle(self, flash=None):
        """Pull the cable and put it back, with other contents in flash if given."""
        self._ask("powerCycle", flash=flash and base64.b64encode(flash).decode())
        self._power_panels()

    def set_display_address(self, address, display="shared"):
        """Move a display to another address, or with None unplug it."""
        self.change_display(display, address=address)

    def change_display(self, display="shared", **changes):
        """Give a display one of the faults that board/i2c.js lists."""
        self._ask("changeDisplay", name=display, changes=changes)

    def cut_link_after(self, count):
        """Drop the connection once the host has sent `count` more bytes."""
        self._ask("cutAfter", count=count)

    def flash(self):
        return base64.b64decode(self._ask("readFlash"))

    def files(self):
        """Every file in flash, by path."""
        flash = self.flash()
        is_w = b"Raspberry Pi Pico W" in flash[: PICO.filesystem_start - FLASH_START]
        kind = PICOS["pico-w"] if is_w else PICO
        files = filesystem(kind, flash[kind.filesystem_start - FLASH_START :])
        contents = {}
        for folder, _, names in files.walk("/"):
            for name in names:
                with files.open(f"{folder}/{name}", "rb") as file:
                    contents[f"{folder}/{name}".lstrip("/")] = file.read()
        return contents

    def _power_panels(self):
        self._panels = {name: Panel(spec["driver"]) for name, spec in self.displays.items()}
        self._decoded = len(self.writes)

    def _decode(self):
        while self._decoded < len(self.writes):
            write = self.writes[self._decoded]
            self._decoded += 1
            self._panels[write.display].write(write.data)
            yield write

    def frame(self, display="shared"):
        """What a display shows now, as the simulator's panel model decodes its I2C traffic."""
        for _ in self._decode():
            pass
        return self._panels[display].frame()

    def frames(self):
        """(ms, frame) after each write to the shared display since it was last looked at."""
        for write in self._decode():
            if write.display == "shared":
                yield write.ms, self._panels["shared"].frame()

    def heap_bytes(self, collect=True):
        """The heap in use, with or without collecting the garbage first. It needs `HEAP_PROBE`."""
        switch, self.printed = [_COLLECT_PIN if collect else _COUNT_PIN, GROUND], ""
        self.set_switch(switch, True)
        self.set_switch(switch, False, after=1)
        while not self.printed.endswith("\n"):
            self.run(10)
        return int(self.printed)

    def check_stack(self):
        """Past its end, the stack overwrites the top of the heap, with no error."""
        assert self.stack_bytes <= STACK_BYTES - STACK_MARGIN, f"{self.stack_bytes} bytes of stack"

    def forget(self):
        """Empty the logs of writes and blind spells, which a long run fills."""
        self.frame()
        self.writes, self.flash_writes, self.blind_spells, self._decoded = [], [], [], 0
