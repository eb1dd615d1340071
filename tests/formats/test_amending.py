"""Adding to a spreadsheet changes only what is added. Other libraries read the result back."""

import io
import random
import shutil
import zipfile
from pathlib import Path

import odfdo
import openpyxl
import pytest

from facedown_host.common.errors import UserError
from facedown_host.formats.sheets.guard import guarded, unguarded
from facedown_host.formats.sheets.sheet import read_sheets
from facedown_host.formats.sheets.values import Amendment
from facedown_host.formats.sheets.write import amended, list_bytes, sheet_bytes

HERE = Path(__file__).parent


def amend(name, added=(), changed=None):
    path = Path(name)
    sheet = read_sheets(path)[0]
    path.write_bytes(amended(path.read_bytes(), sheet, Amendment(added, changed or {})))


def by_a_library(name):
    if name.endswith(".ods"):
        rows = odfdo.Document(name).body.tables[0].get_values()
    else:
        rows = openpyxl.load_workbook(name, data_only=True).worksheets[0].values
    return {
        (number, column): value
        for number, row in enumerate(rows, 1)
        for column, value in enumerate(row)
        if value not in (None, "")
    }


@pytest.mark.parametrize("name", ["t.xlsx", "t.ods"])
def test_any_changes_leave_the_other_cells_as_they_were(name):
    chance = random.Random(1)
    values = ["", 7, -2, "=1+1", "Łódź <&>", "may-1", "007", "two\nlines"]
    Path(name).write_bytes(list_bytes([["head"]], Path(name).suffix, "Log"))
    expected = {(1, 0): "head"}
    for _ in range(25):
        last = max(number for number, _ in expected)
        added = [[*chance.choices(values, k=3), 1] for _ in range(chance.randrange(3))]
        number = chance.randint(2, last + 6)
        changed = {} if added else {number: {chance.randrange(9): chance.choice(values)}}
        amend(name, added, changed)
        new = changed | {n: dict(enumerate(row)) for n, row in enumerate(added, last + 1)}
        expected |= {(n, column): value for n in new for column, value in new[n].items()}
        expected = {place: value for place, value in expected.items() if value != ""}
    assert by_a_library(name) == expected
    rows = read_sheets(Path(name))[0].rows
    ours = {(row.number, column): row[column] for row in rows for column in row.filled()}
    assert ours == {place: str(value) for place, value in expected.items()}


@pytest.mark.filterwarnings("ignore:.*extension is not supported")
def test_formulas_keep_their_results_and_charts_their_bytes():
    """LibreOffice saved it with a comment, data bars, and a sheet of sums and a chart."""
    shutil.copy(HERE / "with-a-chart.xlsx", "t.xlsx")
    amend("t.xlsx", [["new", 5]])
    with zipfile.ZipFile(HERE / "with-a-chart.xlsx") as old, zipfile.ZipFile("t.xlsx") as new:
        log = "xl/worksheets/sheet1.xml"
        differ = {name for name in old.namelist() if old.read(name) != new.read(name)}
        assert differ == {log, "xl/workbook.xml"}
        rows, _, after = old.read(log).partition(b"<sheetData>")[2].partition(b"</sheetData>")
        assert rows in new.read(log) and new.read(log).endswith(after)
    assert openpyxl.load_workbook("t.xlsx").calculation.fullCalcOnLoad
    assert by_a_library("t.xlsx")[10, 1] == 5


def test_a_cell_is_changed_inside_folded_rows_and_cells():
    shutil.copy(HERE / "saved-by-libreoffice.ods", "t.ods")
    before = read_sheets(Path("t.ods"))
    up = next(row for row in before[0].rows if row[0] == "Up")
    amend("t.ods", [["Across", 3]], {up.number: {2: "4, 4"}})
    after = read_sheets(Path("t.ods"))
    expected = [row.cells for row in before[0].rows] + [("Across", "3")]
    expected[before[0].rows.index(up)] = ("Up", "1, 1", "4, 4", "5, -6")
    assert ([row.cells for row in after[0].rows], after[1]) == (expected, before[1])


def test_a_forms_cells_are_formatted_as_text():
    tab = openpyxl.load_workbook(io.BytesIO(sheet_bytes([["", "3/2"]], ".xlsx", "t"))).active
    assert tab["B1"].number_format == tab.column_dimensions["A"].number_format == "@"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_no_letter_is_lost_to_an_encoding(encoding):
    (path := Path("t.csv")).write_bytes(before := "label;n\r\ntrès;1\r\n".encode(encoding))
    amend(path, [["Équipe", 2]])
    assert path.read_bytes().startswith(before)
    amend(path, [["Łódź", 3]])
    text = path.read_bytes().decode("utf-16" if encoding == "utf-16" else "utf-8-sig")
    assert text == "label;n\r\ntrès;1\r\nÉquipe;2\r\nŁódź;3\r\n"


def test_a_file_in_an_unknown_encoding_is_added_to_but_never_converted():
    (path := Path("t.csv")).write_bytes(before := "a,b\rreçu,1\r".encode("mac_roman"))
    amend(path, [["ok", 2]])
    assert path.read_bytes() == before + b"ok,2\r"
    with pytest.raises(UserError, match="t.csv: .*Save it as UTF-8"):
        amend(path, [["Łódź", 3]])


def test_what_is_guarded_in_csv():
    dates = ["may-1", "1-may", "sept2", "1 Mai 2026", "dez-3", "march-3", "1/2", "9 am"]
    for text in (*dates, "=1", "5%", "$5", "(5)", "007", "true", "'team-1"):
        assert guarded(text) == f"'{text}" and unguarded(guarded(text)) == text
    for text in ("may", "team-1", "version 2", "x0badcafe-1", "2026-05-01 10:00:00", "12"):
        assert guarded(text) == text
    assert unguarded("'février-3") == "février-3"  # as earlier logs have it
