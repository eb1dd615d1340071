import csv
import json
import shutil
import tarfile
from pathlib import Path

import pytest

from support.commands import facedown

FIXTURES = Path(__file__).parent / "d02b262"


class Release:
    """The release's files, in the current folder, and what the release made of them."""

    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        shutil.copytree(FIXTURES / "written", ".", dirs_exist_ok=True)

    def unpack(self, name):
        """Copies a folder out of stored.tar.xz, and returns its path."""
        with tarfile.open(FIXTURES / "stored.tar.xz") as archive:
            for member in archive:
                if member.isfile() and member.name.startswith(name + "/"):
                    path = Path(member.name)
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(archive.extractfile(member).read())
        return Path(name)

    def plug_in(self, name):
        """Makes a stored device the one that `sim` and `--port sim` use."""
        folder = self.unpack(name)
        self._monkeypatch.setenv("FACEDOWN_SIM", str(folder.resolve()))
        return folder

    def script(self, name):
        return (FIXTURES / f"{name}.txt").read_text(encoding="utf-8").splitlines()

    def play(self, name):
        """Runs a key script with the command that its first line gives."""
        _, _, *command = self.script(name)[0].split()
        facedown(*command, "--script", FIXTURES / f"{name}.txt")

    def pull(self, log="new-log.csv", port="sim"):
        facedown("pull", "--port", port, "--out", log)
        return self.read_log(log)

    def read_log(self, path):
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def assert_rows(self, rows, name):
        """`rows` are those that the release pulled, in each column that was kept of them."""
        expected = self.read_log(FIXTURES / f"{name}.csv")
        assert [{column: row[column] for column in expected[0]} for row in rows] == expected

    def row_count(self, name):
        return len(self.read_log(FIXTURES / f"{name}.csv"))

    def output(self, command):
        return json.loads((FIXTURES / "outputs.json").read_bytes())[command]


@pytest.fixture
def release(in_empty_folder, monkeypatch):
    return Release(monkeypatch)
