"""The log's columns, and how text is written so that a spreadsheet leaves it alone."""

import re

LOG_FORMAT = 1
DEFAULT_LOG = "facedown-log.csv"

# Every log that `pull` adds to has these. The rest may be deleted.
CORE_COLUMNS = (
    *("device", "play", "pair", "game", "table", "labels", "labels_rev", "round", "step", "seat"),
    *("role", "bot", "first_time", "dealt", "choice", "label", "think_ms", "payout", "chips"),
    *("finished", "pulled"),
)
COLUMNS = (*CORE_COLUMNS, "card", "ending", "format")
PAPER_COLUMNS = ("play", "game", "labels", "round", "seat", "choice")

Row = dict[str, str | int]

DEVICE_PLAY = re.compile(r"x[0-9a-f]{8}-\d+")
# A spreadsheet would run these as formulas, or turn them into dates or other numbers.
_MISREAD = re.compile(r"'*(?:[=+\-@\t\r].*|\d+[-/:.,e][\d\-/:.,]+|0\d+|\d{12,})", re.S | re.I)


def hex_cell(digits: str) -> str:
    """With a letter in front, since Excel reads 00123456 and 1234e567 as numbers."""
    return "x" + digits


def play_id(log: str, serial: int) -> str:
    return f"{hex_cell(log)}-{serial}"


def guarded(text: str) -> str:
    """`text` for a CSV cell: behind an apostrophe, if it would not stay text otherwise."""
    return "'" + text if _MISREAD.fullmatch(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _MISREAD.fullmatch(cell[1:]) else cell
