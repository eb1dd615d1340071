"""How many plays a Pico W keeps, and what an upgrade needs, on real LittleFS.

python benchmarks/capacity.py
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from facedown.store.log import RESERVED_BLOCKS, UPGRADE_BLOCKS  # noqa: E402
from facedown_host.compiler.builtin import builtin_editions  # noqa: E402
from support.capacity import FOUR_ROUNDS, fill_log, image_with, upgrade  # noqa: E402
from support.littlefs_bench import LittleBench  # noqa: E402

MIXES = {"the four-round games in turn": FOUR_ROUNDS, "fake": ("fake",), "guess": ("guess",)}


def main():
    print(f"The log leaves {RESERVED_BLOCKS} blocks free, {UPGRADE_BLOCKS} of them for an upgrade.")
    for games, target in ((len(builtin_editions()), 5000), (100, 1500)):
        print(f"With {games} games (target: {target:,} plays)")
        for name, mix in MIXES.items():
            bench = LittleBench(image_with(games))
            plays, free = fill_log(bench, mix), bench.files.free_blocks()
            peak = free - upgrade(bench)
            print(f"  {plays:6,} plays of {name}; then an upgrade takes {peak} blocks", flush=True)


if __name__ == "__main__":
    main()
