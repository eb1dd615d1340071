"""A match, played by its keys, against what the log says was played."""

import random
import tomllib
from collections import Counter

import pytest

from facedown.store.match import read_match
from facedown.store.record import QUIT, VOID
from facedown_host.compiler.builtin import builtin_editions
from facedown_host.compiler.edition import make_edition
from facedown_host.compiler.match import match_kind
from facedown_host.device import menu
from facedown_host.device.device import Device
from facedown_host.device.install import prepare_folder
from facedown_host.device.storage import Folder
from facedown_host.formats.load import compile_game, load_game
from facedown_sim.simulator import Simulator
from facedown_testing.matches import play_match, winners_by_the_log
from facedown_testing.overlaps import no_overlaps
from facedown_testing.power_cuts import leave
from facedown_testing.simulators import SEATINGS, A, B, at_menu, edition, logged, play_round, press
from support.commands import facedown
from support.logs import read_csv
from support.replays import assert_same_on_micropython

QUICK = ("prisoners-dilemma", "ultimatum", "trust")


def own(name, text):
    return make_edition(compile_game(tomllib.loads(text), name, name))


def until(sim, name, dice=None):
    next(shot for shot in play_match(sim, dice or random.Random(1)) if shot.startswith(name))


def test_a_new_device_offers_a_match_and_its_games_keep_their_numbers(tmp_path):
    prepare_folder(tmp_path)
    sim = Simulator(tmp_path, 1).boot()
    assert sim.shows("[1]Fake") and sim.shows("[*]a match")
    entries = [entry for entry, _ in builtin_editions()]
    assert entries[16].game == "chain-store"
    in_matches = {entry.game for entry in entries if entry.kind}
    assert in_matches > {"nim", "goofspiel", "ultimatum", "trust", "second-price"}
    assert not in_matches & {"trilemma", "oneill", "normal-form"}


@pytest.mark.parametrize(("seating", "keys"), [("side", "*1"), ("face", "*21"), ("side", "*42")])
def test_five_different_games_each_count_once_and_are_marked_in_the_log(tmp_path, seating, keys):
    folder = tmp_path / "sim"
    prepare_folder(folder)
    Device("sim", Folder(folder)).change_settings({"seating": seating})
    with no_overlaps():
        sim = Simulator(folder, len(keys) + len(seating)).boot()
        press(sim, A, keys)
        shots = list(play_match(sim, random.Random(1)))
    match = read_match(sim.files)
    games = [edition(game) for game, _, _ in match.games]
    assert match.winners == winners_by_the_log(logged(sim), games)
    assert shots.count("scoreboard") == len({g.name for g in games}) == len(match.winners) >= 5
    assert len({kind for _, kind, _ in match.games[:4]}) == 4
    won = Counter(match.winners)
    assert won[A] != won[B] and sim.shows(f"to {min(won[A], won[B])}")

    facedown("pull", "--port", f"sim:{folder}", "--out", tmp_path / "log.csv")
    rows = read_csv(tmp_path / "log.csv")
    assert {row["match"] for row in rows} == {rows[0]["play"]}


def test_neither_large_numbers_nor_less_being_better_decides_it(tmp_path):
    """A plays 2 and B plays 1. That wins A one game by 900, and B the others by 1."""
    texts = {
        "rich": 'pay = "900 * (mine - 1)"',
        "prison": 'less_is_better = true\npay = "mine"',
        **dict.fromkeys(("one", "two", "three"), 'pay = "3 - mine"'),
    }
    games = [own(name, "rounds = 1\nchoices = [1, 2]\n" + text) for name, text in texts.items()]
    sim = at_menu(tmp_path, games)
    press(sim, A, "*1")
    for _ in games:
        until(sim, "round")
        play_round(sim, "2", "1")
    until(sim, "winner")
    assert sim.shows("B wins") and sim.shows("4 games to 1")


def test_the_draw_is_even(tmp_path):
    first = Counter()
    for seed in range(40):
        sim = at_menu(tmp_path / str(seed), ["ultimatum", "trust"], seed=seed)
        press(sim, A, "*1")
        match = read_match(sim.files)
        first[match.games[0][0]] += 1
    assert len(first) == 2 and min(first.values()) >= 12


def test_a_game_is_first_played_as_its_rules_say_and_then_the_new_roles_are_named(tmp_path):
    sim = at_menu(tmp_path, ["ultimatum"])
    press(sim, A, "*1")
    until(sim, "end")
    press(sim, A, "#")
    assert sim.shows("A is now Responder") and not logged(sim)[0].sides_changed


