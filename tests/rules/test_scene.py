"""What the screens draw from: piles, cards, payouts, where chips go, and why a game ended."""

import tomllib

import pytest

from facedown.rules.scene import BANK, POT, SHARE
from facedown.rules.state import TABLE, A, B
from facedown.rules.words import say
from facedown_host.formats.load import compile_game, load_game
from facedown_host.model.transcript import read_move, referee


def own_game(toml):
    return compile_game(tomllib.loads(toml), "own", "own.toml")


def after(name, transcript):
    return referee(load_game(name).start(), transcript)


def last_report(name, transcript):
    earlier, _, last = transcript.rpartition(" ")
    state = after(name, earlier)
    return state.apply(read_move(state, last))[1]


@pytest.mark.parametrize(
    ("name", "transcript", "transfers"),
    [
        ("fake", "red/blue", [(None, A, 3)]),
        ("ro-sham-bo", "yellow/red", [(A, None, 1), (None, B, 2)]),
        ("oneill", "joker/ace", [(A, B, 1)]),
        ("odd-pot", "2/3", [(A, POT, 2), (B, POT, 3), (None, POT, 3), (POT, A, 4), (POT, B, 4)]),
        ("now-or-later", "later/later", [(None, "large", 2), (None, "small", 1)]),
        ("now-or-later", "later/later now/later", [("large", A, 6), ("small", B, 2)]),
        ("now-or-later", "now/now", [("large", A, 2), ("large", B, 2)]),
        ("boost-or-pass", "@A @3/1 boost", [(BANK, "stake", 1)]),
        ("boost-or-pass", "@A @3/1 boost boost", [(BANK, "stake", 1), ("stake", A, 4)]),
        ("accept-or-reject", "@B 2 accept", [(SHARE + "A", A, 1), (SHARE + "B", B, 2)]),
        ("accept-or-reject", "@B 2 reject", []),
        ("guess", "@2 wait/wait 2/1", [(A, None, 2), (B, None, 1), (None, A, 3)]),
        ("dictator", "3", [(SHARE + "A", A, 7), (SHARE + "B", B, 3)]),
        ("trust", "5 7", [(B, A, 7)]),
        ("nim", "2", [("pile", None, 2)]),
    ],
)
def test_where_the_chips_go(name, transcript, transfers):
    assert list(last_report(name, transcript).transfers) == transfers


@pytest.mark.parametrize(
    ("name", "transcript", "piles"),
    [
        ("fake", "", []),
        ("now-or-later", "later/later", [("Large", 6), ("Small", 2)]),
        ("now-or-later:heist", "", [("Large", 4), ("Small", 1)]),
        ("boost-or-pass", "@A @3/1 boost", [("Stake", 3), ("Dealer", 9)]),
        ("odd-pot", "", [("Pot", 0)]),
        ("accept-or-reject", "@B 2", [("A", 1), ("B", 2)]),
        ("ultimatum", "4", [("A", 6), ("B", 4)]),
        ("nim", "3", [("Pile", 18)]),
    ],
)
def test_the_piles_on_the_table(name, transcript, piles):
    view, text = after(name, transcript).view(TABLE), load_game(name).text
    assert [(say(text, pile.label), pile.count) for pile in view.piles] == piles
    assert not view.counters


def test_a_remembered_pile_is_not_shown_with_its_old_count_after_the_last_move():
    assert [pile.count for pile in last_report("nim", "3 3 3 3 3 3").piles] == [6]
    assert not last_report("nim", "3 3 3 3 3 3 3").piles


def test_an_offer_shows_its_shares_before_it_is_made():
    shares = after("accept-or-reject", "@B").view(TABLE).shares
    assert [shares(offer) for offer in "0123"] == [(0, 3), (1, 2), (2, 1), (3, 0)]
    assert not after("chain-store", "").view(TABLE).shares


def test_a_fact_that_nobody_wins_is_a_number_unless_the_file_says_so():
    toml = 'rounds = 1\nchoices = [0, 1]\npay = "rate * mine"\nfacts.rate = "3"\n'
    assert own_game(toml).start().view(TABLE).counters == (("fact.rate", {"value": 3}),)
    drawn = own_game(toml + 'draw.piles = ["rate"]')
    assert [pile.count for pile in drawn.start().view(TABLE).piles] == [3]
    assert drawn.rules_hash == own_game(toml).rules_hash


def test_a_fact_appears_once_its_move_is_made():
    assert after("trust", "").view(TABLE).facts == ()
    assert after("trust", "4").view(TABLE).facts[0] == ("fact.arrived", {"value": 12})


@pytest.mark.parametrize(
    ("keys", "piles"),
    [("", [2, 5]), ('from_bank = ["stake"]', [2, 3])],
)
def test_a_stake_is_set_aside_from_the_bank_only_if_the_file_says_so(keys, piles):
    game = own_game(f'rounds = 1\nbank = 5\nchoices = [0]\npay = "stake"\nfacts.stake = 2\n{keys}')
    assert [pile.count for pile in game.start().view(TABLE).piles] == piles


def test_a_card_lies_face_down_until_a_move_turns_it():
    def cards(shown):
        return [(card.seat, card.face and card.face[0], card.turned) for card in shown.cards]

    assert cards(after("guess", "@2").view(A)) == [(TABLE, None, False)]
    assert cards(last_report("guess", "@2 pay/wait")) == [(TABLE, "card.2", True)]
    assert cards(last_report("guess", "@2 pay/wait 2/2")) == [(TABLE, "card.2", False)]
    folded = last_report("boost-or-pass", "@B @3/1 boost pass")
    assert cards(folded) == [(A, None, False), (B, None, False)]
    called = last_report("boost-or-pass", "@B @3/1 boost boost")
    assert cards(called) == [(A, "card.3", True), (B, "card.1", True)]


@pytest.mark.parametrize(
    ("name", "transcript", "ending"),
    [
        ("limbo", "0/0 0/0 0/0", ("end.rounds", {"value": 3})),
        ("odd-pot", "1/0 1/0 1/0", ("end.at_least", {"value": 12})),
        ("odd-pot", "0/0", "The pot was empty"),
        ("now-or-later", "later/now", "Someone chose Now"),
        ("now-or-later:heist", "now/now", "Both chose Run"),
        ("boost-or-pass", "@A" + " @1/2 boost boost" * 3, ("end.bank", {"value": 0})),
    ],
)
def test_why_a_game_ended(name, transcript, ending):
    found = after(name, transcript).view(TABLE).ending
    assert (say(load_game(name).text, found) if isinstance(ending, str) else found) == ending
