"""The plays that a teacher has left out. They are listed beside the log, which keeps their rows."""

from collections.abc import Iterable
from pathlib import Path

from facedown_host.common.files import replace_file
from facedown_host.study.log.file import games_folder, keeper_of, locked_log
from facedown_host.study.log.plays import Play


def left_out_file(log: Path) -> Path:
    """It has a play's name on each line."""
    return games_folder(log) / "left-out.txt"


def play_name(play: Play) -> str:
    """Paper logs all number their plays from 1."""
    if play.device_log:
        return play.id
    sheet = play.path.stem + play.source.removeprefix(str(play.path))
    parts = sheet, play.lesson, play.study, play.device, play.game, play.labels, play.id
    return " ".join(" / ".join(filter(None, parts)).split())


def left_out_of(log: Path) -> set[str]:
    path = left_out_file(log)
    text = path.read_text("utf-8-sig", "replace") if path.exists() else ""
    return {line.strip() for line in text.splitlines()} - {""}


def set_left_out(log: Path, name: str, is_out: bool) -> None:
    with locked_log(log):
        names = left_out_of(log) - {name} | ({name} if is_out else set())
        replace_file(left_out_file(log), "".join(f"{n}\n" for n in sorted(names)).encode())


def mark_left_out(plays: Iterable[Play], logs: Iterable[Path]) -> None:
    """A play that is left out of one log is left out of any copy that is read with it."""
    if names := set[str]().union(*(left_out_of(keeper_of(log)) for log in logs)):
        for play in plays:
            play.left_out = play_name(play) in names
