"""A device that a release filled opens whole: its log, games, study and play in progress."""

import json
import random

import pytest

from facedown.store.editions import EDITION_FORMAT
from facedown.store.record import read_records
from facedown_host.device.device import Device
from facedown_host.device.storage import Folder
from facedown_host.model.editions import read_edition
from facedown_host.preview.autoplay import play_to_end
from facedown_host.preview.storage import running_simulator
from facedown_testing.simulators import A, B, logged, press
from support.commands import facedown, facedown_json

SETTINGS = ("config", "--port", "sim")
both_releases = pytest.mark.parametrize("release", ["d02b262", "50aa426"], indirect=True)


def own_games():
    games = facedown_json("devices", "--port", "sim")[0]["games"]
    return [game for game in games if game["origin"] == "user"]


def editions_on_the_menu(folder):
    entries = Device("sim", Folder(folder)).entries
    stored = {e.edition: (folder / "games" / e.edition).read_bytes() for e in entries}
    return [read_edition(name, data) for name, data in stored.items()]


def play_in_progress(folder):
    (record,), _ = read_records((folder / "play").read_bytes()[1:])
    return record


def finish(sim):
    list(play_to_end(sim, random.Random(1)))


@both_releases
def test_the_log_pulls_as_it_did(release):
    release.plug_in("classroom")
    release.assert_rows(release.pull(), "classroom")


@both_releases
def test_an_upgrade_keeps_the_games_their_numbers_the_settings_and_the_log(release):
    folder = release.plug_in("classroom")
    games, (settings,), old = own_games(), facedown_json(*SETTINGS), editions_on_the_menu(folder)
    facedown("install", "--port", "sim")

    assert own_games() == games and len(games) == 6
    assert facedown_json(*SETTINGS) == [settings]
    new = editions_on_the_menu(folder)
    for was, now in zip(old, new, strict=False):
        assert all(was[key] == now[key] for key in ("id", "labels", "table", "labels_rev"))
    assert {edition["format"] for edition in new} == {EDITION_FORMAT}
    ids = [edition["id"] for edition in new]
    assert "oneill" not in ids, "it had been removed"
    assert ids.count("nim") == 1 and "ultimatum" in ids[len(old) :]
    release.assert_rows(release.pull(), "classroom")
    assert "already has" in facedown("install", "--port", "sim").stdout


@both_releases
def test_a_study_resumes_and_gives_the_next_pair_the_set_that_was_due(release):
    folder = release.plug_in("classroom")
    due = json.loads((folder / "study").read_bytes())["fresh"][0]
    due = read_edition(due, (folder / "games" / due).read_bytes())
    cut_short = play_in_progress(folder)
    with running_simulator(folder, seed=1) as sim:
        press(sim, A, "1")
        finish(sim)
        press(sim, A, "21")  # new players, who have not played before
        press(sim, B, "1")
        while play_in_progress(folder).serial == cut_short.serial:
            press(sim, A, "#")
        finish(sim)
        assert logged(sim)[-2].events.startswith(cut_short.events)
    rows = release.pull()
    release.assert_rows(rows[: release.row_count("classroom")], "classroom")
    last = rows[-1]
    assert (last["labels"], last["labels_rev"]) == (due["labels"], "x" + due["labels_rev"])
    assert (last["first_time"], last["ending"]) == ("1", "finished") and last["study"]


@pytest.mark.parametrize(
    ("release", "name"),
    [("d02b262", name) for name in ("trilemma", "boost-or-pass", "auction", "kitty", "grudger")]
    + [("50aa426", "sharing")],
    indirect=["release"],
)
def test_a_play_in_progress_resumes_and_can_be_played_again(release, name):
    folder = release.plug_in(name)
    cut_short = play_in_progress(folder)
    with running_simulator(folder, seed=1) as sim:
        for _ in ("resume", "again"):
            press(sim, A, "1")
            finish(sim)
        resumed, again = logged(sim)
    assert resumed.events.startswith(cut_short.events) and resumed.bots == cut_short.bots
    assert again.pair == resumed.serial
    rows = release.pull()
    assert {row["ending"] for row in rows} == {"finished"}
    assert len({(row["table"], row["labels_rev"]) for row in rows}) == 1
    if name != "sharing":  # the first round was over before the cut
        first_round = [row for row in rows if row["round"] == "1" and row["play"] == row["pair"]]
        release.assert_rows(first_round, f"resumes/{name}", lambda row: row["round"] == "1")


def test_a_stored_table_plays_by_its_id_without_its_file(release, tmp_path):
    release.plug_in("classroom")
    (tmp_path / "keys.txt").write_text("a 2\n" + "a 1 #\nb 1 #\na #\nb #\n" * 3)
    facedown("sim", "hunt", "--script", tmp_path / "keys.txt")
    last = release.pull()[-1]  # it pays 5 each for two stags
    assert (last["game"], last["label"], last["chips"]) == ("hunt", "Stag", "17")


def test_a_stored_fact_named_stake_is_still_set_aside_from_the_bank(release):
    folder = release.plug_in("kitty")
    facedown("install", "--port", "sim")
    assert editions_on_the_menu(folder)[0]["rules"]["hints"]["from_bank"] == ["stake"]


@both_releases
@pytest.mark.parametrize("command", [("remove", "hunt"), ("config", "--no-study")])
def test_a_change_to_an_old_menu_upgrades_first(release, command):
    folder = release.plug_in("classroom")
    facedown(*command, "--port", "sim")
    assert {edition["format"] for edition in editions_on_the_menu(folder)} == {EDITION_FORMAT}
    with running_simulator(folder, seed=1) as sim:
        assert sim.shows("Resume it")


@pytest.mark.parametrize("release", ["50aa426"], indirect=True)
def test_a_log_s_games_folder_still_gives_its_plays_their_rules(release):
    report = facedown_json("report", release.unpack("pulled") / "classroom.csv")
    assert report["problems"] == []
    assert {row["game"] for row in report["revisions"]} >= {"fake", "sharing"}
