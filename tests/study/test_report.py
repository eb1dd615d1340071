"""What `report` counts, compares and says."""

import errno
import os
from pathlib import Path

import pytest

from facedown_host.common.errors import UserError
from support.commands import facedown, facedown_json
from support.device_files import write_table
from support.logs import fake_rows, log_play, write_csv

ALL_RED, ALL_BLUE, HALF = "rr rr rr rr", "bb bb bb bb", "br rb bb rr"


def arm(labels, plays, **fields):
    tag = labels + "".join(map(str, fields.values()))
    return [
        row
        for number, rounds in enumerate(plays)
        for row in fake_rows(f"{tag}{number}", labels, rounds, **fields)
    ]


def log(rows, name="log.csv"):
    return write_csv(Path(name), rows)


def said(*words):
    return " ".join(facedown("report", *words).stdout.split())


def blue(found):
    return [c for c in found["comparisons"] if c["choice"] == "blue"]


def test_five_pairs_a_side_can_show_a_change():
    path = log(arm("", [ALL_RED] * 4 + ["rr rr rr bb"]) + arm("truce", [ALL_BLUE] * 4 + [HALF]))
    (found,) = blue(facedown_json("report", path))
    assert (found["game"], found["table"], found["step"]) == ("fake", "t1", 1)
    assert found["labels"] == ["plain", "truce"]
    assert found["difference"] == pytest.approx(0.9 - 0.05)
    assert 0 < found["ci"][0] < 0.85 < found["ci"][1] <= 1
    assert found["p"] == pytest.approx(2 / 252)
    assert not list(Path().glob("*.html"))
    words = said(path)
    assert (
        "Yes, the labels changed behaviour" in words
        and "90% of the time with truce, against 5%" in words
    )
    assert 'plain: 5 pairs; "Blue" 5%, "Red" 95%' in words
    assert "adjusted" not in words and "t1" not in words


def test_three_pairs_a_side_cannot_and_it_says_how_many_more():
    words = said(log(arm("", [ALL_RED] * 3) + arm("truce", [ALL_BLUE] * 3)))
    assert "Too early to say" in words
    assert facedown_json("report", "log.csv")["answers"][0]["p"] == pytest.approx(2 / 20)
    assert "more pairs would settle it" in words


def test_many_pairs_that_play_alike_settle_it_the_other_way():
    plays = [HALF, "bb bb rb rr", "rr rr rb bb"] * 8
    assert "No, the labels made little or no difference" in said(
        log(arm("", plays) + arm("x", plays))
    )


def test_each_revision_meets_the_plain_game_and_the_one_before():
    rows = [row for rev in "cab" for row in arm("truce", [HALF] * 2, labels_rev=rev)]
    found = facedown_json("report", log(rows + arm("plain", [ALL_RED] * 2, labels_rev="p")))
    assert ["".join(c["labels_rev"]) for c in blue(found)] == ["pc", "pa", "ca", "pb", "ab"]
    assert "plain 0% -> truce v1 50% -> truce v2 50% -> truce v3 50%" in said("log.csv")


def test_tables_are_never_pooled_nor_compared_unasked():
    found = facedown_json("report", log(arm("", [HALF] * 3) + arm("truce", [HALF] * 3, table="t2")))
    assert found["comparisons"] == []
    assert [revision["table"] for revision in found["revisions"]] == ["t1", "t2"]


def test_bots_repeats_and_unfinished_plays_are_left_out_and_counted():
    rows = arm("", [ALL_RED] * 2) + arm("truce", [ALL_BLUE] * 2)
    rows += arm("truce", [ALL_RED], bot="grudger") + arm("truce", ["rr"] * 2, finished=0)
    rows += arm("truce", [ALL_RED] * 3, first_time=0, pair="truce0")
    assert blue(facedown_json("report", log(rows)))[0]["shares"] == [0, 1]
    words = said("log.csv")
    assert "Counted 7 plays" in words and "1 with a bot, 2 unfinished" in words
    assert "3 by players who had" in words
    # One pair's four plays weigh as much as the other's one.
    (found,) = blue(facedown_json("report", "log.csv", "--repeats"))
    assert (found["pairs"], found["shares"][1]) == ([2, 2], (0.25 + 1) / 2)


