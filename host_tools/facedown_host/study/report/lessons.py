"""Which lessons a report is on."""

from collections.abc import Collection, Sequence

from facedown_host.common.errors import UserError
from facedown_host.common.wording import listed
from facedown_host.study.log.plays import Play

EVERY_LESSON, NO_LESSON = "all", "none"  # as names to ask for, unless a lesson is so called


def lessons_of(plays: Sequence[Play]) -> list[str]:
    """Oldest first. Plays that name no lesson make one with an empty name.

    That one is as late as its last pull. Paper alone has no date, and never makes it the latest.
    """
    dates: dict[str, int] = {}
    for play in plays:
        dates.setdefault(play.lesson, play.place if play.lesson else -1)
        if play.pulled and not play.lesson:
            dates[""] = play.place
    return sorted(dates, key=dates.__getitem__)


def chosen_lessons(known: Sequence[str], asked: Collection[str]) -> list[str]:
    """The latest, if none is asked for."""
    meanings = {EVERY_LESSON: list(known)} | ({NO_LESSON: [""]} if "" in known else {})
    for lesson in known:
        meanings[_plain(lesson)] = [other for other in known if _plain(other) == _plain(lesson)]
    chosen = set()
    for name in asked:
        if name not in known and _plain(name) not in meanings:
            names = listed([f'"{lesson}"' for lesson in known if lesson] or ["no lessons"])
            raise UserError(f'no play is of a lesson called "{name}". The log has {names}.')
        chosen.update([name] if name in known else meanings[_plain(name)])
    return [lesson for lesson in known if lesson in chosen] or list(known[-1:])


def lesson_name(lesson: str) -> str:
    return lesson or "No lesson"


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
