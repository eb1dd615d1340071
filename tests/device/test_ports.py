"""Finding a device, and each way in which a port can fail, on ports that these tests make."""

import contextlib
import errno
import os
import socket
import sys
import threading
from types import SimpleNamespace

import pytest
import serial

from facedown_host.common.errors import UserError
from facedown_host.device import ports, repl

BLUETOOTH = SimpleNamespace(device="COM3", vid=None, pid=None)
ARDUINO = SimpleNamespace(device="COM4", vid=0x2341, pid=0x0043)
PICO_WITH_C_PROGRAM = SimpleNamespace(device="COM5", vid=0x2E8A, pid=0x000A)
PICO = SimpleNamespace(device="COM6", vid=0x2E8A, pid=0x0005, serial_number="A" * 16)
SECOND_PICO = SimpleNamespace(device="COM10", vid=0x2E8A, pid=0x0005, serial_number="B" * 16)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(repl, "REAPPEAR_SECONDS", 0)
    monkeypatch.setattr(ports, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(repl, "GREETING_SECONDS", 0.2)


@pytest.fixture
def attach(monkeypatch, tmp_path):
    monkeypatch.setattr(ports, "_drives", lambda: [tmp_path])
    return lambda *found: monkeypatch.setattr(ports.list_ports, "comports", lambda: found)


@pytest.fixture
def terminal():
    ends = os.openpty()
    yield os.ttyname(ends[1])
    for end in ends:
        os.close(end)


@contextlib.contextmanager
def chatterbox(line):
    """The URL of a device that says `line` over and over, whatever it is told."""

    def talk():
        with server.accept()[0] as client, contextlib.suppress(OSError):
            while True:
                client.sendall(line)

    with socket.create_server(("127.0.0.1", 0)) as server:
        thread = threading.Thread(target=talk)
        thread.start()
        yield f"socket://127.0.0.1:{server.getsockname()[1]}"
        thread.join()


def test_a_bluetooth_port_is_never_picked(attach):
    attach(BLUETOOTH, ARDUINO, PICO)
    assert ports.select_ports(None, every=False) == ["COM6"]
    attach(BLUETOOTH, ARDUINO)
    with pytest.raises(UserError, match="no Pico with MicroPython is attached"):
        ports.select_ports(None, every=True)


def test_several_picos_need_a_port_or_all(attach):
    attach(SECOND_PICO, BLUETOOTH, PICO)
    assert ports.select_ports(None, every=True) == ["COM6", "COM10"]
    with pytest.raises(UserError, match="COM6, COM10.*--port.*--all"):
        ports.select_ports(None, every=False)
    with pytest.raises(UserError, match="not both"):
        ports.select_ports(["COM6"], every=True)


def test_a_pico_without_micropython_is_told_what_to_do(attach, tmp_path):
    attach(PICO_WITH_C_PROGRAM)
    with pytest.raises(UserError, match="COM5 is not running MicroPython.*facedown uf2"):
        ports.select_ports(None, every=False)
    attach()
    (tmp_path / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\nModel: Raspberry Pi RP2\n")
    with pytest.raises(UserError, match="BOOTSEL mode.*facedown uf2"):
        ports.select_ports(None, every=False)


def test_a_missing_port(tmp_path):
    with pytest.raises(UserError, match="no such port"):
        repl.Repl(str(tmp_path / "ttyACM0"))
    with pytest.raises(UserError, match="not a port or a pyserial URL"):
        repl.Repl("nonsense://")


@posix_only
def test_a_busy_port(terminal):
    with serial.Serial(terminal, exclusive=True), pytest.raises(UserError, match="busy.*Thonny"):
        repl.Repl(terminal)


@pytest.mark.parametrize(
    ("platform", "error", "advice"),
    [  # as pyserial 3.5 raises them
        ("linux", serial.SerialException(errno.EACCES, "could not open port"), "dialout"),
        ("darwin", serial.SerialException(errno.EBUSY, "could not open port"), "busy"),
        ("win32", serial.SerialException("'COM6': PermissionError(13, 'Zugriff')"), "busy"),
        ("win32", serial.SerialException("'COM6': FileNotFoundError(2, '')"), "no such port"),
    ],
)
def test_each_system_s_refusal_gets_its_own_advice(platform, error, advice):
    assert advice in repl.why_not_opened(error, platform)


@posix_only
def test_a_silent_device(terminal):
    with pytest.raises(UserError, match="does not answer"):
        repl.Repl(terminal)


def test_a_foreign_device_that_never_stops_talking(capsys):
    gps_receiver = chatterbox(b"$GPGGA,,,,,,0,00*66\r\n")
    with gps_receiver as url, pytest.raises(UserError, match="not MicroPython"):
        repl.Repl(url)
    assert capsys.readouterr().out == ""
