"""Real processes, started together on one log or one workshop folder, lose nothing."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from facedown_host.common import locks
from facedown_host.common.errors import UserError
from support.commands import facedown
from support.logs import fake_rows, log_play, read_csv, write_csv

DEVICES = ("0000000a", "0000000b", "0000000c")
OLD_PLAYS = 1500  # so many that each process spends a while between reading the log and writing it
# The program, made to wait as long as it takes, since a busy machine may outlast the usual wait.
PATIENT = """from facedown_host import cli
from facedown_host.common import locks
locks.WAIT_SECONDS = locks.FOR_EVER
cli.main()"""


@pytest.fixture
def storages(tmp_path, monkeypatch):
    """Three simulators, with two plays each."""
    for device in DEVICES:
        monkeypatch.setenv("FACEDOWN_SIM", str(tmp_path / device))
        for serial in (1, 2):
            log_play("fake", "red/red " * 4, serial, log=device)
    return [tmp_path / device for device in DEVICES]


def long_log(path):
    rows = [row for play in range(OLD_PLAYS) for row in fake_rows(f"p{play}", "", "br rr bb rb")]
    return write_csv(path, rows)


def at_once(storages, *words):
    """Runs the command on each simulator, as if from laptops that share a drive and no cache."""
    running = [
        subprocess.Popen(
            [sys.executable, "-c", PATIENT, *map(str, words), "--port", "sim"],
            env=os.environ | {"FACEDOWN_SIM": str(storage), "FACEDOWN_CACHE": f"{storage}-cache"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        for storage in storages
    ]
    for process in running:
        printed = process.communicate()[0]
        assert process.returncode == 0, printed


def assert_every_play_once(log):
    rows = Counter(row["play"] for row in read_csv(log))
    assert {f"x{device}-{serial}" for device in DEVICES for serial in (1, 2)} <= set(rows)
    assert (len(rows), set(rows.values())) == (OLD_PLAYS + 6, {8})


def test_pulls_that_clear_into_one_log(storages):
    log = long_log(Path("log.csv"))
    at_once([*storages, storages[0]], "pull", "--clear", "--out", log)
    assert_every_play_once(log)
    assert not any(list(storage.glob("log/*")) for storage in storages)


@pytest.mark.slow
def test_workshops_in_one_folder(storages):
    facedown("workshop", "class", "--port", "sim")
    log = long_log(Path("class/facedown-log.csv"))
    at_once(storages, "workshop", "class", "--no-open")
    assert_every_play_once(log)


@pytest.mark.parametrize(
    ("held", "command"), [("log-games", "pull --clear --out log.csv"), ("class", "workshop class")]
)
def test_a_command_that_waits_too_long_changes_nothing(held, command, storages, monkeypatch):
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0.05)
    holder = "import sys, pathlib; from facedown_host.common.locks import locked\n"
    holder += f"folder = pathlib.Path({held!r})\n"
    holder += "with locked(folder, shared_in=folder): print(flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holder], **pipes) as other:
        other.stdout.readline()
        with pytest.raises(UserError, match="another facedown command is using it"):
            facedown(*command.split(), "--port", "sim")
    assert list(storages[-1].glob("log/*")) and not Path("log.csv").exists()
    assert not list(Path().glob("class/*.xlsx"))
