"""The debrief, the report and the downloads, as the teacher's pages ask for them."""

import asyncio
import io
import random
import re
from collections import Counter

import openpyxl
import pytest
from starlette.testclient import TestClient

from facedown_host.studio.teacher import teachers_app
from facedown_testing.activities import bargainer, play_out, start_activity
from facedown_testing.logs import at_random
from support.commands import facedown_json
from support.logs import read_csv

NAMES = ["=HYPERLINK(1)", "007", "Łucja", "1/2", "Ana"]


@pytest.fixture
def teacher(room):
    """Five students, so that one plays a bot."""
    room.course.set_door(room.course.door.model_copy(update={"asks_names": True}))
    for name in NAMES:
        room.course.join(name)
    link = f"http://127.0.0.1:8642{room.links.teacher}"
    with TestClient(teachers_app(room), link, client=("127.0.0.1", 1)) as client:
        yield client


def play(room, *games, player=None, plays=1):
    activity = start_activity(room.course, *games, plays=plays)
    play_out(room.course, player or at_random(random.Random(1)))
    asyncio.run(room.write_log())
    assert not room.log_problem
    return activity.id


def deck(teacher, **asked):
    return teacher.get("debrief/deck", params=asked).json()


def words(slides):
    return [
        sorted(re.findall(r"\w+", f"{s['headline']} {s['basis']} {s['theory']}")) for s in slides
    ]


def sheet(teacher, name):
    book = openpyxl.load_workbook(io.BytesIO(teacher.get(f"records/{name}.xlsx").content))
    assert all(cell.data_type != "f" for row in book.active for cell in row)
    head, *rows = book.active.values
    return [dict(zip(head, row, strict=True)) for row in rows]


@pytest.mark.parametrize("games", [["ultimatum"], ["trilemma"], ["fake", "fake:harbour"]])
def test_an_activitys_debrief_is_the_one_that_its_rows_in_the_log_give(room, teacher, games):
    activity = play(room, *games, plays=2)
    ((logged, _),) = teacher.get("records").json()["games"]
    slides = deck(teacher, activity=activity)["slides"]
    assert slides and words(slides) == words(deck(teacher, activity=logged)["slides"])
    assert any("Too early" in slide["headline"] for slide in slides) == (len(games) > 1)


def test_only_progress_is_shown_while_an_activity_runs(room, teacher):
    assert "nothing to debrief" in deck(teacher)["why_none"]
    first = play(room, "ultimatum")
    start_activity(room.course, "ultimatum")
    assert "slides" not in (found := deck(teacher, activity=first)) and found["progress"]
    play_out(room.course, bargainer(random.Random(1)))
    assert "no. 2" in deck(teacher)["title"]
    assert "beside" in (both := deck(teacher, beside=first))["title"] and both["slides"]


def test_marks_agree_with_the_log_and_alone_have_names(room, teacher, folder):
    play(room, "dictator", plays=2)  # whose receiver has no rows
    room.course.begin_lesson("Week 2")
    play(room, "prisoners-dilemma")
    rows = read_csv(folder / "facedown-log.csv")
    gifts, years = Counter(), Counter()
    for row in rows:
        if row["game"] == "dictator":
            gifts.update({row["player"]: 10 - int(row["choice"])})
            gifts.update({row["partner"]: int(row["choice"])})
        else:
            years[row["player"]] += int(row["payout"])
    marks = sheet(teacher, "marks")
    assert sorted(row["name"] for row in marks) == sorted(NAMES)
    for row in marks:
        assert (row["Lesson 1: plays"], row["Week 2: plays"], row["In all: plays"]) == (2, 1, 3)
        assert row["Lesson 1: earnings"] == gifts[row["pseudonym"]]
        assert row["Week 2: earnings"] == -abs(years[row["pseudonym"]])
    log = sheet(teacher, "log")
    assert [row["chips"] for row in log] == [int(row["chips"]) for row in rows]
    shown = [str(log), teacher.get("report.html").text, teacher.get("records/plays").text]
    assert not any("Łucja" in text for text in [*shown, str(deck(teacher))])
    teacher.post("records/erase-names", json={})
    assert not any(row["name"] for row in sheet(teacher, "marks"))


def test_a_play_that_is_left_out_is_out_everywhere(room, teacher, folder):
    activity = play(room, "dictator")
    line = next(p for p in teacher.get("records/plays").json()["plays"] if "bot" not in p["who"])
    assert teacher.get("records/plays", params={"find": line["who"]}).json()["found"] == 1
    teacher.post("records/leave-out", json={"name": line["name"], "is_out": True})
    assert deck(teacher, activity=activity)["slides"][0]["basis"] == "1 choice by 1 person"
    assert "Counted 1 play" in teacher.get("report.html").text
    assert sorted(row["In all: plays"] for row in sheet(teacher, "marks")) == [0, 0, 1, 1, 1]
    (folder.parent / "away.xlsx").write_bytes(teacher.get("records/log.xlsx").content)
    for log in (folder / "facedown-log.csv", folder.parent / "away.xlsx"):
        (entry,) = facedown_json("report", log)["behaviour"]
        assert sum(entry["counts"].values()) == 1


def test_a_log_that_is_open_holds_up_no_debrief_and_the_rest_say_so(room, teacher, folder):
    play(room, "dictator")
    (folder / ".~lock.facedown-log.csv#").touch()
    activity = start_activity(room.course, "ultimatum")
    play_out(room.course, bargainer(random.Random(1)))
    refusal = teacher.get("records/marks.xlsx")
    assert refusal.status_code == 400 and "Excel" in refusal.text
    assert "Excel" in teacher.head("report.html").headers["x-behind"]
    assert deck(teacher, activity=activity.id)["slides"]


def test_paper_in_the_folder_is_debriefed_and_no_page_names_an_option(room, teacher, folder):
    rows = "1,ultimatum,,1,A,3 1,ultimatum,,1,B,accept 2,ultimatum,,1,A,1 1,mine,,1,A,up"
    (folder / "paper.csv").write_text(
        "\n".join(["play,game,labels,round,seat,choice", *rows.split()])
    )
    page = re.sub(r"(?s)<style>.*</style>", "", teacher.get("report.html").text)
    assert "Theory" in page and "1 unfinished" in page and "No game called mine" in page
    assert "--" not in page
    assert all(
        deck(teacher, activity=name)["slides"] for name, _ in teacher.get("records").json()["games"]
    )