def test_players_who_were_not_asked_count_and_it_says_so():
    words = said(log(arm("", [HALF], first_time="") + arm("truce", [HALF], first_time="")))
    assert "2 first-time pairs" in words
    assert "not asked" in Path("facedown-report.html").read_text("utf-8")


def test_a_play_in_two_logs_counts_once():
    rows = arm("", [HALF] * 3)
    log(rows[:16] + rows[:8], "monday.csv"), log(rows, "tuesday.csv")
    assert facedown_json("report", "*day.csv")["revisions"][0]["plays"] == 3


def test_a_table_that_is_not_on_file_is_compared_without_theory():
    path = log(arm("", [ALL_RED] * 2, payout=9) + arm("truce", [ALL_BLUE] * 2))
    words = said(path)
    assert "line 2: payout is 9, and the rules give 1" in words and "Theory says" not in words
    assert blue(facedown_json("report", path))[0]["difference"] == 1


def paper(text, name="paper.csv", head="play,game,labels,round,seat,choice"):
    Path(name).write_text(head + "\n" + text.replace(" | ", "\n"), encoding="utf-8")
    return name


def paper_fake(play, labels, a, b):
    return " | ".join(f"{play},fake,{labels},{n},{s}" for n in "1234" for s in (f"A,{a}", f"B,{b}"))


def test_paper_needs_six_columns_and_gets_its_scores_from_the_rules():
    first = paper(paper_fake(1, "Plain", "RED", " blue"))
    second = paper(paper_fake(1, "", "red", "red"), "more.csv")
    assert "2 plays; mean score 5.0" in said(first, second)  # 12, 0, 4 and 4


def test_paper_may_name_a_game_by_its_title():
    rows = "".join(f"1,Prisoner's Dilemma,,1,{seat},betray\n" for seat in "AB")
    Path("p.csv").write_text("play,game,labels,round,seat,choice\n" + rows, encoding="utf-8")
    assert "mean score 10.0" in said("p.csv")


def test_a_plain_play_on_paper_joins_those_from_a_device():
    log_play("fake", "red/red " * 4)
    facedown("pull", "--port", "sim")
    logs = "facedown-log.csv", paper(paper_fake(1, "plain", "red", "red"))
    assert "plain: 2 plays" in said(*logs, "--game", "fake:harbour")


def test_paper_may_use_labels_and_leave_repeated_cells_empty():
    Path("truce.toml").write_text('game = "fake"\n[choice]\nblue = "Hold fire"\nred = "Shoot"')
    rows = "1,Fake,truce,1,A,hold fire | ,,,,B,Shoot" + "".join(
        f" | ,,,{n},A,Hold Fire | ,,,,B,blue" for n in "234"
    )
    (found,) = facedown_json("report", paper(rows), "--game", "truce.toml")["behaviour"][:1]
    assert (found["labels"], found["counts"]) == ("truce", {"blue": 4})
    assert "Hold fire" in said("paper.csv", "--game", "truce.toml")


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("2,fake,,1,A,green | 2,fake,,1,B,red", 'line 10: A cannot play "green" here'),
        ("2,fake,,1,C,red", "line 10: seat"),
        ("2,fake,,one,A,red", "line 10: round"),
        ("2,fake,,1,A,red | 2,fake,,2,A,red", "line 10: round 1 lacks a choice by B"),
        ("2,fake,,2,A,red | 2,fake,,2,B,red", "line 10: round 1 of this play is missing"),
        ("2,fake,,1,A,red | 2,fake,,1,B,red | 2,fake,,1,B,blue", "line 12: B has no more moves"),
        (paper_fake(2, "", "red", "red") + " | 2,fake,,5,A,red", "line 18: the game ended"),
        ("2,chance,,1,A,red | 2,chance,,1,B,red", "line 10: dealt is empty"),
        ("2,blue-red,,1,A,red | 2,blue-red,,1,B,red", "line 10: role should be blue or red"),
        ("2,trilemma,,1,A,betray", 'line 10: A cannot play "betray"'),
    ],
)
def test_a_row_that_contradicts_the_rules_is_named_by_line(rows, problem):
    result = facedown("report", paper(f"{paper_fake(1, '', 'red', 'red')} | {rows}"))
    assert f"paper.csv: {problem}" in result.stderr
    assert "Counted 1 play" in result.stdout and "1 with a wrong row" in result.stdout
    assert "cannot be right" in Path("facedown-report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("head", "rows", "message"),
    [
        ("play,game,labels,round,choice", "1,fake,,1,red", "no column headed seat"),
        ("play,game,labels,round,seat,choice", "", "no plays yet"),
        ("play,game,labels,round,seat,choice", "1,fake,,1,A,up | 1,fake,,1,B,up", "every play"),
    ],
)
def test_a_log_with_nothing_to_count_is_refused(head, rows, message):
    with pytest.raises(UserError, match=message):
        facedown("report", paper(rows, head=head))


