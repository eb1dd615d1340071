"""Rounds a second in a tournament, beside the Axelrod library on the same matches.

python benchmarks/tournament.py [--axelrod PYTHON]

PYTHON is an interpreter that has the library (`pip install axelrod==4.13.1`). That library plays
one 2x2 game, where these rounds go through the bots and the referee that a device runs. Neither
side reuses a match; Facedown remembers only what the referee said of each move.
"""

import argparse
import subprocess
import time
from collections.abc import Sequence

from facedown_host.analysis.theory import bot_edition
from facedown_host.analysis.tournament.matches import pairings, round_robin
from facedown_host.formats.load import compile_game, load_game
from facedown_host.model.game import Game

ROUNDS, PLAYS, TRIES = 200, 10, 9
CLASSICS = {
    "always:cooperate": "Cooperator",
    "always:defect": "Defector",
    "tit-for-tat": "TitForTat",
    "grudger": "Grudger",
    "win-stay-lose-shift": "WinStayLoseShift",
}
DILEMMA = {
    "rounds": ROUNDS,
    "choices": ["cooperate", "defect"],
    "grid": {"cooperate": [[3, 3], [0, 5]], "defect": [[5, 0], [1, 1]]},
}
# Each Match is new, so that the library plays it and does not look it up in its cache.
BASELINE = f"""
import itertools, time, axelrod
players = [getattr(axelrod, name) for name in {list(CLASSICS.values())}]
pairs = list(itertools.combinations(players, 2)) * {PLAYS}
def once():
    started, chips = time.process_time(), 0
    for a, b in pairs:
        match = axelrod.Match((a(), b()), turns={ROUNDS})
        match.play()
        chips += sum(match.final_score())
    return len(pairs) * {ROUNDS} / (time.process_time() - started), chips
print(*max(once() for _ in range({TRIES})))
"""


def measure(game: Game, bots: Sequence[str], plays: int) -> tuple[float, int]:
    """The best rate of a few tries, and all the chips paid in one."""

    edition = bot_edition(game, solved=False)

    def once() -> tuple[float, int]:
        started = time.process_time()
        matches = list(round_robin(game, edition, pairings(bots), 0, plays))
        rate = sum(match.rounds for match in matches) / (time.process_time() - started)
        return rate, int(sum(sum(match.chips) for match in matches))

    return max(once() for _ in range(TRIES))


def show(name: str, rate: float, chips: int) -> None:
    print(f"{name:<42}{rate:>10,.0f} rounds/s{chips:>10,} chips paid")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--axelrod", metavar="PYTHON")
    python = parser.parse_args().axelrod
    dilemma = compile_game(DILEMMA, "dilemma", "dilemma", ROUNDS)
    show("Dilemma, five classic bots", *measure(dilemma, list(CLASSICS), PLAYS))
    if python:
        printed = subprocess.run([python, "-c", BASELINE], capture_output=True, check=True).stdout
        rate, chips = printed.split()
        show("  baseline: the Axelrod library", float(rate), int(chips))
    pair = ["best-response", "random"]
    show("Dilemma, best-response against random", *measure(dilemma, pair, 5 * PLAYS))
    show("Trilemma, best-response against random", *measure(load_game("trilemma"), pair, 200))


if __name__ == "__main__":
    main()
