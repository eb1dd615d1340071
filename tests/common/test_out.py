"""No command's `--out` costs the user a file, and no command writes one in an unsafe way."""

import contextlib
import errno
import os
from pathlib import Path

import pytest
import typer

from facedown_host.cli import app
from facedown_host.common.errors import UserError
from support.commands import facedown

PAPER = "play,game,labels,round,seat,choice\n1,fake,,1,A,red\n1,fake,,1,B,red\n"
MINE = {
    "paper.csv": PAPER,
    "hunt.csv": ',Stag,Hare\nStag,"4, 4","0, 3"\nHare,"3, 0","2, 2"\n',
    "hunt.toml": 'rounds = 1\nchoices = ["x"]\ngrid.x = [[1, 1]]\n',
}
# What else each command needs, and a file that it can be asked to write.
COMMANDS = {
    "analyse": ("fake", "chart.svg"),
    "check": ("fake", "screens.png"),
    "export": ("fake --to csv", None),
    "new": ("mine --from fake", None),
    "print": ("fake", "fake.pdf"),
    "pull": ("--port sim", None),
    "rehearse": ("plan.lesson.toml --students 2", None),
    "report": ("paper.csv", "report.html"),
    "tournament": ("prisoners-dilemma", "chart.svg"),
}
# These write files of their own naming into a folder, or need MicroPython's image.
ELSEWHERE = {"kit", "sim", "uf2"}


@pytest.fixture(autouse=True)
def my_files(in_empty_folder):
    for name, text in MINE.items():
        Path(name).write_text(text)
    Path("plan.lesson.toml").write_text('[[activity]]\ngame = "prisoners-dilemma"\n')


def test_every_command_with_an_out_is_here():
    commands = typer.main.get_command(app).commands.items()
    with_out = {name for name, own in commands if any("--out" in p.opts for p in own.params)}
    assert with_out == {*COMMANDS, *ELSEWHERE}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_log_or_a_game_is_never_overwritten(command):
    for name, text in MINE.items():
        with contextlib.suppress(UserError, AssertionError):
            facedown(command, *COMMANDS[command][0].split(), "--out", name)
        assert Path(name).read_text() == text


@pytest.mark.parametrize("command", [name for name, (_, out) in COMMANDS.items() if out])
def test_a_failed_write_is_named_and_leaves_the_earlier_file(command, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    words, name = COMMANDS[command]
    Path(name).write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match=f"{name}.*No space left"):
        facedown(command, *words.split(), "--out", name)
    assert Path(name).read_text() == "earlier"
