"""Displays that come and go, crashes, Ctrl-C, and the builders' faults that are about hardware."""

import itertools

import pytest

from facedown.drivers.signals import GAME_END
from facedown.store.files import Files
from facedown.store.manifest import read_manifest
from facedown_host.preview.storage import make_storage
from facedown_sim.simulator import Simulator
from facedown_testing.simulators import (
    BOARDS,
    A,
    B,
    at_menu,
    edition,
    in_game,
    logged,
    play_round,
    press,
)
from support.makers import boot_holding, built, read_pages

SHARED = (4, 5, 0x3C)


def blinks(sim, ms):
    """When the LED came on, in ms."""
    times = []
    sim.circuit.observer = lambda source, value: (
        source == "led" and value and times.append(sim.clock.us // 1000)
    )
    sim.wait(ms)
    return times


def plug_in(sim, place, panel):
    panel.power_on()
    sim.circuit.plugged[place] = panel
    sim.wait(1200)


@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_a_missing_display_blinks_twice_until_it_answers_at_either_address(tmp_path, address):
    sim = built(tmp_path)
    panel = sim.circuit.plugged.pop(SHARED)
    sim.power_on()
    gaps = [b - a for a, b in itertools.pairwise(blinks(sim, 3800))]
    assert [gap < 400 for gap in gaps] == [True, False, True, False, True, False, True]
    press(sim, A, "12")  # unseen, so it must start nothing
    plug_in(sim, (4, 5, address), panel)
    assert sim.shows("Pick a game")
    assert not blinks(sim, 3000) and not sim.circuit.led


@pytest.mark.parametrize("out_ms", [0, 5000])
def test_a_display_that_is_unplugged_in_mid_game_shows_the_same_again(tmp_path, out_ms):
    sim = in_game(tmp_path)
    play_round(sim, "1", "2")
    press(sim, A, "1#")
    before = sim.frame()
    panel = sim.circuit.plugged.pop(SHARED)
    sim.wait(out_ms)
    plug_in(sim, SHARED, panel)
    sim.wait(13_000)
    assert sim.frame() == before


def test_a_missing_private_display_blinks_and_comes_back_with_its_card(tmp_path):
    sim = in_game(tmp_path, "boost-or-pass", board="private")
    press(sim, A, "#")  # past who opens
    before = sim.frame(1)
    panel = sim.circuit.plugged.pop((2, 3, 0x3C))
    assert blinks(sim, 3000)
    plug_in(sim, (2, 3, 0x3C), panel)
    assert any(before) and sim.frame(1) == before


@pytest.mark.parametrize("khz", [100, 50])
def test_on_a_slow_bus_no_transfer_nears_the_timeout(tmp_path, khz):
    usual = in_game(tmp_path / "usual")
    path = make_storage(tmp_path / "slow", [edition("fake")]) / "manifest"
    manifest = read_manifest(path.read_bytes())
    manifest.header["board"]["display"]["khz"] = khz
    path.write_bytes(manifest.encode())
    slow, sizes = Simulator(path.parent, 1), []
    slow.circuit.observer = lambda source, data: source == 0 and sizes.append(len(data))
    slow.boot().wait(500)
    press(slow, A, "12")
    assert slow.frame() == usual.frame()
    assert (max(sizes) + 1) * 9 / khz < 50 / 2  # milliseconds, against MicroPython's 50


def test_a_transfer_that_times_out_half_way_leaves_no_garble(tmp_path):
    usual, sim = in_game(tmp_path / "usual"), at_menu(tmp_path / "other")
    panel = sim.circuit.panels[0]

    def time_out(data):
        del panel.write
        panel.write(data[: len(data) // 2])
        raise OSError(110)

    press(sim, A, "1")
    panel.write = time_out
    press(sim, A, "2")
    sim.wait(1200)
    assert "write" not in vars(panel) and sim.frame() == usual.frame()


@pytest.mark.parametrize("board", BOARDS)
def test_no_input_relies_on_a_pull_down(tmp_path, board):
    """The modelled pins have no pull-down at all, and read low unless they are pulled up."""
    sim = at_menu(tmp_path, board=board)
    assert all(level() for level in sim.app.board.inputs)
    press(sim, B, "0222")
    assert not sim.app.settings["sound"], "one key, pressed three times"


def test_ghost_presses_delete_nothing(tmp_path):
    sim = in_game(tmp_path)
    play_round(sim, "1", "2")
    saved = sim.files.read("play")
    offer = sim.boot().frame()
    for keys in (
        "145",
        "356",
        "2*#",
        "123456789*0#",
    ):  # the first two make a ghost of 2, Give it up
        for key in keys:
            sim.schedule(A, key, 0, 150)
        sim.wait(600)
    for _ in range(50):  # and a spike on the wire is no press
        sim.schedule(A, "2", 0, 1)
        sim.wait(37)
    assert (sim.frame(), sim.files.read("play"), logged(sim)) == (offer, saved, [])


@pytest.mark.parametrize("keys", ["", "12", "01", "0#1"], ids=["menu", "game", "settings", "test"])
def test_no_screen_is_left_lit(tmp_path, keys):
    sim = at_menu(tmp_path, board="private")
    press(sim, A, keys)
    sim.app.idle_s = 295  # tests/play waits out the whole time
    sim.wait(7000)
    assert not any(panel.on for panel in sim.circuit.panels)


def fail(*_):
    raise ZeroDivisionError("division by zéro ✓\n" + "long " * 40)


@pytest.mark.parametrize("seating", ["side", "face"])
def test_a_crash_is_shown_and_saved_and_the_game_resumes(tmp_path, seating):
    sim = in_game(tmp_path, seating=seating)
    play_round(sim, "1", "2")
    before = sim.frame()
    sim.app.screen.press = fail
    press(sim, A, "1")
    assert sim.shows("Something went wrong.")
    assert "ZeroDivisionError" in read_pages(sim)
    assert b"in fail" in sim.files.read("crash")
    press(sim, A, "#1#")
    press(sim, B, "#")
    assert sim.frame() == before


def test_a_crash_that_comes_back_waits_for_a_key_and_is_saved_once(tmp_path, monkeypatch):
    sim, failures, writes = built(tmp_path), [], []
    write = Files.write
    monkeypatch.setattr(Files, "write", lambda *args: writes.append(write(*args)))
    monkeypatch.setattr("facedown.app.home._GameList", lambda *_: failures.append(1) or 1 / 0)
    sim.boot().wait(5000)
    assert len(failures) == 1
    for _ in range(3):
        read_pages(sim)
        press(sim, A, "#")
    assert (len(failures), len(writes)) == (4, 2)  # the first came by another route than the rest


def test_a_crash_is_shown_even_if_it_cannot_be_saved(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28)

    sim = at_menu(tmp_path)
    monkeypatch.setattr(Files, "write", full)
    press(sim, A, "12")
    assert "The storage is full or failing." in read_pages(sim)


@pytest.mark.parametrize("where", ["asleep", "in a screen"])
def test_ctrl_c_reaches_the_prompt_and_the_piezo_stops(tmp_path, where):
    sim = in_game(tmp_path)

    def interrupt(*_):
        assert sim.circuit.pitch
        raise KeyboardInterrupt

    sim.app.sound(GAME_END)
    if where == "asleep":
        sim.clock.at(sim.clock.us + 30_000, interrupt)
    else:
        sim.app.screen.press = interrupt
        sim.schedule(A, "1", 0, 40)
    with pytest.raises(KeyboardInterrupt):
        sim.app.run()
    assert not sim.circuit.pitch and not sim.files.read("crash")


@pytest.mark.parametrize("board", BOARDS)
def test_a_key_held_at_power_on_gives_safe_mode_and_touches_nothing(tmp_path, board):
    sim = in_game(tmp_path, board=board)
    saved = sim.files.read("play")
    assert boot_holding(sim, B, "4").shows("Safe mode: key 4 on pad B was down")
    assert sim.files.read("play") == saved
    press(sim, A, "4")
    assert sim.shows("Resume it")


def test_a_key_that_is_stuck_for_good_is_named_and_the_device_still_plays(tmp_path):
    sim = built(tmp_path)
    sim.circuit.set_key(A, "9", True)
    assert sim.boot().shows("key 9 on pad A")
    press(sim, A, "412")
    play_round(sim, "1", "2")
    assert sim.shows("2/4")
