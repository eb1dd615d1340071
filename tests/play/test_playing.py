"""What a player can do, key by key."""

import pytest

from facedown.store.record import FINISHED, QUIT, VOID
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import compile_game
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
    logged,
    play_round,
    press,
)


def test_the_menu_pages_through_every_game(tmp_path):
    sim, seen = at_menu(tmp_path, GAMES), ""
    for _ in range(0, len(GAMES), 5):
        seen += sim.text()
        press(sim, A, "#")
    assert all(edition(game).game.title in seen for game in GAMES)
    assert sim.shows("[1]Fake")


def test_a_choice_can_be_changed_or_taken_back_until_both_have_locked(tmp_path):
    sim = in_game(tmp_path)
    press(sim, A, "12#1")  # the last 1 comes after the lock
    press(sim, A, "*")
    assert sim.shows("A choose B choose")
    press(sim, A, "#")
    assert not sim.shows("LOCKED")
    press(sim, A, "12#1")
    press(sim, B, "91#")
    assert sim.shows("Red Blue") and totals(sim.frame()) == "3 0"


def test_a_card_that_cannot_be_afforded_has_no_key(tmp_path):
    sim = in_game(tmp_path, "guess")
    play_round(sim, "1", "2")  # A pays, and holds 3
    play_round(sim, "0", "0")
    play_round(sim, "1", "2")
    press(sim, A, "3#")
    assert not sim.shows("LOCKED")
    press(sim, A, "2#")
    assert sim.shows("LOCKED")


def test_a_look_needs_the_other_players_word_and_closes_by_itself(tmp_path):
    sim = in_game(tmp_path, "boost-or-pass")
    press(sim, A, "###")
    assert sim.shows("B: look away") and not sim.shows("Your card")
    press(sim, B, "0")
    assert sim.shows("Your card")
    sim.wait(8500)
    assert not sim.shows("Your card")
    press(sim, A, "*#")
    press(sim, B, "0")
    assert sim.shows("Your card")


def test_after_one_look_the_other_player_opens_their_own_with_one_press(tmp_path):
    sim = in_game(tmp_path, "second-price")
    press(sim, A, "#")
    press(sim, B, "0")
    press(sim, A, "##")  # only the owner of a secret can show it
    assert sim.shows("your turn") and not sim.shows("Your value")
    press(sim, B, "#")
    assert sim.shows("Your value") and sim.shows("For B alone")
    press(sim, B, "#")
    assert sim.shows("A choose B choose")


def test_a_digit_after_ones_own_look_is_typed_and_shows_nothing_of_the_other(tmp_path):
    sim = in_game(tmp_path, "second-price")
    press(sim, A, "#")
    press(sim, B, "0")
    press(sim, A, "#0")
    assert sim.shows("1 of 2") and not sim.shows("Your value")


def test_a_bot_thinks_while_its_opponent_chooses(tmp_path):
    sim = at_menu(tmp_path, ["travellers-dilemma"])
    press(sim, A, "1312")
    sim.wait(1000)
    assert B in sim.app.screen.decision.thought


def test_ones_own_choice_can_be_looked_at(tmp_path):
    sim = in_game(tmp_path)
    press(sim, B, "2")
    hold(sim, B)
    press(sim, B, "3")
    press(sim, A, "0")
    assert sim.shows("→ Red")


def test_private_displays_show_each_their_own_card(tmp_path):
    sim = in_game(tmp_path, "boost-or-pass", board="private")
    press(sim, A, "#")
    cards = [sim.text(1 + seat).removeprefix("Your card\n") for seat in (A, B)]
    assert not sim.shows("Your card")
    for _ in range(2):
        press(sim, sim.app.screen.decision.movers[0].seat, "2#")
    assert sim.shows(f"Pass Pass {cards[A]} card {cards[B]}")


def test_rules_and_table_can_be_read_mid_game_without_losing_a_lock(tmp_path):
    sim = in_game(tmp_path, "now-or-later")
    play_round(sim, "2", "2")
    press(sim, A, "1#")
    hold(sim, B)
    press(sim, B, "1#")
    assert sim.shows("The large stack starts at 4")
    press(sim, B, "**2")
    assert sim.shows("Now 3 6")  # round 2's stacks
    press(sim, B, "#*2#")
    assert sim.shows("Now Later") and sim.shows("+6")


