"""Games at the stated limits, resumed and finished against a bot on the emulated Pico W."""

from pico_results import Row

from facedown_testing.emulator.parts import PICO_W_IMAGE, cached_image
from facedown_testing.limit_games import LIMIT_GAMES, play_at_limit


def limits(baseline, options):
    for name in options.games or LIMIT_GAMES:
        outcome = play_at_limit(name, "best-response", cached_image(PICO_W_IMAGE))
        assert outcome.finished, outcome.crash
        key = f"still_{name.replace('-', '_')}_ms"
        yield Row(key, f"longest work with a still screen: {name}", outcome.still_ms, 1000)
