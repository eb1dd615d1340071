"""What theory would have done in a real play, which a debrief sets beside what people did."""

import random
from fractions import Fraction

import pytest

from facedown.rules.state import CHANCE, NOBODY, A, B, draw
from facedown_host.analysis.advice import advice_for
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.model.transcript import read_move
from support.solving import analysed, edited, grid_game

CHIP_GAMES = [name for name in builtin_paths() | library_paths() if name != "trilemma"]


def asked(name, transcript):
    game = load_game(name)
    state = game.start()
    for event in transcript.split():
        state = state.child(read_move(state, event))
    return advice_for(game), state


@pytest.mark.parametrize(
    ("name", "transcript", "seat", "choice", "agreed"),
    [
        ("ultimatum", "7", B, "accept", True),  # an offer that theory never makes
        ("ultimatum", "0", B, "reject", False),  # a tie: the more even answer leads
        ("trust", "6", B, "0", True),
        ("second-price", "@4/8", B, "8", True),
        ("second-price", "@4/8 1/2 @10/2", A, "10", True),
        ("beer-quiche", "@weak", A, "beer", False),
        ("nim", "2", B, "3", True),
        ("goofspiel", "@2 1/2 @3 4/3 @1", B, "1", True),
        ("accept-or-reject", "@B 2", A, "accept", True),
        ("endless-dilemma", "cooperate/cooperate @go", B, "defect", True),
    ],
)
def test_textbook_decisions(name, transcript, seat, choice, agreed):
    advice, state = asked(name, transcript)
    assert (advice.mix(state, seat), advice.agrees(state, seat)) == ({choice: 1}, agreed)


@pytest.mark.parametrize(
    ("name", "scores", "together"),
    [
        ("fake", (4, 4), 16),
        ("prisoners-dilemma", (10, 10), 2),
        ("trust", (10, 10), 40),
        ("nim", (1, 0), 1),
        ("oneill", (-2, 2), 0),
        ("accept-or-reject", (6, 6), 12),
        ("endless-dilemma", (100, 100), None),  # 25 a round, for four rounds on average
        ("boost-or-pass", (6, 6), 12),  # the bank's 12 chips, in three stakes of 4
    ],
)
def test_what_theory_earns_over_a_whole_play(name, scores, together):
    advice = advice_for(load_game(name))
    assert (advice.scores, advice.best_together) == (scores, together)


@pytest.mark.parametrize("name", CHIP_GAMES)
def test_it_answers_in_any_play_and_agrees_with_analyse(name):
    game, rng = load_game(name), random.Random(1)
    advice, theory = advice_for(game), analysed(name)["theory"]
    is_dominant = name == "second-price"  # so no other answer is worth a word
    assert (advice.several or advice.may_have_others or is_dominant) == theory["several"]
    assert not advice.why_none
    for own in theory["shares"]:
        played = {choice: Fraction(n) for choice, n in own["choices"].items() if n != "0"}
        assert advice.mix_at(own["step"], game.rules.role_ids.index(own["role"])) == played
    for _ in range(5):
        state = game.start()
        while state.actor != NOBODY:
            for seat in state.movers():
                mix = advice.mix(state, seat)
                assert sum(mix.values()) == 1 if mix else game.rules.choices_can_be_barred
            move = tuple(rng.choice(state.legal_actions(seat)) for seat in state.movers())
            state = state.child(draw(state, rng.randrange) if state.actor == CHANCE else move)


def test_it_says_why_it_has_no_answer():
    hide_and_seek = grid_game([[(int(a == b), -int(a == b)) for b in range(13)] for a in range(13)])
    endless = edited("nim", ("[roles]", 'continue = "1/2"\n[roles]'))
    for game in (hide_and_seek, endless):
        advice = advice_for(game)
        assert advice.why_none and advice.mix(game.start(), A) is advice.scores is None
    trilemma = advice_for(load_game("trilemma"))
    assert trilemma.why_none and sum(trilemma.mix_at("first", A).values()) == 1