def test_quit_and_void_are_logged_and_void_needs_both(tmp_path):
    sim = in_game(tmp_path)
    hold(sim, A)
    press(sim, A, "32" + "12")
    hold(sim, A)
    press(sim, A, "31##")
    assert sim.shows("AGREED") and len(logged(sim)) == 1
    press(sim, B, "#")
    assert [record.status for record in logged(sim)] == [QUIT, VOID]


def test_a_rematch_starts_afresh_as_the_same_pair(tmp_path):
    sim = in_game(tmp_path, "prisoners-dilemma")
    play_round(sim, "2", "1")
    assert totals(sim.frame()) == "0 12" and not sim.shows("wins")
    press(sim, B, "1")
    play_round(sim, "2", "2")
    assert totals(sim.frame()) == "10 10"
    press(sim, B, "212")
    play_round(sim, "1", "1")
    assert [(r.status, r.pair) for r in logged(sim)] == [(FINISHED, n) for n in (1, 1, 3)]


def test_thinking_time_leaves_out_a_pause(tmp_path):
    sim = in_game(tmp_path, "prisoners-dilemma")
    sim.wait(2000)
    hold(sim, A)
    sim.wait(20_000)
    press(sim, A, "*")
    play_round(sim, "1", "1")
    ((_, _, think_ms, _, _),) = logged(sim)[0].replay(edition("prisoners-dilemma").game.start())
    assert 3000 < think_ms[A] < think_ms[B] < 6000


def test_the_timer_runs_out_with_a_sound_and_forces_nothing(tmp_path):
    sim, notes = in_game(tmp_path, timer=30), []
    assert sim.shows("0:30")
    sim.circuit.observer = lambda source, value: source == "piezo" and notes.append(value)
    sim.wait(10_000)
    assert sim.shows("0:20") and not notes
    sim.wait(21_000)
    assert sim.shows("Time!") and notes
    play_round(sim, "1", "1")
    assert sim.shows("2/4")


def test_settings_act_at_once_and_survive_a_restart(tmp_path):
    sim, notes = at_menu(tmp_path), []
    contrast = sim.circuit.panels[0].contrast
    press(sim, A, "0123")
    sim.boot()
    sim.circuit.observer = lambda source, value: source == "piezo" and notes.append(value)
    press(sim, A, "12")
    play_round(sim, "1", "1")
    assert sim.text().count("[1]Blue") == 2
    assert not notes and sim.circuit.panels[0].contrast > contrast


def test_idle_dims_then_blanks_and_the_waking_press_does_nothing_else(tmp_path):
    sim = in_game(tmp_path)
    press(sim, A, "1")
    panel, before = sim.circuit.panels[0], sim.frame()
    bright = panel.contrast
    sim.wait(100_000)
    assert panel.on and panel.contrast < bright
    press(sim, A, "#")
    assert (sim.frame(), panel.contrast) == (before, bright)
    sim.wait(310_000)
    assert not panel.on
    press(sim, A, "#")
    assert sim.frame() == before


def test_text_that_does_not_fit_is_shown_in_turn(tmp_path):
    labels = {str(n): f"Zażółć gęślą {name}" for n, name in enumerate("abcdefghij")}
    data = {"rounds": 1, "choices": list(range(10)), "text": {"choice": labels}}
    sim, seen = in_game(tmp_path, make_edition(compile_game(data, "long", "long"))), ""
    for _ in range(2):
        seen += sim.text()
        sim.wait(3000)
    assert all(f"[{key}]Za" in seen for key in labels)


@pytest.mark.parametrize("seat", [A, B])
def test_a_bot_can_take_either_seat(seat, tmp_path):
    sim = at_menu(tmp_path, ["prisoners-dilemma"])
    press(sim, seat, "13" + str(seat + 1))
    while not sim.shows("Always Betray"):
        press(sim, seat, "#")
    line = next(line for line in sim.text().split("\n") if "Always Betray" in line)
    press(sim, seat, line[1] + "1##")
    assert totals(sim.frame()) == ("12 0" if seat == A else "0 12")
    assert logged(sim)[0].bots[1 - seat] == "always:betray"


