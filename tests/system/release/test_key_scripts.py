"""The keys that played a game on the release still play it, with the same deals and moves."""

import re
from pathlib import Path

import pytest

from support.commands import run

SCRIPTS = sorted(path.stem for path in Path(__file__).parent.glob("d02b262/plays/*.txt"))


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_released_script_makes_the_same_moves(release, name):
    release.play(f"plays/{name}")
    release.assert_rows(release.pull(), f"plays/{name}")


def test_a_fact_named_stake_is_still_set_aside_from_the_bank(release):
    # The amounts are made large, so that a screen must give them as numbers.
    game = Path("kitty.toml")
    text = game.read_text().replace("bank = 17", "bank = 50").replace("4 + round", "30 + round")
    game.write_text(text)
    Path("keys.txt").write_text("a 2\nprint\n")
    numbers = re.findall(r"\d+", run("sim", game, "--fresh", "--script", "keys.txt"))
    assert "31" in numbers and "19" in numbers and "50" not in numbers
