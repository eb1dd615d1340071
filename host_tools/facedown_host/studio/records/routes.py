"""The teacher's Report page, and each team's."""

import zlib
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from facedown_host.common.errors import UserError
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.folder import stamp, users_files, without_folder
from facedown_host.studio.web import page, room_of
from facedown_host.study.log.columns import DEFAULT_LOG
from facedown_host.study.report.groups import NoPlays
from facedown_host.study.report.page import page as report_page
from facedown_host.study.workshop import reports
from facedown_host.study.workshop.folder import read_folder

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"


def _html(folder: Path, workbook: str) -> str:
    found = read_folder(folder)
    try:
        report = reports.class_report(found)
    except NoPlays:
        return ""
    if workbook:
        (team,) = (team for team in found.teams if team.path.name == workbook)
        report = reports.team_report(report, team)
    return report_page(report)


async def team_report(room: Classroom, workbook: str) -> Response:
    """The report of the team with this workbook, or with none the class's."""
    changes = stamp(*users_files(room.folder), room.folder / DEFAULT_LOG)
    try:
        if html := await room.workers.cached(changes, _html, room.folder, workbook):
            response = HTMLResponse(html, headers={"content-security-policy": _POLICY})
        else:
            text = "The report fills in as plays finish. A Pico's plays must be collected first."
            response = page("message", heading="No plays yet", text=text)
    except UserError as error:
        # The cause may quote another team's words.
        text = "Tell your teacher." if workbook else without_folder(str(error), room.folder)
        response = page("message", heading="The report cannot be made", text=text)
    response.headers["etag"] = f'"{zlib.crc32(response.body):x}"'
    return response


async def _frame(request: Request) -> Response:
    return await team_report(room_of(request), "")


async def _page(_: Request) -> Response:
    return page("report")


ROUTES: list[BaseRoute] = [Route("/report", _page), Route("/report.html", _frame)]
