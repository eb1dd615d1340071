"""A team's link: its own words, in its own workbook, and nothing else."""

import openpyxl
import pytest
from starlette.testclient import TestClient

from facedown_host.common.errors import UserError
from facedown_host.formats.load import load_game
from facedown_host.studio import teams
from facedown_host.studio.teacher import students_app, teachers_app
from facedown_host.studio.teams import Words
from support.classroom import type_in


@pytest.fixture
def workbook(folder):
    assert [teams.add_team(folder, 0) for _ in range(2)] == ["Team 1", "Team 2"]
    return folder / "team-1.xlsx"


def on_the_page(path):
    sections = teams.read_words(path)["sections"]
    return {f["key"]: f["value"] for section in sections for f in section["fields"] if f["value"]}


def test_the_page_and_a_spreadsheet_take_turns(workbook):
    type_in(workbook, {"title": "The Harvest"})
    book = openpyxl.load_workbook(workbook)
    book.create_sheet("minutes")["A1"] = "We expect more sharing."
    book.save(workbook)
    assert on_the_page(workbook) == {"title": "The Harvest"}

    teams.save_words(workbook, Words(edits={"choice.blue": "=Share", "story": "Hay.\nA storm."}))
    text = load_game(workbook).text
    assert (text["title"], text["choice.blue"]) == ("The Harvest", "=Share")
    assert text["story"].split("\n")[-1] == "A storm."
    book = openpyxl.load_workbook(workbook)
    assert book["minutes"]["A1"].value == "We expect more sharing."
    assert "f" not in {cell.data_type for row in book.worksheets[0] for cell in row}


def test_teammates_can_save_different_fields_but_not_over_each_other(workbook):
    teams.save_words(workbook, Words(edits={"title": "The Harvest"}))
    teams.save_words(workbook, Words(edits={"choice.red": "Keep"}))
    clashes = teams.save_words(workbook, Words(edits={"title": "Hay", "choice.blue": "分享"}))
    assert clashes == {"title": "The Harvest"}
    assert on_the_page(workbook) == clashes | {"choice.blue": "分享", "choice.red": "Keep"}
    teams.save_words(workbook, Words(edits={"title": ""}, was={"title": "The Harvest"}))
    assert on_the_page(workbook) == {"choice.blue": "分享", "choice.red": "Keep"}


@pytest.mark.parametrize("key", ["game", "device", "plain too", "id", "format", "rounds"])
def test_a_team_changes_only_words(key, workbook):
    before = workbook.read_bytes()
    with pytest.raises(UserError):
        teams.save_words(workbook, Words(edits={"title": "Ours", key: "limbo"}))
    assert workbook.read_bytes() == before


def test_a_mistake_is_shown_beside_its_field_and_is_not_saved(workbook):
    words = Words(edits={"choice.blue": "Go", "choice.red": "go"})
    assert "also the label" in teams.preview_words(workbook, words)["problems"]["choice.red"]
    with pytest.raises(UserError, match="marked in red"):
        teams.save_words(workbook, words)


def test_a_csv_with_short_keys_and_notes_keeps_them(folder):
    path = folder / "ours.csv"
    path.write_text("key;text;why\ngame;fake;\nblue;Señal;sounds kind\n", encoding="utf-16")
    teams.save_words(
        path, Words(edits={"choice.blue": "Dar", "title": "Año"}, was=on_the_page(path))
    )
    assert on_the_page(path) == {"choice.blue": "Dar", "title": "Año"}
    assert "blue;Dar;sounds kind" in path.read_text(encoding="utf-16")


def test_formulas_stay_and_none_is_typed_over(workbook):
    book = openpyxl.load_workbook(workbook)
    book.create_sheet("sums")["A1"] = "=1+1"
    book.save(workbook)
    teams.save_words(workbook, Words(edits={"title": "Ours"}))
    book = openpyxl.load_workbook(workbook)
    assert (book["labels"]["B6"].value, book["sums"]["A1"].value) == ("Ours", "=1+1")
    book["labels"]["B7"] = "=sums!A1"
    book.save(workbook)
    with pytest.raises(UserError, match="cell B7: .*holds a formula"):
        teams.save_words(workbook, Words(edits={"story": "Once."}))


