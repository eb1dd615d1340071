"""A play is the same play after a restart, a new table, or the clock's wrap; and deals are fair."""

import csv
import random
from collections import Counter

import pytest
from scipy.stats import chisquare

from facedown.store.journal import CurrentPlay
from facedown.store.record import FINISHED, QUIT, Record, read_records
from facedown_host.common.paths import GAMES, simulator_folder
from facedown_host.device import menu
from facedown_host.device.device import Device
from facedown_host.device.fleet import Fleet
from facedown_host.device.install import prepare_folder
from facedown_host.device.storage import Folder
from facedown_host.formats.load import compile_game
from facedown_host.preview.autoplay import play_to_end
from facedown_host.preview.storage import make_storage
from facedown_host.study.log.pull import pull
from facedown_sim.simulator import Simulator
from facedown_testing.power_cuts import finish
from facedown_testing.random_keys import totals
from facedown_testing.simulators import A, B, at_menu, edition, in_game, logged, play_round, press


def test_in_guess_nobody_can_pay_look_and_take_it_back(tmp_path):
    sim = in_game(tmp_path, "guess")
    press(sim, A, "1#")
    press(sim, B, "2#")
    reveal = sim.frame()
    assert sim.shows("Dealer's card:") and sim.shows("-1")
    for seed in range(2, 8):
        again = Simulator(tmp_path, seed).boot()
        press(again, B, "1")
        assert again.frame() == reveal


def test_a_play_that_is_given_up_stays_in_the_log(tmp_path):
    sim = in_game(tmp_path)
    play_round(sim, "1", "2")
    press(sim.boot(), A, "2")
    (record,) = logged(sim)
    moves = [event[1] for event in record.replay(edition("fake").game.start())]
    assert (record.status, moves) == (QUIT, [("blue", "red")])


def test_a_new_table_changes_neither_the_game_in_progress_nor_old_records(tmp_path):
    folder, richer = simulator_folder(), tmp_path / "fake.csv"
    richer.write_text(',blue,red\nblue,"7,7","0,9"\nred,"9,0","1,1"\n')
    prepare_folder(folder)
    sim = Simulator(folder, 1).boot()
    press(sim, A, "12")
    play_round(sim, "1", "1")
    menu.flash(Device("sim", Folder(folder)), [edition(str(richer))])
    press(sim.boot(), A, "1#")
    press(sim, B, "#")
    for _ in range(3):
        play_round(sim, "1", "1")
    assert totals(sim.frame()) == "8 8"
    press(sim, A, "212")
    for _ in range(4):
        play_round(sim, "1", "1")
    assert totals(sim.frame()) == "28 28"
    menu.flash(Device("sim", Folder(folder)), [edition(str(GAMES / "fake.toml"))])
    pull(Fleet(["sim"]), tmp_path / "log.csv")
    rows = list(csv.DictReader((tmp_path / "log.csv").read_text("utf-8-sig").splitlines()))
    assert [row["payout"] for row in rows] == ["2"] * 8 + ["7"] * 8
    assert rows[0]["table"] != rows[-1]["table"]


@pytest.mark.parametrize("game", ["fake", "boost-or-pass"])
def test_the_millisecond_counter_wrapping_in_mid_game_changes_nothing(tmp_path, game):
    def heard_and_seen(start_ms):
        sim, signals = (
            Simulator(make_storage(tmp_path / str(start_ms), [edition(game)], timer=5), 1),
            [],
        )
        sim.clock.start_ms = start_ms
        sim.circuit.observer = lambda *signal: signals.append((sim.clock.us, signal))
        press(sim.boot(), A, "12")
        finish(sim, random.Random(1))
        assert not start_ms or sim.clock.ticks_ms() < start_ms
        return signals, logged(sim)[0].encode()

    usual = heard_and_seen(0)
    for wrap_after_ms in (3, 1003, 1500, 2250, 2900, 3700, 9000):
        assert heard_and_seen(2**30 - wrap_after_ms) == usual


def test_two_devices_switched_on_together_deal_differently(tmp_path):
    """With the computer's own randomness in place of the Pico's. Clocks and keys are alike."""
    records = []
    for name in "ab":
        sim = in_game(tmp_path / name, "trilemma", seed=None)
        press(sim.boot(), A, "2")
        records += logged(sim)
    assert records[0].events != records[1].events and records[0].log != records[1].log


def test_deals_are_uniform(tmp_path):
    sim, deals = at_menu(tmp_path), Counter()
    sim.files.write = lambda *_: None
    first = edition("boost-or-pass").game.start()
    for _ in range(3000):
        record = Record("00000000", 1, 1, "00000000")
        CurrentPlay(sim.files, record, first, sim.app.below).commit()
        deals[record.events] += 1
    assert len(deals) == 2 * 6  # who opens, and two of three cards
    assert chisquare(list(deals.values())).pvalue > 0.01


def test_no_number_is_favoured_when_the_limit_does_not_divide_the_random_bits(tmp_path):
    app, limit = at_menu(tmp_path).app, 3 * 2**22
    low = sum(app.below(limit) < limit // 3 for _ in range(3000))
    assert 900 < low < 1100  # taking a remainder would give 1,500


def test_a_game_against_a_bot_resumes_with_the_bot_s_memory(tmp_path):
    sim = at_menu(tmp_path)
    press(sim, A, "131")
    press(sim, A, "#")
    key = next(key for key in "12345" if sim.shows(f"[{key}]Grudger"))
    press(sim, A, key + "2##1##")  # red once, then blue
    press(sim.boot(), A, "1#1##1##")
    assert [shot for shot, _ in play_to_end(sim, random.Random(1))] == ["end"]
    assert totals(sim.frame()) == "3 9"  # it never forgives: 3 and 0, then 0 and 3 thrice
    assert logged(sim)[0].status == FINISHED


def test_a_long_play_is_saved_in_small_parts_that_read_back_as_one():
    game = compile_game({"rounds": 100, "choices": [0, 1], "pay": "mine"}, "long", "long")
    record, state = Record("0" * 8, 1, 1, "0" * 8), game.start()
    for _ in range(100):
        after, report = state.apply(("1", "0"))
        record.add(state, ("1", "0"), (1500, 1500), report)
        state = after
    assert max(map(len, record.parts())) < 256 < len(record.events)
    (copy,), damaged = read_records(b"".join(record.parts()))
    *_, (*_, end) = copy.replay(game.start())
    assert end.chips == (100, 0) and not damaged
