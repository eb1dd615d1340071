"""However a table was saved, it is the same game; or the message names the cell."""

import datetime
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from facedown_host.common.errors import UserError
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import load_game
from facedown_host.formats.sheets.cells import read_pair
from facedown_host.formats.sheets.sheet import Row
from support.authoring import payouts, write
from support.commands import run

# Not square and not symmetric, so that a transposed or shifted reading shows.
TRUTH = {
    "up/left": (3, 2),
    "up/mid": (1, -4),
    "up/cafe": (5, 6),
    "down/left": (0, 1),
    "down/mid": (-2, 9),
    "down/cafe": (7, 10),
}
CLEAN = ',Left,Mid,Café\nUp,"3, 2","1, -4","5, 6"\nDown,"0, 1","-2, 9","7, 10"\n'
ROWS = [["", "Left", "Mid", "Café"], ["Up", "3, 2", "1, -4", "5, 6"]]
ROWS += [["Down", "0, 1", "-2, 9", "7, 10"]]
LONG = "a,b,pay_a,pay_b\n" + "".join(
    f"{pair.replace('/', ',')},{x},{y}\n" for pair, (x, y) in TRUTH.items()
)
SEMICOLONS = ";Left;Mid;Café\nUp;3, 2;1, -4;5, 6\nDown;0, 1;-2, 9;7, 10\n"

SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "title": "Our game, second try\n\n" + SEMICOLONS,
    "padded title": "Our game,,,\n,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": ";;" + SEMICOLONS.replace(";", ";;").replace("\n", ";\n;;"),
    "spaces and case": SEMICOLONS.upper().replace(";", " \xa0; "),
    "corner": "A \\ B" + CLEAN,
    "textbook": ";;Player B;;\n;;Left;Mid;Café\nPlayer A;Up;3,2;1,-4;5,6\n;Down;0,1;-2,9;7,10\n",
    "brackets": ",Left,Mid,Café\nUp,(3,2),(1,-4),(5,6)\nDown,(0, 1),(-2, 9),(7, 10)\n",
    "square brackets": ",Left,Mid,Café\nUp,[3,2],[1,-4],[5,6]\nDown,{0, 1},[-2, 9],[7, 10]\n",
    "slashes": ",Left,Mid,Café\nUp,3/2,1/-4,5 / 6\nDown,0/1,-2/9,7/10\n",
    "semicolon cells": ",Left,Mid,Café\nUp,3;2,1;-4,5;6\nDown,0;1,-2;9,7;10\n",
    "quoted semicolons": ';Left;Mid;Café\nUp;"3;2";"1;-4";"5;6"\nDown;"0;1";"-2;9";"7;10"\n',
    "unicode minus": CLEAN.replace("-", "−"),
    "wide digits and commas": CLEAN.replace("3, 2", "３，２").replace("1, -4", "1、－4"),
    "footnote": CLEAN + "\nFrom week 3\n",
    "long": LONG,
    "long, retyped": "Our game\n\n" + LONG.replace("pay_", " Pay ").replace(",", ";").upper(),
    "long, other order": "pay_b,b,why,a,pay_a\n"
    + "".join(f"{y},{p.split('/')[1]},-,{p.split('/')[0]},{x}\n" for p, (x, y) in TRUTH.items()),
}


@pytest.mark.parametrize("form", SAVED)
def test_each_way_of_saving_gives_the_same_game(form):
    game = load_game(write("t.csv", SAVED[form]))
    assert list(payouts(game).items()) == list(TRUTH.items())
    assert game.rules_hash == load_game(write("clean.csv", CLEAN)).rules_hash


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    game = load_game(write("t.tsv", SAVED["tabs"], encoding))
    assert payouts(game) == TRUTH
    assert game.text["choice.cafe"] == "Café"


def test_a_workbook_may_have_other_sheets_but_only_one_table():
    assert payouts(load_game(write("t.xlsx", {"Read me": [["Hello"]], "Game": ROWS}))) == TRUTH
    with pytest.raises(UserError, match="sheet One: the sheet Two holds a table too"):
        load_game(write("t.xlsx", {"One": ROWS, "Two": ROWS}))


def test_number_headings_in_a_workbook_are_number_cards():
    game = load_game(write("t.xlsx", [[None, 0, 1.0], [2, "1, 2", "3, 4"]]))
    assert payouts(game) == {"2/0": (1, 2), "2/1": (3, 4)}


