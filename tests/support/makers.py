"""Devices that are not wired as their profile says, and a maker who does as the display asks."""

import copy
import re

from facedown_host.common.profiles import load_profile
from facedown_host.preview.storage import make_storage
from facedown_sim.simulator import Simulator
from facedown_testing.simulators import edition


def built(folder, board="keypad", panel="ssd1306", pads=None, **settings):
    """Switched off. It has been told `board`, but has this `panel` and these `pads`."""
    real = copy.deepcopy(load_profile(board))
    real["display"]["driver"] = panel
    real["pad"] |= pads or {}
    return Simulator(make_storage(folder, [edition("fake")], board, **settings), 1, real)


def boot_holding(sim, seat=0, key="5"):
    sim.schedule(seat, key, 0, 1000)
    sim.clock.advance(0)
    sim.boot().wait(1400)
    return sim


def asked(sim):
    """The seat and key that the display asks for, if it does."""
    found = re.search(r"Press (.)\non pad (.)", sim.text())
    return found and ("AB".index(found[2]), found[1])


def press_as_asked(sim, dead=()):
    for _ in range(30):
        if not (wanted := asked(sim)):
            return
        if wanted in dead:
            sim.wait(5200)
        else:
            sim.press(*wanted, 80)
    raise AssertionError(f"it goes on asking:\n{sim.text()}")


def read_pages(sim):
    """All of a notice, as one line. Leaves its last page on the display."""
    pages = [sim.text()]
    while sim.shows("[#]more"):
        sim.press(0, "#")
        pages.append(sim.text())
    return " ".join(line for page in pages for line in page.split("\n")[:-1])


def has_frame(frame):
    """Lit along all four edges, and dark just inside the two sides."""
    pages = [frame[at : at + 128] for at in range(0, 1024, 128)]
    sides = all(page[0] == page[127] == 255 for page in pages)
    inside = all(page[1] == page[126] == 0 for page in pages[1:-1])
    return sides and inside and all(b & 1 for b in pages[0]) and all(b & 128 for b in pages[7])
