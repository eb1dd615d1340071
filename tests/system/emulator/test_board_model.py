"""The board model, checked with small programs that owe nothing to the firmware."""

import subprocess
import sys

import pytest

from facedown_testing.emulator.pico import flash_image
from facedown_testing.emulator.plays import device_files

HELLO = b"import time; time.sleep_ms(50); print('hello')"


@pytest.fixture
def running(plug_in):
    def start(program, ms=300, **options):
        source = "import os, time\nfrom machine import *\ntime.sleep_ms(50)  # for USB\n" + program
        pico = plug_in(flash_image(files={"main.py": source.encode()}), **options)
        pico.run(ms)
        return pico

    return start


def test_the_quick_interpreter_does_what_rp2040js_does_in_the_same_time(plug_in):
    flash, runs = flash_image(files=device_files()), []
    for may_sprint in (True, False):
        pico = plug_in(flash, may_sprint=may_sprint)
        pico.run(400)
        pico.press("a", "1", then=400)
        runs.append((pico.writes, pico.blind_spells, pico.stack_bytes))
    assert runs[0] == runs[1] and len(pico.writes) > 16


def test_a_matrix_key_joins_its_row_to_its_column_only_while_pressed(running):
    pico = running("""
rows = [Pin(n, Pin.OPEN_DRAIN, value=1) for n in (16, 17, 18, 19)]
columns = [Pin(n, Pin.IN, Pin.PULL_UP) for n in (20, 21, 22)]
while True:
    for r, row in enumerate(rows):
        row(0)
        for c, column in enumerate(columns):
            if not column():
                print(r, c)
        row(1)
    time.sleep_ms(30)
""")
    pico.press("b", "8", hold=31)
    pico.press("a", "1", hold=31)
    assert pico.printed.split() == ["2", "1"]
    assert max(duration for _, duration, _ in pico.blind_spells[1:]) == pytest.approx(30, abs=1)


def test_a_button_pulls_its_pin_low_at_the_planned_time(running):
    pico = running(
        """
lock, led = Pin(13, Pin.IN, Pin.PULL_UP), Pin(25, Pin.OUT)
while True:
    led(not lock())
    time.sleep_ms(1)
""",
        board="buttons",
    )
    pico.plan_press("a", "#", after=20, hold=30)
    pico.run(60)
    assert [ms for ms, _ in pico.led] == pytest.approx([320.5, 350.5], abs=0.7)


def test_all_three_buses_carry_writes_and_a_frame_takes_its_bus_time(running):
    pico = running(
        """
buses = I2C(0), I2C(1, sda=2, scl=3), SoftI2C(sda=26, scl=27)
for n, bus in enumerate(buses):
    bus.writeto(0x3C, bytes([n, 0xA5]))
    try:
        bus.writeto(0x3D, b"x")
    except OSError as error:
        print(bus.scan(), error.errno)
start = time.ticks_us()
buses[0].writeto(0x3C, bytes(1025))
print(time.ticks_diff(time.ticks_us(), start))
""",
        board="private",
    )
    assert [write[1:] for write in pico.writes[:3]] == [
        ("shared", b"\x00\xa5"),
        ("a", b"\x01\xa5"),
        ("b", b"\x02\xa5"),
    ]
    *scans, micros = pico.printed.splitlines()[:4]
    assert scans == ["[60] 5", "[60] 5", "[60] 19"]  # EIO from a controller, else ENODEV
    assert int(micros) == pytest.approx(1026 * 9 / 0.4, rel=0.02)


def test_the_piezo_sounds_at_its_pitch_and_a_sleeping_chip_is_not_awake(running):
    pico = running("PWM(Pin(15), freq=2000, duty_u16=32768)\ntime.sleep(9)")
    awake = pico.awake_ms
    pico.run(100)
    assert [hertz for _, hertz in pico.tones] == [2000]
    assert pico.awake_ms - awake < 2


def test_the_seed_decides_the_random_bytes(running):
    drawn = [running("print(os.urandom(8))", seed=seed).printed for seed in (1, 1, 2)]
    assert drawn[0] == drawn[1] != drawn[2]


def test_stock_mpremote_copies_to_blank_flash_and_the_file_outlives_resets(plug_in, tmp_path):
    (tmp_path / "main.py").write_bytes(HELLO)
    pico = plug_in()
    pico.run(500)
    mpremote = [sys.executable, "-m", "mpremote", "connect", pico.port]
    subprocess.run([*mpremote, "cp", "main.py", ":", "+", "reset"], cwd=tmp_path, check=True)
    pico.run(500)
    pico.power_cycle()
    pico.run(300)
    assert len(pico.resets) == 1
    assert pico.printed.count("hello") == 2
    assert pico.files() == {"main.py": HELLO}


def test_the_depth_of_the_stack_is_measured(plug_in):
    program = b"def down(n):\n    return n and down(n - 1)\ndown(%d)"
    shallow, deep = (plug_in(flash_image(files={"main.py": program % n})) for n in (1, 1000))
    for pico in (shallow, deep):
        pico.run(600)
    shallow.check_stack()
    with pytest.raises(AssertionError, match="bytes of stack"):
        deep.check_stack()
