"""The teacher's routes, in this process, with the slips that are made in front of a class."""

import base64

import pytest
from starlette.testclient import TestClient

from facedown_host.device.fleet import Outcome
from facedown_host.device.storage import StorageFull
from facedown_host.studio.course.logbook import rows_of
from facedown_host.studio.jobs import ended_jobs
from facedown_host.studio.teacher import teachers_app

TABLE = 'rounds,1\n,Blue,Red\nBlue,"2, 2","0, 3"\nRed,"3, 0","1, 1"'
PLAN = b'title = "Week 3"\n# Bring sweets.\n[[activity]]\ngame = "nim"\n'


class Teacher:
    def __init__(self, client):
        self.client = client

    def ask(self, path, **body):
        answer = self.client.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()

    def refusal(self, path, **body):
        answer = self.client.post(path, json=body)
        assert answer.status_code == 400
        return answer.text

    def page(self):
        return self.client.get("room").json()


@pytest.fixture
def teacher(room):
    for _ in range(2):
        room.course.arrive(room.course.join())
    link = f"http://127.0.0.1{room.links.teacher}"
    with TestClient(teachers_app(room), link, client=("127.0.0.1", 1)) as client:
        yield Teacher(client)


def test_nothing_done_elsewhere_changes_an_activity_and_a_second_click_does_no_harm(teacher, room):
    (room.folder / "ours.csv").write_text(TABLE)
    (room.folder / "next.lesson.toml").write_bytes(PLAN)
    activity = teacher.ask("activity/add", game="ours.csv", plays=3, start=True)["id"]
    teacher.ask("activity/command", id=activity, do="move on", turn=1)
    before = teacher.page()["running"]["plays"][0]["id"]

    assert "moved on" in teacher.refusal("activity/command", id=activity, do="move on", turn=1)
    assert "started" in teacher.refusal("activity/start", id=activity)
    assert "started" in teacher.refusal("activity/drop", id=activity)
    for path, body in {
        "activity/add": {"game": "nim", "start": True},
        "lesson/load": {"file": "next.lesson.toml"},
        "lesson/new": {},
        "switch": {"name": "Thursdays"},
    }.items():
        assert "still running" in teacher.refusal(path, **body)
    (room.folder / "ours.csv").write_text(TABLE.replace("2, 2", "9, 9"))
    teacher.ask("lesson/rehearse", students=3)
    teacher.ask("add-team")
    room.folder.rename(room.folder.with_name("away"))  # as when a shared drive drops out

    page = teacher.page()
    assert "cannot be read" in page["problems"][0] and len(page["activities"]) == 1
    (play,) = room.course.running.open.values()
    for student in room.course.enrolled:
        while (shown := room.course.scene(student).play) is not play:
            room.course.leave(student, shown.id)
        room.course.choose(student, play.decision, "blue")
    rows = [row for played in room.course.unlogged() for row in rows_of(played)]
    assert [(row["play"], row["payout"]) for row in rows] == [(before, 2)] * 2


def test_loading_and_saving_a_plan_lose_no_file(teacher, room):
    def upload(data):
        return {"file": "Week 3.lesson.toml", "data": base64.b64encode(data).decode()}

    path = room.folder / "week-3.lesson.toml"
    assert "Did you mean nim" in teacher.refusal(
        "lesson/load", **upload(PLAN.replace(b"nim", b"nimm"))
    )
    assert not path.exists()
    teacher.ask("lesson/load", **upload(PLAN))
    assert "another" in teacher.refusal("lesson/load", **upload(PLAN + b"plays = 2"))
    teacher.ask("lesson/save")
    teacher.ask("activity/add", game="trust")
    assert "ask" in teacher.ask("lesson/save") and path.read_bytes() == PLAN
    teacher.ask("lesson/save", replace=True)
    teacher.ask("lesson/load", file=path.name)
    assert [activity["title"] for activity in teacher.page()["activities"]] == ["Nim", "Trust"]


def test_a_devices_error_keeps_its_cause_and_names_no_option():
    assert "--" in (error := str(StorageFull()))
    (shown,) = ended_jobs([Outcome("COM4", error=error)])
    assert shown.failed and "storage is full" in shown.text and "--" not in shown.text


def test_an_activity_whose_game_was_deleted_stays_planned_until_the_game_is_back(teacher, room):
    (room.folder / "ours.csv").write_text(TABLE)
    activity = teacher.ask("activity/add", game="ours.csv")["id"]
    teacher.ask("games/delete", game="ours.csv")
    assert "ours.csv" in teacher.refusal("activity/start", id=activity)
    assert not room.course.running
    (room.folder / "ours.csv").write_text(TABLE)
    teacher.ask("activity/start", id=activity)
    assert room.course.running.activity.id == activity
