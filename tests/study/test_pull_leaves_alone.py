"""A pull adds plays and marks those that were voided. All else in the log stays as it was."""

import codecs
import shutil
import sys
from pathlib import Path

import odfdo
import openpyxl
import pytest

from facedown.store.record import QUIT, VOID
from facedown_host.common.errors import UserError
from facedown_host.common.paths import simulator_folder
from facedown_host.formats.sheets.sheet import read_sheets
from support.authoring import write
from support.commands import facedown, facedown_json, run
from support.logs import PROMISED_COLUMNS, fake_rows, log_play, read_csv

LOG = Path("facedown-log.csv")
SIX_SIX = "blue/red; red/red; blue/blue; red/blue"
ALL_RED = "red/red " * 4
FORMATS = ["log.csv", "log.xlsx", "log.ods"]


def pull(*options):
    return run("pull", "--port", "sim", *options)


def column(path, name):
    header, *rows = read_sheets(Path(path))[0].rows
    return [row[header.cells.index(name)] for row in rows]


def with_notes(note, encoding, line_end="\r\n", mark=b""):
    """Pulls a play, and saves the log with a column of notes in front."""
    log_play("fake", SIX_SIX)
    pull()
    head, *rows = LOG.read_text("utf-8-sig").splitlines()
    lines = [f"note,{head}", *(f'"{note},\n""so"""' + f",{row}" for row in rows)]
    LOG.write_bytes(mark + "".join(line + line_end for line in lines).encode(encoding))
    return LOG.read_bytes()


SAVED = [
    ("très", "cp1252"),
    ("Привет", "cp1251"),
    ("Łódź", "cp1250"),
    ("reçu", "mac_roman", "\r"),  # its ç is a byte that Windows-1252 leaves undefined
    ("協力ポ", "shift_jis"),
    ("très", "utf-8", "\n"),
    ("très", "utf-16-le", "\r\n", codecs.BOM_UTF16_LE),
    ("très", "utf-16-be", "\n", codecs.BOM_UTF16_BE),
]


@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved[1])
def test_only_the_cells_of_a_voided_play_change_in_any_encoding(saved):
    before, encoding = with_notes(*saved), saved[1]
    log_play("fake", ALL_RED, 2)
    assert "cleared 2 plays" in pull("--clear")
    assert LOG.read_bytes().startswith(before)
    added = LOG.read_bytes()[len(before) :]
    assert added.decode(encoding).count([*saved, "\r\n"][2]) == 8
    log_play("fake", SIX_SIX, status=VOID)
    pull()
    when = column(LOG, "pulled")[0]
    old, new = (
        f",{cells},".encode(encoding) for cells in (f"1,{when},,finished", f"0,{when},,void")
    )
    assert LOG.read_bytes() == before.replace(old, new) + added != before + added


@pytest.mark.parametrize(
    ("note", "encoding", "name"), [("ok", "ascii", "Équipe"), ("très", "cp1252", "Équipe")]
)
def test_new_accents_can_be_read_in_the_logs_own_encoding(note, encoding, name):
    before = with_notes(note, encoding)
    write("tea.toml", f'game = "fake"\nchoice.red = "{name}"')
    facedown("flash", "tea.toml", "--port", "sim")
    log_play("fake:tea", ALL_RED, 2)
    pull()
    assert LOG.read_bytes().removeprefix(codecs.BOM_UTF8).startswith(before)
    assert LOG.read_bytes().startswith(codecs.BOM_UTF8) == (encoding == "ascii")
    assert column(LOG, "label")[-1] == name


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither modes nor ready links")
@pytest.mark.parametrize("name", FORMATS)
def test_permissions_and_links_stay(name):
    log_play("fake", SIX_SIX)
    pull("--out", f"shared/{name}")
    (real := Path("shared", name)).chmod(0o660)
    Path(name).symlink_to(real)
    log_play("fake", ALL_RED, 2)
    pull("--out", name)
    assert (real.stat().st_mode & 0o777, Path(name).is_symlink()) == (0o660, True)
    assert len(column(real, "play")) == 16


@pytest.mark.parametrize("name", FORMATS)
def test_a_play_that_is_voided_after_its_pull_is_marked_and_not_counted(name):
    log_play("fake", ALL_RED, 1)
    log_play("fake", SIX_SIX, 2)
    pull("--out", name)
    shutil.copy(name, f"older-{name}")
    log_play("fake", SIX_SIX, 2, status=VOID)
    assert "0 new plays, 2 already in the log; marked 1 play as void" in pull("--out", name)
    assert column(name, "ending") == ["finished"] * 8 + ["void"] * 8
    assert column(name, "finished") == ["1"] * 8 + ["0"] * 8
    assert "2 already in the log; cleared 2 plays" in pull("--out", name, "--clear")
    assert facedown_json("report", f"older-{name}", name)["revisions"][0]["plays"] == 1


