"""The device commands, on the simulator's storage."""

import json
import threading

import pytest

from facedown.store.manifest import Manifest, read_manifest
from facedown_host.commands.device import doctor
from facedown_host.common.errors import UserError
from facedown_host.common.paths import simulator_folder
from facedown_host.common.profiles import load_profile
from facedown_host.compiler.builtin import builtin_editions
from facedown_host.device import fleet, install, repl
from facedown_host.device.storage import Folder, Space
from support.commands import facedown, facedown_json
from support.device_files import menu_of, record_citing, write_table

SIM = ("--port", "sim")


@pytest.fixture
def sim():
    install.prepare_folder(simulator_folder(), load_profile("keypad"))
    return Folder(simulator_folder())


def menu(sim):
    return menu_of(sim.read("manifest"))


def test_a_fresh_simulator_offers_the_built_in_games():
    (device,) = facedown_json("devices", *SIM)
    assert (device["port"], device["board"], device["study"]) == ("sim", "keypad", [])
    assert device["games"][0] == {"id": "fake", "title": "Fake", "origin": "builtin"}
    assert facedown_json("config", *SIM)[0]["confirmed"] is True


def test_preparing_again_writes_nothing(sim, monkeypatch):
    monkeypatch.setattr(Folder, "write", lambda _, path, *__: pytest.fail(f"wrote {path}"))
    install.prepare_folder(sim.root, load_profile("keypad"))
    assert not list(sim.root.rglob("*.mpy"))


def test_flashing_puts_a_game_first_and_replaces_its_namesake(sim, tmp_path):
    before = len(sim.list("games"))
    facedown("flash", write_table(tmp_path, 4), *SIM)
    facedown("flash", write_table(tmp_path, 7), "--rounds", 3, "--title", "[red]Hunt", *SIM)
    assert list(menu(sim))[:2] == ["hunt", "fake"]
    assert len(sim.list("games")) == before + 1
    rules = json.loads(sim.read(f"games/{menu(sim)['hunt']}"))["rules"]
    assert rules["rounds"] == 3 and "[7, 8," in json.dumps(rules)
    assert "[red]Hunt" in facedown("devices", *SIM).stdout


@pytest.mark.parametrize(("path", "mark"), [("log/00007", b""), ("play", b"O")])
def test_a_table_is_kept_for_as_long_as_a_play_cites_it(sim, tmp_path, path, mark):
    facedown("flash", write_table(tmp_path, 4), *SIM)
    played = menu(sim)["hunt"]
    sim.write(path, mark + record_citing(played))
    facedown("flash", write_table(tmp_path, 7), *SIM)
    facedown("remove", "hunt", *SIM)
    assert set(sim.list("games")) - set(menu(sim).values()) == {played}
    sim.remove([path])
    facedown("install", *SIM)
    assert set(sim.list("games")) == set(menu(sim).values())


def test_removed_and_replaced_games_stay_so_until_flashed_back(sim, tmp_path):
    original = menu(sim)
    facedown("remove", "limbo", *SIM)
    facedown("flash", write_table(tmp_path, name="fake"), *SIM)
    changed = menu(sim)
    facedown("install", *SIM)
    assert menu(sim) == changed
    assert "limbo" not in changed and changed["fake"] != original["fake"]
    facedown("flash", "limbo", "fake", *SIM)
    assert menu(sim) == original
    assert {game["origin"] for game in facedown_json("devices", *SIM)[0]["games"]} == {"builtin"}


def test_label_sets_stand_beside_their_game_and_wildcards_are_expanded(sim, tmp_path):
    for game in ("fake", "limbo"):
        text = f'format = 1\nid = "dull"\ngame = "{game}"\n[text]\ntitle = "Dull"\n'
        (tmp_path / f"{game}-words.toml").write_text(text)
    facedown("flash", tmp_path / "*-words.toml", *SIM)
    assert list(menu(sim))[:3] == ["fake:dull", "limbo:dull", "fake"]
    with pytest.raises(UserError, match="Say fake:dull or limbo:dull"):
        facedown("remove", "dull", *SIM)
    facedown("remove", "fake:dull", *SIM)
    facedown("remove", "dull", *SIM)
    assert next(iter(menu(sim))) == "fake"


