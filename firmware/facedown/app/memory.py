"""All policy on memory.

A collection stops everything for 20 to 30 ms, so it is never left to chance. The loop calls
`collect` after each save, and every few screens when no lock or animation is under way.

Code is imported where it is first needed. What a game brings in is dropped when that game closes,
since a Pico W has no room for two kinds of game at once.
"""

import gc
import sys

# Modules that no move needs, as the installer names them. One that is running stays until it ends.
_NEVER_KEPT = (
    "service_ draw_accents ui_all_words app_scoreboard play_lesson play_pause play_end".split()
)
_TIGHT_BYTES = 40_000
_before_the_game: "list[str]" = []


def note_what_is_loaded() -> None:
    """Call as a game opens. All that is imported after this is the game's."""
    if not _before_the_game:
        _before_the_game.extend(sys.modules)


def collect(after_a_game: bool) -> None:
    for name in list(sys.modules):
        is_spent = after_a_game and _before_the_game and name not in _before_the_game
        package, _, module = name.partition(".")
        if package == "facedown" and (is_spent or any(map(module.startswith, _NEVER_KEPT))):
            _unload(package, module)
    if after_a_game:
        _before_the_game.clear()
    gc.collect()
    # With little room, speed gives way. Collecting sooner keeps what lives low in the heap, and so
    # leaves the top in one piece for the next frame buffer.
    free = gc.mem_free()
    gc.threshold(free // 3 if free < _TIGHT_BYTES else -1)


def _unload(package: str, module: str) -> None:
    if hasattr(sys.modules[package], module):
        delattr(sys.modules[package], module)
        del sys.modules[package + "." + module]
