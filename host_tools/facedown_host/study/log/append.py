"""Adding plays to the end of a CSV log as they finish, in a time that does not grow with it.

The caller offers a play again until one call has returned. So after a crash, only the plays of
the last call can be in the log already, and a receipt beside the log names them.
"""

import codecs
import csv
import io
import json
import os
from collections.abc import Sequence
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.files import refuse_if_open, replace_file
from facedown_host.formats.sheets.guard import guarded
from facedown_host.study.log.columns import COLUMNS, LogRow
from facedown_host.study.log.file import UNDER_WAY, games_folder, locked_log
from facedown_host.study.log.merge import Merge

_RECEIPT = ".appended"


def append_plays(log: Path, plays: Sequence[list[LogRow]]) -> None:
    """Raises UserError if the log cannot be written, as when Excel has it. Offer them again."""
    if not (plays := [rows for rows in plays if rows]):
        return
    ids = [str(rows[0]["play"]) for rows in plays]
    with locked_log(log):
        refuse_if_open(log)
        receipt = games_folder(log) / _RECEIPT
        in_doubt = receipt.exists() and set(ids) & set(receipt.read_text("utf-8").split())
        replace_file(receipt, " ".join(ids).encode())
        if not in_doubt and (lines := _lines(log, plays)):
            _append(log, lines)
            return
        merge = Merge.of(log, ids)
        for rows in plays:
            if not merge.find(rows):
                merge.add(rows)
        merge.write()


def _lines(log: Path, plays: Sequence[list[LogRow]]) -> bytes:
    """Nothing if the log's first line and last byte do not tell how to write them."""
    if not log.exists():
        return b""
    with log.open("rb") as file:
        top = file.readline(10_000)
        file.seek(max(0, log.stat().st_size - 1))
        if file.read() != b"\n":
            return b""
    headings = top.decode("utf-8-sig", "replace").rstrip("\r\n")
    delimiter = max(",;\t", key=headings.count)
    names = next(csv.reader([headings], delimiter=delimiter), [])
    out = io.StringIO()
    end = "\r\n" if top.endswith(b"\r\n") else "\n"
    csv.writer(out, delimiter=delimiter, lineterminator=end).writerows(
        [guarded(cell) if isinstance(cell := row.get(name, ""), str) else cell for name in names]
        for rows in plays
        for row in rows
    )
    is_plain = top.startswith(codecs.BOM_UTF8) or out.getvalue().isascii()
    return out.getvalue().encode() if is_plain and set(COLUMNS) <= set(names) else b""


def _append(log: Path, lines: bytes) -> None:
    """If this is cut short, whoever next takes the log's lock takes the torn rows off again."""
    under_way = games_folder(log) / UNDER_WAY
    replace_file(under_way, json.dumps([log.stat().st_size, lines.decode()]).encode())
    try:
        with log.open("ab") as file:
            file.write(lines)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise UserError(f"{log}: cannot be written: {error.strerror}.") from None
    under_way.unlink()
