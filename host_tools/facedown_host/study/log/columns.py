"""The log's columns, and the ids in them."""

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

LogRow = dict[str, str | int]  # a row's cells, by their headings

# The id of a device's log, and the play's serial number. If another play in the file had these
# already, a further number follows.
DEVICE_PLAY = re.compile(r"(x[0-9a-f]{8}-\d+)(?:-\d+)?")


def hex_cell(digits: str) -> str:
    """With a letter in front, since Excel reads 00123456 and 1234e567 as numbers."""
    return "x" + digits


def play_id(log: str, serial: int) -> str:
    return f"{hex_cell(log)}-{serial}"


def base_id(play: str) -> str:
    """The id that the play had on its device."""
    return found[1] if (found := DEVICE_PLAY.fullmatch(play)) else play
