"""From the simulator's storage into a spreadsheet, and off the device again."""

import datetime
import json
import os
import random
import shutil
from pathlib import Path

import openpyxl
import pytest

from facedown.store.record import NOT_ASKED, PLAYED_BEFORE, QUIT, VOID
from facedown_host.common.errors import UserError
from facedown_host.common.paths import simulator_folder
from facedown_host.device import repl
from facedown_host.device.fleet import Fleet
from facedown_host.formats.load import builtin_paths
from facedown_host.study.log import pull
from support.commands import facedown, facedown_json
from support.device_files import write_table
from support.logs import PROMISED_COLUMNS, log_play, read_csv

SIM = ("--port", "sim")
LOG = Path("facedown-log.csv")
SIX_SIX = "blue/red; red/red; blue/blue; red/blue"


def column(name, rows=None):
    return [row[name] for row in rows or read_csv(LOG)]


def segments():
    return sorted(path.name for path in (simulator_folder() / "log").glob("*"))


def flash_labels(blue, red):
    Path("odd.toml").write_text(
        f'game = "fake"\n[choice]\nblue = "{blue}"\nred = "{red}"', encoding="utf-8"
    )
    facedown("flash", "odd.toml", *SIM)


def test_a_play_becomes_a_row_for_each_decision():
    log_play("fake", SIX_SIX)
    assert "1 new play" in facedown("pull", *SIM).stdout
    rows = read_csv(LOG)
    assert LOG.read_bytes().startswith(b"\xef\xbb\xbfdevice,")
    assert set(PROMISED_COLUMNS) <= set(rows[0])
    assert "".join(column("seat")) == "ABABABAB"
    assert "".join(column("round")) == "11223344"
    assert column("label")[:2] == ["Blue", "Red"]
    assert "".join(column("payout")) == "03112230"
    assert "".join(column("chips")) == "03143666"
    assert column("think_ms")[:2] == ["1500", "2500"]
    assert rows[0]["pulled"].startswith(str(datetime.date.today()))
    assert (rows[0]["labels"], rows[0]["bot"], rows[0]["finished"]) == ("", "", "1")


def test_an_offer_has_the_payout_that_its_answer_brings():
    log_play("accept-or-reject", "@B 2 accept; 3 reject; 1 accept; 0 accept")
    facedown("pull", *SIM)
    assert "".join(column("seat")) == "BAABBAAB"
    assert column("role")[:2] == ["proposer", "responder"]
    assert "".join(column("step")) == "12121212"
    assert "".join(column("payout")) == "21001203"


def test_each_seat_has_its_own_card_and_costs_count():
    log_play("boost-or-pass", "@B @3/1 pass boost pass", status=QUIT)
    log_play("guess", "@2 pay/wait 2/1", 2, status=VOID)
    facedown("pull", *SIM)
    assert "".join(column("dealt")) == "1312222"
    assert column("payout")[3:] == ["-1", "0", "1", "-1"]
    assert set(column("finished")) == {"0"}
    assert column("ending")[2:4] == ["quit", "void"]


def test_trilemma_logs_the_suit_and_the_card():
    log_play("trilemma", random.Random(1))
    facedown("pull", *SIM)
    played = [row for row in read_csv(LOG) if row["step"] in "12"]
    assert len(played) == 20
    assert set(column("choice", played)) == {"cooperate", "defect", "compromise"}
    assert len(set(column("card", played))) > 6


@pytest.mark.slow
def test_every_built_in_game_reads_back_as_legal_and_finished():
    chance = random.Random(7)
    for serial, game in enumerate([*builtin_paths()] * 5, 1):
        log_play(game, chance, serial)
    log_play("chain-store", "out; out; out; out; out", serial + 1)  # B never moves
    facedown("pull", *SIM)
    found = facedown_json("report", LOG)
    assert len({revision["table"] for revision in found["revisions"]}) == len(builtin_paths())
    assert found["problems"] == []
    assert sum(revision["plays"] for revision in found["revisions"]) == serial + 1


