"""Easy, hard and mystery, and how any bot thinks."""

import functools
import random
import statistics

import pytest

from facedown.bots.roster import (
    OPPONENTS,
    bot_title,
    can_play,
    cast,
    make_bot,
    offered,
    strategies,
    unmasked,
)
from facedown.rules.position import ChipPosition
from facedown.rules.state import A, B
from facedown_host.analysis.tournament.matches import reports, round_robin
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.model.editions import read_edition
from facedown_host.model.transcript import read_move

# Here no way of playing gets ahead of a player who mixes evenly or has no choice that matters.
LEVEL = {"ro-sham-bo", "oneill", "normal-form"}


@functools.cache
def on_device(name):
    edition = make_edition(load_game(name))
    return edition.game, read_edition(edition.name, edition.data)


def lead(name, bot, other, plays):
    """How far `bot` ends ahead over a play in each seat: the mean, and its standard error."""
    game, edition = on_device(name)
    matches = list(round_robin(game, edition, [(bot, other), (other, bot)], 1, plays))
    ahead = [game.rules.sign * (match.chips[A] - match.chips[B]) for match in matches]
    both = [first - second for first, second in zip(ahead[:plays], ahead[plays:], strict=True)]
    return statistics.fmean(both), statistics.stdev(both) / plays**0.5


@pytest.mark.parametrize("name", builtin_paths() | library_paths())
def test_hard_beats_easy_and_no_bot_beats_hard(name):
    assert offered(on_device(name)[1])[:3] == list(OPPONENTS) == ["easy", "hard", "mystery"]
    mean, error = lead(name, "hard", "easy", 120)
    assert mean >= -3 * error if name in LEVEL else mean > 2 * error
    for other in strategies(on_device(name)[1]):
        mean, error = lead(name, "hard", other, 12)
        assert mean >= -3 * error, other


def test_hard_wins_nim_from_every_position_that_can_be_won():
    game, edition = on_device("nim")
    state, pile = game.start(), 21
    while pile:  # by Bouton's rule: leave a multiple of four
        bot = make_bot("hard", edition, state.actor, random.Random(0).randrange)
        taken = bot.choose(state.view(state.actor), state.legal_actions(state.actor))
        assert pile % 4 in (0, int(taken))
        state, pile = state.child(("1",)), pile - 1


@pytest.mark.parametrize(("offer", "answer"), [("4", "reject"), ("6", "accept")])
def test_hard_plays_to_win_where_equilibrium_plays_for_its_own_chips(offer, answer):
    game, edition = on_device("ultimatum")
    state = game.start().child((offer,))
    bots = [make_bot(name, edition, B, lambda n: 0) for name in ("hard", "equilibrium")]
    assert [bot.choose(state.view(B), state.legal_actions(B)) for bot in bots] == [answer, "accept"]


def test_a_mystery_is_any_strategy_saved_by_name_and_not_given_away_by_its_title():
    game, edition = on_device("fake")
    below = random.Random(1).randrange
    names = {cast("mystery", edition, B, below) for _ in range(200)}
    assert set(map(unmasked, names)) == set(strategies(edition, B))
    assert {bot_title(name, {"bot.mystery": "Mystery"}) for name in names} == {"Mystery"}
    assert {cast("mystery:grudger", edition, B, below) for _ in range(200)} == names  # a rematch
    assert cast("hard", edition, B, below) == "hard" and not unmasked("always:red")
    for name in names:
        assert can_play(name, edition, B)
        masked, plain = (
            [r.chosen for r in reports(game, edition, ["random", bot], random.Random(2))]
            for bot in (name, unmasked(name))
        )
        assert masked == plain


@pytest.mark.parametrize(
    ("name", "transcript"), [("travellers-dilemma", ""), ("first-price", "@4/8"), ("trust", "")]
)
def test_a_bot_tries_at_most_one_move_between_pauses(monkeypatch, name, transcript):
    game, edition = on_device(name)
    state, tried, child = game.start(), [0], ChipPosition.child
    for event in transcript.split():
        state = state.child(read_move(state, event))

    def counted(self, move):
        tried[-1] += 1
        return child(self, move)

    monkeypatch.setattr(ChipPosition, "child", counted)
    bot = make_bot("best-response", edition, A, random.Random(0).randrange)
    for _ in bot.think(state.view(A), state.legal_actions(A)):
        tried.append(0)
    assert max(tried) == 1 and sum(tried) > 90


@pytest.mark.parametrize("bot", ["easy", "hard", "mystery", "best-response"])
def test_neither_a_bots_choice_nor_its_pauses_depend_on_the_others_card(bot):
    game, edition = on_device("first-price")
    thoughts = set()
    for theirs in ("2", "6", "10"):
        state = game.start().child(("8", theirs))
        thinker = make_bot(bot, edition, A, random.Random(4).randrange)
        thoughts.add(tuple(thinker.think(state.view(A), state.legal_actions(A))))
    assert len(thoughts) == 1
