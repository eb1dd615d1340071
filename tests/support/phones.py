"""Positions of a game, as a phone is told of them."""

from facedown.rules.state import CHANCE, NOBODY, draw
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.studio.phone.seat import Seat, word_seat

EVERY_GAME = sorted({*builtin_paths(), *library_paths()})


def seat_of(game, seat, state, reports):
    return Seat("play", game, seat, state, reports, f"play/{len(reports)}")


def positions(game, dice):
    """Each decision of a random play, and its end, with the reports so far and the next move."""
    state, reports = game.start(), []
    while state.actor != NOBODY:
        if state.actor == CHANCE:
            move = draw(state, dice.randrange)
        else:
            move = tuple(dice.choice(list(state.legal_actions(seat))) for seat in state.movers())
            yield state, reports[:], move
        state, report = state.apply(move)
        reports.append(report)
    yield state, reports, ()


def after(game, moves):
    """`moves` are deals and moves, such as "6/2 3/4". It gives the position and the reports."""
    state, reports = game.start(), []
    for move in moves.split():
        state, report = state.apply(tuple(move.split("/")))
        reports.append(report)
    return state, reports


def position(name, moves, seat):
    return word_seat(seat_of(game := load_game(name), seat, *after(game, moves)))
