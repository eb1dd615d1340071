"""A workshop's reports: one for the class, and one for each team."""

import contextlib
import json
from collections.abc import Collection, Iterable
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file
from facedown_host.formats.load import load_game
from facedown_host.study.log.file import keep_words
from facedown_host.study.report.catalogue import dashed
from facedown_host.study.report.groups import Counting, Group, NoPlays
from facedown_host.study.report.lessons import EVERY_LESSON
from facedown_host.study.report.page import DEFAULT_PAGE, page
from facedown_host.study.report.report import Report, make_report
from facedown_host.study.report.section import Section
from facedown_host.study.report.terminal import section_lines
from facedown_host.study.workshop.folder import Folder, Team

TEAM_PAGES = "reports"
_LAST_SAID = ".last-said.json"  # among the team pages


def class_report(
    found: Folder,
    counting: Counting | None = None,
    compare: Iterable[str] = (),
    lessons: Collection[str] = (EVERY_LESSON,),
) -> Report:
    """Raises NoPlays if there are none, and UserError if a log cannot be read."""
    if not (logs := [log for log in (found.log, *found.paper_logs) if log.exists()]):
        raise NoPlays(f"{found.path}: has no plays yet.")
    games = [game for team in found.teams for game in team.games]
    for path in found.other_games if found.paper_logs else ():
        with contextlib.suppress(UserError):  # then the report says that its rules are unknown
            games.append(load_game(path))
    if found.paper_logs:
        keep_words(found.log, games)  # as the plays on paper will be remembered by them
    return make_report(logs, games, counting, compare, lessons, is_workshop=True)


def team_report(report: Report, team: Team) -> Report:
    """The team's own revisions, and the plain games that they are compared with."""
    home = team.path.resolve().parent

    def is_own(group: Group) -> bool:
        is_from_here = not group.team or bool(group.keeper and group.keeper.parent == home)
        return bool(group.labels) and dashed(group.labels) == team.labels and is_from_here

    games = {g.variant.id for g in report.groups if is_own(g)} | {game.id for game in team.games}
    return report.part(
        team.path.stem, lambda g: is_own(g) or (not g.labels and g.variant.id in games)
    )


def write_pages(found: Folder, report: Report) -> Path:
    """Returns the class's page."""
    for team in found.teams:
        path = found.path / TEAM_PAGES / f"{team.path.stem}.html"
        replace_file(path, page(team_report(report, team)).encode())
    replace_file(found.path / DEFAULT_PAGE, page(report).encode())
    return found.path / DEFAULT_PAGE


def new_sections(found: Folder, report: Report) -> list[Section]:
    """Those with something to say that the folder's last run did not."""
    path = found.path / TEAM_PAGES / _LAST_SAID
    try:
        before = list(json.loads(path.read_bytes())["said"])
    except (OSError, ValueError, KeyError, TypeError):  # then all is said again, which is harmless
        before = []
    said = [list(section_lines(section)) for section in report.sections]
    replace_file(path, json.dumps({"format": 1, "said": said}).encode())
    return [
        section for section, lines in zip(report.sections, said, strict=True) if lines not in before
    ]
