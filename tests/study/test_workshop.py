"""The class loop, with testers pressing the simulator's keys."""

import json
import subprocess
import sys
import webbrowser
from pathlib import Path

import openpyxl
import pytest

from facedown_host.common.errors import UserError
from facedown_host.common.paths import simulator_folder
from facedown_host.study.workshop import loop
from facedown_host.study.workshop.folder import Team
from facedown_sim.simulator import Simulator
from support.classroom import HARVEST, play_as_new_pair, type_in
from support.commands import facedown, facedown_json
from support.logs import log_play

SIM = ("--port", "sim")


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    """The pages opened in a browser, on a computer with a screen and no Pico."""
    pages = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(webbrowser, "open", pages.append)
    monkeypatch.setattr(loop, "settled_picos", list)
    return pages


@pytest.fixture
def folder(tmp_path):
    facedown("workshop", tmp_path / "period 3", *SIM)
    return tmp_path / "period 3"


def run(folder, *options):
    return " ".join(facedown("workshop", folder, *options).output.split())


def study():
    return facedown_json("devices", *SIM)[0]["study"]


def test_the_whole_loop_twice_round(folder, opened):
    type_in(folder / "team-1.xlsx", HARVEST)
    assert "started a study" in run(folder) and opened == []
    sim = Simulator(simulator_folder(), seed=1).boot()
    for _ in range(8):
        play_as_new_pair(sim)
    words = run(folder)
    assert "8 new plays" in words and "nothing changed" in words
    assert 'changed behaviour. The average pair chose "Share" (blue) 100% of the time' in words
    assert "plain: 4 pairs" in words and "team-1: 4 pairs" in words
    assert opened == [(folder / "facedown-report.html").as_uri()]

    type_in(folder / "team-1.xlsx", {"choice.blue": "Give in", "plain too": "no"})
    assert "started a study" in run(folder, "--no-open")
    play_as_new_pair(Simulator(simulator_folder(), seed=2).boot())
    assert "plain 0% -> team-1 v1 100% -> team-1 v2 0%" in run(folder, "--no-open")
    assert len(opened) == 1


def test_a_class_starts_on_different_games_and_keeps_what_was_typed(folder):
    type_in(folder / "team-1.xlsx", HARVEST)
    facedown("workshop", folder, "--teams", 6)
    tabs = [openpyxl.load_workbook(path).active for path in sorted(folder.glob("*.xlsx"))]
    assert len({tab["B1"].value for tab in tabs}) == len(tabs) == 6
    assert tabs[0]["B6"].value == "The Harvest"
    assert run(folder).count("is not attached") == 5


def test_an_empty_workbook_studies_the_plain_game_and_follows_a_change_of_game(folder):
    type_in(folder / "team-1.xlsx", {"game": "Now or Later"})
    run(folder)
    assert study() == ["now-or-later"]
    type_in(folder / "team-1.xlsx", {"choice.now": "Grab", "choice.later": "Wait"})
    run(folder)
    assert len(study()) == 2


def test_labels_typed_over_the_originals_are_pointed_out_and_kept(folder):
    path = folder / "team-1.xlsx"
    book = openpyxl.load_workbook(path)
    book.active["C6"], book.active["C9"] = "The Harvest", "Share"
    book.save(path)
    typed = path.read_bytes()
    assert 'cell C9: "Share" is not read' in run(folder)
    assert path.read_bytes() == typed


def test_a_tick_box_will_do_for_plain_too(folder):
    type_in(folder / "team-1.xlsx", HARVEST | {"plain too": False})
    run(folder)
    assert study() == ["fake:team-1"]


def test_a_newer_workbook_gets_a_plain_message(folder):
    book = openpyxl.load_workbook(folder / "team-1.xlsx")
    book.active["A4"], book.active["B4"] = "format", 2
    book.save(folder / "team-1.xlsx")
    with pytest.raises(UserError, match=r"team-1\.xlsx: format: .*upgrade Facedown"):
        run(folder)