def test_defaults_then_rows_above_the_table_then_options():
    plain = load_game(write("My Table (2).csv", CLEAN))
    assert (plain.id, plain.rules.rounds, plain.start().chips) == ("my-table-2", 4, (0, 0))
    assert plain.rules.floor is plain.rules.cap is None
    write("t.csv", 'Title,Tea {time}\nRounds: 6\nStarting chips,"4, 5"\nfloor,0\n' + CLEAN)
    game = load_game("t.csv")
    assert (game.title, game.rules.rounds, game.start().chips) == ("Tea (time)", 6, (4, 5))
    game = load_game("t.csv", {"rounds": 2, "title": "{x}", "start": 1})
    assert (game.title, game.rules.rounds, game.start().chips) == ("(x)", 2, (1, 1))


@pytest.mark.parametrize("table", [CLEAN, LONG])
@pytest.mark.parametrize(
    "settings",
    [
        'title,rounds,start\nHunt,6,"10, 20"\n\n',
        ",Title:,Number of rounds:,Starting chips:,cap\n,Hunt,6,10; 20\n",
        "title,Hunt,,rounds,6,start,10,20\n",
        "title: Hunt,rounds = 6,start: 10/20\n",
        "title,Hunt\nrounds\n6\nstart\n10; 20\n",
    ],
)
def test_settings_may_run_across_the_sheet(settings, table):
    game = load_game(write("t.csv", settings + table))
    assert (game.title, game.rules.rounds, game.start().chips) == ("Hunt", 6, (10, 20))
    assert (payouts(game), game.notes) == (TRUTH, ())


def test_names_of_settings_may_be_a_title_or_choices():
    assert load_game(write("t.csv", "title,Start\nrounds,2\n" + CLEAN)).title == "Start"
    game = load_game(write("t.csv", 'A/B,Floor,Cap\nUp,"1, 2","3, 4"\n'))
    assert payouts(game) == {"up/floor": (1, 2), "up/cap": (3, 4)}


@pytest.mark.parametrize("above", ["", "rounds,4\n"])
def test_every_choice_may_be_named_like_a_setting(above):
    table = ',Cap,Floor,Title\nFloor,"1, 2","3, 4","5, 6"\nStart,"7, 8","9, 0","1, 1"\n'
    game = load_game(write("t.csv", above + table))
    assert (len(payouts(game)), payouts(game)["start/floor"]) == (6, (9, 0))
    assert (game.rules.rounds, game.rules.floor, game.start().chips) == (4, None, (0, 0))


def test_a_caption_that_gives_the_rounds_is_obeyed_or_named():
    assert load_game(write("t.csv", "7 Rounds\n" + CLEAN)).rules.rounds == 7
    for table in (f"Tea, over 7 rounds\n{SEMICOLONS}", f"{CLEAN}\nPlay 7 rounds\n"):
        (note,) = load_game(write("t.csv", table)).notes
        assert "7 rounds" in note


@pytest.mark.parametrize("chance", ["4/5", "80%", "0.8", '"0,8"'])
def test_a_table_may_go_on_by_chance(chance):
    game = load_game(write("t.csv", f"continue,{chance}\n{CLEAN}"))
    same = 'continue = "4/5"\nchoices = { a = ["up", "down"], b = ["left", "mid", "cafe"] }\n'
    same += "[grid]\nup = [[3, 2], [1, -4], [5, 6]]\ndown = [[0, 1], [-2, 9], [7, 10]]"
    assert game.rules_hash == load_game(write("t.toml", same)).rules_hash


@pytest.mark.parametrize(
    ("headings", "order"),
    [
        ("Us,Them,Ours,Theirs", "{a},{b},{x},{y}"),
        ("Firm,Union,Union gets,Firm gets", "{a},{b},{y},{x}"),
        ("Us,Them,Ours,Theirs,Why", "{a},{b},{x},{y},because"),
        ("Firm,Pay of firm,Union,Pay of union", "{a},{x},{b},{y}"),
    ],
)
def test_a_long_form_under_its_own_headings_says_what_was_assumed(headings, order):
    rows = [dict(zip("abxy", (*pair.split("/"), *pay), strict=True)) for pair, pay in TRUTH.items()]
    lines = ["Week 3", "rounds,2", headings, *(order.format(**row) for row in rows)]
    game = load_game(write("t.csv", "\n".join(lines)))
    assert (payouts(game), game.rules.rounds) == (TRUTH, 2)
    assert f'"{headings.split(",")[0]}" is taken for A' in game.notes[0]


