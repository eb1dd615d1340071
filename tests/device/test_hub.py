"""A class set on a hub, where Picos come back late after a reset, and under each other's names."""

import contextlib
from types import SimpleNamespace

import pytest

from facedown_host.common.errors import UserError
from facedown_host.device import fleet, install, ports
from facedown_host.device.storage import Folder
from support.classroom import type_in
from support.commands import facedown, facedown_json
from support.logs import log_play, read_csv

SERIALS = ["e66000000000000a", "e66000000000000b", "e66000000000000c"]
SECONDS_TO_RETURN = [5, 3, 1]


class Hub:
    """Stands in for the clock and for USB. A Pico that appears takes the lowest free name."""

    def __init__(self, folder):
        self.now, self.resets = 0.0, 0
        self.storage = {serial: Folder(folder / serial) for serial in SERIALS}
        self.due = dict.fromkeys(SERIALS, 0.0)
        self.present = {}
        for storage in self.storage.values():
            install.prepare_folder(storage.root)

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def comports(self):
        for serial in sorted(self.due, key=self.due.get):
            if self.due[serial] <= self.now:
                del self.due[serial]
                free = [port for port in ("COM4", "COM9", "COM10") if port not in self.present]
                self.present[free[0]] = serial
        pico = {"vid": 0x2E8A, "pid": 0x0005}
        return [
            SimpleNamespace(device=port, serial_number=serial.upper(), **pico)
            for port, serial in sorted(self.present.items())
        ]

    def open(self, port):
        def reset():
            serial = self.present.pop(port)
            self.due[serial] = self.now + SECONDS_TO_RETURN[SERIALS.index(serial)]
            self.resets += 1

        return SimpleNamespace(storage=self.storage[self.present[port]], close=reset)

    def names(self):
        return [fleet.Device("", storage).name for storage in self.storage.values()]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    hub = Hub(tmp_path)
    monkeypatch.setattr(ports, "time", hub)
    monkeypatch.setattr(ports, "list_ports", hub)
    monkeypatch.setattr(fleet, "Repl", hub.open)
    monkeypatch.setattr(fleet, "Link", lambda repl: repl.storage)
    return hub


def test_the_next_command_finds_every_device_however_late_it_returns(hub):
    facedown("config", "--all", "--name", "Table")
    assert hub.names() == ["Table 1", "Table 2", "Table 3"], "COM10 comes last"
    found = [(d["port"], d["name"], d["serial"]) for d in facedown_json("devices")]
    assert found == [
        ("COM4", "Table 3", SERIALS[2]),
        ("COM9", "Table 2", SERIALS[1]),
        ("COM10", "Table 1", SERIALS[0]),
    ]


def test_all_waits_for_a_hub_that_was_only_just_plugged_in(hub):
    hub.due = dict(zip(SERIALS, (2, 3, 4), strict=True))
    assert ports.select_ports(None, every=True) == ["COM4", "COM9", "COM10"]


def test_a_serial_number_reaches_its_device_under_any_port_name(hub):
    assert f"serial number {SERIALS[0]}" in facedown("devices").stdout.splitlines()[0]
    facedown("config", "--name", "First", "--port", SERIALS[0].upper())
    assert hub.names() == ["First", "", ""]
    with pytest.raises(UserError, match="no attached Pico has this serial number"):
        facedown("config", "--port", "0" * 16)


def test_the_jobs_of_one_command_reach_the_same_devices_with_one_reset_each(hub):
    with fleet.Fleet(ports.select_ports(None, every=True)) as devices:
        serials = {outcome.port: outcome.serial for outcome in devices.each(lambda _: None)}
        devices.each(lambda device: device.change_settings({"name": serials[device.port]}))
    assert (hub.names(), hub.resets) == (SERIALS, 3)


def test_devices_restart_even_if_the_command_is_interrupted(hub):
    with (
        contextlib.suppress(KeyboardInterrupt),
        fleet.Fleet(list(ports.attached_picos())) as devices,
    ):
        devices.each(lambda _: None)
        raise KeyboardInterrupt
    assert hub.resets == 3


def test_a_serial_number_that_two_picos_share_names_neither(hub):
    hub.due, hub.present = {}, {"COM4": SERIALS[0], "COM9": SERIALS[0], "COM10": SERIALS[1]}
    assert ports.attached_picos() == {"COM4": "", "COM9": "", "COM10": SERIALS[1]}


def test_each_team_s_labels_go_to_its_own_device(hub, tmp_path):
    facedown("config", "--all", "--name", "Team")
    facedown("workshop", tmp_path / "class", "--teams", 3)
    for number in (1, 2, 3):
        type_in(tmp_path / "class" / f"team-{number}.xlsx", {"title": f"Title {number}"})
    facedown("workshop", tmp_path / "class", "--no-open")
    for number, storage in enumerate(hub.storage.values(), 1):
        titles = {entry.title for entry in fleet.Device("", storage).entries}
        assert {title for title in titles if title.startswith("Title")} == {f"Title {number}"}
    assert hub.resets == 6


def test_pull_clears_from_each_device_the_plays_that_it_read_there(hub, tmp_path):
    for serial in SERIALS:
        log_play("fake", "blue/red " * 4, port=serial, log=serial[-8:])
    resets = hub.resets
    facedown("pull", "--all", "--clear", "--out", tmp_path / "log.csv")
    assert len({row["play"] for row in read_csv(tmp_path / "log.csv")}) == 3
    assert [storage.list("log") for storage in hub.storage.values()] == [{}, {}, {}]
    assert hub.resets == resets + 3


def test_a_device_that_failed_is_named_by_its_serial_number_for_the_next_try(hub):
    hub.storage[SERIALS[0]].remove(["manifest"])
    with pytest.raises(UserError, match=f"1 of 3 devices failed.* with --port {SERIALS[0]}$"):
        facedown("remove", "limbo", "--all")
