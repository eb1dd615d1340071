"""Which of the firmware's files are always loaded together, and so can share a module.

An import inside a function or a `try` is lazy: what it names may never be loaded. So the imports
decide what takes a Pico's memory at one time, and there is no list to keep up.
"""

from collections.abc import Mapping

Imports = Mapping[str, set[str]]  # for each file, the files that it imports


def loaded_together(first: str, eager: Imports, lazy: Imports) -> list[set[str]]:
    """The files that `first` may come to load, in sets that the same lazy imports bring in."""
    brings: dict[str, set[str]] = {}  # by each file at which loading starts
    waiting = [first]
    while waiting:
        if (start := waiting.pop()) not in brings:
            brings[start] = _reached(start, eager)
            waiting += [other for file in brings[start] for other in lazy[file]]
    files = set().union(*brings.values())

    # What is sure to be there before each start: all that every way of getting to it has loaded.
    before = {start: set() if start == first else files for start in brings}
    is_settled = False
    while not is_settled:
        is_settled = True
        for earlier, brought in brings.items():
            there = before[earlier] | brought
            for start in {other for file in brought - before[earlier] for other in lazy[file]}:
                if not before[start] <= there:
                    before[start], is_settled = before[start] & there, False

    groups: dict[frozenset[str], set[str]] = {}
    for file in files:
        starts = frozenset(start for start in brings if file in brings[start] - before[start])
        groups.setdefault(starts, set()).add(file)
    return list(groups.values())


def _reached(start: str, eager: Imports) -> set[str]:
    found, waiting = set(), [start]
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += eager[file]
    return found
