"""Faulty wires and modules, against MicroPython's own I2C and SoftI2C, and what `doctor` says."""

import json

import pytest

from facedown_host.common.paths import BOARDS
from facedown_host.common.profiles import load_profile
from facedown_host.device.install import fresh_files
from facedown_sim.reading import read_text, shows
from facedown_testing.emulator.pico import GROUND, flash_image
from support.commands import spawn

pytestmark = pytest.mark.slow

START_MS = 1000


@pytest.fixture
def installed(plug_in):
    def start(board="keypad"):
        profile = load_profile(board)
        settings = json.dumps({"confirmed": profile["id"]}).encode()
        return plug_in(flash_image(files=fresh_files(profile) | {"settings": settings}), board)

    return start


def assert_shows(pico, words):
    assert shows(pico.frame(), words), read_text(pico.frame())


def diagnosis(pico, topic="display"):
    (device,) = json.loads(spawn("doctor", "--json", "--port", pico.port).stdout)
    return next(f"{f['level']}: {f['text']}" for f in device["findings"] if f["topic"] == topic)


def test_a_key_in_the_column_that_is_read_first_counts_though_wires_are_slow_to_rise(installed):
    pico = installed()
    pico.run(START_MS)
    menu = pico.frame()
    pico.press("a", "1", then=START_MS)
    assert not shows(pico.frame(), "Pick a game") and shows(menu, "Pick a game")


@pytest.mark.parametrize("limit", [0, 100], ids=["at once", "on a whole page"])
def test_a_display_that_needs_soft_i2c_works_and_the_doctor_says_so(installed, limit):
    pico = installed()
    pico.change_display(hardwareLimit=limit)
    pico.run(START_MS + 1500)
    assert_shows(pico, "Fake")
    assert diagnosis(pico).startswith(
        "note: answers at 0x3C (SDA GP4, SCL GP5), but fails on I2C bus 0"
    )


def test_a_display_that_holds_sda_low_is_freed(installed):
    pico = installed()
    pico.change_display(holdsSdaFor=8)
    pico.run(START_MS)
    assert_shows(pico, "Fake")


def test_a_display_with_a_reset_pin_lights_and_the_doctor_reaches_it(installed, tmp_path):
    text = (BOARDS / "keypad.toml").read_text("utf-8").replace('"ssd1306"', '"ssd1309"\nreset = 3')
    (tmp_path / "large.toml").write_text(text, "utf-8")
    pico = installed(str(tmp_path / "large.toml"))
    pico.run(START_MS)
    assert_shows(pico, "Fake")
    pico.change_display(needsReset=True)
    assert diagnosis(pico).startswith("ok")


@pytest.mark.parametrize(
    ("short", "words"),
    [(None, "nothing answers"), (26, "SDA is held low"), (27, "SCL is held low")],
)
def test_a_private_display_that_is_gone_does_not_hold_up_the_keys(installed, short, words):
    pico = installed("private")
    if short:
        pico.set_switch([short, GROUND], True)
    else:
        pico.set_display_address(None, "b")
    pico.run(START_MS + 500)
    awake_ms = pico.awake_ms
    pico.run(2000)
    # With every display there, it is awake for 5% of the time. A timeout would add 15%.
    assert pico.awake_ms - awake_ms < 2000 * 0.08
    assert diagnosis(pico, "private.b").startswith(f"fault: {words}")
