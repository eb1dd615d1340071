"""Running code on a Pico through mpremote, with a deadline on every wait and a cause for every
failure. mpremote alone waits for ever, prints what it does not expect, and has one message for
all the ways in which a port fails to open."""

import contextlib
import errno
import struct
import sys
import time

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from facedown_host.common.errors import UserError

# A Pico's port is gone for a while after a reset, and longest on a hub. picotool waits as long.
REAPPEAR_SECONDS = 6.0
PARTING_SECONDS = 2.0
GREETING_SECONDS = 8.0
REPLY_SECONDS = 20.0

_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n"
_LINK_FAULTS = (OSError, TransportError, struct.error)


class DeviceError(UserError):
    """The code raised an exception on the device."""

    def __init__(self, traceback: str) -> None:
        self.last_line = traceback.strip().rpartition("\n")[2]
        super().__init__(
            f"the device reported {self.last_line}. Try again, then try `facedown doctor`."
        )


class _WholeReads:
    """A serial port whose reads either complete or raise.

    Writes wait for the next read and go as one, since each small packet costs a round trip.
    """

    def __init__(self, port: serial.SerialBase) -> None:
        self.port = port
        self.inWaiting = port.inWaiting
        self.unsent = bytearray()

    def write(self, data: bytes) -> None:
        self.unsent += data

    def read(self, count: int) -> bytes:
        if self.unsent:
            unsent, self.unsent = self.unsent, bytearray()
            self.port.write(unsent)
        data: bytes = self.port.read(count)
        if len(data) < count:
            raise TimeoutError
        return data


class _Transport(SerialTransport):  # type: ignore[misc]
    def __init__(self, port: serial.SerialBase) -> None:
        self.serial = _WholeReads(port)
        self.use_raw_paste = True
        self.is_pty = True  # makes mpremote block on a read, where it would poll every 10 ms


class Repl:
    """Stops the program on the device; `close` starts it again."""

    def __init__(self, name: str) -> None:
        self._port = _open(name)
        self._transport = _Transport(self._port)
        self._at_prompt = False
        try:
            self._take_over(GREETING_SECONDS)
        except BaseException:
            self._port.close()
            raise

    def run(self, code: str) -> str:
        """What `code` prints."""
        self._at_prompt = False
        try:
            printed, traceback = self._transport.exec_raw(code, timeout=None)
        except _LINK_FAULTS:
            raise _lost() from None
        self._at_prompt = True
        if traceback:
            raise DeviceError(traceback.decode(errors="replace"))
        return str(printed.decode(errors="replace"))

    def close(self) -> None:
        with contextlib.closing(self._port), contextlib.suppress(UserError, *_LINK_FAULTS):
            if not self._at_prompt:
                self._take_over(PARTING_SECONDS)
            # Only a hard reset runs main.py again. The pause lets the acknowledgement out.
            self._transport.exec_raw_no_follow(
                "import machine,time\ntime.sleep_ms(20)\nmachine.reset()"
            )
            self._port.timeout = PARTING_SECONDS
            self._port.read(1)  # ends when the reset drops the port

    def _take_over(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        heard = bytearray()
        try:
            self._port.timeout = 0.1
            # A device that is still starting can miss a Ctrl-C, so it is repeated.
            while not self._ask(b"\r\x03\r\x01", _RAW_PROMPT, heard, time.monotonic() + 0.5):
                if time.monotonic() > deadline:
                    raise _not_micropython() if heard else _silent()
            # A soft reset frees the memory and closes the files of whatever ran before.
            if not self._ask(b"\x04", b"soft reboot\r\n", heard, time.monotonic() + seconds):
                raise _not_micropython()
            if not self._ask(b"", _RAW_PROMPT, heard, time.monotonic() + seconds):
                raise UserError("the device's boot.py does not finish. Delete it with Thonny.")
            self._port.timeout = REPLY_SECONDS
        except serial.SerialTimeoutException:
            raise _silent() from None
        except OSError:
            raise _lost() from None
        self._at_prompt = True

    def _ask(self, keys: bytes, answer: bytes, heard: bytearray, deadline: float) -> bool:
        self._port.write(keys)
        while time.monotonic() < deadline:
            byte = self._port.read(1)
            heard += byte
            if byte and heard.endswith(answer):
                return True
        return False


def _open(name: str) -> serial.SerialBase:
    deadline = time.monotonic() + REAPPEAR_SECONDS
    while True:
        try:
            return serial.serial_for_url(
                name, baudrate=115200, exclusive=True, write_timeout=GREETING_SECONDS
            )
        except ValueError as error:
            raise UserError(f"this is not a port or a pyserial URL ({error}).") from None
        except OSError as error:
            if time.monotonic() > deadline:
                raise UserError(why_not_opened(error, sys.platform)) from None
            time.sleep(0.1)


def why_not_opened(error: OSError, platform: str) -> str:
    # On Windows pyserial keeps only the error's text, and a port in use is "access denied".
    in_use = platform == "win32" and "PermissionError" in str(error)
    if in_use or error.errno in (errno.EBUSY, errno.EAGAIN):
        return "the port is busy. Close Thonny, or whichever program has it open."
    if error.errno in (errno.EACCES, errno.EPERM):
        return (
            "you have no permission to use the port. On Linux, run "
            "`sudo usermod -aG dialout $USER`, then log out and in."
        )
    if error.errno == errno.ENOENT or "FileNotFoundError" in str(error):
        return "there is no such port. Check the cable; `facedown devices` lists what is attached."
    return f"the port cannot be opened ({error}). Check its name with `facedown devices`."


def _silent() -> UserError:
    return UserError(
        "the device does not answer. Unplug it, plug it in while holding any key on a pad, "
        "and try again. If it has no MicroPython yet, see `facedown uf2 --help`."
    )


def _not_micropython() -> UserError:
    return UserError(
        "something answers on this port, but it is not MicroPython. Check the port with "
        "`facedown devices`. To put MicroPython on a Pico, see `facedown uf2 --help`."
    )


def _lost() -> UserError:
    return UserError(
        "the link to the device was lost. No file is left half changed: "
        "plug it in again and repeat the command."
    )
