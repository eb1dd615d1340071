"""Trilemma by its keys, resumed from stacked deals and read from the pixels."""

import pytest

from facedown.play.choose import Choose
from facedown.play.reveal import Reveal
from facedown.rules.state import A, B
from facedown.store.files import OPEN, PLAY
from facedown.store.journal import last_record
from facedown.store.record import Record
from facedown.trilemma.prizes import HIDDEN
from facedown_host.compiler.edition import make_edition
from facedown_host.model.transcript import read_move
from facedown_host.preview.storage import make_storage
from facedown_sim.simulator import Simulator
from facedown_testing.simulators import at_menu, in_game, press
from support.trilemma import GAME, HAND_A, deal, trilemma

NO_COMPROMISE = "s1 s3 s5 s7 s9 s11 s13 k1 k3 k5 k7 k9 k11 k12 k13"
HAND_B = "s2 s4 s6 s8 s10 s12 k2 k4 k6 k8 k10 t2 t4 t5 t6"
# After it, A's pile is the 9 and B's the 4, and the second cards of round 2 are due.
TO_ROUND_2 = f"{deal()} @1 s1/s2 @p9 @p4 @p6 s13/s12 @s11 @k11 @t5 @s1 @2 k1/k2 @p10 @p1 @p2"
LOOKS = [(A, "#"), (B, "0"), (A, "#"), (B, "#"), (B, "#")]


def resume(folder, transcript, board="keypad", game=GAME, bots=("", ""), **settings):
    """A device at the decision that follows the transcript."""
    edition = make_edition(game)
    record, state = Record("0" * 8, 1, 1, edition.name), game.start()
    record.bots = bots
    for event in transcript.split():
        move = read_move(state, event)
        after, report = state.apply(move)
        record.add(state, move, (0,) * len(state.movers()), report)
        state = after
    make_storage(folder, [edition], board, **settings)
    (folder / PLAY).write_bytes(OPEN + record.encode())
    sim = Simulator(folder, 1).boot()
    press(sim, A, "1")
    for _ in range(40):  # through the last reveal, which a resumed play shows again
        if isinstance(sim.app.screen, Choose):
            return sim
        press(sim, getattr(sim.app.screen, "waiting", [A])[0], "0")
    raise AssertionError(sim.text())


def both(sim, presses):
    for key in presses:
        press(sim, A, key)
        press(sim, B, key)


def moves(sim, game=GAME):
    return [move for _, move, *_ in last_record(sim.files).replay(game.start())]


def assert_shows(sim, *phrases, panel=0):
    for phrase in phrases:
        assert sim.shows(phrase, panel), sim.text(panel)


@pytest.mark.parametrize("seating", ["side", "face"])
def test_an_exact_card_is_picked_while_the_other_looks_away(tmp_path, seating):
    sim = resume(tmp_path, deal() + " @1", seating=seating)
    press(sim, A, "#")
    press(sim, B, "0")
    press(sim, A, "222")
    assert_shows(sim, "Defect 5")
    press(sim, A, "##")
    press(sim, B, "111#")
    assert ("k5", "s2") in moves(sim)


def test_the_private_board_shows_the_hand_and_the_peek_all_the_time(tmp_path):
    sim = resume(tmp_path, deal() + " @1 t1/s2 @p9 @p4 @p6", "private")
    assert_shows(sim, "Hidden prize: no.6, +1", "[3]Compromise will play 7 3 7", panel=1)
    assert not sim.shows("Hidden", 2)
    press(sim, B, "33")
    assert_shows(sim, "→ Compromise 4", panel=2)


@pytest.mark.parametrize("board", ["keypad", "buttons", "private"])
def test_a_missing_suit_is_locked_like_any_other_and_explained_at_the_reveal(tmp_path, board):
    seen = []
    for name, hand in (("held", HAND_A), ("lacked", NO_COMPROMISE)):
        sim = resume(tmp_path / name, deal(hand, HAND_B) + " @1", board)
        frames = []
        for key in "3#":
            press(sim, A, key)
            frames += [sim.frame(panel) for panel in ((0, 2) if board == "private" else (0,))]
        seen.append(frames)
    assert seen[0] == seen[1]
    assert_shows(sim, "LOCKED")
    press(sim, B, "1#")
    assert "A held no Compromise, so played Cooperate 1." in " ".join(sim.text().split())


def test_the_private_view_warns_of_the_fallback(tmp_path):
    sim = resume(tmp_path, deal(NO_COMPROMISE, HAND_B) + " @1")
    press(sim, A, "#")
    press(sim, B, "0")
    press(sim, A, "3")
    assert_shows(sim, "No Compromise. Plays Cooperate 1")


@pytest.mark.parametrize(("card", "asked"), [("1", False), ("3", True)])
def test_only_a_peek_asks_for_a_second_look_in_a_round(tmp_path, card, asked):
    sim = resume(tmp_path, deal() + " @1")
    for seat, key in LOOKS:
        press(sim, seat, key)
    press(sim, A, card + "#")
    press(sim, B, "1#")
    while not isinstance(sim.app.screen, Choose):
        both(sim, "#")
    assert sim.shows("my cards") == asked


