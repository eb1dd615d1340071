"""Logs of simulated plays, with the very rows that a pull would write."""

import csv
import random
from collections.abc import Callable, Iterable
from pathlib import Path

from facedown.rules.state import CHANCE, NOBODY, State, draw
from facedown.store.record import FINISHED, FIRST_TIME, Record
from facedown_host.compiler.edition import Edition
from facedown_host.study.log.columns import COLUMNS, Occasion
from facedown_host.study.log.rows import play_rows

Player = Callable[[State, int], str]  # from a position and a seat to that seat's choice
_OCCASION = Occasion("2026-01-01 09:00:00", "Team 1")


def at_random(chance: random.Random) -> Player:
    return lambda state, seat: chance.choice(state.legal_actions(seat))


def write_log(path: Path, plays: Iterable[tuple[Edition, Player]], chance: random.Random) -> Path:
    """Each play is by a new pair, on one device."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        for serial, (edition, player) in enumerate(plays, 1):
            record, state = Record("0badcafe", serial, serial, edition.name), edition.game.start()
            record.status, record.answers = FINISHED, (FIRST_TIME, FIRST_TIME)
            while state.actor != NOBODY:
                move = tuple(player(state, seat) for seat in state.movers())
                times = tuple(chance.randrange(500, 9000) for _ in move)
                move = draw(state, chance.randrange) if state.actor == CHANCE else move
                after, report = state.apply(move)
                record.add(state, move, times, report)
                state = after
            writer.writerows(play_rows(record, edition.game, _OCCASION))
    return path
