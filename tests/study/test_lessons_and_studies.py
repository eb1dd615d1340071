"""Lessons are not pooled, an answer stays as it was given, and each person counts once."""

import random
import re
from pathlib import Path

import pytest

from facedown_host.common.errors import UserError
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import load_game
from facedown_host.study.log.left_out import set_left_out
from facedown_host.study.report.report import make_report
from facedown_testing.logs import at_random, write_log
from support.commands import facedown, facedown_json
from support.logs import fake_rows, log_play, write_csv

RED, BLUE = "rr rr rr rr", "bb bb bb bb"
LOG = Path("log.csv")


def log(*batches):
    """Each batch is the labels, the moves, how many plays, and any other cells."""
    rows = []
    for labels, moves, plays, cells in batches:
        for _ in range(plays):
            name = f"x0badcafe-{len(rows) // 8 + 1}"
            own = {"lesson": "", "study": "", "match": "", "player": "", "pulled": "2026-01-01"}
            rows += fake_rows(name, labels, moves, **own | cells)
    return write_csv(LOG, rows)


def said(*words):
    return " ".join(facedown("report", *words).stdout.split())


def choices(*words):
    found = {}
    for entry in facedown_json("report", *words)["behaviour"]:
        for choice, times in entry["counts"].items():
            found[choice] = found.get(choice, 0) + times
    return found


def test_the_report_is_on_the_latest_lesson_unless_others_are_named():
    log(("", RED, 1, {}), ("", RED, 2, {"lesson": "Week 1"}), ("", BLUE, 3, {"lesson": "Week 2"}))
    assert choices(LOG) == {"blue": 24}
    assert choices(LOG, "--lesson", "week  1") == {"red": 16}
    assert choices(LOG, "--lesson", "Week 1", "--lesson", "Week 2") == {"red": 16, "blue": 24}
    assert choices(LOG, "--lesson", "none") == {"red": 8}
    assert choices(LOG, "--lesson", "all") == {"red": 24, "blue": 24}
    words = said(LOG)
    assert "--lesson" in words and "compare" not in words
    with pytest.raises(UserError, match='"Week 3". The log has "Week 1" and "Week 2"'):
        facedown("report", LOG, "--lesson", "Week 3")


def test_plays_that_were_pulled_into_no_lesson_are_not_hidden_behind_an_older_one():
    assert choices(log(("", RED, 1, {"lesson": "Week 1"}), ("", BLUE, 1, {}))) == {"blue": 8}


def test_on_paper_a_lesson_is_written_once_and_may_number_its_plays_from_one():
    lines = ["lesson,play,game,labels,round,seat,choice"]
    for lesson, gift in (("Monday", 1), ("Friday", 4)):
        lines += [f"{lesson},1,dictator,,1,A,{gift}", ",2,dictator,,1,A,0"]
    lines[-1] = "FRIDAY." + lines[-1]
    LOG.write_text("\n".join(lines))
    assert choices(LOG, "--game", "dictator") == {"4": 1, "0": 1}
    assert choices(LOG, "--game", "dictator", "--lesson", "all") == {"1": 1, "4": 1, "0": 2}


def test_a_teams_trend_runs_across_lessons():
    first, second = {"lesson": "Week 1"}, {"lesson": "Week 2", "labels_rev": "again"}
    log(("", RED, 2, first), ("truce", "rb rb rb rb", 2, first), ("truce", BLUE, 2, second))
    assert re.search(r"plain \(Week 1\) 0% -> truce v1 \(Week 1\) 50% -> truce v2 100%", said(LOG))
    assert choices(LOG) == {"blue": 16}
    assert "v2" not in said(LOG, "--lesson", "Week 1")


def test_plain_plays_after_a_study_leave_its_answer_as_it_was():
    first = [("truce", BLUE, 4, {"study": "a"}), ("", RED, 4, {"study": "a"})]
    before = facedown_json("report", log(*first))
    later = [("", BLUE, 4, {"study": "b"}), ("feud", RED, 4, {"study": "b"}), ("", BLUE, 2, {})]
    after = facedown_json("report", log(*first, *later))
    assert before["answers"][0]["answer"] == "yes"
    for field in ("answers", "measures", "comparisons"):
        assert after[field][: len(before[field])] == before[field]
    assert [8, 4] in [row["pairs"] for row in after["comparisons"]]  # earlier ones do count
    named = facedown_json("report", LOG, "--compare", "fake,fake:truce")
    assert named["comparisons"][0]["pairs"] == [10, 4]


