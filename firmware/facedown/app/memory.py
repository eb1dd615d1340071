"""All policy on memory.

A collection stops everything for 20 to 30 ms, so it is never left to chance. The loop calls
`collect` after each save, and every few screens when no lock or animation is under way.
Code that one kind of game needs is imported when such a game starts: see start.py.
It is dropped afterwards, since a Pico W has no room for two kinds at once.
"""

import gc
import sys

# These are modules as the installer merges them. Settings and the wizard are seldom used, and the
# fonts keep their own copy of the accents.
_ALWAYS_DROPPED = ("service", "accents")
_DROPPED_AFTER_A_GAME = _ALWAYS_DROPPED + ("chips", "amounts", "trilemma", "bots", "lookahead")
_TIGHT_BYTES = 40_000


def collect(after_a_game: bool) -> None:
    for name in _DROPPED_AFTER_A_GAME if after_a_game else _ALWAYS_DROPPED:
        if hasattr(sys.modules["facedown"], name):
            delattr(sys.modules["facedown"], name)
            del sys.modules["facedown." + name]
    gc.collect()
    # With little room, speed gives way. Collecting sooner keeps what lives low in the heap, and so
    # leaves the top in one piece for the next frame buffer.
    free = gc.mem_free()
    gc.threshold(free // 3 if free < _TIGHT_BYTES else -1)