def test_a_level_match_goes_to_a_decider_or_is_called_a_draw(tmp_path):
    sim = at_menu(tmp_path, ["prisoners-dilemma"])
    press(sim, A, "*1")
    for _ in range(6):
        until(sim, "round")
        play_round(sim, "1", "1")
    until(sim, "scoreboard")
    assert sim.shows("decider")
    press(sim, B, "*")
    assert sim.shows("A draw") and read_match(sim.files).records == {"": [0, 0]}


@pytest.mark.parametrize("seating", SEATINGS)
def test_the_records_outlive_the_power_and_count_each_match_once(tmp_path, seating):
    sim, wins = at_menu(tmp_path, QUICK, seating=seating), 0
    press(sim, A, "*22")
    for played in (1, 2):
        until(sim, "winner", random.Random(played))
        wins += sim.shows("You win")
        assert sim.shows("You win") != sim.shows("Bot wins")
        press(sim, B, "1" if played == 1 else "")
    assert len({record.match for record in logged(sim)}) == 2
    press(sim.boot(), A, "*")
    assert sim.shows(f"{wins} of 2")


def test_a_mystery_is_named_only_once_its_game_is_over(tmp_path):
    sim = at_menu(tmp_path, ["fake"])
    press(sim, A, "*41")
    texts = []
    for shot in play_match(sim, random.Random(1)):
        texts.append((bool(logged(sim)), sim.text().lower().replace(" ", "")))
        if shot == "scoreboard":
            break
    name = logged(sim)[0].bots[B].split(":")[1].replace("-", "")
    assert {is_over for is_over, text in texts if name in text} == {True}


def test_until_the_reveal_nothing_of_a_match_depends_on_a_choice(tmp_path):
    def traffic_and_files(key):
        sim, heard = at_menu(tmp_path / key, ["fake"]), []
        sim.circuit.observer = lambda *signal: heard.append((sim.clock.us, signal))
        press(sim, A, "*1")
        until(sim, "round")
        press(sim, A, key + "#")
        press(sim.boot(), B, "1")  # nor does what is offered after a cut
        return heard, sim.files.read("match"), sim.files.read("play")

    assert traffic_and_files("1") == traffic_and_files("2")


def test_a_void_game_is_played_again_and_quitting_ends_the_match(tmp_path):
    sim = at_menu(tmp_path, ["fake"])
    press(sim, A, "*1")
    for ending in (VOID, QUIT):
        until(sim, "round")
        leave(sim, ending)
    assert [record.status for record in logged(sim)] == [VOID, QUIT]
    assert sim.shows("Pick a game") and sim.boot().shows("Pick a game")
    assert read_match(sim.files).records == {}


def test_a_match_goes_on_after_its_game_is_flashed_away(tmp_path):
    prepare_folder(tmp_path)
    sim = Simulator(tmp_path, 1).boot()
    press(sim, A, "*1")
    gone = read_match(sim.files).games[0][0]
    menu.remove(Device("sim", Folder(tmp_path)), [gone])
    press(sim.boot(), A, "1")
    until(sim, "scoreboard")
    assert [game for game, _, _ in read_match(sim.files).games] != [gone]


def test_a_damaged_match_is_given_up_and_its_play_is_kept(tmp_path):
    sim = at_menu(tmp_path, ["fake"])
    press(sim, A, "*1")
    until(sim, "round 2")
    sim.files.write("match", sim.files.read("match").replace(b"fake", b"cake"))
    assert sim.boot().shows("damaged")
    press(sim, A, "#")
    assert sim.shows("Pick a game") and [record.status for record in logged(sim)] == [QUIT]


@pytest.mark.parametrize("game", ["trilemma", "dictator", "oneill", "normal-form"])
def test_a_long_or_one_sided_game_is_not_for_a_match(tmp_path, game):
    assert not match_kind(load_game(game).rules)
    sim = at_menu(tmp_path, [game])
    press(sim, A, "*1")
    assert sim.shows("no short game")


def test_a_match_is_the_same_on_micropython(tmp_path):
    def use(sim):
        press(sim, A, "*41")
        until(sim, "winner")

    sim = at_menu(tmp_path / "first", QUICK)
    log = assert_same_on_micropython(sim, use, tmp_path)
    assert log == b"".join(record.encode() for record in logged(sim))