def test_first_time_is_an_answer_or_empty_and_never_a_rematch():
    log_play("fake", "red/red", 1, answers=(1, PLAYED_BEFORE))
    log_play("fake", "red/red", 2, pair=1)
    log_play("fake", "red/red", 3, answers=(NOT_ASKED, NOT_ASKED), bots=("", "grudger"))
    facedown("pull", *SIM)
    assert column("first_time") == ["1", "0", "0", "0", "", ""]
    assert (len(set(column("play"))), len(set(column("pair")))) == (3, 2)
    assert column("bot")[-2:] == ["", "grudger"]


@pytest.mark.parametrize("name", ["log.csv", "log.tsv", "log.xlsx"])
def test_pulling_again_adds_only_what_is_new_even_after_a_wipe(name):
    log_play("fake", SIX_SIX)
    log_play("fake", SIX_SIX, segment=2)  # the same record, appended again after a power cut
    facedown("pull", "--out", name, *SIM)
    before = Path(name).read_bytes()
    facedown("config", "--name", "Renamed", *SIM)
    assert "0 new plays, 1 already" in facedown("pull", "--out", name, *SIM).stdout
    assert Path(name).read_bytes() == before
    shutil.rmtree(simulator_folder())
    log_play("fake", SIX_SIX, log="12345e67")
    assert "cleared 1 play" in facedown("pull", "--out", name, "--clear", *SIM).stdout
    assert facedown_json("report", name)["revisions"][0]["pairs"] == 2


def test_a_log_that_excel_saved_keeps_its_notes_and_its_shape():
    log_play("fake", SIX_SIX)
    facedown("pull", *SIM)
    head, *rows = LOG.read_text("utf-8-sig").replace(",", ";").splitlines()
    edited = ["Período 3", f"note;{head}", *(f'"so; très";{row}' for row in rows)]
    LOG.write_bytes("\r\n".join(edited).encode("cp1252"))
    log_play("fake", "red/red " * 4, 2)
    facedown("pull", *SIM)
    lines = LOG.read_text("cp1252").splitlines()
    assert lines[:10] == edited
    assert len(lines) == 18 and lines[-1].startswith(";x0badcafe;x0badcafe-2;")


def test_a_workbook_keeps_its_notes_formulas_and_other_sheets():
    log_play("fake", SIX_SIX)
    facedown("pull", "--out", "log.xlsx", *SIM)
    book = openpyxl.load_workbook("log.xlsx")
    book["Log"]["Z1"], book["Log"]["Z2"] = "note", "=1+1"
    book.create_sheet("Marks", 0)["A1"] = "Ana"
    book.save("log.xlsx")
    log_play("fake", SIX_SIX, 2)
    facedown("pull", "--out", "log.xlsx", *SIM)
    book = openpyxl.load_workbook("log.xlsx")
    assert (book["Marks"]["A1"].value, book["Log"]["Z2"].value) == ("Ana", "=1+1")
    assert book["Log"].max_row == 17


@pytest.mark.parametrize("label", ["=SUM(A1)", "+1", "-ve", "@home", "1/2"])
def test_labels_stay_text(label):
    flash_labels(label, "Café")
    log_play("fake:odd", SIX_SIX)
    facedown("pull", *SIM)
    facedown("pull", "--out", "log.xlsx", *SIM)
    assert column("label")[:2] == [f"'{label}", "Café"]
    cell = openpyxl.load_workbook("log.xlsx")["Log"]["P2"]
    assert (cell.value, cell.data_type) == (label, "s")
    shutil.rmtree("facedown-log-games")
    assert f"{label} and Café" in facedown("report", LOG).stdout


def test_negative_payouts_stay_numbers():
    log_play("oneill", "joker/joker " * 10)
    facedown("pull", *SIM)
    facedown("pull", "--out", "log.xlsx", *SIM)
    assert column("payout")[1] == "-1"
    assert openpyxl.load_workbook("log.xlsx")["Log"]["R3"].value == -1


