"""Bots in the games that have amounts, memory, private cards or an unknown end."""

import functools
import itertools
import random
from collections import deque

import pytest

from facedown.bots.roster import RECIPROCAL, can_play, make_bot, offered, strategies
from facedown.rules.state import A, B, draw
from facedown_host.analysis.theory import bot_edition
from facedown_host.analysis.tournament.matches import pairings, reports, round_robin
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.model.editions import read_edition
from facedown_host.model.transcript import read_move
from support.commands import facedown_json, run


@functools.cache
def on_device(name):
    edition = make_edition(load_game(name))
    return edition.game, read_edition(edition.name, edition.data)


def choices(game, edition, transcript, name, seat):
    """All that a bot may choose after watching the transcript."""
    bot, state = make_bot(name, edition, seat, random.Random(0).randrange), game.start()
    for event in transcript.split():
        state, report = state.apply(read_move(state, event))
        bot.observe(report)
    return {bot.choose(state.view(seat), state.legal_actions(seat)) for _ in range(30)}


def final(game, edition, names, seed):
    return deque(reports(game, edition, names, random.Random(seed)), maxlen=1)[0]


def test_the_equilibrium_bot_wins_nim_from_21_and_after_any_slip():
    game, edition = on_device("nim")
    for other, seed in itertools.product(offered(edition), range(9)):
        assert final(game, edition, ["equilibrium", other], seed).chips == (1, 0)
    assert choices(game, edition, "2", "equilibrium", B) == {"3"}
    assert choices(game, edition, "3 3 3 3 3 3", "best-response", A) == {"3"}


def test_bots_bid_their_value_at_the_second_price_and_less_at_the_first():
    second, first = on_device("second-price"), on_device("first-price")
    for value in (2, 4, 6, 8, 10):
        for name in ("equilibrium", "best-response"):
            assert choices(*second, f"@4/{value}", name, B) == {str(value)}
            assert choices(*second, f"@6/6 3/4 @{value}/8", name, A) == {str(value)}
            assert all(int(bid) < value for bid in choices(*first, f"@{value}/4", name, A))


def test_tit_for_tat_answers_the_last_round_of_an_endless_dilemma():
    endless = on_device("endless-dilemma")
    assert choices(*endless, "", "tit-for-tat", A) == {"cooperate"}
    assert choices(*endless, "cooperate/defect @go", "tit-for-tat", A) == {"defect"}
    forgiven = "cooperate/defect @go defect/cooperate @go"
    assert choices(*endless, forgiven, "tit-for-tat", A) == {"cooperate"}
    assert choices(*endless, forgiven, "grudger", A) == {"defect"}


def test_bots_save_their_high_cards_for_high_prizes():
    game, edition = on_device("goofspiel")
    assert choices(game, edition, "@1", "best-response", A) == {"1"}
    assert choices(game, edition, "@4", "best-response", B) == {"4"}
    # With 1 and 4 against 2 and 3, the 4 is sure to win, so it goes on the greater prize.
    assert choices(game, edition, "@2 2/1 @3 3/4 @4", "equilibrium", A) == {"4"}
    assert choices(game, edition, "@2 1/2 @3 4/3 @1", "equilibrium", B) == {"1"}


def test_a_trustee_never_returns_more_than_arrived():
    trust = on_device("trust")
    assert choices(*trust, "2", "always:30", B) == {"6"}
    assert choices(*trust, "2", "best-response", B) == {"0"}


def test_the_menu_has_a_few_amounts_and_no_bot_that_means_nothing():
    edition = bot_edition(load_game("travellers-dilemma"), solved=False)
    assert strategies(edition)[2:] == ["always:2", "always:51", "always:100"]
    assert can_play("always:80", edition) and not can_play("always:1", edition)
    for name in ("first-price", "goofspiel", "nim"):
        edition = bot_edition(load_game(name), solved=False)
        assert not any(can_play(bot, edition) for bot in RECIPROCAL)


@pytest.mark.parametrize("name", builtin_paths() | library_paths())
def test_a_tournament_scores_as_the_referee_does_move_by_move(name):
    game = load_game(name)
    edition = bot_edition(game)
    for pair in pairings(offered(edition)[:3] + ["best-response"]):
        (match,) = round_robin(game, edition, [pair], seed=3)
        rng, lengths = random.Random("3 {} {}".format(*pair)), random.Random(3)
        chance = (lambda state, r=lengths: draw(state, r.randrange)) if "endless" in name else None
        *_, last = reports(game, edition, pair, rng, chance)
        assert (match.chips, match.rounds) == (last.chips, last.round)


def test_every_pair_plays_the_same_lengths_of_an_endless_game():
    matches = facedown_json("tournament", "endless-dilemma", "--plays", 5, "--seed", 1)["matches"]
    lengths = [match["rounds"] for match in matches]
    assert len(set(lengths)) > 1 and lengths == lengths[:5] * (len(lengths) // 5)


def test_a_tournament_of_one_chance_length_suggests_more_plays():
    words = ("tournament", "endless-dilemma", "--bots", "grudger,random")
    assert "--plays" in run(*words) and "--plays" not in run(*words, "--plays", 2)


def test_both_seats_evens_out_a_game_with_a_better_seat():
    words = ("tournament", "dictator", "--bots", "always:0,always:4")
    assert facedown_json(*words)["totals"] == {"always:0": 10, "always:4": 0}
    assert facedown_json(*words, "--both-seats")["totals"] == {"always:0": 14, "always:4": 6}
    assert "--both-seats" in run(*words) and "--both-seats" not in run("tournament", "fake")
