"""`facedown install` over a release's own firmware, on the emulated Pico."""

import random

import pytest

from facedown_host.device.link import Link
from facedown_host.preview.autoplay import play_to_end
from facedown_sim.reading import read_text, shows
from facedown_testing.emulator.parts import Unavailable, gather
from facedown_testing.emulator.pico import EmulatedPico, flash_image
from facedown_testing.emulator.twin import Twin
from support.commands import facedown, facedown_json

pytestmark = pytest.mark.slow

START_MS = 1000


@pytest.fixture
def pico(release):
    try:
        gather()
    except Unavailable as reason:
        pytest.skip(f"The upgrade on the emulated Pico was not run: {reason}")
    folder = release.unpack("pico")
    paths = [path for path in folder.rglob("*") if path.is_file()]
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    with EmulatedPico(flash_image(files=files)) as pico:
        pico.run(START_MS)
        assert any(pico.frame()), "the release's firmware should be running"
        yield pico


def firmware_folders(pico):
    return {path.split("/")[0] for path in pico.files() if path.startswith("fw-")}


@pytest.mark.parametrize("release", ["50aa426"], indirect=True)
def test_a_pico_is_pulled_as_it_is_and_an_upgrade_loses_nothing(release, pico, tmp_path):
    release.assert_rows(release.pull("before.csv", pico.port), "classroom")
    port, released = ("--port", pico.port), firmware_folders(pico)
    (was,), settings = facedown_json("devices", *port), facedown_json("config", *port)
    facedown("install", *port)
    installed = firmware_folders(pico)
    assert len(installed) == 1 and installed != released

    twin = Twin(pico, tmp_path / "twin")
    twin.press(0, "1")
    *_, (_, end) = play_to_end(twin, random.Random(1))
    assert pico.frame() == end and "crash" not in pico.files()
    (device,) = facedown_json("devices", *port)
    assert device["games"][: len(was["games"])] == was["games"]
    assert facedown_json("config", *port) == settings
    rows, old = release.pull(port=pico.port), release.row_count("classroom")
    release.assert_rows(rows[:old], "classroom")
    assert [row["ending"] for row in rows[old:]] == ["finished"] * 8
    (checked,) = facedown_json("doctor", *port)
    assert [finding for finding in checked["findings"] if finding["level"] == "fault"] == []


def test_an_upgrade_that_is_cut_short_leaves_one_version_running_with_its_plays(
    release, pico, monkeypatch
):
    """The cuts come on either side of the new manifest, which the release's main.py must read."""
    port, write, flash_at = ("--port", pico.port), Link.write, {}
    as_released = pico.frame()

    def noting_the_flash(link, path, *rest):
        flash_at[f"before {path}"] = pico.flash()
        write(link, path, *rest)
        flash_at[f"after {path}"] = pico.flash()

    with monkeypatch.context() as patch:
        patch.setattr(Link, "write", noting_the_flash)
        facedown("install", *port)
    half_sent = [step for step in flash_at if step.startswith("after fw-")][1]
    for number, step in enumerate((half_sent, "before manifest", "after manifest")):
        pico.power_cycle(flash_at[step])
        pico.printed = ""
        pico.run(START_MS)
        assert len(firmware_folders(pico)) == 2
        assert not pico.printed and "crash" not in pico.files()
        if step == "after manifest":
            assert shows(pico.frame(), "Resume"), read_text(pico.frame())
        else:
            assert pico.frame() == as_released
        release.assert_rows(release.pull(f"{number}.csv", pico.port), "classroom")
