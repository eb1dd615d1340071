"""A class's plays, written as a paper log and read back as the report reads it."""

import csv
import random
from pathlib import Path

from facedown.rules.state import CHANCE, NOBODY, draw
from facedown_host.model.transcript import read_move
from facedown_host.study.log.combine import read_plays
from facedown_host.study.log.decisions import decisions
from facedown_host.study.log.replay import Checker

HEADING = "play,game,labels,round,step,seat,role,dealt,choice,payout,chips,player,partner"


def scripted(game, transcript):
    state = game.start()
    for event in transcript.replace(";", " ").split():
        move = read_move(state, event)
        after, report = state.apply(move)
        yield state, move, report
        state = after


def at_random(game, chance):
    """Early choices are likelier, so that no chart is flat."""
    state = game.start()
    while state.actor != NOBODY:
        if state.actor == CHANCE:
            move = draw(state, chance.randrange)
        else:
            legal = map(state.legal_actions, state.movers())
            move = tuple(own[int(len(own) * chance.random() ** 1.4)] for own in legal)
        after, report = state.apply(move)
        yield state, move, report
        state = after


def logged(game, plays, players=(), path=Path("class.csv")):
    """Each play is a transcript or its turns. `players` has a pair of pseudonyms for each."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(HEADING.split(","))
        for number, play in enumerate(plays):
            turns = scripted(game, play) if isinstance(play, str) else play
            names = players[number] if players else ("", "")
            for row in decisions(turns, game.rules):
                where = [number + 1, game.id, "", row.round, row.step, "AB"[row.seat], row.role]
                what = [row.dealt, row.choice, row.payout, row.chips]
                writer.writerow([*where, *what, names[row.seat], names[1 - row.seat]])
    checker, found = Checker(game), read_plays([path])[0]
    for play in found:
        checker.check(play)
    return found


def random_class(game, students=12, plays=2, seed=1, path=Path("class.csv")):
    chance, names = random.Random(seed), [f"Otter {n}" for n in range(students)]
    pairs = []
    for _ in range(plays):
        chance.shuffle(names)
        pairs += zip(names[::2], names[1::2], strict=True)
    return logged(game, [at_random(game, chance) for _ in pairs], pairs, path)
