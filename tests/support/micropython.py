"""Real MicroPython (conda-forge's unix build), installed in the per-user cache on first use."""

import asyncio
import functools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from facedown_host.common.paths import cache_folder

ROOT = Path(__file__).parents[2]
SPEC = "micropython 1.29.*"


async def _install(prefix):
    import rattler

    records = await rattler.solve(
        ["conda-forge"], [SPEC], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, cache_dir=prefix / "packages", show_progress=False)


@functools.cache
def _find():
    """The interpreter, or why there is none."""
    if given := os.environ.get("FACEDOWN_MICROPYTHON"):
        return Path(given)
    if sys.platform == "win32":
        return "conda-forge has no MicroPython for Windows"
    home = cache_folder() / "micropython-1.29"
    if not home.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        # Beside its place, then renamed: several test processes may get here at once.
        with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
            prefix = Path(scratch) / "prefix"
            try:
                asyncio.run(_install(prefix))
                prefix.rename(home)
            except Exception as error:
                if not home.exists():
                    return f"MicroPython could not be installed: {error}"
    return home / "bin" / "micropython"


def run_micropython(script, *arguments, heap="8M", timeout=900):
    """Its output. The script can import the firmware and the simulator's hardware."""
    found = _find()
    if isinstance(found, str):
        (pytest.fail if os.environ.get("CI") and sys.platform != "win32" else pytest.skip)(found)
    path = os.pathsep.join([".frozen", str(ROOT / "firmware"), str(ROOT / "sim")])
    done = subprocess.run(
        [found, "-X", f"heapsize={heap}", script, *map(str, arguments)],
        env=os.environ | {"MICROPYPATH": path},
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout
