"""All policy on memory.

A collection stops everything for about 25 ms, so it is never left to chance. The loop collects
after each save, and every few screens when no lock or animation is under way.

Code is imported where it is first needed. What no move needs is dropped at each save, and what a
game brings in when that game closes, since a Pico W has no room for two kinds of game at once.
"""

import gc
import sys

# What no move needs, as compiler/merge.py names it. A module that is running stays until it ends.
NEVER_KEPT = (
    "app_scoreboard",
    "bots_roster",
    "draw_accents",
    "play_aside",
    "play_end",
    "play_introduction",
    "play_lesson",
    "play_pause",
    "play_rule_pages",
    "service_crash",
    "service_options",
    "service_wizard",
    "ui_rare_words",
)
_TIGHT_BYTES = 40_000
_before_the_game: "set[str]" = set()


def note_what_is_loaded() -> None:
    """Call as a game opens. All that is imported after this is the game's."""
    if not _before_the_game:
        _before_the_game.update(sys.modules)


def drop_the_game() -> None:
    for name in list(sys.modules) if _before_the_game else ():
        if name not in _before_the_game:
            _unload(name[len("facedown.") :])
    _before_the_game.clear()


def collect(is_awaited: bool) -> None:
    """While a press `is_awaited` it does the least, so that a 30 ms press outlasts it."""
    if is_awaited:
        gc.collect()
        return
    for module in NEVER_KEPT:
        _unload(module)
    gc.collect()
    # With little room, speed gives way. Collecting sooner keeps what lives low in the heap, and so
    # leaves the top in one piece for the next frame buffer. Counting the room takes 7 ms.
    free = gc.mem_free()
    gc.threshold(free // 3 if free < _TIGHT_BYTES else -1)


def _unload(module: str) -> None:
    """Only merged modules have such a name, so the simulator's source is left alone."""
    if "_" in module and hasattr(sys.modules["facedown"], module):
        delattr(sys.modules["facedown"], module)
        del sys.modules["facedown." + module]