def test_a_bots_card_is_not_on_its_private_display(tmp_path):
    sim = at_menu(tmp_path, ["boost-or-pass"], "private")
    press(sim, A, "1311#")
    assert sim.shows("Your card", 1 + A) and not any(sim.frame(1 + B))


def test_the_seat_without_a_move_is_told_to_wait_though_it_may_look(tmp_path):
    sim = in_game(tmp_path, "boost-or-pass")
    press(sim, A, "#")
    assert sim.shows("wait [#]see") and sim.shows("[#]my card")


def test_face_to_face_an_offer_stays_in_view(tmp_path):
    sim = in_game(tmp_path, "accept-or-reject", seating="face")
    press(sim, A, "#")
    press(sim, sim.app.screen.decision.movers[0].seat, "2#")
    offer = sim.frame()
    sim.wait(3500)
    assert sim.frame() == offer and sim.shows("[1]Accept")


@pytest.mark.parametrize("seating", SEATINGS)
@pytest.mark.parametrize(
    ("limit", "due", "paid", "why"),
    [
        ({"floor": 0}, -3, "-1", "not -3: floor is 0"),
        ({"cap": 4}, 5, "+3", "not 5: limit is 4"),
    ],
)
def test_the_keys_promise_what_a_limit_leaves_and_the_reveal_says_why(
    tmp_path, seating, limit, due, paid, why
):
    """Each starts with 1 chip."""
    grid = {"up": [[due, due], [0, 0]], "down": [[0, 0], [1, 1]]}
    data = {"rounds": 2, "start": 1, "choices": ["up", "down"], "grid": grid} | limit
    sim = in_game(tmp_path, make_edition(compile_game(data, "cut", "cut")), seating=seating)
    assert sim.shows(f"[1]Up {paid} 0"), sim.text()
    press(sim, A, "1#")
    press(sim, B, "1#")
    assert sim.shows(f"{paid} {why}"), sim.text()
    assert totals(sim.frame()).split() == [str(1 + int(paid))] * 2


def test_a_bank_that_runs_out_is_in_the_table_and_in_the_reveal(tmp_path):
    grid = {"up": [[3, 3], [0, 0]], "down": [[0, 0], [1, 1]]}
    data = {"rounds": 2, "bank": 4, "choices": ["up", "down"], "grid": grid}
    sim = in_game(tmp_path, make_edition(compile_game(data, "cut", "cut")))
    assert sim.shows("[1]Up 3,1 0,0"), sim.text()
    press(sim, A, "1#")
    press(sim, B, "1#")
    assert sim.shows("B +1 not 3: none left"), sim.text()


def test_a_change_of_sides_says_who_is_who_and_the_rules_then_start_with_that(tmp_path):
    sim = in_game(tmp_path, "ultimatum")
    play_round(sim, "3", "1")
    press(sim, A, "3")
    assert sim.shows("A is now Responder, and B is Proposer"), sim.text()
    press(sim, A, "#")
    hold(sim, A)
    press(sim, A, "1")
    assert sim.shows("A is now Responder, and B is Proposer"), sim.text()


def test_a_deal_that_one_press_passes_asks_for_only_one(tmp_path):
    sim = in_game(tmp_path, "goofspiel")
    assert sim.text().count("[#]") == 1
    press(sim, A, "#")
    assert sim.shows("A choose B choose")


def test_a_bot_that_is_still_thinking_at_the_lock_finishes_before_the_save(tmp_path):
    sim = at_menu(tmp_path, ["prisoners-dilemma"])
    press(sim, A, "1311")
    choose = sim.app.screen
    thoughts = iter([None] * 50 + ["betray"])
    choose.decision.thinking = [(B, (sim.clock.advance(30_000) or name for name in thoughts))]
    press(sim, A, "1#")
    assert next(thoughts, "used up") == "used up" and totals(sim.frame()) == "12 0"
