"""What a phone is told of its seat, in every game. Expected figures are from the games' rules."""

import json
import random
import re

import pytest

from facedown.rules.state import A, B
from facedown_host.formats.labels.apply import apply_labels
from facedown_host.formats.load import load_game
from facedown_host.model.phone_words import PHONE_WORDS
from facedown_host.studio.phone.prospects import prospects_of
from facedown_host.studio.phone.seat import word_seat
from facedown_host.studio.phone.words import Words
from support.phones import EVERY_GAME, after, position, positions, seat_of


def prospects(game, state, seat, choice):
    found = prospects_of(state, seat, [choice], Words(game.text))
    return [tuple(prospect[:3]) for prospect in found.get(choice, [])]


def ends(span):
    numbers = [int(number) for number in re.findall(r"[-+]?\d+", span.replace("−", "-"))]
    return numbers[0], numbers[-1]


@pytest.mark.parametrize("name", EVERY_GAME)
def test_every_seat_is_offered_its_legal_choices_and_paid_as_it_was_told(name):
    game = load_game(name)
    for state, reports, move in positions(game, random.Random(1)):
        for seat in (A, B):
            page = word_seat(seat_of(game, seat, state, reports))
            sent = json.dumps(page, ensure_ascii=False)
            assert not re.search(r'\{\w+\}|"(phone|cut|end|choice|card|reason)\.\w', sent), sent
            assert page["turn"]
            offered = [own["id"] for own in page["decision"]["options"]] if page["decision"] else []
            assert sorted(offered) == sorted(state.legal_actions(seat))
            if len(move) == 2:
                told = [ends(own or "0") for _, own, _ in prospects(game, state, seat, move[seat])]
                paid = state.apply(move)[1].paid[seat]
                assert name == "trilemma" or any(low <= paid <= high for low, high in told)
    assert page["ending"]


@pytest.mark.parametrize(
    ("name", "moves", "seat", "choice", "expected"),
    [
        ("fake", "", B, "red", [("Blue", "+3", "0"), ("Red", "+1", "+1")]),
        ("normal-form", "", B, "1", [("1", "+3", "+2"), ("2", "+7", "+6")]),
        ("ultimatum", "", A, "4", [("Accept", "+6", "+4"), ("Reject", "0", "0")]),
        ("trust", "5", B, "7", [("", "−7", "+7")]),
        ("chain-store", "", A, "out", [("", "+1", "+5")]),
        ("boost-or-pass", "A 1/2 pass", B, "boost", [("", "", "")]),
        ("beer-quiche", "weak", A, "quiche", [("Duel", "+1", "+1"), ("Leave", "+3", "0")]),
        ("beer-quiche", "weak beer", B, "duel", [("", "0 to +1", "0 to +1")]),
        ("first-price", "6/2", A, "4", [("0 to 3", "+2", "0"), ("4 to 10", "0", "−8 to +5")]),
    ],
)
def test_a_choice_says_what_it_would_lead_to(name, moves, seat, choice, expected):
    game = load_game(name)
    assert prospects(game, after(game, moves)[0], seat, choice) == expected


def test_a_choice_that_leaves_nothing_to_answer_still_fills_its_row_of_the_table():
    out = position("chain-store", "", A)["decision"]["options"][0]["prospects"]
    assert [own[:3] for own in out] == [("Share", "+1", "+5"), ("Fight", "+1", "+5")]


def test_a_long_range_of_answers_is_told_in_a_few_parts():
    game = load_game("travellers-dilemma")
    assert position("travellers-dilemma", "", A)["decision"]["isLarge"]
    assert [own[:2] for own in prospects(game, game.start(), A, "80")] == [
        ("2 to 79", "0 to +77"),
        ("80", "+80"),
        ("81 to 100", "+82"),
    ]


def test_a_payout_that_the_floor_cuts_says_why_before_and_after():
    before = position("high-player-bonus", "", A)["decision"]["options"][2]["prospects"][2]
    assert (before.mine, bool(before.note)) == ("0", True)
    assert position("high-player-bonus", "3/3", A)["results"][0]["outcomes"][0]["sums"]
    assert not position("high-player-bonus", "1/1", A)["results"][0]["outcomes"][0]["sums"]


