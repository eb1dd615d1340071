"""Where things are: the files that ship with Facedown, and the user's own folders."""

import glob
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import platformdirs

from facedown_host.common.errors import UserError

_HERE = Path(__file__).parents[1]
# A wheel carries these folders inside the package; a checkout has them at its top.
_SHIPPED = _HERE / "data" if (_HERE / "data").is_dir() else _HERE.parents[1]

GAMES = _SHIPPED / "games"
BOARDS = _SHIPPED / "boards"
MAIN_PY = _SHIPPED / "firmware" / "main.py"


def cache_folder() -> Path:
    """Downloads and built files. Anything here can be made again."""
    return Path(os.environ.get("FACEDOWN_CACHE") or platformdirs.user_cache_dir("facedown"))


def simulator_folder() -> Path:
    """The simulator's flash: what `--port sim` reads and writes."""
    default = Path(platformdirs.user_data_dir("facedown")) / "sim"
    return Path(os.environ.get("FACEDOWN_SIM") or default)


def output_path(out: Path, default_name: str, endings: Sequence[str] = ()) -> Path:
    """`--out` names a file, or a folder, which is made if need be.

    `endings` keep a slip such as `--out game.xlsx` from replacing a file of another kind.
    """
    path = out / default_name if out.is_dir() or not out.suffix else out
    if endings and path.suffix.lower() not in endings:
        raise UserError(f"--out: {out} should be a folder, or end in {', '.join(endings)}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def chart_path(out: Path, default_stem: str) -> Path:
    return output_path(out, f"{default_stem}.png", (".png", ".svg", ".pdf"))


def expand_wildcards(names: Iterable[str]) -> list[str]:
    """Windows leaves *.csv to the program. A name with no match is kept, to be called missing."""
    found = []
    for name in names:
        matches = [] if os.path.exists(name) else sorted(glob.glob(name))  # noqa: PTH110, PTH207
        # Excel keeps a ~$ file beside each workbook that it has open.
        found += [match for match in matches if not Path(match).name.startswith("~$")] or [name]
    return found
