"""Every file in a workshop's folder is read, however it was saved, or else named."""

from pathlib import Path

import pytest

from facedown_host.formats.sheets.sheet import read_sheets
from facedown_host.formats.sheets.write import sheet_bytes
from facedown_host.studio.workbook import Workbook
from facedown_host.study.workshop.folder import read_folder
from support.authoring import payouts, write
from support.classroom import type_in
from support.commands import run

ROWS = [
    ["game", "fake", "One that is listed."],
    ["device", "Owls", "The name of your device."],
    ["plain too", "no", "yes or no"],
    ["key", "text", "in the original"],
    ["title", "The Harvest", "Fake"],
    ["choice.blue", "Share", "Blue"],
    ["choice.red", "Keep", "Red"],
]
TABLE = [["", "Stag", "Hare"], ["Stag", "4, 4", "0, 3"], ["Hare", "3, 0", "2, 2"]]


@pytest.fixture(autouse=True)
def folder():
    Path("class").mkdir()
    return Path("class")


def save(name, rows):
    (path := Path("class", name)).write_bytes(sheet_bytes(rows, path.suffix, "labels"))
    return path


def workshop(*options):
    return " ".join(run("workshop", "class", "--no-open", "--port", "sim", *options).split())


@pytest.mark.parametrize("suffix", [".xlsx", ".ods", ".csv"])
@pytest.mark.parametrize("order", ["012", "021", "102", "201", "0-12", "-2-10"])
def test_a_workbook_whose_columns_were_moved(folder, suffix, order):
    save(f"team-1{suffix}", [[row[int(n)] if n != "-" else "" for n in order] for row in ROWS])
    found = read_folder(folder)
    assert found.errors == found.passed_over == []
    (team,) = found.teams
    assert (team.device, team.warnings) == ("Owls", [])
    assert [game.text["choice.blue"] for game in team.arms] == ["Share"]


def test_a_workbook_that_was_saved_as_ods_is_flashed_and_not_written_again(folder):
    save("team-1.ods", ROWS)
    assert "team-1.ods: named the device, and started a study" in workshop("--teams", "1")
    assert not (folder / "team-1.xlsx").exists()


@pytest.mark.parametrize("suffix", [".ods", ".csv"])
def test_an_empty_workbook_follows_a_change_of_game(suffix):
    blank = [[key, "", original] for key, _, original in ROWS[4:]]
    path = save(f"team-1{suffix}", [["game", "ro-sham-bo"], *ROWS[1:4], *blank])
    assert "now list the words" in workshop()
    keys = [row[0] for row in read_sheets(path)[0].rows]
    assert "choice.yellow" in keys and keys.count("choice.blue") == 1 and keys[0] == "game"


def test_a_workbook_that_lost_its_text_column_says_so(folder):
    save("team-1.xlsx", [[key, original] for key, _, original in ROWS])
    assert "has no column headed text" in read_folder(folder).errors[0]


def test_a_bare_table_under_a_teams_name_is_that_teams_game(folder):
    save("team-2.ods", TABLE)
    (team,) = read_folder(folder).teams
    assert (team.device, payouts(team.arms[0])["stag/hare"]) == ("Team 2", (0, 3))


def test_a_team_that_has_a_file_gets_no_second_one(folder):
    save("Owls.xlsx", [ROWS[0], ["device", "Team 1"], *ROWS[2:]])
    save("team-2.csv", TABLE)
    assert "Wrote team-3.xlsx in" in workshop("--teams", "3")


def test_a_log_may_be_larger_than_a_workbook(folder):
    rows = [["play", "game", "labels", "round", "seat", "choice", "notes"]]
    path = save("last-year.csv", rows + [["1", "fake", "", "1", "A", "red", "x" * 9999]] * 250)
    assert read_folder(folder).paper_logs == [path]


def test_the_studio_changes_a_setting_where_the_workshop_reads_it(folder):
    path = save("team-1.xlsx", [[key, original, text] for key, text, original in ROWS])
    Workbook(path).write({"device": "Larks"})
    assert read_folder(folder).teams[0].device == "Larks"


def test_every_file_that_is_passed_over_is_named(folder):
    save("team-1.xlsx", [["game", "used.csv"], *ROWS[1:4]])
    save("used.csv", TABLE)
    strays = ["team-2.xls", "team-3.numbers", "team-4.toml", "marks.csv", "notes.txt"]
    for name in [*strays, ".DS_Store", "~$old.xlsx"]:
        write(folder / name, "name,mark\nAna,7\n")
    save("spare.csv", TABLE)
    (folder / "period 4").mkdir()
    workshop()
    said = workshop().partition("passed over")[2]  # by now, Facedown's own files are there too
    assert all(name in said for name in [*strays, "spare.csv", "period 4/"])
    assert not any(name in said for name in ("used", "DS_", "~$", "Run", "facedown-", "team-1"))


def test_a_new_team_takes_no_name_of_one_that_has_gone(tmp_path):
    folder = tmp_path / "class"
    run("workshop", folder, "--teams", 3)
    type_in(folder / "team-3.xlsx", {"title": "Ours"})
    run("workshop", folder, "--port", "sim", "--no-open")
    (folder / "team-3.xlsx").unlink()
    (folder / "removed-teams").mkdir()
    (folder / "team-2.xlsx").rename(folder / "removed-teams" / "team-2.xlsx")
    run("workshop", folder, "--teams", 3)
    assert sorted(path.stem for path in folder.glob("*.xlsx")) == ["team-1", "team-4", "team-5"]
    assert "removed" not in run("workshop", folder, "--port", "sim", "--no-open")
