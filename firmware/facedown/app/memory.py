"""Keeping MicroPython's heap quick and whole. These are run when no press is likely."""

import gc
import sys

_ROOMY_BYTES = 56_000
_TIGHT_GARBAGE_BYTES = 10_000
_HOLES_AT_A_TIME = 500
_roomy = True


def _collect() -> None:
    # Settings and the wizard are seldom used, and quick to load again.
    if sys.modules.pop("facedown.service", None):
        delattr(sys.modules["facedown"], "service")
    gc.collect()


def _measure() -> None:
    """With little room, as for Trilemma on a Pico W, speed must give way. Collecting often keeps
    new objects low in the heap, where they do not break up the last large gap."""
    global _roomy
    _roomy = gc.mem_free() >= _ROOMY_BYTES
    gc.threshold(-1 if _roomy else _TIGHT_GARBAGE_BYTES)


def _fill_holes() -> None:
    """Use up the small gaps that a collection leaves between live objects.

    The allocator searches from the lowest gap, so while one is left every allocation over 16 bytes
    walks the whole live heap. That makes drawing three times as slow.
    """
    try:
        open_space = id((None,) * 256) if _roomy else 0
        for _ in range(_HOLES_AT_A_TIME):
            if id((open_space,)) >= open_space:
                break
    except MemoryError:
        pass  # only speed depends on it


# In short parts, so that the keys are scanned between them.
HEAP_STEPS = (_collect, _measure, _fill_holes, _fill_holes, _fill_holes)
