import subprocess
import sys
from pathlib import Path

from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import builtin_games
from support.micropython import run_micropython

SCRIPT = Path(__file__).with_name("bot_plays.py")


def test_every_bot_plays_every_game_as_it_does_on_the_host(tmp_path):
    paths = []
    for game in builtin_games():
        paths.append(tmp_path / game.id)
        paths[-1].write_bytes(make_edition(game).data)
    on_host = subprocess.check_output([sys.executable, SCRIPT, *paths], encoding="utf-8")
    assert "trilemma best-response" in on_host
    assert run_micropython(SCRIPT, *paths).splitlines() == on_host.splitlines()
