"""What the chip games' screens show, read from their pixels. The numbers are the rules' own."""

import itertools
import re

import pytest

from facedown.store.journal import last_record
from facedown.ui.reading import prose_pages
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.labels.apply import apply_labels, is_name
from facedown_host.formats.load import compile_game, load_game
from facedown_host.model.text import BLANK, WORDS
from facedown_host.preview.autoplay import play_through
from facedown_sim.reading import read_runs, read_text
from facedown_testing.random_keys import totals
from facedown_testing.simulators import (
    GAMES,
    SEATINGS,
    A,
    B,
    at_menu,
    edition,
    hold,
    in_game,
    play_round,
    press,
)


def lock_both(sim, a, b):
    press(sim, A, a + "#")
    press(sim, B, b + "#")


def own_game(**data):
    return make_edition(compile_game(data, "own", "own"))


@pytest.mark.parametrize(
    "game, rows",
    [
        ("fake", ["Blue Red", "[1]Blue +2 0", "[2]Red +3 +1"]),
        ("ro-sham-bo", ["[1]Red +1 +2 -1", "[2]Yellow -1 +1 +2", "[3]Blue +2 -1 +1"]),
        ("limbo", ["[0] 0 +2 +2 +2", "[1] 0 +1 +3 +3", "[2] 0 +1 +2 +4", "[3] 0 +1 +2 +3"]),
        ("now-or-later", ["Large Small", "[1]Now +2 +4", "[2]Later +1 0"]),
        ("chance", ["[1]Blue 0..3 0", "[2]Red +1 1..2"]),
        ("normal-form", ["[1] 2,3 4,5", "[2] 6,7 8,9"]),
    ],
)
def test_the_payouts_are_in_view_while_choosing(tmp_path, game, rows):
    sim = in_game(tmp_path, game)
    assert all(sim.shows(row) for row in rows), sim.text()


def test_a_users_table_with_other_choices_for_each_seat_is_a_grid_of_pairs(tmp_path):
    choices = {"a": ["up", "down"], "b": ["left", "right"]}
    grid = {"up": [[3, 1], [0, 2]], "down": [[4, 5], [6, 7]]}
    sim = in_game(tmp_path, own_game(rounds=1, choices=choices, grid=grid))
    assert sim.shows("[1]Up 3,1 0,2") and sim.shows("[2]Down 4,5 6,7"), sim.text()


def test_the_last_round_is_in_view_and_earlier_ones_follow_the_payouts(tmp_path):
    sim = in_game(tmp_path)
    for a, b in ("12", "22"):
        play_round(sim, a, b)
    assert sim.shows("Red +1 Round 2 Red +1")
    press(sim, A, "*#")
    assert sim.shows("Blue +0 Round 1 Red +3 Red +1 Round 2 Red +1")


@pytest.mark.parametrize("seating", SEATINGS)
def test_revealed_choices_are_13_pixels_tall(tmp_path, seating):
    sim = in_game(tmp_path, seating=seating)
    lock_both(sim, "2", "1")
    tall = {(run.text, run.turned) for run in read_runs(sim.frame()) if run.height == 13}
    readers = [False, True] if seating == "face" else [False]
    assert tall >= {(text, way) for text in ("Red", "Blue") for way in readers}


def test_face_to_face_each_total_is_under_its_owners_name_and_ones_own_is_first(tmp_path):
    sim = in_game(tmp_path, own_game(rounds=2, choices=["x", "y"], start=[6, 9]), seating="face")
    for turned, own, other in ((False, "6", "9"), (True, "9", "6")):
        runs = [run for run in read_runs(sim.frame()) if run.turned == turned and run.y < 56]
        assert [run.text for run in runs if run.x == 0] == ["you", own, "chips"]
        assert [run.text for run in runs if run.x + run.width == 128] == ["they", other]


@pytest.mark.parametrize("seating", SEATINGS)
def test_an_auction_says_which_are_bids_and_which_values(tmp_path, seating):
    sim = in_game(tmp_path, "second-price", board="private", seating=seating)
    a, b = (sim.text(1 + seat).removeprefix("Your value\n") for seat in (A, B))
    lock_both(sim, "03", "07")
    lit = sorted((run.x, run.text) for run in read_runs(sim.frame()) if not run.turned)
    assert re.search(r"bid .*\b3 .*bid .*\b7", " ".join(text for _, text in lit))
    assert sim.shows(f"{a} value {b}"), sim.text()


