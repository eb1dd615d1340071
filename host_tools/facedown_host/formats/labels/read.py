"""Reading a label set from TOML or from a sheet of `key, text` rows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from facedown_host.common.errors import UserError
from facedown_host.common.paths import GAMES
from facedown_host.common.tomlfile import read_toml
from facedown_host.formats.gamefile.schema import check_format
from facedown_host.formats.sheets.read import holds_table
from facedown_host.formats.sheets.sheet import Sheet, heading
from facedown_host.formats.sheets.values import Date
from facedown_host.model.text import flatten, id_from_name

COLUMNS = ("key", "text")


@dataclass
class LabelFile:
    source: str
    id: str
    game: str  # as the file names it; empty if it does not
    words: dict[str, object]  # by key, as typed
    places: dict[str, str] = field(default_factory=dict)  # by key: where a message should point


def labels_from_toml(data: Mapping[str, Any], file_name: str, source: str) -> LabelFile:
    return _label_file(flatten(data), {}, file_name, source)


def holds_labels(sheet: Sheet) -> bool:
    """Whether the sheet has a label set's headings, or else its keys and no row of payouts."""
    if sheet.find_header(COLUMNS):
        return True
    named = any(heading(row[row.filled()[0]]) == "game" for row in sheet.rows)
    keyed = any(re.match(r"choices?\.\w", row[row.filled()[0]], re.I) for row in sheet.rows)
    narrow = all(len(row.filled()) <= 2 for row in sheet.rows)  # there, 50/50 is a label
    return (named or keyed) and (narrow or not holds_table(sheet))


def key_and_text_columns(sheet: Sheet) -> tuple[int, int]:
    """By their headings; without any, they are the first two columns in use."""
    if found := sheet.find_header(COLUMNS):
        return found[1]["key"], found[1]["text"]
    if sheet.find_header(("key", "in_the_original")):
        raise UserError(f"{sheet.source}: has no column headed text. Add it, for your own words.")
    used = sorted({column for row in sheet.rows for column in row.filled()})
    return used[0], [*used, used[0] + 1][1]


def labels_from_sheet(sheet: Sheet, file_name: str) -> LabelFile:
    """A row with no text is left out, and columns under other headings are notes."""
    key_column, text_column = key_and_text_columns(sheet)
    if found := sheet.find_header(COLUMNS):
        header, rows = sheet.rows[found[0]], sheet.rows[found[0] + 1 :]
        above = sheet.rows[: found[0]]
        rows += [row for row in above if heading(row[key_column]) in ("game", "format")]
    else:
        header, rows = None, sheet.rows
    sheet.check_saved(rows, (key_column, text_column))
    words: dict[str, object] = {}
    places: dict[str, str] = {}
    for row in rows:
        key, text = row[key_column].lower().removesuffix(":"), row[text_column]
        if not text or key.startswith("#") or row == header:
            continue
        if not key:
            raise sheet.error(row, key_column, "is empty. Say what the text beside it is for.")
        if key in words:
            raise sheet.error(row, key_column, f"{key} is given twice. Remove one.")
        if isinstance(text, Date):
            raise sheet.error(row, text_column, "became a date. Format it as Text and retype it.")
        if stray := [c for c in row.filled() if c > text_column and not (header and header[c])]:
            raise sheet.error(
                row, stray[0], "has no heading. If it belongs to the text, put the text in quotes."
            )
        # A line break in a cell starts a paragraph, as a blank line does in TOML.
        words[key] = re.sub(r"\n+", "\n\n", text)
        places[key] = sheet.where(row, key_column)
    if str(words.get("format")).isdecimal():
        words["format"] = int(str(words["format"])[:9])
    return _label_file(words, places, file_name, sheet.source)


def builtin_label_paths() -> dict[str, Path]:
    """By `GAME:ID`."""
    paths = {}
    for path in sorted((GAMES / "labels").rglob("*.toml")):
        file = labels_from_toml(read_toml(path), path.stem, str(path))
        paths[f"{file.game}:{file.id}"] = path
    return paths


def _label_file(
    words: dict[str, object], places: dict[str, str], file_name: str, source: str
) -> LabelFile:
    check_format(words, source)
    words.pop("format", None)
    game, name = words.pop("game", ""), words.pop("id", file_name)
    if not isinstance(game, str) or not isinstance(name, str):
        raise UserError(f"{source}: game and id should be names in quotes.")
    return LabelFile(source, id_from_name(name, source), game.strip(), words, places)
