"""Trilemma positions for tests, reached by legal moves from a stacked deck."""

from facedown.rules.state import CHANCE, NOBODY, draw
from facedown.rules.words import say
from facedown_host.common.tomlfile import read_toml
from facedown_host.formats.load import compile_game, game_path
from facedown_host.model.transcript import referee

# Fifteen cards each. A holds the odd ranks and B the even ones, but for the lowest few.
HAND_A = "s1 s3 s5 s7 s9 s13 k1 k3 k5 k7 k9 k13 t1 t3 t7"
HAND_B = "s2 s4 s6 s8 s10 s12 k2 k4 k6 k8 k10 k12 t2 t4 t6"


def trilemma(**changes):
    """The built-in game. A change that is a dict is merged into that section of its file."""
    data = read_toml(game_path("trilemma"))
    for key, value in changes.items():
        data[key] = data[key] | value if isinstance(value, dict) else value
    return compile_game(data, "trilemma", "trilemma.toml")


GAME = trilemma()


def deal(a=HAND_A, b=HAND_B):
    return " ".join(f"@{x} @{y}" for x, y in zip(a.split(), b.split(), strict=True))


def opening(game=GAME, a=HAND_A, b=HAND_B):
    """Round 1, with the first card to be played."""
    return referee(game.start(), deal(a, b) + " @1")


def second_card(game=GAME, dealt=(9, 4, 6), piles=((), ()), first="k1/k2"):
    """Round 1, with the second card to be played, and score piles as if from earlier rounds."""
    state = referee(opening(game), first + "".join(f" @p{rank}" for rank in dealt))
    held = piles[0] + piles[1]
    state.piles = piles
    state.payout_deck = tuple(rank for rank in state.payout_deck if rank not in held)
    state.chips = tuple(state.points[seat] + state.cards.value(piles[seat]) for seat in (0, 1))
    return state


def random_play(game, rng):
    """(before, report, after) for each event of a play of random cards. A thief takes the best."""
    state = game.start()
    while state.actor != NOBODY:
        if state.actor == CHANCE:
            move = draw(state, rng.randrange)
        elif state.step == "steal":
            move = state.legal_actions(state.actor)[-1:]
        else:
            move = tuple(rng.choice(state.legal_actions(seat)) for seat in state.movers())
        after, report = state.apply(move)
        yield state, report, after
        state = after


def words(lines, game=GAME):
    return [say(game.text, line) for line in lines]