def test_the_cards_turn_then_the_dealers_and_then_the_chips_travel_with_sound(tmp_path):
    sim = in_game(tmp_path, "chance")
    press(sim, A, "2#")
    press(sim, B, "2")
    stages, notes = [], []
    sim.circuit.observer = lambda source, value: source == "piezo" and notes.append(len(stages))
    sim.schedule(B, "#", 0, 40)
    started = sim.clock.us
    sim.wait(250)
    while sim.app.screen.passing() or sim.app.screen.moving():
        texts = [run.text for run in read_runs(sim.frame()) if run.height == 13]
        stage = sum(map(str.isalpha, texts)), sum(int(text) for text in texts if text.isdigit())
        stages += [stage] * (stage not in stages)
        sim.wait(33)
    assert stages[:3] == [(0, 0), (2, 0), (3, 0)] and stages[3][1] > 0
    assert {1, 2, 3} <= set(notes)
    assert 1500 < (sim.clock.us - started) / 1000 < 2500


def test_the_pot_shows_what_went_into_it_and_what_each_is_left_with(tmp_path):
    sim = in_game(tmp_path, "odd-pot")
    lock_both(sim, "2", "3")
    assert sim.shows("4 Half the pot 4 +2 less the cost +1 Pot 2+3+3"), sim.text()


def test_face_to_face_too_a_payout_with_a_cost_is_shown_before_and_after_it(tmp_path):
    sim = in_game(tmp_path, "odd-pot", seating="face")
    lock_both(sim, "0", "2")
    assert sim.shows("2 Half the pot 2 +2 less the cost +0"), sim.text()


@pytest.mark.parametrize("seating", SEATINGS)
def test_a_cell_that_pays_nothing_says_so(tmp_path, seating):
    sim = in_game(tmp_path, own_game(rounds=2, choices=["x", "y"]), seating=seating)
    lock_both(sim, "1", "1")
    assert sim.shows("+0 gain +0"), sim.text()


def test_cooperating_shows_the_stacks_grow(tmp_path):
    sim = in_game(tmp_path, "now-or-later")
    lock_both(sim, "2", "2")
    assert sim.shows("Large 4+2 Small 1+1")


def test_the_dealer_is_seen_to_run_out(tmp_path):
    sim = in_game(tmp_path, "boost-or-pass")
    press(sim, A, "#")
    left = []
    for _ in range(3):  # two boosts make a stake of 4
        left += re.findall(r"^2  (\d+)\nStake  Dealer", sim.text(), re.MULTILINE)
        for _ in range(2):
            press(sim, sim.app.screen.decision.movers[0].seat, "1#")
        press(sim, A, "#")
        press(sim, B, "#")
    assert left == ["10", "6", "2"] and sim.shows("The chips ran out")


def test_an_offer_shows_each_share_on_its_own_side(tmp_path):
    sim = in_game(tmp_path, "ultimatum")
    press(sim, A, "3#")
    assert sim.shows("+7 would get +3")


def test_the_end_has_each_round_why_it_ended_and_the_series_but_no_verdict(tmp_path):
    sim = in_game(tmp_path, "now-or-later")
    play_round(sim, "2", "2")
    play_round(sim, "1", "2")
    assert sim.shows("Someone chose Now") and sim.shows("Now +6 Round 2 Later +2"), sim.text()
    press(sim, A, "1")
    play_round(sim, "2", "1")
    assert totals(sim.frame()) == "1 4" and sim.shows("7 all games 6")
    assert not sim.shows("win")


@pytest.mark.parametrize("seating", SEATINGS)
def test_a_series_of_large_totals_is_whole(tmp_path, seating):
    game = own_game(rounds=1, start=100, choices=["x", "y"], pay=5)
    sim = in_game(tmp_path, game, seating=seating)
    play_round(sim, "1", "1")
    press(sim, A, "1")
    play_round(sim, "1", "1")
    assert sim.shows("210 all games 210") and not sim.shows("rounds"), sim.text()


@pytest.mark.parametrize("rows", [3, 7])
def test_pages_of_rules_keep_every_word_and_end_at_a_stop(rows):
    for game in GAMES:
        rules = edition(game).game.text["rules"]
        pages = prose_pages([rules], rows)
        assert " ".join(pages).split() == rules.split()
        assert all(page.count("\n") < rows for page in pages)
        assert rows < 7 or all(page[-1] in ".?!" for page in pages), game