def test_a_seat_sees_its_own_card_and_the_back_of_the_other():
    mine, theirs = (side["cards"] for side in position("first-price", "6/2", B)["sides"])
    assert [(card.face, card.is_private) for card in mine + theirs] == [("2", True), ("", False)]


def test_an_amount_is_shown_with_what_it_answered_and_a_cost_apart_from_its_return():
    (sent,) = position("trust", "5", B)["sides"][1]["cards"]
    assert sent.face == "5" and "Send" in sent.note
    mine, theirs = position("trust", "5 7", B)["results"][-1]["outcomes"]
    assert "Return" in mine["played"].note and "Send" in theirs["played"].note
    # 5, 1 and the bank's 2 make a pot of 8, and each gets half.
    mine, _ = position("odd-pot", "5/1", A)["results"][0]["outcomes"]
    assert (mine["paid"], re.findall(r"\d+", mine["sums"])) == ("−1", ["5", "4"])


def test_earlier_rounds_are_listed_and_a_sleeper_is_shown_what_they_missed():
    page = position("fake", "red/blue blue/blue", B)
    assert [(r["number"], r["played"], r["paid"]) for r in page["rounds"]] == [
        (2, [["Blue"], ["Blue"]], ["+2", "+2"]),
        (1, [["Blue"], ["Red"]], ["0", "+3"]),
    ]
    missed = position("trust", "5 7", A)["results"]
    assert [result["outcomes"][0]["after"] for result in missed] == ["5", "12"]


def test_no_round_count_or_verdict_is_given_where_it_would_sway_the_players():
    assert position("endless-dilemma", "", A)["caption"] == "Round 1"
    assert "win" not in " ".join(position("ultimatum", "1 accept", A)["ending"]).lower()


def test_trilemma_says_what_a_card_would_win_and_shows_a_peek_to_its_owner_alone():
    game = load_game("trilemma")
    state, reports = next(
        (state, reports)
        for seed in range(50)
        for state, reports, _ in positions(game, random.Random(seed))
        if (state.round, state.step, tuple(state.peeks)) == (1, "second", (True, False))
        and all(any(card[0] == "t" for card in hand) for hand in state.hands)
    )
    hidden = state.dealt[2]
    peeker, other = (word_seat(seat_of(game, seat, state, reports)) for seat in (A, B))
    assert " key " not in str(peeker["rules"])
    assert [page["table"]["cards"][2].face for page in (peeker, other)] == [str(hidden), ""]
    # Against a cooperator, a compromiser takes the face-down prize: 1 point up to an 8, else 2.
    for seat, pays in ((A, "+2" if hidden > 8 else "+1"), (B, "+1 to +2")):
        card = next(card for card in state.hands[seat] if card[0] == "t")
        assert prospects(game, state, seat, card)[0][:2] == ("Cooperate", pays)


def test_what_trilemma_says_a_card_would_win_comes_true_with_any_steal_or_swap_that_follows():
    game, followed = load_game("trilemma"), 0
    suits = {"s": "Cooperate", "k": "Defect", "t": "Compromise"}
    for seed in range(8):
        played = [(state, move) for state, _, move in positions(game, random.Random(seed))]
        for at, (state, move) in enumerate(played):
            if len(move) == 2:
                settled = next(own for own, made in played[at + 1 :] if len(made) != 1)
                followed += settled is not played[at + 1][0]
                (mine, theirs), paid = move, settled.chips[A] - state.chips[A]
                told = {own[0]: own[1] for own in prospects(game, state, A, mine)}
                rank = "higher" if int(theirs[1:]) > int(mine[1:]) else "lower"
                suit = suits[theirs[0]]
                low, high = ends(told.get(suit) or told[f"{suit}, {rank} than yours"])
                assert low <= paid <= high
    assert followed


def test_a_label_set_can_translate_every_word_of_the_phone():
    words = {key: f"ع {text}" for key, text in PHONE_WORDS.items()} | {"title": "لعبة"}
    game = apply_labels(load_game("fake"), words, "arabic", "arabic.toml")
    assert Words(game.text).for_the_page() == {key: words[key] for key in PHONE_WORDS}
    assert Words(game.text).direction == "rtl"
    assert word_seat(seat_of(game, A, game.start(), []))["caption"] == "ع Round 1 of 4"
