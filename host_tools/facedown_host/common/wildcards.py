"""Windows leaves *.csv to the program, so every command that takes files expands it here."""

import glob
import os
from collections.abc import Iterable


def expand(names: Iterable[str]) -> list[str]:
    """A name that matches nothing is kept, so that its reader can say that it is missing."""
    found = []
    for name in names:
        matches = [] if os.path.exists(name) else sorted(glob.glob(name))  # noqa: PTH110, PTH207
        # Excel keeps a ~$ file beside each workbook that it has open.
        found += [m for m in matches if not os.path.basename(m).startswith("~$")] or [name]  # noqa: PTH119
    return found
