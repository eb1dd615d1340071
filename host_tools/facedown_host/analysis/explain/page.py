"""An analysis as headed sections of sentences and grids, and how a terminal shows them."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from facedown_host.common.wording import printable

BEST_REPLY = "*"
_WIDEST_TEXT = 88
_MOST_ROWS = 40


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]  # the first holds the headings, and so does the first cell of each
    prose: bool = False  # its cells may wrap; otherwise spare columns move to another grid


@dataclass(frozen=True)
class Section:
    heading: str
    parts: Sequence[str | Grid]


def clipped(rows: list[list[str]]) -> list[str | Grid]:
    """A grid of prose. A long one keeps its last row too, where backward induction concludes."""
    if (left_out := len(rows) - _MOST_ROWS - 1) <= 0:
        return [Grid(rows, prose=True)]
    gap = [f"({left_out:,} more)"] + [""] * (len(rows[0]) - 1)
    return [Grid([*rows[:_MOST_ROWS], gap, rows[-1]], prose=True)]


def print_page(title: str, sections: list[Section], footer: str = "") -> None:
    console = Console(highlight=False)

    console.print(_text(title, "bold"))
    for section in sections:
        console.print()
        console.print(_text(section.heading, "bold underline"))
        for part in section.parts:
            if isinstance(part, str):
                width = max(20, min(console.width, _WIDEST_TEXT))
                lines = textwrap.wrap(part, width - 2, break_on_hyphens=False)
                for place, line in enumerate(lines):
                    console.print(_text(("  " if place else "- ") + line), soft_wrap=True)
                continue
            for headings, *rows in [part.rows] if part.prose else _split(part.rows, console.width):
                table = Table(box=box.ROUNDED, header_style="bold")
                for place, heading in enumerate(headings):
                    is_number = place and not part.prose
                    table.add_column(
                        _text(heading), justify="right" if is_number else "left", overflow="fold"
                    )
                for row in rows:
                    table.add_row(
                        *(_text(c, "bold green" * (c.count(BEST_REPLY) == 2)) for c in row)
                    )
                console.print(table)
    if footer:
        console.print()
        console.print(_text(footer), soft_wrap=True)


def _text(words: str, style: str = "") -> Text:
    """Users' words are never markup or control codes."""
    return Text(printable(words), style)


def _split(rows: list[list[str]], width: int) -> list[list[list[str]]]:
    sizes = [max(map(len, column)) + 3 for column in zip(*rows, strict=True)]
    groups: list[list[int]] = [[0]]
    for column in range(1, len(sizes)):
        if len(groups[-1]) > 1 and sum(sizes[c] for c in groups[-1]) + sizes[column] >= width:
            groups.append([0])
        groups[-1].append(column)
    return [[[row[column] for column in group] for row in rows] for group in groups]
