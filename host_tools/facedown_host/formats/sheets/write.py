"""Writing rows so that a spreadsheet opens them as they are, and sheet.py reads them back."""

import csv
import io
from collections.abc import Sequence

Rows = Sequence[Sequence[str]]


def _delimited(rows: Rows, delimiter: str) -> str:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n")
    writer.writerows([_no_formula(text) for text in row] for row in rows)
    return out.getvalue()


def sheet_bytes(rows: Rows, suffix: str, name: str) -> bytes:
    if suffix == ".xlsx":
        return _workbook(rows, name)
    text = _delimited(rows, "\t" if suffix == ".tsv" else ",")
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def _no_formula(text: str) -> str:
    is_payout = not text.strip("-0123456789.,/ ")
    return f"'{text}" if text.startswith(tuple("=+-@")) and not is_payout else text


def _workbook(rows: Rows, name: str) -> bytes:
    """Every cell is formatted as text, spare ones too, so that a typed 3/2 is never a date."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    book = Workbook()
    tab = book.worksheets[0]
    tab.title = name
    for column in range(max(map(len, rows)) + 8):
        texts = [row[column] if column < len(row) else "" for row in rows] + [""] * 8
        width = min(60, max(14, *(len(text) + 2 for text in texts)))
        tab.column_dimensions[get_column_letter(column + 1)].width = width
        for number, text in enumerate(texts, 1):
            cell = tab.cell(number, column + 1, ILLEGAL_CHARACTERS_RE.sub("", text) or None)
            cell.data_type, cell.number_format = "s" if text else "n", "@"
            cell.alignment = Alignment(wrap_text=True, vertical="top")
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