@pytest.mark.parametrize("names", [("l", "r"), ("1", "2")])
def test_a_zero_sum_table_needs_only_one_number_in_a_cell(names):
    rows = [["By us"], ["Zero-sum", "yes"], ["", *names], ["u", 4, "-3/2"], ["d", "1,5", "2, -2"]]
    expected = [(4, -4), (-1.5, 1.5), (1.5, -1.5), (2, -2)]
    assert list(payouts(load_game(write("t.xlsx", rows))).values()) == expected


def test_a_zero_sum_choice_may_be_called_max():
    game = load_game(write("t.csv", "zero sum,yes\n,Min,Mid,Max\nu,1,2,2\nd,4,3,0\n"))
    assert payouts(game)["d/max"] == (0, 0)


def test_a_formula_with_no_saved_result_is_named():
    with pytest.raises(UserError, match="cell B1: holds a formula with no saved result"):
        load_game(write("t.xlsx", [["rounds", "=2*3"], *ROWS]))


def test_a_setting_on_another_sheet_is_not_dropped_in_silence():
    (note,) = load_game(write("t.xlsx", {"Setup": [["rounds", 6]], "Game": ROWS})).notes
    assert "sheet Setup: cell B1: is ignored" in note


@pytest.mark.parametrize(
    ("name", "advice"), [("t.efg", "trees are not imported.*nfg"), ("t.numbers", "Export To")]
)
def test_another_programs_file_gets_the_way_to_export_it(name, advice):
    with pytest.raises(UserError, match=advice):
        load_game(write(name, "x"))


def test_a_last_column_of_words_is_taken_for_notes_and_named():
    rows = [[*row, why] for row, why in zip(ROWS, ("Why", "bold", ""), strict=True)]
    game = load_game(write("t.xlsx", rows))
    assert payouts(game) == TRUTH and "cell E1: this column holds no payouts" in game.notes[0]


def test_a_point_that_may_mark_thousands():
    (note,) = load_game(write("t.csv", SEMICOLONS.replace("7, 10", "1.500 / 2"))).notes
    assert "cell D3: 1.500 is read as a decimal" in note
    with pytest.raises(UserError, match="cell D2: .*decimal or thousands"):
        load_game(write("t.xlsx", [["a", "b", "pay_a", "pay_b"], ["u", "l", "0,5", "1.500"]]))


def test_the_computer_takes_amounts_in_the_billions():
    game = load_game(write("t.csv", ',l\nu,"2500000000, -1"\n'))
    assert payouts(game) == {"u/l": (2_500_000_000, -1)}


@pytest.mark.parametrize("corner", ["", "A/B"])
def test_a_choice_may_share_its_name_with_a_setting(corner):
    table = f'rounds,2\n{corner},Go,Chips\nStart,"1, 2","3, 4"\nStop,"5, 6","7, 8"\n'
    game = load_game(write("t.csv", table))
    assert payouts(game)["start/chips"] == (3, 4)
    assert (game.rules.rounds, game.start().chips) == (2, (0, 0))


def test_payouts_are_never_passed_over_as_notes():
    table = '# by us\n,Notes,Coins,Comment\n# 1,"1, 2","3, 4",fine\n'
    assert payouts(load_game(write("t.csv", table))) == {"1/notes": (1, 2), "1/coins": (3, 4)}


def test_names_that_differ_only_in_signs_or_script_are_different_choices():
    game = load_game(write("t.csv", ',A+,A-\n合作1,"1, 2","3, 4"\n背叛1,"5, 6","7, 8"\n'))
    assert len(payouts(game)) == 4
    assert {"A+", "A-", "合作1", "背叛1"} <= set(game.text.values())


