"""What a player can do, key by key."""

import pytest

from facedown.store.record import FINISHED, QUIT, VOID
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import compile_game
from facedown_testing.benches import (
    GAMES,
    A,
    B,
    at_menu,
    edition,
    hold,
    in_game,
    logged,
    play_round,
    press,
)


def test_the_menu_pages_through_every_game(tmp_path):
    bench, seen = at_menu(tmp_path, GAMES), ""
    for _ in range(4):
        seen += bench.text()
        press(bench, A, "#")
    assert all(edition(game).game.title in seen for game in GAMES)
    assert bench.shows("[1]Fake")


def test_a_choice_can_be_changed_or_taken_back_until_both_have_locked(tmp_path):
    bench = in_game(tmp_path)
    press(bench, A, "12#1")  # the last 1 comes after the lock
    press(bench, A, "*")
    assert bench.shows("choose choose")
    press(bench, A, "#")
    assert not bench.shows("LOCKED")
    press(bench, A, "12#1")
    press(bench, B, "91#")
    assert bench.shows("Red +3 → 3")


def test_a_card_that_cannot_be_afforded_has_no_key(tmp_path):
    bench = in_game(tmp_path, "guess")
    play_round(bench, "1", "2")  # A pays, and holds 3
    play_round(bench, "0", "0")
    play_round(bench, "1", "2")
    press(bench, A, "3#")
    assert not bench.shows("LOCKED")
    press(bench, A, "2#")
    assert bench.shows("LOCKED")


def test_a_look_needs_the_other_players_word_and_closes_by_itself(tmp_path):
    bench = in_game(tmp_path, "boost-or-pass")
    press(bench, A, "###")
    assert bench.shows("B: look away") and not bench.shows("Your card")
    press(bench, B, "0")
    assert bench.shows("Your card")
    bench.wait(8500)
    assert bench.shows("Round") and not bench.shows("Your card")
    press(bench, A, "#")
    press(bench, B, "0")
    assert bench.shows("Your card")


def test_ones_own_choice_can_be_looked_at(tmp_path):
    bench = in_game(tmp_path)
    press(bench, B, "2")
    hold(bench, B)
    press(bench, B, "3")
    press(bench, A, "0")
    assert bench.shows("→ Red")


def test_private_displays_show_each_their_own_card(tmp_path):
    bench = in_game(tmp_path, "boost-or-pass", board="private")
    press(bench, A, "#")
    cards = [bench.text(1 + seat).removeprefix("Your card: ") for seat in (A, B)]
    assert not bench.shows("Your card")
    for _ in range(2):
        press(bench, bench.app.screen.movers[0].seat, "2#")
    assert bench.shows(f"A had {cards[A]}, B had {cards[B]}")


def test_rules_and_table_can_be_read_mid_game_without_losing_a_lock(tmp_path):
    bench = in_game(tmp_path, "now-or-later")
    play_round(bench, "2", "2")
    press(bench, A, "1#")
    hold(bench, B)
    press(bench, B, "1")
    assert bench.shows("The large stack starts at 4")
    press(bench, B, "*2")
    assert bench.shows("Now 3 6")  # round 2's stacks
    press(bench, B, "#*2#")
    assert bench.shows("Now +6 → 6")


def test_quit_and_void_are_logged_and_void_needs_both(tmp_path):
    bench = in_game(tmp_path)
    hold(bench, A)
    press(bench, A, "32" + "12")
    hold(bench, A)
    press(bench, A, "31##")
    assert bench.shows("AGREED") and len(logged(bench)) == 1
    press(bench, B, "#")
    assert [record.status for record in logged(bench)] == [QUIT, VOID]


def test_a_rematch_starts_afresh_as_the_same_pair(tmp_path):
    bench = in_game(tmp_path, "prisoners-dilemma")
    play_round(bench, "2", "1")
    assert bench.shows("A 0") and bench.shows("12 B") and not bench.shows("wins")
    press(bench, B, "1")
    play_round(bench, "2", "2")
    assert bench.shows("A 10")
    press(bench, B, "212")
    play_round(bench, "1", "1")
    assert [(r.status, r.pair) for r in logged(bench)] == [(FINISHED, n) for n in (1, 1, 3)]


