"""Locks, between threads and between processes."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from facedown_host.common.errors import UserError
from facedown_host.common.locks import claimed, locked

HOLDER = """
import pathlib, sys
from facedown_host.common.locks import locked
with locked(pathlib.Path("log.csv")):
    print("held", flush=True)
    sys.stdin.read()
"""


def take(path):
    with locked(path, 0.1):
        pass


def test_another_process_is_waited_for_and_its_death_frees_the_lock(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER], **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(UserError, match="another facedown command is using it"):
            take(tmp_path / "elsewhere" / ".." / "LOG.csv")
        take(tmp_path / "other.csv")
        holder.kill()
    take(tmp_path / "log.csv")
    assert not list(tmp_path.iterdir())


def test_a_thread_may_nest_but_shuts_out_other_threads(tmp_path):
    with ThreadPoolExecutor() as pool, locked(tmp_path):
        take(tmp_path)
        assert isinstance(pool.submit(take, tmp_path).exception(), UserError)


def test_a_claim_refuses_a_second_claim_but_no_operation(tmp_path):
    with claimed(tmp_path, "taken"):
        take(tmp_path)
        with pytest.raises(UserError, match="taken"), claimed(tmp_path, "taken"):
            pass
    with claimed(tmp_path, "taken"):
        pass