@pytest.mark.parametrize("lock", ["windows", "~$facedown-log.csv", ".~lock.facedown-log.csv#"])
def test_a_locked_log_gets_a_plain_message_and_nothing_is_lost(lock, monkeypatch):
    log_play("fake", SIX_SIX)
    facedown("pull", *SIM)
    before = LOG.read_bytes()
    log_play("fake", SIX_SIX, 2)

    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    if lock == "windows":
        monkeypatch.setattr(os, "replace", refuse)
    else:
        Path(lock).touch()
    with pytest.raises(UserError, match="open in Excel"):
        facedown("pull", "--clear", *SIM)
    assert (LOG.read_bytes(), segments(), list(Path().glob("*.new"))) == (before, ["00001"], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,mark\nAna,7\n", "not a log"),
        (f"{','.join(PROMISED_COLUMNS)},format\n{'A,' * 21}2", "newer"),
    ],
)
def test_another_file_is_never_overwritten(text, message):
    LOG.write_text(text)
    log_play("fake", SIX_SIX)
    with pytest.raises(UserError, match=message):
        facedown("pull", *SIM)
    assert LOG.read_text() == text


def test_clearing_lets_an_old_table_go_and_the_report_still_knows_it(tmp_path):
    facedown("flash", write_table(tmp_path, 4), *SIM)
    played = log_play("hunt", "stag/stag").edition
    facedown("flash", write_table(tmp_path, 7), *SIM)
    facedown("pull", *SIM)
    assert segments() == ["00001"] and (simulator_folder() / "games" / played).exists()
    facedown("pull", "--clear", *SIM)
    assert segments() == [] and not (simulator_folder() / "games" / played).exists()
    facedown("report", LOG)
    assert "Theory" in Path("facedown-report.html").read_text("utf-8")
    assert json.loads(Path(f"facedown-log-games/{played}.json").read_bytes())["id"] == "hunt"


def test_damage_is_named_and_never_cleared(tmp_path):
    facedown("flash", write_table(tmp_path), *SIM)
    for serial in (1, 2, 3):
        size = len(log_play("fake", SIX_SIX, serial).encode())
    edition = log_play("hunt", "stag/hare", 4, segment=2).edition
    log_play("fake", SIX_SIX, 5, segment=3)
    data = bytearray((path := simulator_folder() / "log/00001").read_bytes())
    data[size + 20] ^= 1
    path.write_bytes(data)
    (simulator_folder() / "games" / edition).write_text("{}")
    result = facedown("pull", "--clear", *SIM)
    assert [play[-1] for play in dict.fromkeys(column("play"))] == ["1", "3", "5"]
    assert f"bytes {size} to {2 * size - 1} are damaged" in result.stderr
    assert "x0badcafe-2 is not on the device" in result.stderr
    assert f"x0badcafe-4 is skipped: its game, games/{edition}, is damaged" in result.stderr
    assert segments() == ["00001", "00002"]


def test_a_play_whose_rows_were_changed_is_not_cleared():
    log_play("fake", SIX_SIX)
    facedown("pull", *SIM)
    LOG.write_bytes(b"".join(LOG.read_bytes().splitlines(keepends=True)[:-1]))
    assert "differ" in facedown("pull", "--clear", *SIM).stderr
    assert segments() == ["00001"]


def test_a_play_that_ends_between_the_pull_and_the_clear_is_not_cleared():
    log_play("fake", SIX_SIX)
    outcomes = pull.pull(fleet := Fleet(["sim"]), LOG)
    log_play("fake", SIX_SIX, 2)
    pull.clear(fleet, outcomes, LOG)
    assert "1 new play" in facedown("pull", *SIM).stdout


def test_one_missing_device_does_not_stop_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr(repl, "REAPPEAR_SECONDS", 0)
    log_play("fake", SIX_SIX)
    with pytest.raises(UserError, match="1 of 2 devices failed"):
        facedown("pull", "--port", tmp_path / "unplugged", *SIM)
    assert len(read_csv(LOG)) == 8
