"""Built as a wheel and unpacked away from the checkout, it has all that it needs."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def test_the_wheel_plays_and_has_the_firmware(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    (tmp_path / "keys.txt").write_text("a 1 2\nboth 1 #\nexpect Both Blue")

    def python(*arguments):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output(
            [sys.executable, *arguments], cwd=tmp_path, env=env, text=True
        )

    where = python(
        "-c",
        "import facedown, facedown_sim; from facedown_host.common import paths\n"
        "print(facedown.__file__, facedown_sim.__file__, paths.GAMES, sep='\\n')\n"
        "assert paths.MAIN_PY.exists()",
    )
    assert all(line.startswith(str(tmp_path)) for line in where.splitlines())
    python("-m", "facedown_host", "sim", "--script", "keys.txt")
    source = ROOT / "host_tools"
    assets = [p for kind in ("js", "css", "html", "ttf") for p in source.rglob(f"*.{kind}")]
    assert assets and all((tmp_path / "site" / p.relative_to(source)).exists() for p in assets)
    assert "harbour" in python("-m", "facedown_host", "games")