def test_a_table_on_a_second_sheet_is_the_teams_game(folder):
    book = openpyxl.load_workbook(folder / "team-1.xlsx")
    tab = book.create_sheet("table")
    for row in (["", "Blue", "Red"], ["Blue", "4, 4", "0, 3"], ["Red", "3, 0", "3, 3"]):
        tab.append(row)
    book.save(folder / "team-1.xlsx")
    type_in(folder / "team-1.xlsx", HARVEST)
    run(folder)
    log_play("team-1:team-1", "blue/blue " * 4)
    assert "mean score 16.0" in run(folder)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"game": "chanse"}, "Did you mean chance"),
        ({"choice.blue": "Same", "choice.red": "Same"}, "could not tell them apart"),
        ({"plain too": "perhaps"}, "yes or no"),
        ({"device": "A name that is far too long"}, "team-2.xlsx: device"),
    ],
)
def test_one_teams_mistake_does_not_hold_up_another(folder, mistake, message):
    facedown("workshop", folder, "--teams", 2)
    type_in(folder / "team-2.xlsx", mistake)
    (folder / "~$team-1.xlsx").write_bytes(b"Excel has it open")
    log_play("fake", "red/red " * 4)
    with pytest.raises(UserError, match=message):
        run(folder)
    assert study() == ["fake"] and (folder / "facedown-report.html").exists()


def test_text_that_the_display_cannot_draw_is_named(folder):
    type_in(folder / "team-1.xlsx", HARVEST | {"choice.red": "Keep 🌾"})
    assert "team-1.xlsx: choice.red: the display cannot draw" in run(folder)


def test_two_workbooks_for_one_device_flash_neither(folder):
    (folder / "team-1 (copy).xlsx").write_bytes((folder / "team-1.xlsx").read_bytes())
    with pytest.raises(UserError, match="names sim too"):
        run(folder)
    assert study() == []


def test_a_locked_log_does_not_keep_new_labels_off_the_device(folder):
    run(folder)
    log_play("fake", "red/red " * 4)
    type_in(folder / "team-1.xlsx", HARVEST)
    (folder / "~$facedown-log.csv").touch()
    with pytest.raises(UserError, match="open in Excel"):
        run(folder)
    assert len(study()) == 2


def test_a_study_that_was_left_on_the_device_starts_again(folder):
    run(folder)
    header = json.loads((simulator_folder() / "manifest").read_bytes().splitlines()[0])
    (simulator_folder() / "study").write_text(json.dumps(header["study"] | {"left": True}))
    assert "started a study" in run(folder)


def test_a_paper_log_in_the_folder_joins_the_report(folder):
    rows = [f"1,fake,team-1,{number},{seat},Share" for number in "1234" for seat in "AB"]
    (folder / "paper.csv").write_text("\n".join(["play,game,labels,round,seat,choice", *rows]))
    type_in(folder / "team-1.xlsx", HARVEST)
    assert "Share" in (words := run(folder)) and "mean score 8.0" in words


def test_new_devices_are_named_only_when_there_is_one_for_each_team():
    teams = [Team(Path(), name) for name in ("Owls", "Foxes", "Hares")]

    def matched(**names):
        return {port: team.device for port, team in loop.match_devices(names, teams).items()}

    assert matched(p="", q="foxes", r="") == {"p": "Owls", "q": "Foxes", "r": "Hares"}
    assert matched(p="", q="Foxes", r="Spare") == {"q": "Foxes"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="runs the launcher for macOS and Linux")
def test_the_launcher_works_from_anywhere(folder):
    assert {path.suffix for path in folder.glob("Run *")} == {".bat", ".command", ".desktop"}
    done = subprocess.run(
        [folder / "Run workshop.command"], stdin=subprocess.DEVNULL, capture_output=True, cwd="/"
    )
    assert done.returncode == 0, done.stderr
    assert study() == ["fake"]
