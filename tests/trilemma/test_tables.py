"""Every cell of both tables, from both seats, and the rulings on them."""

import pytest

from facedown.rules.state import CHANCE, A, B, IllegalMove
from facedown_host.model.transcript import referee
from support.trilemma import GAME, opening, second_card, trilemma, words

both_seats = pytest.mark.parametrize("seat", [A, B])
PILE, OTHER_PILE = (2, 12), (3, 10)
# Each seat's (low, high) card of a suit in the stacked hands.
CARDS = {
    "cooperate": [("s3", "s13"), ("s4", "s12")],
    "defect": [("k3", "k13"), ("k4", "k12")],
    "compromise": [("t1", "t7"), ("t2", "t6")],
}


def seated(seat, mine, theirs):
    return (mine, theirs) if seat == A else (theirs, mine)


def play(state, seat, mine, theirs):
    """`seat` plays a high card of one suit, and the other seat a low card."""
    return state.apply(seated(seat, CARDS[mine][seat][1], CARDS[theirs][1 - seat][0]))


@both_seats
@pytest.mark.parametrize(
    ("mine", "theirs", "points", "peeks"),
    [
        ("cooperate", "cooperate", (1, 1), (False, False)),
        ("cooperate", "defect", (1, 2), (False, False)),
        ("cooperate", "compromise", (0, 0), (False, True)),
        ("defect", "cooperate", (2, 1), (False, False)),
        ("defect", "defect", (0, 0), (False, False)),
        ("defect", "compromise", (0, 0), (False, True)),
        ("compromise", "cooperate", (0, 0), (True, False)),
        ("compromise", "defect", (0, 0), (True, False)),
        ("compromise", "compromise", (0, 0), (True, True)),
    ],
)
def test_first_table(seat, mine, theirs, points, peeks):
    state, report = play(opening(), seat, mine, theirs)
    assert report.paid == state.chips == seated(seat, *points)
    assert report.chosen == seated(seat, mine, theirs)
    assert who_peeks(state) == seated(seat, *peeks)


def who_peeks(state):
    state = referee(state, "@p9 @p4 @p6")
    return tuple("Peek 6 (+1)" in words(state.view(seat).secrets) for seat in (A, B))


@pytest.mark.parametrize(
    ("cards", "peeks"),
    [
        ("t1/s2", (False, True)),
        ("t1/k2", (False, True)),
        ("s1/t2", (False, True)),
        ("k1/t2", (False, True)),
        ("t1/t2", (True, True)),
        ("s1/k2", (False, False)),
    ],
)
def test_as_printed_the_peek_goes_to_b(cards, peeks):
    game = trilemma(options={"peek_as_printed": True})
    assert who_peeks(referee(opening(game), cards)) == peeks


# The cooperate card is 9, the defect card 4, and the face-down one 6.
@both_seats
@pytest.mark.parametrize(
    ("mine", "theirs", "pick", "piles", "paid"),
    [
        ("cooperate", "cooperate", "", ((2, 9, 12), (3, 4, 10)), (2, 1)),
        ("cooperate", "defect", "", ((9, 12), (2, 3, 10)), (1, 1)),
        ("cooperate", "compromise", "", ((2, 9, 12), (3, 6, 10)), (2, 1)),
        ("defect", "cooperate", "", ((2, 3, 12), (9, 10)), (1, 1)),
        ("defect", "defect", "p10", ((2, 10, 12), (3, 9)), (2, 0)),
        ("defect", "defect", "p3", ((2, 3, 12), (9, 10)), (1, 1)),
        ("defect", "compromise", "", ((2, 4, 12), (3, 6, 10)), (1, 1)),
        ("compromise", "cooperate", "", ((2, 6, 12), (3, 9, 10)), (1, 2)),
        ("compromise", "defect", "", ((2, 6, 12), (3, 4, 10)), (1, 1)),
        ("compromise", "compromise", "p10 p2", ((10, 12), (2, 3)), (1, -1)),
        ("compromise", "compromise", "keep", (PILE, OTHER_PILE), (0, 0)),
    ],
)
def test_second_table(seat, mine, theirs, pick, piles, paid):
    state, _ = play(second_card(piles=seated(seat, PILE, OTHER_PILE)), seat, mine, theirs)
    for card in pick.split():
        assert state.actor == seat
        state, _ = state.apply((card,))
    assert state.piles == seated(seat, *piles)
    assert state.chips == seated(seat, 3 + paid[0], 3 + paid[1])
    assert (state.round, state.actor) == (2, CHANCE)
    assert set(state.payout_discards) == {9, 4, 6} - {*piles[0], *piles[1]}


@both_seats
def test_the_second_cooperator_may_get_the_face_down_card(seat):
    state, _ = play(second_card(dealt=(1, 11, 5)), seat, "cooperate", "cooperate")
    assert state.piles == seated(seat, (1,), (5,))


@both_seats
@pytest.mark.parametrize("theirs", ["cooperate", "defect"])
def test_nothing_is_stolen_from_an_empty_pile_not_even_the_card_just_won(seat, theirs):
    state, report = play(second_card(piles=seated(seat, PILE, ())), seat, "defect", theirs)
    assert (state.round, state.piles) == (2, seated(seat, PILE, (9,)))
    assert words(report.reasons)[seat].endswith("finds no prize to steal")


@both_seats
@pytest.mark.parametrize("piles", [((), ()), (PILE, ()), ((), PILE)])
def test_an_exchange_needs_a_card_on_each_side(seat, piles):
    state, report = play(second_card(piles=piles), seat, "compromise", "compromise")
    assert (state.round, state.piles) == (2, piles)
    assert words(report.reasons)[seat] == "Higher: no prizes to swap"


def test_a_steal_comes_before_the_other_is_paid():
    state, _ = play(second_card(piles=(PILE, OTHER_PILE)), B, "defect", "defect")
    assert (state.legal_actions(A), state.legal_actions(B)) == ((), ("p2", "p12"))
    with pytest.raises(IllegalMove):
        state.apply(("p9",))


@both_seats
def test_as_printed_a_steals_whoever_is_higher(seat):
    game = trilemma(options={"steal_as_printed": True})
    state, report = play(second_card(game, piles=(PILE, OTHER_PILE)), seat, "defect", "defect")
    assert words(report.reasons) == ["may steal a prize", "is paid next"]
    assert referee(state, "p10").piles == ((2, 10, 12), (3, 9))


@pytest.mark.parametrize("rank", range(1, 14))
def test_a_payout_card_is_worth_1_up_to_8_and_then_2(rank):
    others = [other for other in (1, 2, 3) if other != rank][:2]
    state = referee(second_card(dealt=(rank, *others)), "s3/k4")
    assert state.chips == (1 if rank <= 8 else 2, 0)


def test_a_reveal_says_what_happened_and_which_cards_moved():
    _, report = second_card(piles=(PILE, OTHER_PILE)).apply(("k13", "s4"))
    assert words(report.played, GAME) == ["Defect 13", "Cooperate 4"]
    assert words(report.reasons) == ["steals B's lowest: 3", "loses 3 and wins Cooperate prize 9"]
    state = second_card(piles=(PILE, OTHER_PILE))
    stolen = referee(state, "k3/k4").apply(("p12",))[1]
    assert words(stolen.reasons) == ["loses 12 and wins Cooperate prize 9", "steals A's prize 12"]
    swapped = referee(state, "t7/t2 p10").apply(("p2",))[1]
    assert words(swapped.reasons) == ["swaps prize 2 for 10", "swaps prize 10 for 2"]
