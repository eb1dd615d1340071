"""Reading and changing single cells of a team's workbook, and leaving all else in it alone."""

from collections.abc import Mapping
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.formats.labels.read import COLUMNS, holds_labels
from facedown_host.formats.sheets.sheet import read_sheets
from facedown_host.formats.sheets.write import fill_in
from facedown_host.study.workshop.workbook import SETTINGS, setting_cells


class Workbook:
    """The sheet of a team's words, as keys and the text that is typed beside each."""

    def __init__(self, path: Path) -> None:
        self.path = path
        sheet = next((sheet for sheet in read_sheets(path) if holds_labels(sheet)), None)
        if not sheet or not (header := sheet.find_header(COLUMNS)):
            raise UserError(f"{path}: the studio needs its columns to be headed key and text.")
        self.sheet = sheet
        self.key_column, self.text_column = (header[1][name] for name in COLUMNS)
        self.places = setting_cells(sheet)
        for row in sheet.rows[header[0] + 1 :]:
            key = row[self.key_column].lower().removesuffix(":")
            if key and not key.startswith("#") and not self.text(key):
                self.places[key] = row, self.text_column

    def text(self, key: str) -> str:
        return self.places[key][0][self.places[key][1]] if key in self.places else ""

    @property
    def words(self) -> dict[str, str]:
        keys = [key for key in self.places if key not in (*SETTINGS, "format", "id")]
        return {key: self.text(key) for key in keys if self.text(key)}

    def write(self, changes: Mapping[str, str]) -> None:
        """A word that has no row gets one at the end."""
        cells: dict[int, dict[int, str]] = {}
        last = self.sheet.rows[-1].number
        for key, text in changes.items():
            if key in self.places:
                row, column = self.places[key]
                cells[row.number] = {column: text}
            elif key in SETTINGS:
                raise UserError(f'{self.path}: has no "{key}" row. Add one above the headings.')
            elif text:
                last += 1
                cells[last] = {self.key_column: key, self.text_column: text}
        fill_in(self.path, self.sheet, cells)
