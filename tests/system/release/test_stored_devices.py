"""A device that the release filled opens whole: its log, games, study and play in progress."""

from pathlib import Path

import pytest

from support.commands import facedown, facedown_json

SETTINGS = ("config", "--port", "sim")


def own_games():
    games = facedown_json("devices", "--port", "sim")[0]["games"]
    return [game for game in games if game["origin"] == "user"]


def test_the_log_pulls_as_it_did(release):
    release.plug_in("classroom")
    release.assert_rows(release.pull(), "classroom")


def test_an_upgrade_keeps_the_games_the_settings_and_the_log(release):
    release.plug_in("classroom")
    before = own_games()
    facedown("install", "--port", "sim")

    assert own_games() == before and len(before) == 6
    (device,) = facedown_json("devices", "--port", "sim")
    assert "oneill" not in [game["id"] for game in device["games"]], "it had been removed"
    (settings,) = facedown_json(*SETTINGS)
    assert settings.items() >= release.output("config --port sim")[0].items()
    release.assert_rows(release.pull(), "classroom")


def test_a_study_resumes_and_gives_the_next_pair_the_set_that_was_due(release):
    release.plug_in("classroom")
    release.play("resumes/classroom")
    rows, old = release.pull(), release.row_count("classroom")
    release.assert_rows(rows[:old], "classroom")
    release.assert_rows(rows[old:], "resumes/classroom")


@pytest.mark.parametrize("name", ["trilemma", "boost-or-pass", "auction", "kitty", "grudger"])
def test_a_play_in_progress_resumes_and_ends_as_it_did(release, name):
    release.plug_in(name)
    release.play(f"resumes/{name}")
    release.assert_rows(release.pull(), f"resumes/{name}")


def test_a_stored_table_plays_from_the_menu_without_its_file(release):
    release.plug_in("classroom")
    facedown(*SETTINGS, "--no-study")
    # Give up the play in progress, and pick the third game. It pays 5 each for two stags.
    rounds = "a 1 #\nb 1 #\na #\nb #\n" * 3
    Path("keys.txt").write_text("a 2\na 3\na 2\n" + rounds)
    facedown("sim", "--script", "keys.txt")
    last = release.pull()[-1]
    assert (last["game"], last["label"], last["chips"]) == ("hunt", "Stag", "17")
    assert last["ending"] == "finished"