@pytest.mark.parametrize("seating", SEATINGS)
def test_learning_ends_with_a_worked_round_that_is_true_and_is_not_kept(tmp_path, seating):
    sim = at_menu(tmp_path, seating=seating)
    press(sim, A, "11")
    assert sim.shows(edition("fake").game.text["about.goal"] + " You may talk")
    press(sim, A, "##")
    keys = []
    for _ in (A, B):
        press(sim, A, "#")
        keys += re.findall(r"chose (\w+):", sim.text())
    a, b = ({"Blue": "1", "Red": "2"}[choice] for choice in keys)
    press(sim, A, "#")
    assert sim.shows({"11": "+2", "12": "+3", "21": "+3", "22": "+1"}[a + b])
    assert sim.shows(" ".join({"1": "Blue", "2": "Red"}[key] for key in (a, b)))
    press(sim, A, "#")
    assert sim.shows("1/4") and not last_record(sim.files).events


@pytest.mark.parametrize("seating", SEATINGS)
def test_a_worked_round_offers_no_key_that_it_does_not_take(tmp_path, seating):
    sim = at_menu(tmp_path, ["second-price"], seating=seating)
    shots = itertools.takewhile(lambda shot: shot[0] != "round 1", play_through(sim, 1))
    texts = [read_text(frame) for name, frame in shots if name == "example"]
    assert len(texts) > 3 and all(text.count("[*]") == 1 for text in texts)


def test_face_to_face_a_worked_round_turns_to_whoever_pressed_last(tmp_path):
    sim = at_menu(tmp_path, seating="face")
    press(sim, A, "11###")
    assert sim.shows("you chose") and not read_runs(sim.frame())[0].turned
    press(sim, B, "0")
    assert sim.shows("they chose") and read_runs(sim.frame())[0].turned


def test_the_menu_hints_at_every_game_whose_title_leaves_room(tmp_path):
    sim, lines = at_menu(tmp_path, GAMES), []
    for _ in range(-(-len(GAMES) // 5)):
        lines += re.findall(r"^\[[1-5]\].*", sim.text(), re.MULTILINE)
        press(sim, A, "#")
    assert len(lines) == len(GAMES) and all("  " in line or len(line) > 21 for line in lines)


@pytest.mark.parametrize("game, seating", [("guess", "face"), ("boost-or-pass", "side")])
def test_a_set_that_rewords_every_key_leaves_no_word_of_english(tmp_path, game, seating):
    original = load_game(game)
    words = {
        key: " ".join(
            [f"ñ{place}", *(blank[0] for blank in BLANK.finditer(text) if not is_name(key))]
        )
        for place, (key, text) in enumerate((WORDS | dict(original.templates)).items())
    } | {"screen.together": "ñ {value}"}
    spanish = make_edition(apply_labels(original, words, "es", "es.toml"))
    sim = at_menu(tmp_path, [spanish], seating=seating, debrief=True, timer=1)
    seen = [read_text(frame) for name, frame in play_through(sim, 1) if name != "menu"]
    press(sim, A, "21")
    for key in "31*4*2":  # the bots, the payout table, and into a play
        press(sim, A, key)
        seen.append(sim.text())
    hold(sim, A)
    for key in (str(sim.app.screen.count), "1", "#"):  # the pause menu, ending, and voiding
        seen.append(sim.text())
        press(sim, A, key)
    seen.append(sim.text())
    assert not sim.files.read("crash")
    assert set(re.findall(r"[A-Za-z]{3,}", " ".join(seen))) == set()


def payout_pages(sim):
    press(sim, A, "14")
    pages = [sim.text()]
    while sim.shows("[#]more"):
        press(sim, A, "#")
        pages.append(sim.text())
    return pages


def test_a_wide_table_of_amounts_is_headed_by_the_amounts(tmp_path):
    bids = own_game(rounds=1, choices=list(range(31, 41)), pay="mine if mine < theirs else 0")
    rows = re.findall(r"^(\d+) +\d", "\n".join(payout_pages(at_menu(tmp_path, [bids]))), re.M)
    assert set(rows) == {str(bid) for bid in range(31, 41)}


def test_the_payouts_cover_every_deal_and_one_that_pays_nothing(tmp_path):
    steps = [{"id": name, "deal": [0, 1]} for name in ("rain", "frost")]
    steps.append({"id": "sow", "choices": ["oats", "rye"], "pay": "3 * rain + 2 * frost"})
    pages = payout_pages(at_menu(tmp_path, [own_game(rounds=2, step=steps)]))
    assert re.findall(r"^Oats +(\d)", "\n".join(pages), re.M) == ["0", "2", "3", "5"]