def test_the_teacher_changes_a_teams_game_unless_its_words_would_not_fit(workbook):
    teams.change_setting(workbook, "game", "limbo", "fake")
    teams.save_words(workbook, Words(edits={"choice.3": "Bold"}))
    assert load_game(workbook).id == "limbo" and on_the_page(workbook) == {"choice.3": "Bold"}
    with pytest.raises(UserError, match="do not fit Fake"):
        teams.change_setting(workbook, "game", "fake", "limbo")
    with pytest.raises(UserError, match="Somebody else"):
        teams.change_setting(workbook, "device", "Table 3", "Table 9")


def test_a_link_opens_its_own_team_and_names_no_path(room, workbook):
    type_in(workbook, {"title": "The Harvest"})
    first, second = (room.links.team(f"team-{number}.xlsx") for number in (1, 2))
    with TestClient(students_app(room), client=("192.0.2.7", 50000)) as phone:
        assert "The Harvest" in phone.get(f"{first}/words").text
        for part in ("", "/words", "/report", "/report.html"):
            answer = phone.get(second + part)
            assert answer.status_code == 200
            assert "Harvest" not in answer.text and first not in answer.text
        (room.folder / "~$team-2.xlsx").touch()
        refusal = phone.post(f"{second}/save", json={"edits": {"title": "Ours"}})
        assert refusal.text.startswith("team-2.xlsx: is open in Excel")
        assert str(room.folder) not in refusal.text


def test_the_teacher_is_told_what_was_assumed_in_reading_a_teams_words(folder):
    (folder / "ours.csv").write_bytes("key,text\ngame,fake\nblue,Señal\n".encode("cp1252"))
    roster = teams.read_roster(folder)
    assert [note[:9] for note in roster.notes if "Windows-1252" in note] == ["ours.csv:"]
    assert any(note.startswith("choice.red is left out") for note in roster.teams[0].notes)


def test_a_new_team_never_gets_the_link_or_the_name_of_one_that_was_removed(room, workbook):
    with TestClient(teachers_app(room), "http://127.0.0.1", client=("127.0.0.1", 1)) as teacher:
        removed = teacher.get(f"{room.links.teacher}room").json()["teams"][1]
        teacher.post(f"{room.links.teacher}remove-team", json={"file": removed["file"]})
        assert (room.folder / "removed-teams" / "team-2.xlsx").exists()
        teacher.post(f"{room.links.teacher}add-team", json={})
        now = teacher.get(f"{room.links.teacher}room").json()["teams"]
        assert [team["name"] for team in now] == ["Team 1", "Team 3"]
        assert teacher.get(removed["link"]).status_code == 404


def test_a_teams_report_has_its_own_plays_and_no_other_teams(room, workbook):
    teams.change_setting(room.folder / "team-2.xlsx", "game", "fake", "chance")
    lines = ["play,game,labels,round,seat,choice"]
    for number, title in ((1, "The Harvest"), (2, "Moonshot")):
        teams.save_words(room.folder / f"team-{number}.xlsx", Words(edits={"title": title}))
        lines += [f"{number},fake,team-{number},{r},{s},red" for r in "1234" for s in "AB"]
    (room.folder / "paper.csv").write_text("\n".join(lines))
    link = room.links.team("team-1.xlsx") + "/report.html"
    with TestClient(students_app(room), client=("192.0.2.7", 50000)) as phone:
        page, versions = phone.get(link).text, [phone.head(link).headers["etag"]]
        for play, team in ((3, "team-2"), (4, "team-1")):
            lines += [f"{play},fake,{team},{r},{s},blue" for r in "1234" for s in "AB"]
            (room.folder / "paper.csv").write_text("\n".join(lines))
            versions.append(phone.head(link).headers["etag"])
    assert versions[0] == versions[1] != versions[2]  # only its own plays reload its page
    assert "The Harvest" in page and "Moonshot" not in page and "team-2" not in page
