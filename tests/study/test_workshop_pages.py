"""A workshop as teams revise: plays on paper, a page for each team, and what the terminal says."""

import re
import zipfile
from pathlib import Path

import openpyxl
import pytest

from facedown_host.common.errors import UserError
from facedown_host.study.workshop import loop
from facedown_host.study.workshop.folder import read_folder
from facedown_host.study.workshop.reports import class_report
from facedown_testing.pdf import page_texts
from support.classroom import HARVEST, type_in
from support.commands import facedown, facedown_json
from support.logs import log_play

HEAD = "play,game,labels,round,seat,choice,labels_rev"
FOLDER = Path("class")
HUNT = (["", "Stag", "Hare"], ["Stag", "4, 4", "0, 3"], ["Hare", "3, 0", "3, 3"])


@pytest.fixture(autouse=True)
def two_teams(monkeypatch):
    monkeypatch.setattr(loop, "settled_picos", list)
    facedown("workshop", FOLDER, "--teams", 2)
    type_in(FOLDER / "team-1.xlsx", HARVEST)


def run():
    return " ".join(facedown("workshop", FOLDER, "--no-open").output.split())


def on_paper(*plays, game="fake", rounds=4):
    """Add plays to the paper log, each as its labels, the choice always made, and its revision."""
    path = FOLDER / "paper.csv"
    lines = path.read_text("utf-8").splitlines() if path.exists() else [HEAD]
    for labels, choice, *rev in plays:
        rows = [f",,,{n + 1},{seat},{choice}," for n in range(rounds) for seat in "AB"]
        lines += [f"{len(lines)},{game},{labels}{rows[0][2:]}{''.join(rev)}", *rows[1:]]
    path.write_text("\n".join(lines), "utf-8")


def blue_by_group():
    found = facedown_json("report", FOLDER / "paper.csv")
    assert found["problems"] == []
    return [row["shares"] for row in found["comparisons"] if row["choice"] == "blue"]


def test_plays_on_paper_keep_their_words_when_the_team_revises():
    type_in(FOLDER / "team-1.xlsx", {"choice.blue": "Δώσε"})
    on_paper(("plain", "red"), ("team-1", "Δώσε"), ("team-1", "Keep"))
    run()
    type_in(FOLDER / "team-1.xlsx", {"choice.blue": "Give in"})
    assert "No answer has changed" in run() and blue_by_group() == [[0, 0.5]]
    on_paper(("team-1", "Give in"))
    assert "plain 0% -> team-1 v1 50% -> team-1 v2 100%" in run()
    assert blue_by_group() == [[0, 0.5], [0, 1], [0.5, 1]]


def test_a_printed_sheet_names_its_revision_even_if_the_labels_are_then_swapped():
    def print_pack():
        facedown("print", FOLDER / "team-1.xlsx", "--pairs", 2, "--out", "pack.pdf")
        return re.search("fake +team-1 +(x[0-9a-f]{8})", page_texts("pack.pdf")[-1])[1]

    first = print_pack()
    type_in(FOLDER / "team-1.xlsx", {"choice.blue": "Keep", "choice.red": "Share"})
    on_paper(("team-1", "Share", first), ("team-1", "Share", print_pack().upper()))
    assert "Counted 2 plays" in run()
    assert blue_by_group() == [[1, 0]]


def test_labels_of_a_revision_that_is_not_on_file_are_not_read_in_another():
    on_paper(("team-1", "Share", "x0badcafe"), ("team-1", "blue", "x0badcafe"))
    words = run()
    assert "Counted 1 play" in words and 'cannot play "Share"' in words
    assert "No words with the labels_rev x0badcafe are on file" in words


def test_the_unused_rows_of_a_printed_sheet_spoil_no_play():
    on_paper(("plain", "red"))
    with (FOLDER / "paper.csv").open("a") as log:
        log.write("\n,fake,plain,1,A,,\n,,,1,B,,\n")
    words = run()
    assert "Counted 1 play" in words and "warning" not in words


def test_a_log_that_cannot_be_read_is_named_once():
    (FOLDER / "facedown-log.csv").write_text('play,game\n"open,\n1,fake\n')
    with pytest.raises(UserError) as refusal:
        facedown("workshop", FOLDER, "--no-open", "--port", "sim")
    assert str(refusal.value).count("never closed") == 1


def test_plays_that_could_be_of_either_revision_are_never_guessed_at():
    run()
    type_in(FOLDER / "team-1.xlsx", {"choice.blue": "Keep", "choice.red": "Share"})
    on_paper(("team-1", "Share"), ("team-1", "blue"))
    words = run()
    assert "does not say which revision of team-1" in words and "copy labels_rev" in words
    assert "Counted 1 play" in words and 'cannot play "Share"' in words


