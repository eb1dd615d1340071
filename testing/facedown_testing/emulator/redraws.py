"""Finds redraws and animations in what an emulated Pico did on its pins, its bus and its flash.

Nothing here knows the firmware, so the firmware cannot flatter it.
"""

from bisect import bisect_left
from typing import NamedTuple

from facedown_sim.hardware.panel import Panel

_WORK_MS = 4  # awake without a look at the keys. Sending one page of the display takes less
_PAGE_GAP_MS = 12  # more than the time from one page of a redraw to the next
_PAUSE_MS = 100  # an animation that rests for longer has stopped, and is not merely slow
_FEWEST_FRAMES = 4


class Redraw(NamedTuple):
    """From the start of the work that led to it, to its last byte on the bus."""

    start: float
    end: float
    saved: bool  # whether that work wrote to flash

    @property
    def ms(self):
        return self.end - self.start


def work_spells(pico):
    """(start, end) of each stretch of work. A glance at the keys does not end one."""
    spells = []
    for start, length, awake in pico.blind_spells:
        if awake > _WORK_MS:
            if spells and start - spells[-1][1] < 2:
                start, length = spells[-1][0], start + length - spells.pop()[0]
            spells.append((start, start + length))
    return spells


def redraws(pico):
    """Those of the shared display. One ends when a page is sent again, or after a gap."""
    panel, bursts, pages = Panel(pico.displays["shared"]["driver"]), [], set()
    for write in pico.writes:
        if write.display != "shared":
            continue
        panel.write(write.data)
        if write.data[0] == 0:  # only commands
            continue
        if not bursts or panel.page in pages or write.ms - bursts[-1][1] > _PAGE_GAP_MS:
            bursts.append([write.ms, write.ms])
            pages = set()
        bursts[-1][1] = write.ms
        pages.add(panel.page)

    glances = [start for start, *_ in pico.blind_spells]
    spells, found = work_spells(pico), []
    for first, last in bursts:
        start = glances[max(0, bisect_left(glances, first) - 1)]
        start = next((began for began, ended in spells if began <= start <= ended + 2), start)
        start = max(start, found[-1].end if found else 0)
        found.append(Redraw(start, last, any(start <= ms <= last for ms, _ in pico.flash_writes)))
    return found


def animations(pico):
    """Each run of redraws that follow one another with no key pressed and nothing saved."""
    runs = [[]]
    for redraw in redraws(pico):
        if run := runs[-1]:
            pressed = any(run[-1].start <= ms <= redraw.start for ms, _, _ in pico.presses)
            if pressed or redraw.saved or redraw.start - run[-1].end > _PAUSE_MS:
                runs.append([])
        runs[-1].append(redraw)
    return [run for run in runs if len(run) >= _FEWEST_FRAMES]


def frames_a_second(animation):
    return 1000 * (len(animation) - 1) / (animation[-1].end - animation[0].end)
