"""`facedown studio` in a process of its own, with real sockets and real files."""

import shutil
import socket
import tarfile
from collections import Counter
from pathlib import Path

import httpx2

from facedown_host.studio.history import collect_old_tables
from facedown_host.studio.links import Links, known_classes
from facedown_testing.studio import PRETEND_NETWORK, HttpPhone, until
from support.commands import facedown, spawn
from support.logs import read_csv

# Release 50aa426 made this, and was killed. Table 1's play of Fake was in the log, table 2's had
# ended while the log was open in Excel, and table 3's was in its third round.
OLD_CLASS = Path(__file__).with_name("class-of-50aa426.tar.xz")
OLD_TEACHER, OLD_TEAM = "/teacher/mdrolmxabufi7vazvwy5pbsgof/", "/t/6nwuipom3vft"
OLD_SEATS = "ri75by7mdynt", "neptjz5psmky"
OLD_SECRET = b"5b66e5d7945dc336c37ae117d7817598"


def is_listening(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_phones_get_in_only_while_the_teacher_lets_them(start, folder):
    studio = start()
    assert not is_listening(PRETEND_NETWORK, studio.port)
    studio.ask("phones", open=True)
    origin = studio.room()["phones"]["origin"]
    assert origin == f"http://{PRETEND_NETWORK}:{studio.port}"
    assert httpx2.get(origin, trust_env=False).status_code == 200
    assert studio.room()["phones"]["visitors"] == 1
    assert httpx2.get(studio.url.replace(studio.origin, origin), trust_env=False).status_code == 404
    studio.ask("phones", open=False)
    assert not is_listening(PRETEND_NETWORK, studio.port)

    again = spawn("studio", folder, "--no-open")
    assert again.returncode == 1 and studio.url in again.stderr
    assert "studio ." in (folder / "Open studio.command").read_text()
    studio.__exit__()
    assert studio.process.returncode == 0


def test_after_a_kill_every_phone_carries_on_and_no_play_is_lost_or_doubled(start, folder):
    log, excel = folder / "facedown-log.csv", folder / "~$facedown-log.csv"
    studio = start()
    studio.ask("phones", open=True)
    studio.ask("door", asks_names=True)
    phones = [HttpPhone(studio, f"Wilhelmina {n}") for n in range(4)]
    excel.touch()
    studio.start("prisoners-dilemma", plays=2, rounds=1)
    for phone in phones:
        phone.choose("cooperate")
    for phone in phones:
        phone.go_on()
    assert "Excel" in until(lambda: studio.room()["problems"])[0]
    shared = everything_in(folder)
    phones[0].choose("betray")
    assert everything_in(folder) == shared
    assert "betray" not in str(studio.room()) + studio.http.get("wall").text
    pages = [phone.page() for phone in phones]

    studio.kill()
    assert b"Wilhelmina" not in everything_in(folder)
    assert pages[0]["who"]["returnCode"].encode() not in everything_in(folder)
    assert Links(folder).saved.secret.encode() not in everything_in(folder)
    excel.unlink()
    first_url, studio = studio.url, start(port=None)
    assert studio.url == first_url and is_listening(PRETEND_NETWORK, studio.port)
    assert [phone.page() for phone in phones] == pages and pages[0]["play"]["locked"] == "betray"
    for phone in phones[1:]:
        phone.choose("cooperate")
    studio.kill()  # as the last plays are on their way to the log
    start(port=None)
    rows = read_csv(log)
    assert Counter(row["choice"] for row in rows) == {"cooperate": 7, "betray": 1}
    assert len({(row["play"], row["seat"]) for row in rows}) == 8


def test_a_folder_of_the_last_release_opens_whole(start, folder):
    with tarfile.open(OLD_CLASS) as archive:
        archive.extractall(folder.parent, filter="data")
    (folder / "team-2.xlsx").rename(folder.parent / "team-2.xlsx")
    studio = start()
    played = Counter(
        (row["device"], row["finished"], row["choice"])
        for row in read_csv(folder / "facedown-log.csv")
    )
    assert played == {
        ("Table 1", "1", "blue"): 8,
        **{("Table 2", "1", choice): 4 for choice in ("blue", "red")},
        **{("Table 3", "0", choice): 2 for choice in ("blue", "red")},
    }
    assert studio.url.endswith(OLD_TEACHER) and OLD_SECRET not in everything_in(folder)
    assert "The Harvest" in studio.http.get(f"{studio.origin}{OLD_TEAM}/words").text

    phones = [HttpPhone(studio) for _ in range(4)]
    for phone, seat in zip(phones, OLD_SEATS, strict=False):
        phone.send("desk", value=seat)
    studio.start("nim", partners="neighbour")
    assert ["play" in phone.page() for phone in phones] == [True, True, False, False]
    assert studio.room()["desks"] == 3 and not studio.room()["problems"]

    rows = read_csv(folder / "facedown-log.csv")
    collect_old_tables(folder)  # as on the teacher's other computer
    assert read_csv(folder / "facedown-log.csv") == rows


def test_a_moved_folder_is_the_same_class_and_a_copy_is_a_new_one(folder):
    first = Links(folder)
    first.save()
    moved = folder.rename(folder.with_name("moved"))
    assert Links(moved).teacher == first.teacher
    Links(moved).save()
    copy = Links(shutil.copytree(moved, folder))
    copy.save()
    assert copy.code != first.code and copy.private != first.private
    assert Links(moved).teacher == first.teacher and known_classes() == [folder, moved]


def test_a_class_from_another_computer_reuses_no_pseudonym_or_lesson(start, folder):
    rows = [f"{n},fake,,1,A,red,Otter {n},Lesson 1" for n in range(1, 80)]
    heading = "play,game,labels,round,seat,choice,player,lesson"
    (folder / "facedown-log.csv").write_text("\n".join([heading, *rows]))
    studio = start()
    for _ in range(5):
        HttpPhone(studio)
    room = studio.room()
    assert room["lesson"]["name"] == "Lesson 2" and min(s["number"] for s in room["students"]) >= 80


def test_a_picos_plays_go_in_the_lesson_in_which_they_are_collected(start, folder, tmp_path):
    with tarfile.open(OLD_CLASS) as archive:
        archive.extractall(tmp_path / "old", filter="data")
    port = f"sim:{tmp_path / 'old/class/tables/1'}"
    facedown("config", "--name", "Team 1", "--port", port)
    studio = start("--port", port)
    until(lambda: [device["name"] for device in studio.room()["devices"]] == ["Team 1"])
    studio.ask("lesson/name", name="Week 5")
    studio.ask("pull")
    studio.ask("lesson/new")
    for _ in range(2):
        studio.ask("add-team")
    answer = studio.ask("send-words")
    assert answer["failed"] and answer["said"].startswith("The words of Team 2 were not sent.")
    assert studio.room()["devices"][0]["job"]["text"] == "Running Team 1’s study"
    assert [row["lesson"] for row in read_csv(folder / "facedown-log.csv")] == ["Week 5"] * 8
