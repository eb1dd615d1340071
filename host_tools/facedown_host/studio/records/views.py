"""The report of a class's folder, as the studio's pages need it. It is made in a worker process."""

import gc
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from facedown_host.study.log.left_out import play_name
from facedown_host.study.report.debriefs import transcript
from facedown_host.study.report.groups import NoPlays
from facedown_host.study.report.lessons import EVERY_LESSON
from facedown_host.study.report.page import page
from facedown_host.study.report.report import Report
from facedown_host.study.workshop.folder import read_folder
from facedown_host.study.workshop.reports import class_report, team_report


class Line(NamedTuple):
    """A play, as the teacher picks it out."""

    name: str
    game: str
    who: str
    moves: str
    is_out: bool


@dataclass
class View:
    html: str = ""  # empty if there are no plays
    lessons: list[str] = field(default_factory=list)
    chosen: list[str] = field(default_factory=list)
    games: dict[str, str] = field(default_factory=dict)  # titles, by what a deck is asked for by
    plays: list[Line] = field(default_factory=list)  # the latest first


def report_of(folder: Path, lessons: tuple[str, ...] = (EVERY_LESSON,)) -> Report | None:
    """None if there are no plays. With no `lessons`, it is on the latest."""
    # A long log makes many small objects and no garbage, so frequent searches for it waste time.
    gc.set_threshold(200_000)
    try:
        return class_report(read_folder(folder), lessons=lessons)
    except NoPlays:
        return None


def class_view(folder: Path, lessons: tuple[str, ...]) -> View:
    if not (report := report_of(folder, lessons)):
        return View()
    view = View(page(report), report.every_lesson, report.lessons)
    for section in report.sections:
        title = ", ".join(filter(None, [section.title, report.lesson_title]))
        variant = section.variants[0]
        view.games[json.dumps([title, report.lessons, variant.id, variant.table])] = title
    plays = [(play, group) for group in report.own_groups for play in group.logged]
    for play, group in sorted(plays, key=lambda own: -own[0].place):
        who = " and ".join(filter(None, [*play.players, "a bot" * play.bot]))
        who = who if any(play.players) else f"{play.device or play.path.name}, play {play.id}"
        moves = transcript(play, group)
        view.plays.append(Line(play_name(play), group.variant.title, who, moves, play.left_out))
    return view


def team_pages(folder: Path) -> dict[str, str]:
    """By each team's workbook. A team's work runs across lessons."""
    if not (report := report_of(folder)):
        return {}
    return {team.path.name: page(team_report(report, team)) for team in read_folder(folder).teams}
