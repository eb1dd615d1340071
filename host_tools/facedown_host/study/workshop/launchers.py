"""Files to double-click in a workshop's folder: one for Windows, one for macOS, one for Linux."""

import shlex
import sys
from pathlib import Path

NAME, STUDIO_NAME = "Run workshop", "Open studio"


def is_workshop(folder: Path) -> bool:
    return (folder / f"{NAME}.bat").exists()


def write_launchers(folder: Path, name: str, arguments: str) -> None:
    """Each runs this very Python if it is there, as a double-click may not have the usual PATH."""
    python = sys.executable.replace("%", "%%")
    batch = [
        "@echo off",
        "chcp 65001 >nul",
        'pushd "%~dp0"',
        f'if exist "{python}" ("{python}" -m facedown_host {arguments})'
        f" else (facedown {arguments})",
        "pause",
    ]
    shell = [
        "#!/bin/sh",
        'cd "$(dirname "$0")" || exit',
        f"python={shlex.quote(sys.executable)}",
        f'if [ -x "$python" ]; then "$python" -m facedown_host {arguments}',
        f"else facedown {arguments}",
        "fi",
        "status=$?",
        "if [ -t 0 ]; then printf 'Press Enter to close. '; read -r _; fi",
        "exit $status",
    ]
    desktop = [
        "[Desktop Entry]",
        "Type=Application",
        f"Name={name}",
        "Path=" + str(folder.resolve()).replace("\\", "\\\\").replace("\n", "\\n"),
        f'Exec=sh "{name}.command"',
        "Terminal=true",
    ]
    for suffix, lines in ((".bat", batch), (".command", shell), (".desktop", desktop)):
        path = folder / (name + suffix)
        data = ("\r\n" if suffix == ".bat" else "\n").join([*lines, ""]).encode()
        # Only if it differs: a launcher may be running now, and is read as it runs.
        if not path.exists() or path.read_bytes() != data:
            path.write_bytes(data)
            path.chmod(0o755)
