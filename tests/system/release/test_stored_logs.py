"""Logs and workshop folders that the release wrote take new plays, and pool them with the old."""

from pathlib import Path

import pytest

from support.commands import facedown, facedown_json


def plays_by_revision(revisions):
    return {
        (row["game"], row["table"], row["labels"], row["labels_rev"]): row["plays"]
        for row in revisions
    }


@pytest.mark.parametrize("log", ["pulled/facedown-log.csv", "pulled/period-3.xlsx"])
def test_new_plays_pool_with_those_in_a_released_log(release, log):
    release.unpack("pulled")
    new_plays = [("fake", "plain"), ("fake", "flatmates"), ("hunt", "harvest")]
    for game, rounds in [("fake", 4), ("flatmates.toml", 4), ("harvest.csv", 3)]:
        Path("keys.txt").write_text("a 2\n" + "a 1 #\nb 2 #\na #\nb #\n" * rounds)
        facedown("sim", game, "--script", "keys.txt")
    facedown("pull", "--port", "sim", "--out", log)

    before = plays_by_revision(release.output(f"report {log}")["revisions"])
    report = facedown_json("report", log)
    assert plays_by_revision(report["revisions"]) == {
        key: plays + ((key[0], key[2]) in new_plays) for key, plays in before.items()
    }
    assert report["problems"] == []


def test_pulling_again_adds_only_the_plays_that_the_log_lacks(release):
    release.plug_in("classroom")
    log = release.unpack("pulled") / "facedown-log.csv"
    before = release.read_log(log)
    rows = release.pull(log)
    release.assert_rows(rows, "classroom")
    assert len(before) < len(rows)
    assert all(new.items() >= old.items() for old, new in zip(before, rows, strict=False))


def test_a_workshop_carries_on_with_its_log_and_its_study(release):
    release.plug_in("workshop-device")
    folder = release.unpack("workshop")
    facedown("workshop", folder, "--port", "sim", "--no-open")
    log = folder / "facedown-log.csv"
    release.assert_rows(release.read_log(log), "workshop")
    assert "Hoard" in (folder / "facedown-report.html").read_text(encoding="utf-8")

    # The workbook is as it was, so two more pairs make no new revision.
    before = plays_by_revision(facedown_json("report", log)["revisions"])
    pair = "a 1\nb 1\na # # # # # # # #\n" + "a 1 #\nb 2 #\na #\nb #\n" * 4 + "a 2\n"
    Path("keys.txt").write_text(pair * 2)
    facedown("sim", "--seed", 1, "--script", "keys.txt")
    facedown("workshop", folder, "--port", "sim", "--no-open")
    after = plays_by_revision(facedown_json("report", log)["revisions"])
    assert after.keys() == before.keys() and len(before) == 3
    assert sum(after.values()) == sum(before.values()) + 2
