"""Sets Facedown up in .venv beside this file, and runs it. Needs only Python 3.11 or later.

python3 run.py              opens the simulator
python3 run.py games        or any other facedown command
python3 run.py test         the everyday tests; --all adds the slow ones; the rest goes to pytest
python3 run.py test --pico  every test on the emulated Pico, with all the games
python3 run.py lint         style, types and the order of imports. It needs Node.js too
"""

from __future__ import annotations  # so that an older Python gets as far as being told so

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The oldest MicroPython that the firmware supports.
PICO_STUBS = "micropython-rp2-rpi-pico-stubs==1.24.1.post2"


def python(*arguments: str | Path, folder: Path | None = None) -> int:
    return subprocess.call([PYTHON, "-m", *arguments], cwd=folder)


def pip_install(*arguments: str | Path) -> None:
    if python("pip", "install", "--quiet", "--disable-pip-version-check", *arguments, folder=ROOT):
        sys.exit("error: pip could not install what Facedown needs. See its message above.")


def set_up(extras: str) -> None:
    """Quick when nothing has changed."""
    needs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"ready-{hashlib.sha256(needs + bytes(ROOT)).hexdigest()[:12]}{extras}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Setting up in .venv. This takes a minute or two, once.", file=sys.stderr)
    if not PYTHON.exists():
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            PYTHON.unlink(missing_ok=True)
            sys.exit("error: this Python cannot make a venv. On Debian, install python3-venv.")
    pip_install("--constraint", "constraints.txt", "--editable", f".{extras}")
    stamp.touch()


def test(arguments: list[str]) -> int:
    tiers = {"--all": ["-m", "not every_game"], "--pico": ["tests/system/emulator"]}
    chosen = next((tiers[word] for word in arguments if word in tiers), ["-m", "not slow"])
    rest = [word for word in arguments if word not in tiers]
    return python("pytest", "-n", "auto", *chosen, *rest, folder=ROOT)


def lint() -> int:
    stubs = VENV / PICO_STUBS.replace("==", "-")
    if not stubs.is_dir():
        pip_install("--target", stubs, PICO_STUBS)
    os.environ["PICO_STUBS"] = str(stubs)
    checks = (
        ("ruff", "check", "."),
        ("ruff", "format", "--check", "."),
        ("mypy",),
        ("mypy", "--config-file", "firmware/mypy.ini"),
    )
    results = [python(*check, folder=ROOT) for check in checks]
    results.append(subprocess.call([PYTHON.with_name("lint-imports")], cwd=ROOT))
    return max(*results, lint_javascript())


def lint_javascript() -> int:
    if not (npm := shutil.which("npm")):
        sys.exit("error: the JavaScript was not checked. Install Node.js 18 or later, with npm.")
    install = [npm, "ci", "--silent", "--ignore-scripts", "--no-audit"]
    if subprocess.call(install, cwd=ROOT):
        sys.exit("error: npm could not install the tools in package.json. Check the network.")
    return subprocess.call([npm, "run", "--silent", "lint"], cwd=ROOT)


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit(
            f"error: Facedown needs Python 3.11 or later, and this is {platform.python_version()}. "
            "Install a newer one from python.org/downloads, open a new terminal, and try again."
        )
    command, *rest = arguments or ["sim"]
    set_up("[test]" if command in ("test", "lint") else "")
    if command == "test":
        return test(rest)
    return lint() if command == "lint" else python("facedown_host", command, *rest)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
