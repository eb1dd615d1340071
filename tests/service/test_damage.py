"""A damaged file is skipped and named, and the rest works."""

import binascii
import json
import random
import struct

import pytest

from facedown.store.journal import last_record
from facedown.store.record import FINISHED, QUIT, read_records
from facedown_sim.simulator import Simulator
from facedown_testing.power_cuts import finish
from facedown_testing.simulators import A, at_menu, edition, in_game, logged, play_round, press
from support.makers import read_pages


def flip(path, at, bits=0x40):
    data = bytearray(path.read_bytes())
    data[at] ^= bits
    path.write_bytes(data)


def assert_plays(sim, keys="12"):
    press(sim, A, keys)
    finish(sim, random.Random(1))
    assert logged_last(sim).status == FINISHED
    assert not sim.files.read("crash")


def logged_last(sim):
    return read_records(sim.files.read("log/00001"))[0][-1]


@pytest.mark.parametrize("harm", [lambda path: flip(path, 99), lambda path: path.unlink()])
def test_a_damaged_game_is_named_and_the_others_play(tmp_path, harm):
    sim = at_menu(tmp_path, ["fake", "limbo"])
    harm(tmp_path / "games" / edition("fake").name)
    press(sim, A, "1")
    assert sim.shows("Fake: its file is damaged or missing.")
    assert_plays(sim, "#22")


def test_a_play_whose_game_is_damaged_is_put_away_in_the_log_when_another_starts(tmp_path):
    """Until then it stays open, since an install may mend the game."""
    sim = at_menu(tmp_path, ["fake", "limbo"])
    press(sim, A, "12")
    play_round(sim, "1", "2")
    flip(tmp_path / "games" / edition("fake").name, 99)
    assert sim.boot().shows("The game in progress: its file is damaged")
    press(sim, A, "#")
    assert sim.shows("Pick a game") and not logged(sim)
    press(sim, A, "22")
    assert [record.status for record in logged(sim)] == [QUIT]


@pytest.mark.parametrize("bits", [0x01, 0x80])
def test_a_damaged_line_of_the_menu_costs_only_that_game(tmp_path, bits):
    sim = at_menu(tmp_path, ["fake", "limbo"])
    flip(tmp_path / "manifest", (tmp_path / "manifest").read_bytes().index(b"\t"), bits)
    assert sim.boot().shows("The list of games is damaged. Run facedown install.")
    press(sim, A, "#")
    assert sim.shows("[1](damaged)")
    press(sim, A, "1#")
    assert_plays(sim, "22")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"{", b"\xff"),
        (b'"format": 3', b'"format": 9'),
        (b'"format": 3', b'"format": 2'),
        (b'"piezo": 15', b'"piezo": 14'),
        (b'"board"', b'"boarD"'),
        (b'"id"', b'"iD"'),
        (b"ssd1306", b"ssd1307"),
        (b'"sda": 4', b'"sda": 5'),
        (b'"khz"', b'"kHz"'),
        (b"10, 11", b"10.011"),
        (b'"study": null', b'"study": 1234'),
    ],
)
def test_a_damaged_manifest_says_so(tmp_path, old, new):
    sim, path = at_menu(tmp_path), tmp_path / "manifest"
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))
    assert sim.boot().shows("The list of games is damaged. Run facedown install.")
    press(sim, A, "#0")
    assert sim.shows("Settings")
    assert not sim.files.read("crash")


@pytest.mark.parametrize(
    "name", ["name", "seating", "sound", "brightness", "timer", "driver", "rotation", "pads"]
)
def test_one_bad_saved_value_is_named_and_the_rest_stay(tmp_path, name):
    sim = at_menu(tmp_path, debrief=True, **{name: -7})
    assert f"Damaged settings were reset: {name}." in read_pages(sim)
    assert sim.app.settings["debrief"]
    press(sim, A, "#")
    assert sim.shows("[1]Fake")


@pytest.mark.parametrize(
    "pads", [{"a": 3}, {"a": {"rows": [6], "columns": []}}, {"b": {"buttons": [1] * 8}}]
)
def test_learned_wiring_that_fits_no_pad_gives_way_to_the_profile(tmp_path, pads):
    assert_plays(at_menu(tmp_path, pads=pads))


@pytest.mark.parametrize("data", [b"\xff\xfe", b"[]", b'{"sound": fal'])
def test_unreadable_settings_bring_back_the_wizard(tmp_path, data):
    sim = at_menu(tmp_path)
    (tmp_path / "settings").write_bytes(data)
    assert sim.boot().shows("SSD1306")


def test_every_damaged_byte_of_the_current_play_is_noticed(tmp_path):
    sim, path = in_game(tmp_path), tmp_path / "play"
    play_round(sim, "1", "2")
    whole, first_log = path.read_bytes(), last_record(sim.files).log
    for at in range(1, len(whole)):
        path.write_bytes(whole)
        flip(path, at)
        assert sim.boot().shows("The game in progress was damaged")
    assert_plays(sim, "#12")
    assert logged_last(sim).log != first_log, "its serial numbers could be used twice"


def test_a_play_whose_mark_is_damaged_is_still_offered(tmp_path):
    sim = in_game(tmp_path)
    flip(tmp_path / "play", 0)
    assert sim.boot().shows("Resume it")


@pytest.mark.parametrize(
    "change",
    [
        {"events": bytes([18, 0, 1, 1])},  # a tenth choice
        {"events": bytes([1, 0, 1, 1, 8, 8])},  # 4 each for blue and blue
        {"events": bytes([1, 0])},  # cut short
        {"bots": ("", "oracle")},
    ],
)
def test_a_whole_record_that_no_longer_replays_does_not_trap_the_device(tmp_path, change):
    sim = in_game(tmp_path)
    record = last_record(sim.files)
    for name, value in change.items():
        setattr(record, name, value)
    (tmp_path / "play").write_bytes(b"O" + record.encode())
    press(sim.boot(), A, "1")  # resume it
    assert sim.shows("The game in progress was damaged")
    assert_plays(sim, "#12")
    assert [record.status for record in logged(sim)] == [QUIT, FINISHED]


def test_a_good_checksum_on_nonsense_counts_as_damage():
    framed = b"\xf1\x02\x00ab"
    assert read_records(framed + struct.pack("<I", binascii.crc32(framed))) == ([], [(0, 9)])


def test_a_damaged_record_in_the_log_costs_only_itself(tmp_path):
    sim, path = at_menu(tmp_path, ["prisoners-dilemma"]), tmp_path / "log" / "00001"
    for keys in ("12", "1", "1"):
        assert_plays(sim, keys)
    whole = path.read_bytes()
    start, size = (len(record.encode()) for record in logged(sim)[:2])
    for at in range(start, start + size):
        path.write_bytes(whole)
        flip(path, at)
        records, damaged = read_records(path.read_bytes())
        assert ([r.serial for r in records], damaged) == ([1, 3], [(start, start + size)])
    assert_plays(sim, "1")
    assert logged_last(sim).serial == 4


def test_blank_storage_does_not_hang(tmp_path):
    profile = at_menu(tmp_path / "other").profile
    (tmp_path / "blank").mkdir()
    assert Simulator(tmp_path / "blank", 1, profile).boot().shows("Run facedown install.")


def test_settings_of_a_later_version_are_kept_when_one_is_changed(tmp_path):
    press(at_menu(tmp_path, volume=11), A, "02")
    saved = json.loads((tmp_path / "settings").read_bytes())
    assert (saved["volume"], saved["sound"]) == (11, False)