def test_opposite_changes_in_two_roles_do_not_cancel():
    rows = [
        f"{labels}{play},blue-red,{labels},{number},{seat},{role if labels else other},{role}"
        for labels in ("", "loyal")
        for play in range(5)
        for number in "1234"
        for seat, role, other in (("A", "red", "blue"), ("B", "blue", "red"))
    ]
    path = paper(" | ".join(rows), head="play,game,labels,round,seat,choice,role")
    found = {
        c["role"]: (c["difference"], c["p"] < 0.05) for c in blue(facedown_json("report", path))
    }
    assert found == {None: (0, False), "blue": (1, True), "red": (-1, True)}


def test_steps_are_compared_apart_and_roles_follow_from_who_moves():
    rows = [
        f"{labels},accept-or-reject,{labels},{number},{seat},{choice}"
        for labels, offer in (("plain", 3), ("picnic", 1))
        for number, seats in zip("1234", ("BA", "AB") * 2, strict=True)
        for seat, choice in zip(seats, (offer, "accept"), strict=True)
    ]
    found = facedown_json("report", paper(" | ".join(rows)))["comparisons"]
    assert [(c["step"], c["role"], c["choice"], c["difference"]) for c in found] == [
        *[(1, "proposer", "0", 0), (1, "proposer", "1", 1), (1, "proposer", "2", 0)],
        *[(1, "proposer", "3", -1), (2, "responder", "accept", 0), (2, "responder", "reject", 0)],
    ]


def test_a_game_of_ones_own_is_checked_once_its_file_is_given(tmp_path):
    path = paper("1,hunt,,1,A,stag | 1,hunt,,1,B,stag | 2,hunt,,1,A,moose | 2,hunt,,1,B,hare")
    assert "No game called hunt is known" in said(path)
    result = facedown("report", path, "--game", write_table(tmp_path))
    assert "line 4" in result.stderr and "mean score 4.5" in result.stdout


def test_a_row_of_totals_and_a_name_typed_as_a_sentence_change_nothing():
    rows = fake_rows(1, "", "br rr rr rr", game="Ｆake.", table="", format=1)
    totals = dict.fromkeys(rows[0], "") | {"device": "Total", "payout": 9, "format": 8}
    found = facedown_json("report", write_csv(Path("log.csv"), [*rows, totals]))
    assert [(own["game"], own["plays"]) for own in found["revisions"]] == [("fake", 1)]


def test_a_page_that_cannot_be_written_is_named_and_the_earlier_one_stays(monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    log = write_csv(Path("log.csv"), fake_rows(1, "", "br rr rr rr"))
    Path("page.html").write_text("earlier")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(UserError, match=r"page\.html.*No space"):
        facedown("report", log, "--out", "page.html")
    assert Path("page.html").read_text() == "earlier"
