"""A table in long form: a row for each pair of choices, with A's payout and B's."""

import itertools
import re

from facedown.rules.state import A, B
from facedown_host.common.errors import UserError
from facedown_host.formats.sheets.cells import (
    is_number,
    is_pair,
    read_number,
    refuse_thousands_point,
)
from facedown_host.formats.sheets.settings import find_settings, passed_over, read_settings
from facedown_host.formats.sheets.sheet import Row, Sheet, heading
from facedown_host.formats.sheets.table import TableDraft
from facedown_host.model.formula import Number

COLUMNS = ("a", "b", "pay_a", "pay_b")


def holds_long_form(sheet: Sheet) -> bool:
    return any(sheet.find_header([name]) for name in COLUMNS[2:]) or bool(_own_headings(sheet))


def _own_headings(sheet: Sheet) -> tuple[Row, tuple[int, ...]] | None:
    """A row of four headings of the author's own, and which of them stand for `COLUMNS`.

    It cannot be a grid, because A's choices repeat below it.
    """
    rows = [row for row in find_settings(sheet.rows[:200])[1] if len(row.filled()) > 2]
    if len(rows) < 3:
        return None
    header, *body = rows
    columns = header.filled()
    while len(columns) > 4 and not any(is_number(row[columns[-1]]) for row in body):
        columns.pop()  # notes
    if len(columns) != 4:
        return None

    def belongs(player: int, payout: int) -> bool:  # as `Firm gets` does to `Firm`
        return f"_{heading(header[player])}_" in f"_{heading(header[payout])}_"

    orders = (order for order in itertools.permutations(columns) if order[A] < order[B])
    order = max(orders, key=lambda o: belongs(o[A], o[2]) + belongs(o[B], o[3]))
    has_payouts = any(is_number(row[order[2]]) and is_number(row[order[3]]) for row in body)
    names = [row[order[A]] for row in body]
    repeats = len(set(names)) < len(names) and not is_pair(body[0][order[B]])
    return (header, order) if has_payouts and repeats else None


def find_long_form(sheet: Sheet) -> tuple[Row, tuple[int, ...], list[str]]:
    """Its headings, their columns in the order of `COLUMNS`, and a note if that was assumed."""
    if found := sheet.find_header(COLUMNS):
        return sheet.rows[found[0]], tuple(found[1][name] for name in COLUMNS), []
    if not (own := _own_headings(sheet)):
        raise UserError(f"{sheet.source}: a column is missing. Head four {', '.join(COLUMNS)}.")
    a, b, pay_a, pay_b = (own[0][column] for column in own[1])
    note = (
        f'{sheet.source}: "{a}" is taken for A\'s choice, "{b}" for B\'s, "{pay_a}" for A\'s payout'
        f' and "{pay_b}" for B\'s. If that is wrong, head the columns {", ".join(COLUMNS)}.'
    )
    return *own, [note]


def rows_below(sheet: Sheet, header: Row) -> list[Row]:
    """Those that are meant for a pair of choices, whatever is wrong with them."""
    below = (row for row in sheet.rows if row.number > header.number)
    return [row for row in below if len(row.filled()) > 1 and row.cells != header.cells]


def read_long_form(sheet: Sheet) -> TableDraft:
    table = TableDraft()
    header, columns, table.notes = find_long_form(sheet)
    above = [row for row in sheet.rows if row.number < header.number]
    table.settings, notes = read_settings(sheet, above)
    table.notes += notes
    _read_rows(sheet, header, columns, sheet.rows[len(above) + 1 :], table)
    if not table.payouts:
        raise sheet.error(header, columns[A], "has no rows below it. Add one for each pair.")
    for a, b in itertools.product(*table.choices):
        if (a, b) not in table.payouts:
            raise UserError(f"{sheet.source}: the row for A's {a} against B's {b} is missing.")
    return table


def _read_rows(
    sheet: Sheet, header: Row, columns: tuple[int, ...], rows: list[Row], table: TableDraft
) -> None:
    payouts = (row[column] for row in rows for column in columns[2:])
    decimal_commas = sheet.delimiter == ";" or any(re.search(r"\d,\d", text) for text in payouts)

    def payout(row: Row, column: int) -> Number:
        try:
            refuse_thousands_point(row[column], decimal_commas)
            return read_number(row[column])
        except ValueError as problem:
            raise sheet.error(row, column, str(problem)) from None

    seen: dict[tuple[str, str], int] = {}
    for row in rows:
        is_comment = row[row.filled()[0]].startswith("# ") and not row[columns[2]]
        if is_comment or row.cells == header.cells:
            continue
        if len(row.filled()) == 1 and row.number > max(seen.values(), default=row.number) + 1:
            table.notes += passed_over(sheet, [row])
            continue  # a footnote; were it half a row, its pair would be found missing
        if stray := [column for column in row.filled() if not header[column]]:
            # An unquoted 1,5 would otherwise be read as two payouts.
            raise sheet.error(row, stray[0], "has no heading above it. Add one, or clear the cell.")
        a, b = (
            table.choice(seat, row[column], sheet.where(row, column), repeats=True)
            for seat, column in enumerate(columns[:2])
        )
        if (a, b) in seen:
            raise sheet.error(row, columns[A], f"{a} against {b} is also in row {seen[a, b]}.")
        seen[a, b] = row.number
        table.payouts[a, b] = payout(row, columns[2]), payout(row, columns[3])