def test_an_upgrade_adds_and_drops_built_in_games(sim, monkeypatch):
    editions = builtin_editions()
    monkeypatch.setattr("facedown_host.device.games.builtin_editions", lambda: editions[1:])
    facedown("install", *SIM)
    assert "fake" not in menu(sim)
    monkeypatch.setattr("facedown_host.device.games.builtin_editions", lambda: editions)
    facedown("install", *SIM)
    assert list(menu(sim))[-1] == "fake"


def test_a_study_lasts_until_a_plain_flash_or_no_study(sim, tmp_path):
    def study():
        return facedown_json("config", *SIM)[0]["study"]

    arms = [write_table(tmp_path, 4, "one"), write_table(tmp_path, 5, "two")]
    facedown("flash", *arms, "--study", *SIM)
    facedown("install", *SIM)
    assert study() == ["one", "two"]
    with pytest.raises(UserError, match="part of the study"):
        facedown("remove", "two", *SIM)
    facedown("config", "--no-study", *SIM)
    assert study() == []
    facedown("flash", *arms, "--study", *SIM)
    assert "ended the study" in facedown("flash", "fake", *SIM).stdout
    assert study() == []


def test_a_game_must_fit_the_pads_both_when_flashed_and_when_the_board_changes(sim, tmp_path):
    wide = write_table(tmp_path, name="wide", choices="abcdefg")
    facedown("flash", wide, *SIM)
    with pytest.raises(UserError, match="facedown remove wide"):
        facedown("install", "--board", "buttons", *SIM)
    facedown("remove", "wide", *SIM)
    facedown("config", "--driver", "sh1106", *SIM)
    facedown("install", "--board", "buttons", *SIM)
    (settings,) = facedown_json("config", *SIM)
    assert (settings["confirmed"], settings["driver"]) == (False, "ssd1306")
    with pytest.raises(UserError, match="7 choices.*keys for 6"):
        facedown("flash", wide, *SIM)


def test_config_changes_only_what_it_is_given(sim):
    sim.write("settings", b'{"timer": 90, "from_the_future": 1}')
    facedown("config", "--name", " Zoë’s\ttable ", "--no-sound", "--rotation", "180", *SIM)
    facedown("config", "--seating", "face", "--brightness", 1, "--debrief", "--rotation", "0", *SIM)
    expected = {"name": "Zoë's table", "sound": False, "timer": 90, "seating": "face"}
    expected |= {"brightness": 1, "debrief": True, "rotation": 0, "from_the_future": 1}
    assert json.loads(sim.read("settings")).items() >= expected.items()
    assert facedown("config", *SIM).stdout.startswith("Zoë's table (sim): seating face, sound no")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["remove", "fak"], "no game called fak. Did you mean fake?"),
        (["remove", "limbo", "../manifest"], "no game called"),
        (["flash", "fake", "fake"], "two of the files have the id fake"),
        (["flash", "fake", "nowhere.toml"], "no such file"),
        (["config", "--name", "A name that is too long"], "over 16 characters"),
        (["config", "--name", "桌子"], "cannot draw"),
        (["install", "--board", "keypd"], "Did you mean keypad?"),
    ],
)
def test_a_refusal_changes_nothing(sim, words, complaint):
    before = sim.sha256(["manifest", "settings"]), sim.list("games")
    with pytest.raises(UserError, match=complaint):
        facedown(*words, *SIM)
    assert (sim.sha256(["manifest", "settings"]), sim.list("games")) == before


def test_the_last_game_cannot_be_removed(sim):
    with pytest.raises(UserError, match="without a game"):
        facedown("remove", *menu(sim), *SIM)


@pytest.mark.parametrize(("path", "words"), [("manifest", []), ("settings", ["--no-sound"])])
def test_a_newer_format_is_left_alone(sim, path, words):
    sim.write(path, b'{"format": 99}\n')
    with pytest.raises(UserError, match="newer Facedown"):
        facedown("config" if words else "install", *words, *SIM)
    assert sim.read(path) == b'{"format": 99}\n'


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", b'{"format": 1}\n', b"[]"])
def test_install_rebuilds_a_damaged_manifest_with_the_user_s_games(sim, tmp_path, damage):
    facedown("flash", write_table(tmp_path), *SIM)
    before = menu(sim)
    sim.write("manifest", damage)
    with pytest.raises(UserError, match="damaged. Run `facedown install`"):
        facedown("flash", "fake", *SIM)
    assert "damaged" in facedown("install", *SIM).stderr
    assert menu(sim) == before


