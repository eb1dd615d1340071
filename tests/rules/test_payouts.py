"""What a step is said to pay while players choose, and that the reveal then pays just that."""

import random
import tomllib

import pytest

from facedown.rules.state import BOTH, CHANCE, NOBODY, TABLE, A, B, draw
from facedown_host.formats.load import builtin_paths, compile_game, library_paths, load_game
from facedown_host.model.transcript import referee


def after(game, transcript=""):
    found = compile_game(tomllib.loads(game), "own", "own.toml") if "=" in game else load_game(game)
    return referee(found.start(), transcript)


def own_payouts(table):
    return table and [[cell and cell[0] for cell in row] for row in table]


@pytest.mark.parametrize(
    ("name", "transcript", "seat", "payouts"),
    [
        ("normal-form", "", A, [[(2, 2), (4, 4)], [(6, 6), (8, 8)]]),
        ("normal-form", "", B, [[(3, 3), (7, 7)], [(5, 5), (9, 9)]]),
        ("blue-red", "@red", A, [[(2, 2), (0, 0)], [(1, 1), (3, 3)]]),
        ("chance", "@red", B, [[(0, 3), (0, 0)], [(1, 1), (1, 2)]]),
        ("guess", "@2 wait/wait", A, [[pay] * 4 for pay in [(0, 0), (-1, 2), (-2, 1), (-3, 0)]]),
        ("guess", "@2 pay/wait", A, [[pay] * 4 for pay in [(0, 0), (-1, -1), (1, 1), (-3, -3)]]),
        ("chain-store", "", A, [[(1, 1)], [None]]),
        ("chain-store", "", B, None),
        ("boost-or-pass", "@A @1/3 boost", B, [[(0, 4)], [(0, 0)]]),
        ("nim", "3 3 3 3 3 3 1", B, [[(0, 0)], [(1, 1)]]),
    ],
)
def test_what_a_step_may_pay(name, transcript, seat, payouts):
    assert own_payouts(after(name, transcript).payout_table(seat)) == payouts


def test_a_range_covers_every_hidden_card():
    game = """rounds = 1
    step = [
      { id = "x", deal = [0, 0, 1] },
      { id = "y", deal = [0, 2] },
      { id = "move", choices = [0, 1], pay = "mine * (x + y) - theirs" },
    ]"""
    for cards in ("@0 @0", "@1 @2"):
        table = after(game, cards).payout_table(A)
        assert own_payouts(table) == [[(0, 0), (-1, -1)], [(0, 3), (-1, 2)]]


def test_a_seat_that_knows_its_card_is_told_what_one_bid_would_pay():
    (row,) = after("second-price", "@10/6").payout_table(B, viewer=B, choices=["4"])
    assert [cell[0] for cell in row] == [(6, 6), (5, 5), (4, 4), (3, 3)] + [(0, 0)] * 7
    assert row[5][1] == (2 - 4, 10 - 4)  # what A's value is, B cannot know


def test_a_device_can_decline_a_table_that_would_take_long():
    assert after("cournot").payout_table(A, limit=120) is None
    assert after("cournot").payout_table(A)[3][4][:2] == ((15, 15), (20, 20))


@pytest.mark.parametrize(
    ("limit", "pay", "paid", "cut"),
    [
        ("floor = -1", -3, (-1, -1), ("cut.floor", {"pay": -3, "value": -1})),
        ("cap = 2", 3, (2, 2), ("cut.cap", {"pay": 3, "value": 2})),
        ("bank = 4", 3, (3, 1), ("cut.bank", {"pay": 3, "value": 1})),
        ("cap = 3", 3, (3, 3), None),
    ],
)
def test_a_payout_that_is_cut_short_says_why_before_and_after(limit, pay, paid, cut):
    state = after(f"rounds = 1\nchoices = [0]\npay = {pay}\n{limit}")
    assert state.payout_table(B) == [[((paid[B],) * 2, (paid[A],) * 2, cut)]]
    report = state.apply(("0", "0"))[1]
    assert (report.paid, report.cuts[B]) == (paid, cut)


def test_an_offer_shows_its_shares_after_the_cap():
    game = (
        'rounds = 1\ncap = 4\nmover = "a"\nchoices = "0..9"\npay = "a if role == \'b\' else 9 - a"'
    )
    assert after(game).view(TABLE).shares("2") == (4, 2)


@pytest.mark.parametrize("name", sorted({*builtin_paths(), *library_paths()} - {"trilemma"}))
def test_every_move_pays_what_its_cell_said(name):
    dice, first = random.Random(1), load_game(name).start()
    for _ in range(5):
        state = first
        while state.actor != NOBODY:
            if state.actor == CHANCE:
                state = state.child(draw(state, dice.randrange))
                continue
            move = tuple(dice.choice(state.legal_actions(seat)) for seat in state.movers())
            following, report = state.apply(move)
            for seat, choice in zip(state.movers(), move, strict=True):
                (row,) = state.payout_table(seat, seat, [choice])
                at = (
                    state.legal_actions(1 - seat).index(move[1 - seat])
                    if state.actor == BOTH
                    else 0
                )
                mine, theirs, _ = row[at] or ((0, 0), (0, 0), None)
                assert mine[0] <= report.paid[seat] <= mine[1]
                assert theirs[0] <= report.paid[1 - seat] <= theirs[1]
            state = following
