"""How often the report says Yes, and how often its intervals hold the truth, in simulated studies.

Run: python benchmarks/answers.py [WORD] (about ten minutes, or less for the rows with WORD in them)
"""

import sys

from facedown_testing.studies import Scenario, fake, limbo, meeting, no_change

SCENARIOS = {
    "fake, no change, correlation 0.7": no_change("fake", fake(0.4, 0.7), (5, 5)),
    "fake, no change, correlation 0.3": no_change("fake", fake(0.2, 0.3), (12, 4)),
    "limbo, no change, 0.3": no_change("limbo", limbo(1.5), (8, 8)),
    "meeting, no change, 0.1": no_change("meeting", meeting(0.5), (8, 8)),
    "limbo, mean 0.75 to 2.25, 0.3": Scenario("limbo", limbo(0.75), limbo(2.25), (8, 8)),
    "meeting, 50% to 90%, 0.1": Scenario("meeting", meeting(0.5), meeting(0.9), (8, 8)),
    "fake, 15% to 85%, 0.3": Scenario("fake", fake(0.15, 0.3), fake(0.85, 0.3), (5, 5)),
    "fake, 30% to 60%, 0.3": Scenario("fake", fake(0.3, 0.3), fake(0.6, 0.3), (30, 30)),
    "fake, 5% to 50%, 0.5": Scenario("fake", fake(0.05, 0.5), fake(0.5, 0.5), (20, 5)),
}


def main() -> None:
    print(f"{'':34} | pairs   | studies |    Yes | all intervals hold | disagree")
    for name, scenario in SCENARIOS.items():
        if all(word in name for word in sys.argv[1:]):
            studies = 2_000 if scenario.x is scenario.y else 600  # a rate near 5% needs more
            yes, covered, disagreed = scenario.run(studies)
            pairs = "{} v {}".format(*scenario.pairs)
            figures = f"{studies:7,} | {yes:6.1%} | {covered:18.1%} | {disagreed:8}"
            print(f"{name:34} | {pairs:7} | {figures}", flush=True)


if __name__ == "__main__":
    main()
