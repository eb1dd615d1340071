"""From plays that are over to the rows of the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from facedown.rules.state import A, B
from facedown_host.studio.course.play import SavedPlay
from facedown_host.studio.course.version import Version
from facedown_host.study.log.append import append_plays
from facedown_host.study.log.columns import LogRow, Occasion
from facedown_host.study.log.file import keep_editions
from facedown_host.study.log.rows import now, play_rows

PHONES = "Phones"  # in the log's `device` column


@dataclass
class Played:
    """A play that is over, with all that its rows need. It holds no name."""

    saved: SavedPlay
    version: Version
    lesson: str
    activity: int  # its place in the lesson, from 1
    players: tuple[str, str]  # each seat's pseudonym, or "" where a bot was dealt
    in_study: bool  # whether the activity deals versions, or teams' games


def rows_of(played: Played) -> list[LogRow]:
    """There are none if it was ended before its first move."""
    saved, version = played.saved, played.version
    record = saved.record(version.name)
    record.study = saved.activity if played.in_study else ""
    place = version.device or PHONES, played.lesson, str(played.activity)
    occasion = Occasion(now(), *place, played.players, (saved.taken_over[A], saved.taken_over[B]))
    return play_rows(record, version.game, occasion)


def write_plays(log: Path, plays: Sequence[Played]) -> None:
    """Offer them again, with any newer ones, until this has returned. None is added twice."""
    keep_editions(log, {played.version.name: played.version.data for played in plays})
    append_plays(log, [rows_of(played) for played in plays])
