"""`facedown report`, from logs to what the user sees."""

import os
import sys
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.model.game import Game
from facedown_host.study.report.findings import Findings
from facedown_host.study.report.study import CONTRADICTORY, Study, read_study

DEFAULT_PAGE = "facedown-report.html"
_PROBLEMS_SHOWN = 50


def examine(
    logs: Sequence[Path], games: Sequence[Game], repeats: bool
) -> tuple[Study, list[Findings]]:
    """Names the rows that cannot be right. Raises UserError if they leave no play at all."""
    study = read_study(logs, games, repeats)
    for problem in study.problems[:_PROBLEMS_SHOWN]:
        print(f"warning: {problem}", file=sys.stderr)
    if (more := len(study.problems) - _PROBLEMS_SHOWN) > 0:
        print(f"warning: and {more:,} more. --json lists them all.", file=sys.stderr)
    if set(study.left_out) == {CONTRADICTORY} and not any(r.plays for r in study.revisions):
        raise UserError(
            "every play has a row that cannot be right. Correct the lines named above, or, if the"
            " game had other rules, give its file with --game."
        )
    return study, [Findings(table) for table in study.tables]


def write_report(study: Study, found: Sequence[Findings], out: Path) -> None:
    from facedown_host.study.report.page import page
    from facedown_host.study.report.summary import summary

    if out.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"{out}: the report is a web page. Give --out a name that ends in .html.")
    out.write_text(page(study, found), encoding="utf-8")
    print(summary(study, found))
    print(f"Wrote {out}.")


def open_page(path: Path) -> None:
    """Only where there is a screen: without one, a text browser would take over the terminal."""
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if has_display or sys.platform in ("win32", "darwin"):
        webbrowser.open(path.resolve().as_uri())
