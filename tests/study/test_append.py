"""The studio's plays as rows, and adding them to the log as they end."""

import itertools
import os
from pathlib import Path

import pytest

from facedown.store.record import FINISHED, UNNAMED_STUDY, Record, read_records
from facedown_host.common.errors import UserError
from facedown_host.formats.load import load_game
from facedown_host.study.log import append, file
from facedown_host.study.log.append import append_plays
from facedown_host.study.log.columns import Occasion
from facedown_host.study.log.combine import read_plays
from facedown_host.study.log.rows import play_rows
from support.logs import read_csv

LOG = Path("log.csv")


def rows(serial, name="fake", moves=[("blue", "red")] * 4, bots=("", ""), **occasion):
    game, record = load_game(name), Record("0badcafe", serial, serial, "0" * 8)
    record.status, record.bots, state = FINISHED, bots, game.start()
    for move in moves:
        after, report = state.apply(move)
        record.add(state, move, (1000,) * len(move), report)
        state = after
    occasion = {"lesson": "Łódź 1", "players": ("Otter 1", "Wren 2")} | occasion
    return play_rows(record, game, Occasion("2026-01-01 09:00:00", **occasion))


def logged():
    return [int(row["play"].partition("-")[2]) for row in read_csv(LOG)]


@pytest.mark.parametrize(
    ("study", "match", "sides_changed"),
    list(itertools.product(["", "00c0ffee", UNNAMED_STUDY], [0, 3, 200], [False, True])),
)
def test_a_record_keeps_its_study_match_and_sides(study, match, sides_changed):
    record = Record("0badcafe", 200, 3, "12345678")
    record.study, record.match, record.sides_changed = study, match, sides_changed
    record.bots, record.events = ("", "grudger"), b"\x02\x01"
    (read,), damaged = read_records(record.encode())
    assert not damaged and all(getattr(read, name) == own for name, own in vars(record).items())


def test_a_bot_that_takes_over_has_only_its_own_rows_and_the_leaver_no_play():
    append_plays(LOG, [rows(1, bots=("", "random"), taken_over=(None, 3))])
    assert [(row["player"], row["bot"], row["partner"]) for row in read_csv(LOG)[-4:]] == [
        ("Otter 1", "", "bot"),
        ("Wren 2", "", "Otter 1"),
        ("Otter 1", "", "bot"),
        ("", "random", "Otter 1"),
    ]
    ((play,), _, _) = read_plays([LOG])
    assert (play.bot, play.players) == (True, ("Otter 1", ""))


def test_a_seat_that_never_chooses_is_still_known():
    alone = rows(2, "dictator", [("3",)], ("", "random"), players=("Otter 1", ""))
    append_plays(LOG, [rows(1, "dictator", [("3",)]), alone])
    assert [(play.bot, play.players) for play in read_plays([LOG])[0]] == [
        (False, ("Otter 1", "Wren 2")),
        (True, ("Otter 1", "")),
    ]


def test_the_log_is_not_read_again_and_a_play_that_is_offered_again_is_not_doubled(monkeypatch):
    append_plays(LOG, [rows(1)])
    with monkeypatch.context() as patch:
        patch.delattr(file, "read_sheets")
        append_plays(LOG, [rows(2), rows(3)])
    append_plays(LOG, [rows(3), rows(4)])
    append_plays(LOG, [rows(4)])
    assert logged() == sorted([1, 2, 3, 4] * 8)


@pytest.mark.parametrize("kept", [0, 0.3, 0.5, 0.99, 1])
def test_a_write_that_was_cut_short_is_done_again_whole(monkeypatch, kept):
    append_plays(LOG, [rows(1)])
    before, whole = LOG.stat().st_size, os.fsync

    def die(descriptor):
        if (size := LOG.stat().st_size) > before:
            os.truncate(LOG, before + int(kept * (size - before)))
            raise KeyboardInterrupt
        whole(descriptor)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(append.os, "fsync", die)
        append_plays(LOG, [rows(2), rows(3)])
    append_plays(LOG, [rows(2), rows(3), rows(4)])
    assert logged() == sorted([1, 2, 3, 4] * 8)


def test_a_log_that_is_open_in_a_spreadsheet_waits_and_may_be_saved_in_its_way():
    append_plays(LOG, [rows(1, lesson="Été")])
    (mark := Path(".~lock.log.csv#")).touch()
    with pytest.raises(UserError, match="open in Excel"):
        append_plays(LOG, [rows(2)])
    LOG.write_bytes(LOG.read_text("utf-8-sig").replace(",", ";").encode("cp1252"))
    mark.unlink()
    append_plays(LOG, [rows(2)])
    append_plays(LOG, [rows(3)])
    assert [row["lesson"] for row in read_csv(LOG, ";")[::8]] == ["Été", "Łódź 1", "Łódź 1"]
