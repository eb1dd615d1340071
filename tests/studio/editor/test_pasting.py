"""Whatever is pasted goes in, and is then read as the same cells in a file would be."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facedown_host.common.errors import UserError
from facedown_host.formats.load import load_game
from facedown_host.studio.editor.pasting import paste
from facedown_host.studio.editor.table import Table, read_cells
from support.authoring import payouts, write

CELLS = [["", "Left", "Right"], ["Up", "1, 2", "3, -4"], ["Down", "5, 6", "7, 8"]]
TABBED = "\n".join(map("\t".join, CELLS))
COPIED = {
    "Excel, which ends every line": TABBED.replace("\n", "\r\n") + "\r\n",
    "Sheets, which ends none but between": TABBED,
    "old Excel for Mac": TABBED.replace("\n", "\r"),
    "a line break in a cell, which they quote": TABBED.replace("1, 2", '"1,\n2"'),
    "a margin of empty cells": "\t\t\t\t\n\t" + TABBED.replace("\n", "\t\n\t") + "\n\t\t\n",
    "a caption, and a corner": "Week 3\t\t\nA / B" + TABBED,
    "a textbook's players, in merged cells": "\t\tPlayer B\t\n\t\tLeft\tRight\n"
    "Player A\tUp\t1, 2\t3, -4\n\tDown\t5, 6\t7, 8\n",
    "a web page, with no corner": TABBED[1:].replace(" ", "\xa0"),
    "Markdown": "| |Left|Right|\n|---|:-:|---|\n|Up|1, 2|3, -4|\n|Down|5, 6|7, 8|\n",
    "CSV": ',Left,Right\nUp,"1, 2","3, -4"\nDown,"5, 6","7, 8"\n',
    "the long form": "Us\tThem\tOurs\tTheirs\n"
    "Up\tLeft\t1\t2\nUp\tRight\t3\t-4\nDown\tLeft\t5\t6\nDown\tRight\t7\t8",
}


@pytest.mark.parametrize("form", COPIED)
def test_a_table_with_its_headings_takes_the_place_of_the_whole(form):
    assert paste(COPIED[form], 2, 1).table.cells == CELLS


def test_what_libreoffice_copies():
    """From Calc itself, which quotes nothing. B3 is 3.1 in German, and C3 was typed as 3/2."""
    pasted = paste('\tStay out\t6" nail\n"So" far\t3, 2\t2, 5\n"Down"\t3,1\t03/02/26\n', 1, 1)
    assert pasted.table.names(0) == ['"So" far', '"Down"']
    assert pasted.table.names(1) == ["Stay out", '6" nail']
    read, problems = read_cells(pasted.table)
    assert list(read.payouts.values()) == [(3, 2), (2, 5), (3, 1)] and "3,1" in pasted.notes[0]
    assert list(problems) == ["table.2.2"] and "date" in problems["table.2.2"]
    pasted = paste("zero sum\tyes\t\n\tL\tR\nU\t1,5\t-2\nD\t1500\t0\n", 1, 1)
    assert [a for a, _ in read_cells(pasted.table)[0].payouts.values()] == [1.5, -2, 1500, 0]


@pytest.mark.parametrize("bad", ["2, x", "x", "", "2-Mar", "7", "#REF!", "1, 2, 3"])
@pytest.mark.parametrize(("row", "column"), [(1, 1), (1, 2), (2, 1), (2, 2)])
def test_one_bad_cell_moves_nothing_and_is_marked_where_it_is(bad, row, column):
    cells = [line[:] for line in [*CELLS, ["Out", "9, 9", "0, 0"]]]
    cells[row][column] = bad
    table = paste("\n".join(map("\t".join, cells)), 1, 1).table
    assert table.cells == cells
    assert set(read_cells(table)[1]) - {""} == {f"table.{row}.{column}"}
    block = [line[1:] for line in cells[1:]]
    pasted = paste("\n".join(map("\t".join, block)), 1, 1)
    assert (pasted.table, pasted.block, pasted.top, pasted.left) == (None, block, 1, 1)


@pytest.mark.parametrize(
    ("text", "cursor", "place", "width"),
    [
        ("1, 1\t2, 2", (0, 1), (1, 1), 2),
        ("1, 1\n2, 2", (2, 2), (2, 2), 1),
        ("1,5; 2,5\n3; 4", (1, 1), (1, 1), 1),
        ("4, 4 | 5, o\n6, 6 | 7, 7", (1, 1), (1, 1), 2),
        ("Left\tRight\n1, 1\t2, 2", (1, 1), (0, 1), 2),
        ("Up\t1, 1\nDown\t2, 2", (1, 1), (1, 0), 2),
        ("Up\t1, 1\t2, 2", (2, 1), (2, 0), 3),
        ("Rock\tPaper\tScissors", (0, 1), (0, 1), 3),
        ("10\n20\n30", (1, 0), (1, 0), 1),
        ("4\t-1\n-2\t3", (1, 1), (1, 1), 2),
    ],
)
def test_payouts_go_among_the_payouts_and_names_to_the_headings(text, cursor, place, width):
    pasted = paste(text, *cursor)
    assert (pasted.table, (pasted.top, pasted.left), len(pasted.block[0])) == (None, place, width)


def test_settings_come_with_a_table():
    pasted = paste("title\tTea\nstart\t5; 10\nzero sum\tyes\n\t1\t2\n1\t4\t-1\n2\t0\t3", 1, 1)
    assert pasted.edits == {"title": "Tea", "start": "5; 10"}
    assert read_cells(pasted.table)[0].payouts["1", "2"] == (-1, 1)


@pytest.mark.parametrize(("rows", "columns"), [(201, 2), (61, 60)])
def test_a_table_past_the_limit_is_refused_at_once(rows, columns):
    with pytest.raises(UserError, match="3,600 cells, and 200 choices"):
        paste(("1, 1\t" * columns + "\n") * rows, 1, 1)


@pytest.mark.parametrize(
    "cell", ["1,500", "1,5; 2", "(3,2)", "3/2", "3.2", "−1, 2", "1 500", "2-Mar"]
)
def test_the_page_and_a_file_agree_on_every_cell(cell):
    read, problems = read_cells(Table.of([["", "l"], ["u", cell]]))
    try:
        assert (
            payouts(load_game(write("t.xlsx", [["", "l"], ["u", cell]])))["u/l"]
            == read.payouts["u", "l"]
        )
        assert not problems
    except UserError:
        assert list(problems) == ["table.1.1"]


@settings(max_examples=400, derandomize=True)
@given(st.lists(st.sampled_from([*'\t\t\n\r"|,;-\0', "1, 2", "3", "Up", "a", "pay_a", "rounds"])))
def test_nothing_that_is_pasted_crashes_or_is_refused(pieces):
    pasted = paste("".join(pieces), 1, 1)
    if pasted.table:
        read_cells(pasted.table)