def test_thinking_time_leaves_out_a_pause(tmp_path):
    bench = in_game(tmp_path, "prisoners-dilemma")
    bench.wait(2000)
    hold(bench, A)
    bench.wait(20_000)
    press(bench, A, "*")
    play_round(bench, "1", "1")
    ((_, _, think_ms, _, _),) = logged(bench)[0].replay(edition("prisoners-dilemma").game.start())
    assert 3000 < think_ms[A] < think_ms[B] < 6000


def test_the_timer_runs_out_with_a_sound_and_forces_nothing(tmp_path):
    bench, notes = in_game(tmp_path, timer=30), []
    assert bench.shows("0:30")
    bench.circuit.observer = lambda source, value: source == "piezo" and notes.append(value)
    bench.wait(10_000)
    assert bench.shows("0:20") and not notes
    bench.wait(21_000)
    assert bench.shows("Time!") and notes
    play_round(bench, "1", "1")
    assert bench.shows("2/4")


def test_settings_act_at_once_and_survive_a_restart(tmp_path):
    bench, notes = at_menu(tmp_path), []
    contrast = bench.circuit.panels[0].contrast
    press(bench, A, "0123")
    bench.boot()
    bench.circuit.observer = lambda source, value: source == "piezo" and notes.append(value)
    press(bench, A, "12")
    play_round(bench, "1", "1")
    assert bench.text().count("[1]Blue") == 2
    assert not notes and bench.circuit.panels[0].contrast > contrast


def test_idle_dims_then_blanks_and_the_waking_press_does_nothing_else(tmp_path):
    bench = in_game(tmp_path)
    press(bench, A, "1")
    panel, before = bench.circuit.panels[0], bench.frame()
    bright = panel.contrast
    bench.wait(100_000)
    assert panel.on and panel.contrast < bright
    press(bench, A, "#")
    assert (bench.frame(), panel.contrast) == (before, bright)
    bench.wait(310_000)
    assert not panel.on
    press(bench, A, "#")
    assert bench.frame() == before


def test_text_that_does_not_fit_is_shown_in_turn(tmp_path):
    labels = {str(n): f"Zażółć gęślą {name}" for n, name in enumerate("abcdefghij")}
    data = {"rounds": 1, "choices": list(range(10)), "text": {"choice": labels}}
    bench, seen = in_game(tmp_path, make_edition(compile_game(data, "long", "long"))), ""
    for _ in range(2):
        seen += bench.text()
        bench.wait(3000)
    assert all(f"[{key}]Za" in seen for key in labels)


@pytest.mark.parametrize("seat", [A, B])
def test_a_bot_can_take_either_seat(seat, tmp_path):
    bench = at_menu(tmp_path, ["prisoners-dilemma"])
    press(bench, seat, "13" + str(seat + 1))
    line = next(line for line in bench.text().split("\n") if "Always Betray" in line)
    press(bench, seat, line[1] + "1##")
    assert bench.shows("A 12" if seat == A else "12 B")
    assert logged(bench)[0].bots[1 - seat] == "always:betray"


def test_a_bots_card_is_not_on_its_private_display(tmp_path):
    bench = at_menu(tmp_path, ["boost-or-pass"], "private")
    press(bench, A, "1311#")
    assert bench.shows("Your card", 1 + A) and not any(bench.frame(1 + B))


def test_the_seat_without_a_move_is_told_to_wait_though_it_may_look(tmp_path):
    bench = in_game(tmp_path, "boost-or-pass")
    press(bench, A, "#")
    assert bench.shows("wait [#]look") and bench.shows("[#]look first")


def test_face_to_face_an_offer_stays_in_view(tmp_path):
    bench = in_game(tmp_path, "accept-or-reject", seating="face")
    press(bench, A, "#")
    press(bench, bench.app.screen.movers[0].seat, "2#")
    offer = bench.frame()
    bench.wait(3500)
    assert bench.frame() == offer and bench.shows("[1]Accept")


def test_a_payout_that_the_cap_cuts_short_says_so(tmp_path):
    bench = in_game(tmp_path, "odd-pot")
    play_round(bench, "0", "5")  # A holds 10, and is due 4 more
    press(bench, A, "0#")
    press(bench, B, "5#")
    assert bench.shows("+2 → 12") and bench.text().count("At the limit") == 1
