"""Games at the stated limits resume and finish on a Pico W's small heap and stack."""

import pytest

from facedown.bots.roster import offered
from facedown_host.model.editions import read_edition
from facedown_testing.emulator.parts import PICO_W_IMAGE, Unavailable, cached_image
from facedown_testing.limit_games import LIMIT_GAMES, limit_edition, play_at_limit
from support.tiers import some

pytestmark = pytest.mark.slow


def assert_finishes(name, bot):
    try:
        outcome = play_at_limit(name, bot, cached_image(PICO_W_IMAGE))
    except Unavailable as reason:
        pytest.skip(str(reason))
    assert not outcome.crash and outcome.finished, bot


@pytest.mark.parametrize("name", some(LIMIT_GAMES, ["centipede"]))
def test_the_bot_that_thinks_hardest_finishes(name):
    assert_finishes(name, "best-response")


@pytest.mark.every_game
def test_twelve_steps_finish_against_every_other_bot():
    edition = limit_edition("centipede")
    bots = offered(read_edition(edition.name, edition.data), 1)
    assert "equilibrium" in bots
    for bot in bots:
        assert_finishes("centipede", bot)
