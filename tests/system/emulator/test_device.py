"""The real firmware on the official MicroPython image, through the real commands."""

import random

import pytest

from facedown.store.record import FINISHED, read_records
from facedown_host.commands.device import doctor
from facedown_host.common.errors import UserError
from facedown_host.common.profiles import load_profile
from facedown_host.compiler import bundle
from facedown_host.device.install import fresh_files
from facedown_host.preview.autoplay import play_to_end
from facedown_sim.reading import read_text, shows
from facedown_testing.emulator.pico import flash_image
from facedown_testing.emulator.twin import Twin, first_random_bytes
from facedown_testing.random_keys import totals
from support.commands import facedown, facedown_json
from support.device_files import record_citing

START_MS = 700


@pytest.fixture
def device(plug_in):
    """An installed device at its menu."""

    def start(board="keypad", extra=None, seed=0):
        files = fresh_files(load_profile(board)) | {
            "settings": b'{"confirmed": "%s"}' % board.encode()
        }
        pico = plug_in(flash_image(files=files | (extra or {})), board, seed)
        pico.run(START_MS)
        return pico

    return start


def command(pico, *words):
    result = facedown(*words, "--port", pico.port)
    pico.run(START_MS)
    return result.stdout


def assert_shows(pico, words):
    assert shows(pico.frame(), words), read_text(pico.frame())


def play_hunt(pico, folder, luck=b""):
    """A hunts the stag and B the hare. Every screen is the simulator's. Gives the totals."""
    twin = Twin(pico, folder, luck)
    for seat, key in [
        (0, "1"),
        (0, "2"),
        (0, "1"),
        (1, "2"),
        (0, "#"),
        (1, "#"),
        (0, "#"),
        (1, "#"),
    ]:
        assert read_text(pico.frame()) == twin.text()
        assert pico.frame() == twin.frame()
        twin.press(seat, key)
        twin.settle()
    assert pico.frame() == twin.frame()
    assert_shows(pico, "Again")
    return totals(pico.frame())


def hunt(folder, lone_stag, lone_hare):
    path = folder / "hunt.csv"
    path.write_text(f',stag,hare\nstag,"4, 4","{lone_stag}, {lone_hare}"\nhare,"3, 0","2, 2"\n')
    return path


def test_the_uf2_boots_and_a_flashed_table_is_played(plug_in, emulator_parts, tmp_path):
    facedown("uf2", "--micropython", emulator_parts.micropython, "--out", tmp_path / "all.uf2")
    pico = plug_in(flash_image(tmp_path / "all.uf2"))
    command(pico, "config", "--confirmed", "--name", "Table 3")
    assert_shows(pico, "Table 3")
    assert_shows(pico, "[1]Fake")
    facedown("flash", hunt(tmp_path, 17, 35), "--rounds", 1, "--port", pico.port)
    assert play_hunt(pico, tmp_path / "twin") == "17 35"
    assert pico.tones[0][1] > 0 and pico.tones[-1][1] == 0


@pytest.mark.slow
def test_from_blank_flash_to_an_upgrade_that_loses_nothing(plug_in, tmp_path, monkeypatch):
    pico = plug_in()  # there is no file or folder at all
    assert "installed" in command(pico, "install")
    assert any(pico.frame())  # it starts without the cable being pulled
    command(pico, "config", "--confirmed", "--name", "Kept")
    command(pico, "remove", "fake")
    for prizes in ((17, 35), (26, 48)):
        command(pico, "flash", hunt(tmp_path, *prizes), "--rounds", 1)
        assert play_hunt(pico, tmp_path / str(prizes[0])) == "{} {}".format(*prizes)
    pico.press("a", "2", then=START_MS)

    before = pico.files()
    assert [record.status for record in read_records(before["log/00001"])[0]] == [FINISHED] * 2
    old_menu = pico.frame()
    monkeypatch.setattr(bundle, "_fingerprint", lambda _: "00000002")
    pico.cut_link_after(20_000)
    with pytest.raises(UserError, match="link to the device was lost"):
        command(pico, "install")
    pico.power_cycle()
    pico.run(START_MS)
    assert pico.frame() == old_menu
    assert "updated" in command(pico, "install")
    assert pico.frame() == old_menu
    after = pico.files()
    changed = {path for path in before | after if before.get(path) != after.get(path)}
    assert {path for path in changed if not path.startswith("fw-")} == {"manifest"}
    assert {path[:11] for path in after if path.startswith("fw-")} == {"fw-00000002"}
    assert "healthy" in command(pico, "doctor")


@pytest.mark.slow
@pytest.mark.parametrize(("board", "game"), [("buttons", "chance"), ("private", "blue-red")])
def test_a_game_with_deals_looks_as_it_does_in_the_simulator(
    plug_in, device, tmp_path, board, game
):
    flashed = device(board)
    command(flashed, "flash", game, "--rounds", 1)
    pico = plug_in(flashed.flash(), board, seed=5)
    twin = Twin(pico, tmp_path, first_random_bytes(seed=5))
    for key in "12":  # not by way of the example, whose moves depend on the clock
        twin.press(0, key)
    for _ in play_to_end(twin, random.Random(1)):
        assert read_text(pico.frame()) == twin.text()
        for number, display in enumerate(pico.displays):
            assert pico.frame(display) == twin.frame(number)
    assert_shows(pico, "Again")


@pytest.mark.slow
def test_connecting_in_mid_game_works_and_erases_nothing(device):
    pico = device(extra={"log/00001": record_citing("00000000")})
    for key in "121":
        pico.press("a", key, then=START_MS)
    before = pico.files()
    assert facedown_json("devices", "--port", pico.port)[0]["board"] == "keypad"
    pico.run(START_MS)
    pico.power_cycle()
    pico.run(START_MS)
    assert "plays stored: 1" in command(pico, "doctor")
    assert pico.files() == before
    assert "resume" in read_text(pico.frame()).lower()


@pytest.mark.slow
def test_the_doctor_finds_a_missing_display_and_damaged_code_which_install_mends(device, capsys):
    damaged = f"{bundle.build_bundle().folder}/pico.mpy"
    pico = device("private", {damaged: b"M\x06"})
    pico.set_display_address(None, "b")
    pico.set_display_address(0x3D, "a")
    with pytest.raises(UserError, match="faults found: 2"):
        doctor([pico.port])
    printed = capsys.readouterr().out
    assert "answers at 0x3D (SDA GP2," in printed and "nothing answers (SDA GP26," in printed
    assert f"{damaged} is damaged" in printed
    command(pico, "install")
    assert_shows(pico, "[1]Fake")