def test_headings_stay_text():
    game = load_game(write("t.csv", ',{rounds},[bold]x\n=up,"1, 2","3, 4"\n'))
    assert [game.text[f"choice.{c}"] for c in ("rounds", "bold-x", "up")] == [
        "(rounds)",
        "[bold]x",
        "=up",
    ]


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        (CLEAN.replace('"3, 2"', "2-Mar"), "cell B2: .*date"),
        (CLEAN.replace('"3, 2"', "03/02/2026"), "cell B2: .*date"),
        (CLEAN.replace('"3, 2"', "3.2"), "cell B2: 3.2 is one number.*decimal"),
        (CLEAN.replace('"-2, 9"', ""), "cell C3: is empty"),
        (CLEAN.replace('"-2, 9"', '"1,000"'), "cell C3: .*one number or two"),
        (CLEAN.replace('"-2, 9"', '"1, 2, 3"'), "cell C3: .*not two payouts"),
        (CLEAN.replace("Down", "UP"), "cell A3: .*repeated"),
        (CLEAN.replace("Mid", ""), "cell C2: has no heading above it, in C1"),
        (CLEAN.replace("Down", ""), "cell A3: is empty"),
        (CLEAN.replace('"', ""), "cell E2: .*both payouts"),
        (CLEAN + "Sideways\n", "cell B4: is empty"),
        (CLEAN + "rounds,6\n", "cell A4: .*above the table"),
        ("round,6\n" + CLEAN, "cell A1: .*Did you mean rounds"),
        ("rounds,many\n" + CLEAN, "cell B1: rounds: .*not a number"),
        ('start,"1,500"\n' + CLEAN, "cell B1: start: .*Type 1500 for both players, or 1; 500"),
        ("start,1 500\n" + CLEAN, "cell B1: start: .*one number or two"),
        ("cap;1.500\n" + SEMICOLONS, "cell B1: cap: .*decimal or thousands"),
        ("title,rounds\nHunt,many\n" + CLEAN, "cell B2: rounds: .*not a number"),
        ("format,2\n" + CLEAN, "upgrade Facedown"),
        (",l,r\nu,1,2\nd,3,4\n", "cell B2: 1 is one number.*zero sum"),
        # A whole row or column spoilt must not be taken for the headings.
        (',l,r\nu,2-Mar,3-Apr\nd,"0, 1","0, 2"\n', "cell B2: .*date"),
        (',l,r\nu,x,y\nd,"0, 1","0, 2"\n', "cell B2: .*not two payouts"),
        (',l,r\nu,2-Mar,"0, 1"\nd,3-Apr,"0, 2"\n', "cell B2: .*date"),
        ('u,"1, 2","3, 4"\nd,"0, 1","0, 2"\n', "cell B1: add a row above"),
        ('l,r\n"1, 2","3, 4"\n"0, 1","0, 2"\n', "cell A2: should name A's choice"),
        (LONG.replace(",", ";").replace("-2", "1.200"), "cell C6: .*decimal or thousands"),
        (LONG + "UP,left,1,1\n", "cell A8: up against left is also in row 2"),
        (LONG.replace("down,mid,-2,9\n", ""), "A's down against B's mid is missing"),
        (LONG.replace("-2,9", "-2,"), "cell D6: is empty"),
        (LONG.replace("-2,9", "1,5,9"), "cell E6: has no heading"),
        (LONG.replace("-2,9", '"1,500",9'), "cell C6: .*decimal or thousands"),
        ("a,b,pay_a\nup,left,1\n", "a column is missing"),
        ("p,q,r,s\nup,left,1,2\nup,mid,3,4\ndown,mid,5,6\n", "down against B's left is missing"),
        (',l,r\nu,"1,500","2,250"\nd,"3,100","4,750"\n', "cell B2: .*one number or two"),
        ("continue,2\n" + CLEAN, "cell B1: continue: should be a chance"),
        ("zero sum,yes\n" + CLEAN, "cell B3: .*does not add up to 0"),
        ('zero sum,yes\n,l,r\nu,"1,500",2\n', "cell B3: .*decimal or thousands"),
        ("zero sum,yes\n,l,r,Row min\nu,1,2,1\nd,4,3,3\n", "cell D2: Row min sums up"),
        ("zero sum,yes\n,l,r\nu,1,2\nd,4,3\nTotal,5,5\n", "cell A5: Total sums up"),
        ("p,q,r,s\nu,l,x,2\nu,m,3,4\nd,l,5,6\nd,m,7,8\n", 'cell C2: "x" is not a number'),
        ("zero sum,yes\n,l,m\nu,1,2,3\nd,4,5,6\n", "cell D3: has no heading"),
        ("format,2\nsomething;new\n" + CLEAN.replace("3, 2", "?"), "upgrade Facedown"),
        # A along the top.
        ("B \\ A" + CLEAN, "cell A1: puts A along the top"),
        (SAVED["textbook"].replace("Player B", "Player 1"), "cell C1: puts A along the top"),
        (SAVED["textbook"].replace("Player A", "Player B"), "cell A3: puts A along the top"),
        ("\n,,\n", "is empty"),
        ("Just a note\n", "no payout table"),
    ],
)
def test_what_is_ambiguous_is_named(table, complaint):
    with pytest.raises(UserError, match=complaint):
        load_game(write("t.csv", table))


