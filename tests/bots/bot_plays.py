"""Prints what each bot does in each game of a storage folder, on CPython or MicroPython."""

import os
import sys

from facedown.app.start import start
from facedown.bots.roster import make_bot, offered
from facedown.rules.state import CHANCE, NOBODY, draw
from facedown.rules.words import say
from facedown.store.editions import EDITIONS, open_edition
from facedown.store.files import Files

luck = [1]


def below(n):
    luck[0] = (luck[0] * 75 + 74) % 65537
    return luck[0] % n


os.chdir(sys.argv[1])
files = Files(os, open)
for stored in files.names(EDITIONS):
    edition = open_edition(files, stored)
    for name in offered(edition)[:11]:
        bots = [make_bot(name, edition, 0, below), make_bot("random", edition, 1, below)]
        state = start(edition["rules"])
        while state.actor != NOBODY:
            move = [bots[s].choose(state.view(s), state.legal_actions(s)) for s in state.movers()]
            state, report = state.apply(
                draw(state, below) if state.actor == CHANCE else tuple(move)
            )
            for bot in bots:
                bot.observe(report)
            if move:
                reasons = [say(edition["text"], line) for line in report.reasons if line]
                print(edition["id"], name, "/".join(move), state.chips, *reasons)