def test_each_teams_page_has_its_own_part_alone():
    facedown("workshop", FOLDER, "--teams", 3)
    for team, game in (("team-2", "fake"), ("team-3", "limbo")):
        type_in(FOLDER / f"{team}.xlsx", {"game": game})
    run()
    type_in(FOLDER / "team-2.xlsx", {"title": "Ceasefire", "choice.blue": "Hold"})
    on_paper(("plain", "red"), ("team-1", "Share"), ("team-2", "Hold"))
    on_paper(("plain", "2"), game="limbo", rounds=3)
    run()
    pages = [path.read_text("utf-8") for path in sorted((FOLDER / "reports").glob("*.html"))]
    secrets = ("The Harvest|team-1", "Ceasefire|team-2", "Limbo")
    assert [[bool(re.search(words, page)) for words in secrets] for page in pages] == [
        [True, False, False],
        [False, True, False],
        [False, False, True],
    ]
    assert all(re.search(s, (FOLDER / "facedown-report.html").read_text("utf-8")) for s in secrets)


def test_the_terminal_tells_only_of_games_with_new_plays():
    on_paper(("plain", "red"), ("team-1", "Share"))
    assert "Too early" in run()
    assert "Too early" not in (again := run()) and "No answer has changed" in again
    on_paper(("plain", "2"), game="limbo", rounds=3)
    assert "Limbo" in (words := run()) and "Too early" not in words


def test_several_teams_on_one_simulator_are_told_how_it_is_shared():
    told = facedown("workshop", "ours", "--teams", 3, "--port", "sim").output
    assert "one team's study at a time" in told
    words = facedown("workshop", "ours", "--teams", 3, "--port", "sim", "--no-open").output
    assert "team-1.xlsx: started a study of fake" in words and words.count("not attached") == 2


def add_table(path, rows):
    book = openpyxl.load_workbook(path)
    tab = book.create_sheet("table")
    for row in rows:
        tab.append(row)
    book.save(path)


def test_rows_follow_a_table_on_a_second_sheet_and_keep_what_was_typed():
    path = FOLDER / "team-2.xlsx"
    type_in(path, {"title": "The Hunt", "story": "Two hunters."})
    add_table(path, HUNT)
    assert "its rows now list the words" in run()
    labels, table = openpyxl.load_workbook(path)
    typed = {row[0]: row[1] for row in labels.values if row[0]}
    assert {key for key in typed if key.startswith("choice.")} == {"choice.stag", "choice.hare"}
    assert (typed["title"], typed["story"], typed["device"]) == (
        "The Hunt",
        "Two hunters.",
        "Team 2",
    )
    assert [list(row) for row in table.values][1:] == list(HUNT[1:])
    saved = path.read_bytes()
    assert "rows now list" not in run() and path.read_bytes() == saved


def test_rows_follow_a_table_and_its_sheet_stays_as_it_was():
    path = FOLDER / "team-2.xlsx"
    add_table(path, HUNT)
    table = zipfile.ZipFile(path).read("xl/worksheets/sheet2.xml")
    assert "its rows now list the words" in run()
    assert zipfile.ZipFile(path).read("xl/worksheets/sheet2.xml") == table


def groups():
    return class_report(read_folder(FOLDER)).groups


def test_revisions_are_in_the_order_that_they_were_written_whatever_they_were_played_on():
    type_in(FOLDER / "team-1.xlsx", {"device": "sim"})
    run()
    type_in(FOLDER / "team-1.xlsx", {"choice.blue": "Give in"})
    run()
    log_play("fake:team-1", "blue/blue " * 4)
    on_paper(("plain", "red"), ("team-1", "Share"))  # typed in late
    run()
    assert [(group.name, group.label("blue")) for group in groups()] == [
        ("plain", "Blue"),
        ("team-1 v1", "Share"),
        ("team-1 v2", "Give in"),
    ]


@pytest.mark.parametrize("reward", ["4", "4.5"])
def test_plays_on_paper_keep_their_table_through_edits_corrections_and_a_new_name(reward):
    def set_table(both):
        (FOLDER / "hunt.csv").write_text(
            f',stag,hare\nstag,"{both}, {both}","0, 3"\nhare,"3, 0","3, 3"'
        )

    def scores():
        return [[play.scores[0] for play in group.plays] for group in groups()]

    set_table(reward)
    if reward.isdecimal():  # a device cannot pay fractions, so that one is no team's game
        type_in(FOLDER / "team-2.xlsx", {"game": "hunt.csv"})
    on_paper(("plain", "hare"), *[("plain", "stag")] * 5, game="hunt")
    run()
    set_table(9)
    on_paper(("plain", "stag"), game="hunt")
    assert "several tables" in run()
    assert scores() == [[12, *[4 * float(reward)] * 5], [36]]
    typed = (FOLDER / "paper.csv").read_text("utf-8")
    (FOLDER / "paper.csv").unlink()
    (FOLDER / "monday.csv").write_text(typed.replace("hare", "stag"), "utf-8")
    assert scores() == [[4 * float(reward)] * 6, [36]]
    assert [
        row["plays"] for row in facedown_json("report", FOLDER / "monday.csv")["revisions"]
    ] == [6, 1]
