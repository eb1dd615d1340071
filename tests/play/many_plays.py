"""For MicroPython: plays a one-round game over and over, and prints the live heap as it goes."""

import gc
import json
import sys

from facedown_sim.hardware.flash import Flash
from facedown_sim.hardware.pico import Entropy, SimulatedPico

flash = Flash(sys.argv[1])
with flash.open("manifest", "rb") as file:
    device = SimulatedPico(json.loads(file.readline())["board"], flash, Entropy(1))
device.power_on()
device.wait(100)
device.press(0, "1")
for play in range(int(sys.argv[2])):
    device.press(0, "1" if play else "2")  # play again, or play
    for key, pause in (("12"[play % 2], 0), ("#", 1300), ("#", 300)):
        device.schedule(1, key, 0, 40)
        device.press(0, key)
        device.wait(pause)
    if play % 30 == 29:
        gc.collect()
        print(gc.mem_alloc())
