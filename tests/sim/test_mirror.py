"""Adafruit's driver on the panel model: each is a check on the other."""

import random
import sys
from types import SimpleNamespace

import pytest

from facedown_sim import SimulatorError
from facedown_sim.hardware.panel import Panel
from facedown_sim.mirror import Mirror, open_mirror

driver = pytest.importorskip("adafruit_ssd1306")
NOISE = random.Random(1).randbytes(1024)


class Bus:
    """A CircuitPython I2C bus with one panel on it."""

    def __init__(self, address=0x3C):
        self.panel, self.address, self.writes = Panel("ssd1306"), address, 0

    def try_lock(self):
        return True

    def unlock(self):
        pass

    def writeto(self, address, buffer, *, start=0, end=None):
        if address != self.address:
            raise OSError(121, "Remote I/O error")
        self.writes += 1
        self.panel.write(bytes(buffer[start:end]))

    def readfrom_into(self, address, buffer):  # the driver's second try at a silent address
        raise OSError(121, "Remote I/O error")


def lit(panel):
    frame = panel.frame()
    return {(x, y) for x in range(128) for y in range(64) if frame[y // 8 * 128 + x] >> y % 8 & 1}


def area(x, y, width, height):
    return {(x + i, y + j) for i in range(width) for j in range(height)}


@pytest.fixture
def bus():
    return Bus()


@pytest.fixture
def oled(bus):
    """The driver, showing a picture that no flip leaves alone."""
    oled = driver.SSD1306_I2C(128, 64, bus)
    oled.fill_rect(3, 5, 20, 9, 1)
    oled.show()
    return oled


PICTURE = area(3, 5, 20, 9)


def test_the_model_starts_blank_under_the_driver(bus):
    driver.SSD1306_I2C(128, 64, bus)
    assert lit(bus.panel) == set()


def test_pixels_and_rectangles_appear_only_when_shown(bus, oled):
    pixels = {(0, 0), (127, 0), (0, 63), (127, 63), (64, 7), (65, 8)}
    for pixel in pixels:
        oled.pixel(*pixel, 1)
    oled.rect(40, 20, 30, 21, 1)
    assert lit(bus.panel) == PICTURE
    oled.show()
    assert lit(bus.panel) == PICTURE | pixels | (area(40, 20, 30, 21) - area(41, 21, 28, 19))


def test_invert(bus, oled):
    oled.invert(True)
    assert lit(bus.panel) == area(0, 0, 128, 64) - PICTURE
    oled.invert(False)
    assert lit(bus.panel) == PICTURE


def test_rotation_flips_rows_at_once_and_columns_on_the_next_write(bus, oled):
    oled.rotate(False)  # the driver starts as rotate(True)
    assert lit(bus.panel) == {(x, 63 - y) for x, y in PICTURE}
    oled.show()
    assert lit(bus.panel) == {(127 - x, 63 - y) for x, y in PICTURE}


def test_power_off_is_dark_and_keeps_the_picture(bus, oled):
    oled.poweroff()
    assert lit(bus.panel) == set()
    oled.poweron()
    assert lit(bus.panel) == PICTURE


@pytest.mark.parametrize("level", [0, 0xA7, 0xAE, 255])  # two of these are also commands
def test_contrast_changes_no_pixel(bus, oled, level):
    oled.contrast(level)
    assert bus.panel.contrast == level
    assert lit(bus.panel) == PICTURE


@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_the_mirror_shows_each_frame(address):
    bus = Bus(address)
    mirror = Mirror(bus)
    for frame in (NOISE, NOISE[::-1], bytes(1024)):
        mirror.show(frame)
        assert bus.panel.frame() == frame


def test_an_unchanged_frame_is_not_sent_and_closing_blanks_the_panel(bus):
    mirror = Mirror(bus)
    mirror.show(NOISE)
    writes = bus.writes
    mirror.show(NOISE)
    assert bus.writes == writes
    mirror.close()
    assert lit(bus.panel) == set()


def test_a_missing_or_lost_display_is_named(bus):
    with pytest.raises(SimulatorError, match="no display answers"):
        Mirror(Bus(0x50))
    mirror = Mirror(bus)
    bus.address = None
    with pytest.raises(SimulatorError, match="stopped answering"):
        mirror.show(NOISE)
    mirror.close()


def test_open_mirror_uses_blinkas_bus(bus, monkeypatch):
    monkeypatch.setitem(sys.modules, "board", SimpleNamespace(I2C=lambda: bus))
    open_mirror().show(NOISE)
    assert bus.panel.frame() == NOISE


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (NotImplementedError("unable to identify the board"), "no I2C bus.*BLINKA_FT232H"),
        (RuntimeError("no FT232H device found"), "no FT232H device found.*plug it in"),
        (ValueError("No Hardware I2C on (scl,sda)"), "raspi-config"),
        (PermissionError(13, "Permission denied"), "group i2c"),
        (ModuleNotFoundError("No module named 'hid'", name="hid"), "hidapi"),
    ],
)
def test_a_bus_that_will_not_open_gets_advice(monkeypatch, error, advice):
    def fail():
        raise error

    monkeypatch.setitem(sys.modules, "board", SimpleNamespace(I2C=fail))
    with pytest.raises(SimulatorError, match=advice):
        open_mirror()


def test_without_the_driver_the_advice_is_to_install_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "adafruit_ssd1306", None)
    with pytest.raises(SimulatorError, match=r"\[oled\]"):
        open_mirror()
