"""How many plays a Pico W keeps, and what an upgrade needs, on real LittleFS.

python benchmarks/capacity.py
"""

from facedown.store.log import RESERVED_BLOCKS, UPGRADE_BLOCKS
from facedown_host.compiler.builtin import builtin_editions
from facedown_testing.capacity import FOUR_ROUNDS, fill_log, image_with, upgrade
from facedown_testing.littlefs_simulator import LittleSimulator

MIXES = {"the four-round games in turn": FOUR_ROUNDS, "fake": ("fake",), "guess": ("guess",)}


def main():
    print(f"The log leaves {RESERVED_BLOCKS} blocks free, {UPGRADE_BLOCKS} of them for an upgrade.")
    for games, target in ((len(builtin_editions()), 5000), (80, 1500)):
        print(f"With {games} games (target: {target:,} plays)")
        for name, mix in MIXES.items():
            sim = LittleSimulator(image_with(games))
            plays, free = fill_log(sim, mix), sim.files.free_blocks()
            peak = free - upgrade(sim)
            print(f"  {plays:6,} plays of {name}; then an upgrade takes {peak} blocks", flush=True)


if __name__ == "__main__":
    main()
