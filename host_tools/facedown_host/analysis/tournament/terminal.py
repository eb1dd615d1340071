"""The standings in a terminal: a bar chart of the totals, and a table of who took what."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from facedown_host.analysis.tournament.standings import Standings, written

_BAR_WIDTH = 36


def print_standings(standings: Standings, console: Console) -> None:
    for part in (
        Text(standings.heading, "bold"),
        Text(f"\nTotal {standings.unit}"),
        _bars(standings, "#" if console.options.ascii_only else "█", console.width),
        Text("\nWhat each row earned against each column"),
    ):
        console.print(part)
    for table in _cross_tables(standings, console.width):
        console.print(table)


def _bars(standings: Standings, block: str, width: int) -> Table:
    totals = standings.totals
    low, high = min(0, *totals.values()), max(0, *totals.values())
    labels = max(map(len, totals)) + max(len(written(total)) for total in totals.values())
    scale = max(4, min(_BAR_WIDTH, width - labels - 8)) / ((high - low) or 1)
    chart = Table.grid(padding=(0, 2))
    for justify in ("right", "left", "right", "left"):
        chart.add_column(justify=justify, overflow="fold")
    for number, name in enumerate(standings.ranked, 1):
        left, right = sorted(round((end - low) * scale) for end in (0, totals[name]))
        bar = Text(" " * left + block * (right - left), "cyan")
        chart.add_row(str(number), name, written(totals[name]), bar)
    return chart


def _cross_tables(standings: Standings, width: int) -> list[Table]:
    """Columns are headed by the numbers in the chart. Those that do not fit start a new table."""
    ranked = list(enumerate(standings.ranked, 1))
    stubs = [f"{number:>{len(str(len(ranked)))}}  {name}" for number, name in ranked]
    cell = max(2, *(len(written(chips)) for chips in standings.against.values()))
    fitting = max(1, (width - max(map(len, stubs))) // (cell + 3))
    tables = []
    for first in range(0, len(ranked), fitting):
        columns = ranked[first : first + fitting]
        table = Table("", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for number, _ in columns:
            table.add_column(str(number), justify="right")
        for stub, (_, own) in zip(stubs, ranked, strict=True):
            earned = (standings.against.get((own, other)) for _, other in columns)
            table.add_row(stub, *("-" if chips is None else written(chips) for chips in earned))
        tables.append(table)
    return tables
