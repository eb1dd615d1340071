"""`facedown sim`, as typed."""

import os
import sys

import pytest
from PIL import Image

from facedown_host.common.errors import UserError
from support.commands import facedown, spawn


def sim(folder, script, *options):
    (folder / "keys.txt").write_text(script, encoding="utf-8")
    return spawn("sim", "--script", "keys.txt", *options, cwd=folder)


def test_a_script_plays_and_the_storage_persists(tmp_path):
    done = sim(
        tmp_path, "a 2\n# A comment\nboth 3 lock\nexpect Equal cards\nshot out/r.png", "limbo"
    )
    assert done.returncode == 0, done.stderr
    assert Image.open(tmp_path / "out" / "r.png").size == (536, 280)
    done = sim(tmp_path, "expect Unfinished: Limbo\na 1\nboth #\nprint")
    assert "2/3" in done.stdout
    assert sim(tmp_path, "expect Pick a game", "--fresh").returncode == 0


def test_it_opens_at_a_game_file(tmp_path):
    (tmp_path / "My hunt.csv").write_text(',stag,hare\nstag,"4, 4","0, 3"\nhare,"3, 0","2, 2"\n')
    done = sim(tmp_path, "a 2\na 1 #\nb 2 #\nexpect +0 gain +3", "My hunt.csv")
    assert done.returncode == 0, done.stderr


def test_words_are_sought_as_the_display_would_draw_them(tmp_path):
    """Typed with a curly quote, and with the accent apart from its letter, as a Mac may save it."""
    facedown("config", "--name", "Zoë's", "--port", "sim")
    done = sim(tmp_path, "expect Zoe\u0308\u2019s\nabsent Zoe\u0308\u2019s")
    assert done.returncode == 1 and 'line 2: "Zoë\'s" should be absent' in done.stderr


@pytest.mark.parametrize(
    "line, message",
    [
        ("expect Game over", "[1]Fake"),
        ("absent Fake", "should be absent"),
        ("a 13", 'no key "13"'),
        ("expct Fake", "Did you mean expect?"),
        pytest.param("wait " + "9" * 5000, "milliseconds", id="a huge wait"),
        ("wait soon", "milliseconds"),
        ("shot x.png b", "names no display"),
    ],
)
def test_a_failing_line_is_named(line, message, tmp_path):
    (tmp_path / "keys.txt").write_text(f"\n{line}")
    with pytest.raises(UserError, match="keys.txt, line 2") as refusal:
        facedown("sim", "--script", tmp_path / "keys.txt", "--fresh")
    assert message in str(refusal.value)


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_comment_ends_with_its_line_however_lines_end(end, tmp_path):
    (tmp_path / "keys.txt").write_bytes(f"# A comment{end}absent Fake{end}".encode())
    with pytest.raises(UserError, match="line 2"):
        facedown("sim", "--script", tmp_path / "keys.txt", "--fresh")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be left without a screen")
def test_with_no_screen_it_names_script():
    env = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and not k.startswith("SDL")}
    env["WAYLAND_DISPLAY"] = "none"
    done = spawn("sim", env=env, timeout=60)
    assert done.returncode == 1 and "--script" in done.stderr
