"""Films a round on the simulator, for the top of the README. Run it when the screens change."""

import tempfile
from itertools import groupby
from pathlib import Path

from facedown_sim.pictures import screenshot
from facedown_testing.simulators import A, B, in_game, play_round

FILM = Path(__file__).parents[1] / "docs" / "img" / "round.gif"
FRAME_MS = 40  # a GIF's delays are hundredths of a second, and browsers slow down the shortest
# The second round of Ro-Sham-Bo: when each key is pressed, in milliseconds, and by whom.
KEYS = ((1500, A, "1"), (2200, B, "2"), (2800, A, "#"), (3700, B, "#"))
LENGTH_MS = 8500


def frames():
    with tempfile.TemporaryDirectory() as folder:
        sim = in_game(Path(folder), "ro-sham-bo")
        play_round(sim, "3", "1")
        for ms, seat, key in KEYS:
            sim.schedule(seat, key, ms, 80)
        start = sim.clock.us
        for ms in range(0, LENGTH_MS, FRAME_MS):
            sim.run_until(start + 1000 * ms)
            yield sim.frame()


def main():
    stills = [(frame, FRAME_MS * len(list(run))) for frame, run in groupby(frames())]
    first, *rest = (screenshot(frame).quantize(2) for frame, _ in stills)
    first.save(FILM, append_images=rest, duration=[ms for _, ms in stills], loop=0)


if __name__ == "__main__":
    main()