def test_a_later_lesson_gives_no_second_answer_on_an_earlier_revision():
    one, two = {"lesson": "Week 1", "study": "a"}, {"lesson": "Week 2", "study": "b"}
    again = two | {"labels_rev": "again"}
    log(("", RED, 4, one), ("truce", BLUE, 4, one), ("", BLUE, 4, two), ("truce", RED, 4, again))

    def answers_on_the_first(*options):
        found = facedown_json("report", LOG, *options)["answers"]
        return [own["answer"] for own in found if own["labels_rev"][1] == "rev-truce"]

    assert answers_on_the_first("--lesson", "Week 1") == ["yes"]
    assert answers_on_the_first("--lesson", "all") == ["yes"]
    assert answers_on_the_first() == []


def test_a_pull_names_each_study():
    facedown("flash", "fake", "fake:harbour", "--study", "--port", "sim")
    for serial, (game, study) in enumerate([("fake:harbour", 1), ("fake", 1), ("fake", 2)], 1):
        log_play(game, "red/red " * 4, serial, study=f"{study:08}")
    facedown("pull", "--port", "sim")
    assert facedown_json("report", "facedown-log.csv")["comparisons"][0]["pairs"] == [1, 1]


def test_a_verdict_counts_no_match_and_each_person_once_but_the_debrief_counts_them():
    batches = [("", RED, 2, {}), ("", BLUE, 3, {"match": "m"}), ("truce", BLUE, 1, {})]
    log(*batches, ("truce", RED, 1, {"player": "Wren"}), ("", BLUE, 2, {"player": "Wren"}))
    found = facedown_json("report", LOG)
    assert (found["comparisons"][0]["pairs"], found["comparisons"][0]["shares"]) == (
        [2, 2],
        [0, 0.5],
    )
    assert choices(LOG) == {"red": 24, "blue": 48}


def test_a_play_that_is_left_out_stays_out_until_it_is_put_back():
    log(("", RED, 1, {}), ("", BLUE, 1, {}))
    set_left_out(LOG, "x0badcafe-1", True)
    assert choices(LOG, "--repeats", "--unfinished") == {"blue": 8}
    set_left_out(LOG, "x0badcafe-1", False)
    assert choices(LOG) == {"red": 8, "blue": 8}


def test_a_yes_tells_of_the_large_change_and_not_of_a_slight_one_before_it():
    def plays(labels, both_blue, both_red):
        moves = ["bb"] * both_blue + ["rr"] * both_red + ["br"] * (20 - both_blue - both_red)
        return [
            row
            for n in range(8)
            for row in fake_rows(f"{labels}{n}", labels, " ".join(moves), game="meet")
        ]

    words = said(write_csv(LOG, plays("", 5, 5) + plays("sign", 11, 9)))
    assert facedown_json("report", LOG)["comparisons"][0]["p"] < 0.05  # blue, from 50% to 55%
    assert "chose alike in 100% of rounds with sign, against 50%" in words


def test_no_two_groups_share_a_heading():
    revised = [("truce", RED, 1, {"labels_rev": rev}) for rev in "ab"]
    log(*revised, ("truce v2", RED, 1, {}), ("truce", RED, 1, {"table": "t2"}))
    sections = make_report([LOG]).sections
    assert len({section.title for section in sections}) == 2
    assert len({group.name for group in sections[0].groups}) == 3


def test_the_report_is_never_written_over_a_log():
    before = log(("", RED, 1, {})).read_bytes()
    with pytest.raises(UserError):
        facedown("report", LOG, "--out", LOG)
    assert LOG.read_bytes() == before


def test_tables_that_differ_in_length_are_headed_by_it():
    chance, games = random.Random(1), [load_game("fake", {"rounds": n}) for n in (1, 10)]
    plays = [(make_edition(game), at_random(chance)) for game in games]
    report = make_report([write_log(Path("log.csv"), plays, chance)], games)
    assert [section.title for section in report.sections] == ["Fake, 1 round", "Fake, 10 rounds"]
