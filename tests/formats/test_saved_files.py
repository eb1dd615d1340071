"""From bytes to rows: encodings, quotes, and workbooks that are larger than they look."""

import datetime
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest

from facedown_host.common.errors import UserError
from facedown_host.common.files import decode
from facedown_host.formats.load import load_game
from facedown_host.formats.sheets.sheet import read_sheets
from facedown_host.formats.sheets.values import Date
from facedown_host.formats.sheets.write import fill_in, has_only_values
from support.authoring import payouts, write
from support.commands import facedown, run

TABLE = ',Stag,Hare,notes\nStag,"4, 4","0, 3",{}\nHare,"3, 0","2, 2",{}\nRest,1;1,1;1,{}\n'
LOG = "play,game,labels,round,seat,choice\n1,fake,plain,1,A,blue\n"


def cells(name):
    return {row.number: row.cells for row in read_sheets(Path(name))[0].rows}


@pytest.mark.parametrize("word", ["Señal", "Ação", "Größe", "“5 €”", "ÀÉ", "œuf – ½"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_texts_are_decoded_rightly_and_only_a_guess_gets_a_note(word, encoding, capsys):
    assert decode(f"{word}\r\n".encode(encoding), Path("t.csv")) == f"{word}\n"
    assert decode(f"\n{word}à".encode(encoding), Path("t.csv")) == f"\n{word}à"
    note = capsys.readouterr().err
    assert ("Windows-1252" in note and "save it as UTF-8" in note) if "cp" in encoding else not note


@pytest.mark.parametrize(
    ("command", "name", "text"),
    [
        ("check", "t.csv", TABLE.format("é", "", "")),
        ("show", "t.toml", 'game = "fake"\ntitle = "Café"'),
        ("show", "t.nfg", 'NFG 1 R "Café" { "A" "B" } { 1 1 } 2 3'),
        ("report", "t.csv", f"Période 3\n{LOG}1,fake,plain,1,B,red\n"),
    ],
)
def test_the_note_is_given_once_for_any_kind_of_file(command, name, text):
    assert run(command, write(name, text, "cp1252")).count("read as Windows-1252") == 1


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (TABLE.format("", '"safe', ""), 3),
        (TABLE.format('"bold', "", ""), 2),  # the next cell's quote seems to close it
        (TABLE.format("", '"safe', '"dull'), 3),
        (TABLE.format("", "", '"last'), 4),
        (TABLE.format('"two\nlines"', '"safe', "").replace("\n", "\r\n"), 4),
        ('key,text\ngame,fake\nstory,"Once\nchoice.blue,Share\n', 3),
        (LOG + '1,",plain,1,B,blue\n1,",plain,2,A,blue\n', 3),  # ditto marks
        (LOG + '1,fake,plain,1,B,"blue\n' + "2,fake,plain,1,A,blue\n" * 9000, 3),
    ],
    ids=range(8),
)
def test_a_quote_that_is_never_closed_is_refused_by_its_line(text, line):
    with pytest.raises(UserError, match=f"t.csv: line {line}: a quote opens"):
        read_sheets(Path(write("t.csv", text)))


@pytest.mark.parametrize("note", ['"two\nlines, ""quoted""" ', 'a 6" nail', '"So" she said'])
def test_other_quotes_are_text(note):
    assert len(payouts(load_game(write("t.csv", TABLE.format(note, note, note))))) == 6