def test_the_doctor_names_each_damaged_file_and_shows_the_crash(sim, capsys):
    assert facedown("doctor", *SIM).stdout.startswith("sim: healthy")
    record = record_citing(menu(sim)["limbo"])
    sim.write(f"games/{menu(sim)['fake']}", b"{}")
    sim.write("settings", b'{"brightness": 99}')
    sim.write("log/00001", record + record[:-1] + b"?" + record)
    sim.write("play", b"O" + record[:-2])
    sim.write("crash", b"Traceback\nZeroDivisionError: \xff")
    with pytest.raises(UserError, match="faults found: 4"):
        doctor(["sim"])
    printed = capsys.readouterr().out
    for clue in ("fake is damaged", "brightness", "log/00001", "stored: 2", "last play", "ZeroDiv"):
        assert clue in printed


def test_devices_are_served_at_once_and_one_failure_stops_no_other(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(repl, "REAPPEAR_SECONDS", 0)
    install.prepare_folder(simulator_folder())
    install.prepare_folder(tmp_path / "second")
    both_inside = threading.Barrier(2, timeout=10)

    def job(device):
        both_inside.wait()
        return "done"

    missing = str(tmp_path / "ttyACM9")
    with pytest.raises(UserError, match="1 of 3 devices failed"):
        fleet.report(fleet.on_each(["sim", missing, "sim:second"], job))
    printed = capsys.readouterr()
    assert printed.out == "sim: done\nsim:second: done\n"
    assert printed.err.startswith(f"{missing}: there is no such port")


def test_any_simulator_s_folder_is_a_port_but_no_other_folder(sim, tmp_path):
    install.prepare_folder(tmp_path / "Table: 2")
    facedown("config", "--name", "Two", "--port", f"sim:{tmp_path / 'Table: 2'}")
    found = facedown_json("devices", *SIM, "--port", "sim:Table: 2")
    assert [device["name"] for device in found] == ["", "Two"]
    with pytest.raises(UserError, match="no simulator keeps its storage in this folder"):
        facedown("flash", "fake", "--port", "sim:Table 2")
    assert not (tmp_path / "Table 2").exists()


def test_a_changed_letter_in_the_menu_is_refused_and_install_keeps_all_else(sim, tmp_path):
    facedown("install", "--board", "buttons", *SIM)
    facedown("remove", "limbo", *SIM)
    facedown("flash", write_table(tmp_path, 4), *SIM)
    sim.write("log/00001", record_citing(menu(sim)["hunt"]))
    facedown("flash", write_table(tmp_path, 7), write_table(tmp_path, name="fake"), "--study", *SIM)
    before = sim.read("manifest")
    sim.write("manifest", before.replace(b"\tguess\t", b"\tguest\t"))
    with pytest.raises(UserError, match="damaged. Run `facedown install`"):
        facedown("flash", "limbo", *SIM)
    with pytest.raises(UserError, match="faults found: 1"):
        facedown("doctor", *SIM)
    assert "Check the menu" in facedown("install", *SIM).stderr
    assert sim.read("manifest") == before


@pytest.mark.parametrize("command", ["flash", "remove"])
def test_a_change_to_an_older_menu_upgrades_the_firmware_first(sim, command):
    """The firmware that came with it could not read the new one."""
    manifest = read_manifest(sim.read("manifest"))
    manifest.header["format"] = 1
    sim.write("manifest", manifest.encode())
    assert "updated Facedown, and" in facedown(command, "limbo", *SIM).stdout
    assert read_manifest(sim.read("manifest")).intact
    assert ("limbo" in menu(sim)) == (command == "flash")


def test_an_upgrade_in_two_steps_keeps_the_games_that_an_earlier_try_had_sent(sim, monkeypatch):
    """With little room, the first step deletes every file that the old menu does not name."""
    before, (first, second) = menu(sim), list(menu(sim).values())[:2]
    manifest = read_manifest(sim.read("manifest"))
    sim.write("manifest", Manifest(manifest.header, manifest.lines[2:]).encode())
    sim.remove([f"games/{second}"])
    monkeypatch.setattr(Folder, "space", lambda _: Space(total=212, free=3))
    facedown("install", *SIM)
    assert menu(sim) == before and {first, second} <= set(sim.list("games"))