@pytest.mark.parametrize(
    "other",
    [{"moves": ALL_RED}, {"moves": "blue/red", "status": QUIT}, {"moves": "@2 pay/wait 2/1"}],
)
@pytest.mark.parametrize("in_one_pull", [True, False])
def test_two_records_with_one_id_are_both_kept(other, in_one_pull):
    log_play("fake", SIX_SIX)
    if not in_one_pull:
        pull("--clear")
    log_play("guess" if "@" in other["moves"] else "fake", **other)
    assert "added as x0badcafe-1-2" in pull()
    before = LOG.read_bytes()
    assert "0 new plays" in pull("--clear") and not list(simulator_folder().glob("log/*"))
    assert LOG.read_bytes() == before
    assert {(row["play"], row["pair"]) for row in read_csv(LOG)} == {
        ("x0badcafe-1", "x0badcafe-1"),
        ("x0badcafe-1-2", "x0badcafe-1-2"),
    }


def test_a_report_tells_such_records_apart_across_logs():
    log_play("fake", SIX_SIX)
    pull("--out", "one.csv")
    pull("--out", "both.csv", "--clear")
    log_play("fake", ALL_RED)
    pull("--out", "two.csv")
    pull("--out", "both.csv")
    for logs in (["one.csv", "two.csv"], ["both.csv"], ["two.csv", "both.csv", "one.csv"]):
        assert facedown_json("report", *logs)["revisions"][0]["plays"] == 2


def test_a_teachers_corrections_and_number_formats_make_no_second_play():
    log_play("fake", SIX_SIX)
    pull()
    edited = LOG.read_text("utf-8-sig").replace(",1500,", ',"1,500",').replace(",2500,", ",,", 1)
    edited = edited.replace(",2500,", ",2500 ms,").replace(",4,1,B,", ",#REF!,1.0,B,")
    write(LOG, edited.replace(",A,,,1,", ",A,,,0,").replace(",blue,", ",BLUE,"))
    assert "0 new plays" in pull()


def test_a_log_with_an_open_quote_is_refused_and_nothing_is_cleared():
    log_play("fake", SIX_SIX)
    pull()
    write(LOG, LOG.read_text("utf-8-sig").replace(",,\n", ',,,"good\n', 1))
    before = LOG.read_bytes()
    with pytest.raises(UserError, match="line 2: a quote opens"):
        pull("--clear")
    assert LOG.read_bytes() == before and list(simulator_folder().glob("log/*"))


def test_an_ods_log_keeps_its_notes_formulas_and_other_sheets():
    log_play("fake", SIX_SIX)
    pull("--out", "log.ods")
    book = odfdo.Document("log.ods")
    book.body.tables[0].set_cell("Z2", odfdo.Cell(2, formula="of:=1+1"))
    book.body.tables[0].append_row(odfdo.Row(repeated=1_000_000))  # as formatting leaves it
    book.body.append(marks := odfdo.Table("Marks"))
    marks.set_value("A1", "Ana")
    book.save()
    log_play("fake", ALL_RED, 2)
    pull("--out", "log.ods")
    log, marks = odfdo.Document("log.ods").body.tables
    assert (marks.get_value("A1"), log.get_cell("Z2").formula) == ("Ana", "of:=1+1")
    assert [log.get_value(cell) for cell in ("B10", "H17", "P17")] == ["x0badcafe-2", 4, "Red"]


def test_an_id_that_looks_like_a_date_stays_text():
    write("may-1.csv", ',dec-2,Mar 3\ndec-2,"1, 1","0, 2"\nMar 3,"2, 0","1, 1"\n')
    facedown("flash", "may-1.csv", "--port", "sim")
    log_play("may-1", "dec-2/mar-3 " * 4)
    pull("--out", "log.xlsx")
    assert "cleared 1 play" in pull("--clear")
    row = read_csv(LOG)[1]
    assert (row["game"], row["choice"], row["label"]) == ("'may-1", "'mar-3", "'Mar 3")
    assert openpyxl.load_workbook("log.xlsx")["Log"]["D2"].value == "may-1"
    assert facedown_json("report", LOG)["revisions"][0]["game"] == "may-1"


def test_a_letter_that_the_encoding_lacks_costs_no_letter():
    with_notes("très", "cp1252")
    log_play("fake", ALL_RED, 2)
    pull("--lesson", "Łódź")
    assert (column(LOG, "lesson")[-1], column(LOG, "note")[0][:4]) == ("Łódź", "très")


@pytest.mark.parametrize("name", FORMATS)
def test_an_older_log_gains_the_new_columns_beyond_any_note(name):
    old = fake_rows("x00000001-1", "", "rr rr rr rr")
    rows = [PROMISED_COLUMNS, *([*row.values()] for row in old)]
    rows[2] += ["", "a note under no heading"]
    write(name, "\n".join(",".join(map(str, row)) for row in rows) if "csv" in name else rows)
    log_play("fake", SIX_SIX, 7, study="00c0ffee", match=6)
    assert "cleared 1 play" in pull("--out", name, "--clear")
    assert column(name, "study") == [""] * 8 + ["x00c0ffee"] * 8
    assert column(name, "match") == [""] * 8 + ["x0badcafe-6"] * 8
    assert read_sheets(Path(name))[0].rows[2].cells[22] == "a note under no heading"


def test_a_formula_with_no_saved_result_is_named_and_never_read_as_empty():
    log_play("fake", SIX_SIX)
    pull("--out", "log.xlsx")
    book = openpyxl.load_workbook("log.xlsx")
    book["Log"]["F3"] = '="harbour"'
    book.save("log.xlsx")
    with pytest.raises(UserError, match="cell F3: holds a formula"):
        facedown("report", "log.xlsx")
