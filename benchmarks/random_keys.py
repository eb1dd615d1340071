"""A million random key events above the drivers and 20,000 through them, with random resets.

python benchmarks/random_keys.py [--seed N] [--events N]
"""

import argparse

from facedown_host.common import paths
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import load_game
from facedown_testing.awkward_games import SOURCES, awkward
from facedown_testing.random_keys import run
from facedown_testing.simulators import GAMES, edition


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--events", type=int, default=1_000_000, help="above the drivers")
    options = parser.parse_args()
    builtin, odd = list(map(edition, GAMES)), list(map(awkward, SOURCES))
    odd += [make_edition(load_game(path)) for path in sorted(paths.GAMES.glob("labels/*/*.toml"))]
    for title, games, events, through_drivers, events_a_device in (
        ("through the drivers", builtin, options.events // 50, True, 1000),
        ("above the drivers", builtin, options.events, False, 2500),
        ("awkward games and label sets", odd, options.events // 5, False, 2500),
    ):
        counts = run(games, events, options.seed, through_drivers, events_a_device)
        print(f"{title}:", ", ".join(f"{n:,} {what}" for what, n in counts.items()), flush=True)
    print("No exception, no text over text, and every score was the one on the display.")


if __name__ == "__main__":
    main()