def test_a_steal_is_chosen_on_screen(tmp_path):
    sim = resume(tmp_path, TO_ROUND_2)
    both(sim, "2#")
    sim.wait(3000)
    assert_shows(sim, "Higher: may")
    both(sim, "#")
    assert_shows(sim, "A: steal which?", "[1]Prize 4 (+1)")
    press(sim, A, "1#")
    assert_shows(sim, "steals B's prize 4", "prize 10")


def test_an_exchange_is_chosen_on_screen(tmp_path):
    sim = resume(tmp_path, TO_ROUND_2 + " t1/t6")
    assert_shows(sim, "[1]Prize 9 (+2)", "[2]No swap")
    press(sim, B, "1#")
    assert_shows(sim, "B: give what for 9?", "[1]Prize 4 (+1)")
    press(sim, B, "1#")
    assert_shows(sim, "swaps prize 4 for 9")


def test_ten_scenarios_are_picked_from_six_buttons(tmp_path):
    game = trilemma(options={"players_pick_scenario": True})
    sim = resume(tmp_path, deal(), "buttons", game)
    press(sim, A, "02#")
    assert moves(sim, game)[-1] == ("7",)


def test_a_resumed_bot_still_holds_its_grudge(tmp_path):
    sim = resume(tmp_path, deal() + " @1 k1/s2 @p9 @p4 @p6", bots=("", "grudger"))
    press(sim, A, "1#")
    assert ("s13", "k12") in moves(sim)


@pytest.mark.parametrize("board", ["keypad", "private"])
def test_a_round_takes_few_presses_once_the_tables_are_known(tmp_path, board):
    """Both read the scenario, look if they must, and cooperate: no peek, no steal."""
    sim = resume(tmp_path, deal() + " @1 s1/s2 @p9 @p4 @p6", board)
    both(sim, "1##")
    while sim.app.screen.scene.is_story:
        both(sim, "#")
    for seat, key in LOOKS * (board == "keypad"):
        press(sim, seat, key)
    both(sim, "1#1##")
    assert sim.app.round == 3 and sim.app.screen.scene.is_story


def pages_read(sim):
    """By both, up to the next decision."""
    pages = []
    while not isinstance(sim.app.screen, Choose):
        pages.append(" ".join(sim.text().split()))
        both(sim, "#")
    return " ".join(pages)


def test_each_table_is_taught_when_it_first_matters_and_is_then_behind_the_clear_key(tmp_path):
    sim = in_game(tmp_path, "trilemma", board="private")
    opening = pages_read(sim)
    assert "Both Cooperate: 1 each" in opening and "steals" not in opening
    assert_shows(sim, "[*]payouts", "[2]Defect +2 0 0")
    both(sim, "1#")
    assert "Both Defect: the higher card steals" in pages_read(sim)
    press(sim, A, "*")
    assert_shows(sim, "prizes are dealt")
    press(sim, A, "*")
    both(sim, "1#")
    assert "Both Cooperate" not in pages_read(sim)


def test_the_worked_round_teaches_both_tables_and_play_does_not_repeat_them(tmp_path):
    sim, lesson = at_menu(tmp_path, ["trilemma"]), ""
    press(sim, A, "11")
    while not isinstance(sim.app.screen, Reveal):
        lesson += " ".join(sim.text().split())
        press(sim, A, "#")
    assert "Both Cooperate: 1 each" in lesson and "9 to 13: +2" in lesson
    assert lesson.index("by suit") < lesson.index("5 rounds"), "the file's own rules come last"
    assert "1 each" not in pages_read(sim)


def test_each_prize_stands_beside_its_key_with_what_it_is_worth(tmp_path):
    sim = resume(tmp_path, deal() + " @1 s1/s2 @p9 @p4 @p6")
    assert_shows(sim, "prize worth [1]Cooperate no.9 +2 [2]Defect no.4 +1 [3]Compromise")


@pytest.mark.parametrize("seating", ["side", "face"])
def test_one_players_press_does_not_turn_the_others_page(tmp_path, seating):
    sim = in_game(tmp_path, "trilemma", seating=seating)
    press(sim, A, "#" * 12)
    assert_shows(sim, "You hold a secret hand", "ready", "[#]next")
    assert sim.shows("Compromise:") == (seating == "face")


def test_a_hand_keeps_its_cards_and_its_suits_apart(tmp_path):
    sim = resume(tmp_path, deal(NO_COMPROMISE, HAND_B) + " @1", "private")
    suits = "[1]Cooperate will play 1 1 3 5 7 9 11 13 [2]Defect will play 1 1 3 5 7 9 11 12 13 [3]"
    assert_shows(sim, suits, panel=1)


def test_an_edited_table_is_taught_as_edited():
    first = {"cooperate": [[3, 3], [0, 5], [0, 0]], "defect": [[5, 0], [1, 1], [2, 0]]}
    lesson = trilemma(first=first).text["teach.first"]
    assert "A's Defect scores 2, against B's Compromise, 0." in lesson
    assert "neither card scores" not in lesson


def test_a_face_down_prize_is_in_no_report_until_it_is_won():
    state = GAME.start()
    for event in f"{deal()} @1 s1/s2 @p9 @p4 @p6".split():
        state, report = state.apply(read_move(state, event))
    assert report.prizes_after == (9, 4, HIDDEN)
