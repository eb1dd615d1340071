"""Tables and games for the analysis tests, and an outside way to value an exported tree."""

import json
import re
import tomllib
from fractions import Fraction

from hypothesis import strategies as st

from facedown_host.analysis.table import Table
from facedown_host.formats.load import compile_game, game_path
from support.commands import run

PAIRS = st.tuples(st.integers(0, 2), st.integers(0, 2))
# Up to 4 by 4, with so few payouts that nearly every table has ties.
GRIDS = st.integers(1, 4).flatmap(
    lambda width: st.lists(st.lists(PAIRS, min_size=width, max_size=width), min_size=1, max_size=4)
)


def table_of(grid):
    choices = tuple(tuple(map(str, range(count))) for count in (len(grid), len(grid[0])))
    return Table(choices, tuple(tuple(tuple(map(Fraction, p)) for p in row) for row in grid))


def grid_file(grid, **keys):
    choices = {"a": list(range(len(grid))), "b": list(range(len(grid[0])))}
    rows = {str(n): [list(pair) for pair in row] for n, row in enumerate(grid)}
    return {"rounds": 1, "choices": choices, "grid": rows} | keys


def grid_game(grid, **keys):
    return compile_game(grid_file(grid, **keys), "grid", "grid")


def edited_text(name, *swaps):
    text = game_path(name).read_text(encoding="utf-8")
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    return text


def edited(name, *swaps):
    return compile_game(tomllib.loads(edited_text(name, *swaps)), name, name)


def analysed(*words):
    return json.loads(run("analyse", *words, "--json"))


def said(*words):
    """What `analyse` prints, with its lines joined."""
    return " ".join(run("analyse", *words).split())


def read_efg(text):
    """Each leaf as (chance, each player's (set, action)s, payoffs), and each player's sets.

    Written from Gambit's description of the format, and sharing no code with Facedown.
    """
    lines = iter(line for line in text.splitlines() if line[:2] in ("c ", "p ", "t "))
    leaves, sets = [], ({}, {})

    def read(chance, runs):
        line = next(lines)
        words = re.findall(r'"[^"]*"|[^\s{}"]+', line)
        if words[0] == "t":
            leaves.append((chance, runs, tuple(map(Fraction, words[4:]))))
        elif words[0] == "c":
            for probability in words[5:-1:2]:
                read(chance * Fraction(probability), runs)
        else:
            player, number = int(words[2]) - 1, words[3]
            known = sets[player].setdefault(number, (runs[player], words[5:-1]))
            assert known == (runs[player], words[5:-1]), "a player has forgotten something"
            for action in words[5:-1]:
                longer = list(runs)
                longer[player] += ((number, action),)
                read(chance, tuple(longer))

    read(Fraction(1), ((), ()))
    assert next(lines, None) is None
    return leaves, sets


def value_by_lp(text):
    """What the first player can guarantee in an .efg: the sequence form's linear programme."""
    import numpy as np
    from scipy.optimize import linprog

    leaves, sets = read_efg(text)
    runs, constraints = [], []
    for own in sets:
        after = {n: [(*before, (n, a)) for a in actions] for n, (before, actions) in own.items()}
        runs.append([(), *(run for some in after.values() for run in some)])
        rows = [[(run in after[n]) - (run == own[n][0]) for run in runs[-1]] for n in own]
        constraints.append(np.array([[run == () for run in runs[-1]], *rows], dtype=float))
    pays = np.zeros((len(runs[0]), len(runs[1])))
    for chance, (first, second), payoffs in leaves:
        pays[runs[0].index(first), runs[1].index(second)] += float(chance * payoffs[0])
    mine, theirs = constraints
    result = linprog(
        np.r_[np.zeros(len(pays)), -np.eye(len(theirs))[0]],
        A_ub=np.c_[-pays.T, theirs.T],
        b_ub=np.zeros(len(runs[1])),
        A_eq=np.c_[mine, np.zeros((len(mine), len(theirs)))],
        b_eq=np.eye(len(mine))[0],
        bounds=[(0, None)] * len(pays) + [(None, None)] * len(theirs),
    )
    return -result.fun