@pytest.mark.parametrize(
    ("value", "complaint"),
    [(datetime.datetime(2026, 3, 2), "date"), (datetime.time(3, 2), "date"), (3.2, "decimal")],
)
def test_a_cell_that_excel_changed_is_named(value, complaint):
    with pytest.raises(UserError, match=f"cell D3: .*{complaint}"):
        load_game(write("t.xlsx", [*ROWS[:2], [*ROWS[2][:3], value]]))


def test_a_file_that_is_no_workbook():
    with pytest.raises(UserError, match="not a readable workbook"):
        load_game(write("t.xlsx", CLEAN))


@pytest.mark.parametrize("form", ["clean", "semicolons", "tabs"])
def test_a_pair_that_may_have_been_a_decimal_gets_a_note(form):
    assert "C3" in load_game(write("t.csv", SAVED[form].replace("-2, 9", "-2,9"))).notes[0]
    assert not load_game(write("t.csv", SAVED[form])).notes


def test_a_pair_that_was_plainly_text_gets_no_note():
    assert not load_game(write("t.csv", CLEAN.replace(", ", ","))).notes  # 7,10 kept its 0
    assert not load_game(write("t.xlsx", [["", "l"], ["u", "3,1"]])).notes


@pytest.mark.parametrize(
    "command",
    ["check", "show", "analyse", "tournament", "print", "export --to nfg", "flash --port sim"],
)
def test_every_command_passes_the_note_on(command):
    write("t.csv", SEMICOLONS.replace("-2, 9", "-2,9"))
    assert "note: t.csv: cell C3" in run(*command.split(), "t.csv")


@pytest.mark.parametrize("table", [CLEAN, LONG])
def test_a_row_that_looks_like_a_setting_is_not_dropped_in_silence(table):
    (note,) = load_game(write("t.csv", "Our game\nmax,10\n" + table)).notes
    assert 'cell A2: "max" is not a setting' in note


@pytest.mark.parametrize(
    ("cell", "pair"),
    [("1/2, 3", ("1/2", 3)), ("1,5; 2", ("3/2", 2)), ("0.1,-0.25", ("1/10", "-1/4"))],
)
def test_fractions_are_exact(cell, pair):
    assert read_pair(cell) == tuple(map(Fraction, pair))


def test_only_a_device_refuses_fractions_and_many_choices():
    halves = load_game(write("t.csv", CLEAN.replace("3, 2", "1.5, 2/3")))
    with pytest.raises(UserError, match="Multiply every payout by 6"):
        make_edition(halves)
    wide = load_game(write("w.xlsx", [["", *"abcdefghijk"], ["x", *["1, 1"] * 11]]))
    with pytest.raises(UserError, match="has 11 choices"):
        make_edition(wide)


def test_addresses_go_on_past_z():
    assert [Row(7, ()).address(column) for column in (0, 25, 26, 702)] == [
        "A7",
        "Z7",
        "AA7",
        "AAA7",
    ]


@settings(
    max_examples=80, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.data())
def test_any_table_in_any_style_is_read_rightly(data):
    names = st.lists(
        st.sampled_from(["a", "b", "go", "stop", "0", "1", "2", "10"]), min_size=1, unique=True
    )
    rows, columns = data.draw(names), data.draw(names)
    pair = st.tuples(st.integers(-20, 120), st.integers(-20, 120))
    truth = {f"{a}/{b}": data.draw(pair) for a in rows for b in columns}
    style = data.draw(st.sampled_from(["{}, {}", "({},{})", "{}/{}", "{};{}", "{},{}"]))
    delimiter = data.draw(st.sampled_from(",;\t"))
    table = [[data.draw(st.sampled_from(["", "A/B"])), *columns]]
    table += [[a, *(style.format(*truth[f"{a}/{b}"]) for b in columns)] for a in rows]
    lines = [delimiter.join(f'"{c}"' if delimiter in c else c for c in row) for row in table]
    title = data.draw(st.sampled_from(["", "Our game\n", "rounds: 3\n\n"]))
    assert payouts(load_game(write("t.csv", title + "\n".join(lines)))) == truth


@settings(
    max_examples=200, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.sampled_from(list(SAVED.values())), st.data())
def test_no_damaged_table_gives_a_traceback(table, data):
    at = data.draw(st.integers(0, len(table)))
    junk = data.draw(st.text('",;\n\t()/-0e.9x#\0 ', max_size=4))
    try:
        game = load_game(
            write("t.csv", table[:at] + junk + table[at + data.draw(st.integers(0, 9)) :])
        )
    except UserError as error:
        assert str(error).startswith("t.csv")
    else:
        assert payouts(game)
