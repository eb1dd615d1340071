"""The spreadsheets that a teacher takes away. They are made in a worker process."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.formats.sheets.guard import unguarded
from facedown_host.formats.sheets.values import Value
from facedown_host.formats.sheets.write import list_bytes
from facedown_host.studio.records.views import report_of
from facedown_host.study.log.columns import DEFAULT_LOG, PAPER_COLUMNS, VOIDED, amount_cell
from facedown_host.study.log.file import log_sheets
from facedown_host.study.log.left_out import left_out_of
from facedown_host.study.report.lessons import lesson_name


def raw_log(folder: Path) -> bytes:
    """A play that was left out is void in it, so that it stays out wherever the file goes."""
    if not (log := folder / DEFAULT_LOG).exists():
        raise UserError("No play is in the log yet.")
    found = log_sheets(log, PAPER_COLUMNS, "Put its headings back.")[0]
    left_out, play = left_out_of(log), found.columns["play"]
    voided = {found.columns[name]: VOIDED[name] for name in VOIDED if name in found.columns}
    rows: list[list[Value]] = []
    for row in found.sheet.rows[found.header :]:
        cells = [amount_cell(cell) if "'" not in cell else unguarded(cell) for cell in row.cells]
        if row[play] in left_out:
            cells = [voided.get(column, cell) for column, cell in enumerate(cells)]
        rows.append(cells)
    return list_bytes(rows, ".xlsx", "Log")


def marks(folder: Path, names: Mapping[str, str]) -> bytes:
    """`names` has each student of the class, by pseudonym.

    Every play that a student finished counts, with a bot too, since that was no choice of theirs.
    """
    report = report_of(folder)
    plays: Counter[tuple[str, str]] = Counter()
    earned: dict[tuple[str, str], float] = {}
    for group in report.groups if report else ():
        sign = group.variant.game.rules.sign if group.variant.game else 1
        for play in group.logged:
            if play.finished is False or play.left_out or play.void or play.problems:
                continue
            for player, score in zip(play.players, play.scores, strict=True):
                key = player, play.lesson
                plays[key] += 1
                earned[key] = earned.get(key, 0) + sign * float(score or 0)
    students = ({*names} | {player for player, _ in plays}) - {""}
    played_in = {lesson for player, lesson in plays if player}
    lessons = [own for own in (report.every_lesson if report else ()) if own in played_in]
    titles = [*map(lesson_name, lessons), "In all"]
    rows: list[list[Value]] = [
        [
            "name",
            "pseudonym",
            *(f"{own}: {what}" for own in titles for what in ("plays", "earnings")),
        ]
    ]
    for student in sorted(students, key=lambda own: ((names.get(own) or "\uffff").casefold(), own)):
        own = [(plays[student, at], earned.get((student, at), 0)) for at in lessons]
        own.append((sum(number for number, _ in own), sum(chips for _, chips in own)))
        figures = (amount_cell(f"{figure:.12g}") for two in own for figure in two)
        rows.append([names.get(student, ""), student, *figures])
    return list_bytes(rows, ".xlsx", "Marks")
