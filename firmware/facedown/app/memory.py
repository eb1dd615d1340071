"""All policy on memory.

A collection stops everything for about 20 ms, so it is never left to chance. The loop calls
`collect` after each save, and every few screens when no lock or animation is under way.
Code that one kind of game needs is imported when such a game starts: see start.py.
"""

import gc
import sys


def collect() -> None:
    # Settings and the wizard are seldom used, and the fonts keep their own copy of the accents.
    for name in ("service", "accents"):
        if hasattr(sys.modules["facedown"], name):
            delattr(sys.modules["facedown"], name)
            del sys.modules["facedown." + name]
    gc.collect()


def shorten_search() -> None:
    """Make the next press quick to answer. Call it from the top, with no other call under way.

    Most calls take their variables from the heap, by a search that starts at its lowest free block.
    While a lone block is free down among the code, that is 0.7 ms a call: half of a lock's time.
    """
    first_gap = id((None,) * 32)
    while id((first_gap,)) < first_gap:
        pass