def ods(*sheets):
    """Writes a workbook whose sheets have these rows, given as XML."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    tables = "".join(f'<table:table table:name="S">{rows}</table:table>' for rows in sheets)
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile("t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        content = f"<office:document-content {spaces}>{body}</office:document-content>"
        archive.writestr("content.xml", content)
    return "t.ods"


def row(*own, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(own)}</table:table-row>'


def cell(text="", times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    filled = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
    return start + (filled if text else "/>")


def test_a_workbook_as_libreoffice_saves_it():
    """It has a hidden sheet, a comment, merged and repeated cells, a formula and a date."""
    table, dates = read_sheets(Path(__file__).parent / "saved-by-libreoffice.ods")
    assert [row.cells for row in table.rows] == [
        ("title", "Tea  for two"),
        ("rounds", "6"),
        ("", "Player B"),
        ("", "Left", "Mid", "Café"),
        ("Up", "1, 1", "1, 1", "5, -6"),
        ("Down", "0, 1", "2, 9", "2, 9"),
    ]
    assert dates.rows[0].cells == ("2026-03-02", "0.5", "1", "one\ntwo")
    assert isinstance(dates.rows[0][0], Date)


def test_a_formulas_error_is_not_taken_for_an_empty_cell():
    error = cell("#REF!").replace("office:value-type", 'office:string-value="" office:value-type')
    assert cells(ods(row(error))) == {1: ("#REF!",)}


def test_a_link_is_its_words_and_a_formula_needs_its_result():
    link = cell('see <text:a xmlns:xlink="x" xlink:href="https://example.org">this</text:a>')
    sheet = read_sheets(Path(ods(row(link, '<table:table-cell table:formula="of:=1"/>'))))[0]
    assert sheet.rows[0][0] == "see this"
    sheet.check_saved(sheet.rows, [0])
    with pytest.raises(UserError, match="cell B1: .* no saved result"):
        sheet.check_saved(sheet.rows)


def strict(xml):
    xml = xml.replace(b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/ss")
    return xml.replace(b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/od")


def prefixed(xml):
    if b"<worksheet" not in xml:
        return xml
    return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")


SPELLINGS = {
    "plain": lambda xml: xml,
    "strict": strict,
    "prefixed": prefixed,
    "no addresses": lambda xml: re.sub(rb'(<c|<row) r="\w+"', rb"\1", xml),
    "address last": lambda xml: re.sub(rb'<c( r="\w+")([^>]*)>', rb"<c\2\1>", xml),
    "indented": lambda xml: re.sub(rb"(</?row|<c )", rb"\n  \1", xml),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_workbook_is_read_and_changed_however_its_xml_is_spelt(spelling):
    values = ["a < b", "one_x000D_\ntwo", 0.1 + 0.2, True, datetime.datetime(2026, 3, 2, 9, 30)]
    write("old.xlsx", [values, ["x"]])
    with zipfile.ZipFile("old.xlsx") as old, zipfile.ZipFile("t.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, SPELLINGS[spelling](old.read(name)))
    first = ("a < b", "one\ntwo", "0.3", "True", "2026-03-02 09:30:00")
    assert cells("t.xlsx") == {1: first, 2: ("x",)}
    fill_in(path := Path("t.xlsx"), read_sheets(path)[0], {1: {0: "y"}, 4: {1: "_x0041_"}})
    assert cells("t.xlsx") == {1: ("y", *first[1:]), 2: ("x",), 4: ("", "_x0041_")}


def test_repeats_are_unfolded_only_where_they_hold_something():
    edge = cell(times=16_000)
    rows = row(cell(times=2), cell("x", 2), edge, times=2) + row(edge, times=10**6) + row(cell("y"))
    assert cells(ods(rows)) == {1: ("", "", "x", "x"), 2: ("", "", "x", "x"), 10**6 + 3: ("y",)}


@pytest.mark.parametrize(
    "sheets",
    [
        [row(cell("x", 16_384), times=1_048_576)],
        [row(cell("x"), times=10**12)],
        [row(cell("x", 10**12))],
        [row(cell("x" * 50_000, 200), times=200)],
        [row(cell("x", 100), times=1000)] * 100,
        [row(cell('x<text:s text:c="2000000000"/>x'))],
    ],
    ids=range(6),
)
def test_a_small_file_that_unfolds_without_end_is_refused(sheets):
    with pytest.raises(UserError, match="too large"):
        read_sheets(Path(ods(*sheets)))


def test_formatting_out_to_the_edge_of_a_workbook_adds_no_cells():
    book = openpyxl.Workbook()
    book.active["C2"] = "x"
    for number in range(1, 500):
        book.active[f"XFD{number}"].number_format = "@"
    book.save("t.xlsx")
    assert cells("t.xlsx") == {2: ("", "", "x")}


def test_a_workbook_is_read_to_its_last_column():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1"] = "x", "y"
    book.save("t.xlsx")
    for name in ("t.xlsx", ods(row(cell("x"), cell(times=16_382), cell("y")))):
        assert cells(name) == {1: ("x", *[""] * 16_382, "y")}


@pytest.mark.parametrize("name", ["t.xlsx", "t.ods"])
def test_a_workbook_that_was_just_written_has_only_values(name):
    facedown("new", name, "--from", "fake")
    assert has_only_values(Path(name))


def test_a_formula_is_more_than_a_value_and_is_never_typed_over():
    path = Path(
        ods(row(cell("x"), cell("2").replace("office:", 'table:formula="of:=1+1" office:')))
    )
    assert not has_only_values(path)
    with pytest.raises(UserError, match="cell B1: .* holds a formula"):
        fill_in(path, read_sheets(path)[0], {1: {1: "y"}})


@pytest.mark.parametrize("data", [b"", b"a,b\n", b"PK\x03\x04 and no more"])
def test_a_file_that_is_no_ods(data):
    Path("t.ods").write_bytes(data)
    with pytest.raises(UserError, match="not a readable workbook"):
        load_game("t.ods")


def test_tables_and_label_sets_are_written_as_ods_too():
    facedown("new", "ours.ods", "--from", "ro-sham-bo")
    assert payouts(load_game("ours.ods")) == payouts(load_game("ro-sham-bo"))
    facedown("new", "words.ods", "--from", "fake:harbour")
    assert load_game("words.ods").text["choice.red"] == load_game("fake:harbour").text["choice.red"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('game\xa0= "fake"', "line 1.*special space"),
        ('```toml\ngame = "fake"\n```', "line 1.*Remove this line"),
        ("\n", "the file is empty"),
    ],
)
def test_toml_that_was_pasted_or_never_filled_in(text, complaint):
    with pytest.raises(UserError, match=f"(?s){complaint}"):
        load_game(write("t.toml", text))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_each_line_of_transcripts_gets_one_answer(line_end):
    lines = line_end.join(["blue/blue " * 4, "", "red/blue"]).encode("utf-8-sig")
    answers = facedown("score", "fake", "-", input=lines).stdout.splitlines()
    assert answers == ["8 8", "0 0 unfinished", "3 0 unfinished"]
