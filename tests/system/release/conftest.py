import csv
import json
import shutil
import tarfile
from pathlib import Path

import pytest

from support.commands import facedown

ARCHIVES = {"d02b262": "stored.tar.xz", "50aa426": "devices.tar.xz"}


class Release:
    """A release's files, in the current folder, and what the release made of them."""

    def __init__(self, name, monkeypatch):
        self._monkeypatch = monkeypatch
        self._folder = Path(__file__).parent / name
        shutil.copytree(self._folder.with_name("d02b262") / "written", ".", dirs_exist_ok=True)

    def unpack(self, name):
        """Copies a folder out of its archive, and returns its path."""
        with tarfile.open(self._folder / ARCHIVES[self._folder.name]) as archive:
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

    def pull(self, log="new-log.csv", port="sim"):
        facedown("pull", "--port", port, "--out", log)
        return self.read_log(log)

    def read_log(self, path):
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def assert_rows(self, rows, name, only=lambda row: True):
        """`rows` are those that the release pulled, in each column that was kept of them."""
        expected = list(filter(only, self.read_log(self._folder / f"{name}.csv")))
        for row in expected:
            row.pop("pulled", None)  # the time
        assert [{column: row[column] for column in expected[0]} for row in rows] == expected

    def row_count(self, name):
        return len(self.read_log(self._folder / f"{name}.csv"))

    def output(self, command):
        return json.loads((self._folder / "outputs.json").read_bytes())[command]


@pytest.fixture
def release(request, in_empty_folder, monkeypatch):
    return Release(getattr(request, "param", "d02b262"), monkeypatch)
