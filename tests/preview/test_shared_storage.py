"""A running simulator and the commands that use its storage meanwhile."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from facedown.store.files import PLAY, Files
from facedown_host.common import locks
from facedown_host.common.paths import simulator_folder
from facedown_host.device.fleet import on_each, open_device
from facedown_host.preview.storage import running_simulator
from facedown_testing.simulators import A, press
from support.commands import facedown, spawn


@pytest.fixture
def sim():
    with running_simulator(simulator_folder(), seed=1) as running:
        yield running


def test_a_second_simulator_is_refused_and_changes_nothing(sim, tmp_path):
    (tmp_path / "keys.txt").write_text("a 1 2")
    second = spawn("sim", "--script", "keys.txt", "--seating", "face", cwd=tmp_path)
    assert second.returncode == 1 and "a simulator is already running" in second.stderr
    assert not sim.follow_the_host() and not sim.files.read(PLAY)
    assert spawn("sim", "--script", "keys.txt", "--fresh", cwd=tmp_path).returncode == 0


def test_a_command_from_another_process_works_meanwhile(sim):
    press(sim, A, "12")
    assert spawn("config", "--name", "Table 7", "--port", "sim").returncode == 0
    assert sim.follow_the_host() and sim.app.settings["name"] == "Table 7"


def test_the_simulator_saves_nothing_while_a_command_has_its_storage(sim):
    with ThreadPoolExecutor() as pool:
        with open_device("sim") as device:
            playing = pool.submit(press, sim, A, "12")
            assert wait([playing], timeout=1).not_done and not device.storage.read(PLAY)
        playing.result()
    assert sim.files.read(PLAY)


def test_no_command_gets_in_during_a_save(sim, monkeypatch):
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0)
    write, errors = Files.write, []

    def write_and_try_a_command(*arguments):
        write(*arguments)
        with ThreadPoolExecutor() as pool:
            errors.append(pool.submit(on_each, ["sim"], str).result()[0].error)

    monkeypatch.setattr(Files, "write", write_and_try_a_command)
    press(sim, A, "12")
    assert errors and all("another facedown command is using it" in error for error in errors)
    facedown("devices", "--port", "sim")


def test_the_storage_is_free_again_once_the_simulator_has_closed():
    for _ in range(2):
        with running_simulator(simulator_folder()) as running:
            assert running.shows("Fake")
