"""A simulated device whose storage is real LittleFS, on a modelled flash chip."""

import builtins
import contextlib
import errno
import functools
import io
import types
from unittest import mock

from littlefs import FileHandle, LittleFSError, lfs

from facedown.store.files import BLOCK
from facedown.store.settings import SETTINGS, encode_settings
from facedown_host.common.profiles import load_profile
from facedown_host.device import fleet
from facedown_host.device.install import fresh_files
from facedown_host.device.picos import PICOS, filesystem, pack_files
from facedown_host.device.repl import DeviceError
from facedown_sim.hardware.pico import Entropy, SimulatedPico
from facedown_sim.simulator import Simulator

PICO_W = PICOS["pico-w"]  # the smallest filesystem
PORT = "littlefs"
ERASED = b"\xff" * BLOCK
_FLAG = lfs.LFSFileFlag
# As MicroPython opens files. The library's own "a" does not create one.
_MODES = {
    "rb": _FLAG.rdonly,
    "r+b": _FLAG.rdwr,
    "wb": _FLAG.wronly | _FLAG.creat | _FLAG.trunc,
    "ab": _FLAG.wronly | _FLAG.creat | _FLAG.append,
}


class Chip:
    """NOR flash: programming only clears bits. `watch(at, new)` is called before each change."""

    def __init__(self, image):
        self.buffer = bytearray(image)
        self.watch = lambda at, new: None

    def read(self, _, block, offset, size):
        at = block * BLOCK + offset
        return self.buffer[at : at + size]

    def prog(self, _, block, offset, data):
        old = self.read(_, block, offset, len(data))
        new = int.from_bytes(old) & int.from_bytes(data)
        return self._change(block * BLOCK + offset, new.to_bytes(len(data)))

    def erase(self, _, block):
        return self._change(block * BLOCK, ERASED)

    def sync(self, _):
        return 0

    def _change(self, at, new):
        self.watch(at, new)
        self.buffer[at : at + len(new)] = new
        return 0


@contextlib.contextmanager
def _os_errors():
    try:
        yield
    except LittleFSError as error:
        raise OSError(-error.code, error.name) from None


class LittleFlash:
    """The Pico's `os` and `open`. A failed mount raises, where a Pico would wipe itself."""

    def __init__(self, image):
        self.chip = Chip(image)
        with mock.patch("littlefs.UserContext", lambda buffer: self.chip):
            self.fs = filesystem(PICO_W, image)
        for name in ("listdir", "mkdir", "remove", "rename"):
            setattr(self, name, _os_errors()(getattr(self.fs, name)))

    @_os_errors()
    def open(self, name, mode):
        return _File(FileHandle(self.fs.fs, lfs.file_open(self.fs.fs, name, _MODES[mode])))

    @_os_errors()
    def stat(self, name):
        status = self.fs.stat(name)
        return 0x4000 if status.type == 2 else 0x8000, 0, 0, 0, 0, 0, status.size

    def ilistdir(self, folder):
        return [(entry.name, 0, 0, entry.size) for entry in self.fs.scandir(folder or "/")]

    def statvfs(self, _):
        free = PICO_W.blocks - self.fs.used_block_count
        return BLOCK, BLOCK, PICO_W.blocks, free, free

    def uname(self):
        return types.SimpleNamespace(machine="Raspberry Pi Pico W with RP2040")

    def image(self):
        return bytes(self.chip.buffer)


class _File(contextlib.AbstractContextManager):
    def __init__(self, file):
        for name in ("read", "write", "seek", "close"):
            setattr(self, name, _os_errors()(getattr(file, name)))

    def __exit__(self, *_):
        self.close()


class LittleSimulator(Simulator):
    def __init__(self, image, seed=1):
        self.flash = LittleFlash(image)
        SimulatedPico.__init__(self, load_profile("keypad"), self.flash, Entropy(seed))

    @contextlib.contextmanager
    def plugged_in(self):
        """The host tools reach this flash as PORT. Gives it as they open it."""
        cable = mock.patch.object(fleet, "Repl", lambda _: _Prompt(self.flash))
        with cable, fleet.open_device(PORT) as device:
            yield device


class _Prompt:
    """In place of the serial link: runs here the very code that the host sends to a Pico."""

    def __init__(self, flash):
        self.out = io.StringIO()
        stdout = types.SimpleNamespace(write=lambda data: self.out.write(data.decode()))
        version = types.SimpleNamespace(version=(1, 27, 0))
        system = types.SimpleNamespace(platform="rp2", implementation=version, stdout=stdout)
        modules = {"os": flash, "sys": system}
        own = {
            "open": flash.open,
            "print": functools.partial(print, file=self.out),
            "__import__": lambda name, *rest: modules.get(name) or __import__(name, *rest),
        }
        self.names = {"__builtins__": vars(builtins) | own}

    def run(self, code):
        self.out.seek(0)
        self.out.truncate()
        try:
            exec(code, self.names)
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise DeviceError("OSError: 28") from None
            raise
        return self.out.getvalue()

    def close(self):
        pass


@functools.cache
def installed_image():
    """A Pico W as `facedown uf2` leaves it, and past the wizard."""
    settings = {SETTINGS: encode_settings({"confirmed": "keypad"})}
    return pack_files(PICO_W, fresh_files(load_profile("keypad")) | settings)
