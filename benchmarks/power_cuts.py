"""Cuts the power at every program and erase, on real LittleFS with a Pico W's geometry.

python benchmarks/power_cuts.py [--seeds N]
"""

import argparse

from facedown_testing.power_cuts import SCENES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="plays of each scene")
    seeds = range(1, parser.parse_args().seeds + 1)
    total = 0
    for name, scene in SCENES.items():
        cuts = sum(map(scene, seeds))
        total += cuts
        print(f"{name:26}{cuts:7,} cuts", flush=True)
    print(f"{'all':26}{total:7,} cuts, and nothing shown was lost or doubled")


if __name__ == "__main__":
    main()
