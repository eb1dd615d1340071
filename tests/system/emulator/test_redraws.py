"""The benchmark's stopwatch, against a program whose timing is known."""

import pytest

from facedown_testing.emulator.pico import flash_image
from facedown_testing.emulator.redraws import animations, frames_a_second, redraws

# A page is 136 bytes with its address and commands, which take 3.1 ms at 400 kHz.
PROGRAM = b"""
import time
from machine import I2C, Pin
bus, key = I2C(0, freq=400000), Pin(10, Pin.IN, Pin.PULL_UP)
def idle(until):
    while time.ticks_ms() < until:
        time.sleep_ms(2)
        key()
def draw(*work_ms):
    for ms in work_ms:
        key()
        until = time.ticks_us() + 1000 * ms
        while time.ticks_us() < until:
            pass
    for page in (7, 0):
        bus.writeto(0x3C, bytes((0x80, 0xB0 | page, 0x80, 0, 0x80, 0x10, 0x40)) + bytes(128))
        key()
idle(200)
draw(20, 20)
idle(500)
with open("saved", "w") as file:
    file.write("1")
draw()
for frame in range(6):
    idle(900 + 50 * frame)
    draw(10)
idle(2000)
"""


def test_work_before_a_redraw_counts_and_an_animation_has_its_rate(plug_in):
    pico = plug_in(flash_image(files={"main.py": PROGRAM}))
    pico.run(1400)
    laid_out_in_parts, after_a_save, *frames = redraws(pico)
    assert laid_out_in_parts.ms == pytest.approx(20 + 20 + 2 * 3.1, abs=2)
    assert after_a_save.saved and not laid_out_in_parts.saved
    assert animations(pico) == [frames] and len(frames) == 6
    assert frames_a_second(frames) == pytest.approx(20, abs=0.3)
