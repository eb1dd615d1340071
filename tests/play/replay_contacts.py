"""For CPython and MicroPython alike: closes contacts at given times, and prints the outcome."""

import binascii
import hashlib
import json
import sys

from facedown_sim.hardware.flash import Flash
from facedown_sim.hardware.pico import Entropy, SimulatedPico


def replay(folder):
    flash = Flash(folder)
    with flash.open("contacts.json", "rb") as file:
        plan = json.loads(file.read())
    device = SimulatedPico(plan["profile"], flash, Entropy(1))
    traffic = hashlib.sha256()

    def note(source, value):
        value = value if isinstance(source, int) else str(value).encode()
        traffic.update(f"{device.clock.us} {source} ".encode() + value)

    device.circuit.observer = note
    device.power_on()
    for us, seat, key, length in plan["presses"]:
        device.run_until(us)
        device.schedule(seat, key, 0, length)
    device.wait(1000)
    outcome = [traffic.digest(), device.frame(), device.files.read("log/00001")]
    return " ".join([binascii.hexlify(part).decode() for part in outcome])


if __name__ == "__main__":
    for folder in sys.argv[1:]:
        print(replay(folder))
