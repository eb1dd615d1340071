"""What a file holds, whatever its format: a game's keys, a label set, or in a workbook both."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from facedown_host.common.errors import UserError
from facedown_host.common.files import decode, read_bytes
from facedown_host.common.tomlfile import read_toml
from facedown_host.formats.labels.read import (
    LabelFile,
    holds_labels,
    labels_from_sheet,
    labels_from_toml,
)
from facedown_host.formats.sheets.nfg import NO_TREES, read_nfg
from facedown_host.formats.sheets.read import holds_table, read_table
from facedown_host.formats.sheets.sheet import MAX_SHEET_BYTES, SHEET_SUFFIXES, read_sheets

GAME_SUFFIXES = (".toml", *SHEET_SUFFIXES, ".nfg")
_OTHER_FORMATS = {
    ".efg": NO_TREES,
    ".gbt": "is in Gambit's own format. Export it from Gambit as a strategic game, in .nfg.",
    ".numbers": "is in Numbers' own format. There, use File, Export To, Excel.",
    ".gsheet": "is only a link to Google Sheets. There, use File, Download, Microsoft Excel.",
}
_NUMBER_KEYS = {"rounds", "step", "grid", "kind", "choices"}


@dataclass(frozen=True)
class Contents:
    path: Path
    game: dict[str, Any] | None = None
    labels: LabelFile | None = None
    notes: tuple[str, ...] = ()


def read_contents(path: Path, source: str) -> Contents:
    suffix = path.suffix.lower()
    if suffix == ".toml":
        data = read_toml(path)
        if "game" in data or ("choice" in data and not _NUMBER_KEYS & set(data)):
            return Contents(path, labels=labels_from_toml(data, path.stem, source))
        return Contents(path, data)
    if suffix == ".nfg":
        table = read_nfg(decode(read_bytes(path, MAX_SHEET_BYTES), path), source)
        return Contents(path, table.game_data())
    if suffix in _OTHER_FORMATS:
        raise UserError(f"{path}: {_OTHER_FORMATS[suffix]}")
    if suffix not in (*SHEET_SUFFIXES, ".txt"):  # Excel's "Unicode text" is tabs in a .txt
        raise UserError(f"{path}: save it as one of {', '.join(GAME_SUFFIXES)}.")
    return _from_sheets(path)


def _from_sheets(path: Path) -> Contents:
    sheets = read_sheets(path)
    worded = [sheet for sheet in sheets if holds_labels(sheet)]
    rest = [sheet for sheet in sheets if sheet not in worded]
    if len(worded) > 1:
        raise UserError(
            f"{worded[0].source}: the sheet {worded[1].name} holds labels too."
            " Hide one of them, or give each a file of its own."
        )
    labels = labels_from_sheet(worded[0], path.stem) if worded else None
    if labels and not any(map(holds_table, rest)):
        return Contents(path, labels=labels)
    table = read_table(rest)
    used = labels if labels and labels.words else None
    return Contents(path, table.game_data(), used, tuple(table.notes))
