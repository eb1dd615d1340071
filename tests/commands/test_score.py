"""`facedown score`. Every expected total was worked out from the printed rules."""

import subprocess

import pytest

from facedown_host.common.errors import UserError
from facedown_host.formats.load import game_path
from support.authoring import write
from support.commands import PROGRAM, run


@pytest.mark.parametrize(
    ("game", "moves", "answer"),
    [
        ("fake", "blue/red; red/red; blue/blue; red/blue", "6 6"),
        ("fake", "BLUE/Red red/red", "1 4 unfinished"),
        ("fake", "", "0 0 unfinished"),
        ("blue-red", "@red blue/blue; red/blue; red/red; blue/red", "6 6"),
        ("blue-red", "@red blue/blue", "2 3 unfinished"),
        ("chance", "@blue blue/red; @blue blue/blue; @red red/red; @blue red/red", "6 7"),
        ("guess", "@2 pay/wait 2/2", "4 5 unfinished"),
        ("boost-or-pass", "@B @3/1 pass boost pass", "3 0 unfinished"),
        ("boost-or-pass", "@B @3/1 pass boost pass; @1/2 boost boost", "3 4 unfinished"),
        ("accept-or-reject", "@A 2 accept; 3 reject; 0 accept; 1 accept", "4 5"),
        ("now-or-later", "later/later; now/later", "6 2"),
        ("high-player-bonus", "3/3; 1/3; 1/1", "4 7"),
        ("odd-pot", "1/0; 0/0", "7 8"),
        ("chain-store", "out; enter share; enter fight; out; out", "5 17"),
        ("prisoners-dilemma", "cooperate/betray", "12 0"),
        ("fake", "Red / Blue", "3 0 unfinished"),
        ("fake:harbour", "red/blue", "3 0 unfinished"),
    ],
)
def test_final_chips(game, moves, answer):
    assert run("score", game, moves) == answer + "\n"


@pytest.mark.parametrize(
    ("game", "moves", "complaint"),
    [
        (
            "fake",
            "blue/red; blue/green",
            r'"blue/green" \(move 2, in round 2\).*B can play blue, red',
        ),
        ("fake", "blue,red", "both choose.*like red/red"),
        ("fake", "red/red " * 5, r"move 5\).*already over"),
        ("chance", "blue/red", "a draw is due"),
        ("guess", "@4", "the draw can be 1, 2, 3"),
        ("guess", "@1 wait/wait 3/0; @1 wait/wait 2/0", "move 6.*A can play 0, 1"),
    ],
)
def test_an_illegal_move_is_named_with_its_place(game, moves, complaint):
    with pytest.raises(UserError, match=complaint):
        run("score", game, moves)


def test_guess_asked_in_turn_charges_only_one():
    text = game_path("guess").read_text(encoding="utf-8")
    write("g.toml", text.replace("in_turn = false", "in_turn = true"))
    answers = run("score", "g.toml", "-", input="@2 pay 2/2\n@2 wait pay 2/2\n@2 wait wait 1/2\n")
    assert answers.splitlines() == ["4 5 unfinished", "5 4 unfinished", "3 5 unfinished"]
    with pytest.raises(UserError, match="move 3"):
        run("score", "g.toml", "@2 pay pay")


def test_each_line_is_answered_before_the_next_is_sent():
    command = [*PROGRAM, "score", "fake", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as referee:
        answers = []
        for line in (b"\xef\xbb\xbfred/blue\r\n", b"\xff\n", b"red/red " * 4 + b"\n"):
            referee.stdin.write(line)
            referee.stdin.flush()
            answers.append(referee.stdout.readline().strip())
    assert answers[0::2] == [b"3 0 unfinished", b"4 4"]
    assert answers[1].startswith(b"error: ")
    assert referee.returncode == 0
