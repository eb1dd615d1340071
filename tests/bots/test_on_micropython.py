import subprocess
import sys
from pathlib import Path

from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.preview.storage import make_storage
from support.micropython import run_micropython

SCRIPT = Path(__file__).with_name("bot_plays.py")


def test_every_bot_plays_every_game_as_it_does_on_the_host(tmp_path):
    make_storage(
        tmp_path, [make_edition(load_game(name)) for name in builtin_paths() | library_paths()]
    )
    on_host = subprocess.check_output([sys.executable, SCRIPT, tmp_path], encoding="utf-8")
    assert "trilemma best-response" in on_host and "travellers-dilemma always:2" in on_host
    assert run_micropython(SCRIPT, tmp_path).splitlines() == on_host.splitlines()
